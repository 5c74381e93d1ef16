package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

func mathLibrary() *Library {
	const radiansPerDegree = math.Pi / 180
	functions := map[string]lua.LGFunction{
		"frexp": mathFrexp, "ldexp": mathLdexp, "modf": mathModf, "fmod": mathFmod,
		"random": mathRandom, "randomseed": mathRandomseed,
		"atan2": func(l *lua.LState) int { return pushNumber(l, math.Atan2(CheckNumber(l, 1), CheckNumber(l, 2))) },
		"pow":   func(l *lua.LState) int { return pushNumber(l, math.Pow(CheckNumber(l, 1), CheckNumber(l, 2))) },
		"max":   extreme(func(a, b float64) bool { return a > b }),
		"min":   extreme(func(a, b float64) bool { return a < b }),
	}
	for name, fn := range map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
		"exp": math.Exp, "log": math.Log, "log10": log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"deg": func(x float64) float64 { return x / radiansPerDegree },
		"rad": func(x float64) float64 { return x * radiansPerDegree },
	} {
		functions[name] = func(l *lua.LState) int { return pushNumber(l, fn(CheckNumber(l, 1))) }
	}
	lib := NewLibrary(functions)
	lib.members.RawSetString("huge", lua.LNumber(math.Inf(1)))
	lib.members.RawSetString("pi", lua.LNumber(math.Pi))
	return lib
}

// log10 is exact at powers of ten, as C's is and Go's is not; scripts count digits with it.
func log10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

func extreme(beats func(a, b float64) bool) lua.LGFunction {
	return func(l *lua.LState) int {
		From(l).Charge(l.GetTop() / 4)
		best := CheckNumber(l, 1)
		for i := 2; i <= l.GetTop(); i++ {
			if n := CheckNumber(l, i); beats(n, best) {
				best = n
			}
		}
		return pushNumber(l, best)
	}
}

func mathFmod(l *lua.LState) int {
	a, b := CheckNumber(l, 1), CheckNumber(l, 2)
	_, high := math.Frexp(a)
	_, low := math.Frexp(b)
	From(l).Charge(max(high-low, 0) / 4) // math.Mod takes a turn for each bit of the quotient
	return pushNumber(l, math.Mod(a, b))
}

func mathFrexp(l *lua.LState) int {
	fraction, exponent := math.Frexp(CheckNumber(l, 1))
	return pushNumber(l, fraction) + pushInt(l, exponent)
}

func mathLdexp(l *lua.LState) int {
	return pushNumber(l, math.Ldexp(CheckNumber(l, 1), CheckInt(l, 2)))
}

func mathModf(l *lua.LState) int {
	n := CheckNumber(l, 1)
	whole, fraction := math.Modf(n)
	if math.IsInf(n, 0) {
		fraction = math.Copysign(0, n)
	}
	return pushNumber(l, whole) + pushNumber(l, fraction)
}

func mathRandom(l *lua.LState) int {
	r := From(l)
	low, high := 1, 0
	switch l.GetTop() {
	case 0:
		if r.dice != nil {
			return pushNumber(l, r.dice.Float64())
		}
		return pushNumber(l, r.host.Random())
	case 1:
		high = CheckInt(l, 1)
	case 2:
		low, high = CheckInt(l, 1), CheckInt(l, 2)
	default:
		r.Errorf("wrong number of arguments")
	}
	if low > high {
		ArgError(l, l.GetTop(), "interval is empty")
	}
	if r.dice != nil {
		return pushInt(l, low+r.dice.IntN(high-low+1))
	}
	return pushNumber(l, float64(r.host.Roll(int64(low), int64(high))))
}

// mathRandomseed gives the run dice of its own; no script may set the host's.
func mathRandomseed(l *lua.LState) int {
	From(l).dice = rand.New(rand.NewPCG(math.Float64bits(CheckNumber(l, 1)), 0))
	return 0
}

package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Most instructions take the same short time, and are a step each. This file prices those whose time grows with
// their operands. That is extra work, which the outer meter hears of. It is no part of a script's count of
// steps, but the two together may pass the limit on steps by only half before it is stopped for time.
const (
	shortString     = 64  // bytes, which cost nothing extra
	hashedPerWork   = 512 // bytes that are hashed, or compared for equality
	orderedPerWork  = 32  // gopher-lua orders strings a byte at a time
	valuesPerWork   = 8   // that are copied or cleared
	upvaluesPerWork = 16  // that are passed in the list of open ones
	linkWork        = 2   // for each table in a chain of __index or __newindex
	powerWork       = 4
	numberWork      = 3  // that is written as text
	searchedPerWork = 32 // bytes, for a text of more than one
	callsPerWork    = 32 // of a function, searched for the name of one
)

// extra counts work beyond the steps.
func (r *Run) extra(work int) {
	if work > 0 {
		r.addExtra(int64(work))
	}
}

func (r *Run) addExtra(work int64) {
	r.meter.extra += work
	r.meter.pollAt -= work
	r.Charge(0)
}

// keyWork is the price of looking a key up in one table.
func keyWork(key lua.LValue) int {
	s, _ := key.(lua.LString)
	return len(s) / hashedPerWork
}

// varying has a bit for each opcode that chargeOperands knows.
const varying uint64 = 1<<lua.OP_EQ | 1<<lua.OP_LT | 1<<lua.OP_LE | 1<<lua.OP_GETTABLE | 1<<lua.OP_GETTABLEKS | 1<<lua.OP_SELF |
	1<<lua.OP_SETTABLE | 1<<lua.OP_SETTABLEKS | 1<<lua.OP_GETGLOBAL | 1<<lua.OP_SETGLOBAL | 1<<lua.OP_VARARG | 1<<lua.OP_MOVEN |
	1<<lua.OP_LOADNIL | 1<<lua.OP_POW | 1<<lua.OP_CALL | 1<<lua.OP_TAILCALL | 1<<lua.OP_RETURN | 1<<lua.OP_CLOSE | 1<<lua.OP_CLOSURE

// chargeOperands charges the extra work of the instruction that a thread is about to run.
func (r *Run) chargeOperands(l *lua.LState, f *frame, code instruction) {
	proto := f.Fn.Proto
	a, b, c := code.a(), code.b(), code.c()
	switch op := code.opcode(); op {
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		if left, ok := operandOf(l, proto, b).(lua.LString); ok && len(left) > shortString {
			right, _ := operandOf(l, proto, c).(lua.LString)
			if op != lua.OP_EQ {
				r.extra(min(len(left), len(right)) / orderedPerWork)
			} else if len(left) == len(right) {
				r.extra(len(left) / hashedPerWork)
			}
		}
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		work := keyWork(operandOf(l, proto, c))
		if r.chains {
			work += chainLength(l.Get(b+1)) * (work + linkWork)
		}
		r.extra(work)
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS: // in a constructor
		r.extra(2 * keyWork(operandOf(l, proto, b)))
	case lua.OP_GETGLOBAL, lua.OP_SETGLOBAL:
		r.extra(2 * keyWork(proto.Constants[code.bx()]))
	case lua.OP_VARARG:
		r.extra(f.NArgs / valuesPerWork)
	case lua.OP_MOVEN:
		r.extra(c / valuesPerWork)
	case lua.OP_LOADNIL:
		r.extra((b - a) / valuesPerWork)
	case lua.OP_POW:
		r.extra(powerWork)
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_RETURN:
		values := b
		if b == 0 { // as many as the last instruction left
			values = l.GetTop() - a
		}
		if op == lua.OP_RETURN {
			values += int(proto.NumUsedRegisters) // which its call cleared
		}
		r.extra(values / valuesPerWork)
		if op != lua.OP_CALL {
			r.extra(openUpvalues(l) / upvaluesPerWork)
		}
	case lua.OP_CLOSE:
		r.extra(openUpvalues(l) / upvaluesPerWork)
	case lua.OP_CLOSURE:
		captured := int(proto.FunctionPrototypes[code.bx()].NumUpvalues)
		r.extra(captured * (openUpvalues(l) + captured) / upvaluesPerWork)
	}
}

// operandOf reads an instruction's argument that names a register or a constant.
func operandOf(l *lua.LState, proto *lua.FunctionProto, argument int) lua.LValue {
	const constantBit = 1 << 8
	if argument&constantBit != 0 {
		return proto.Constants[argument&^constantBit]
	}
	return l.Get(argument + 1)
}

// chainLength is how many more tables a read could go through.
func chainLength(v lua.LValue) (n int) {
	for t, ok := v.(*lua.LTable); ok && n < lua.MaxTableGetLoop; n++ {
		if t, ok = metamethod(t, "__index").(*lua.LTable); !ok {
			break
		}
	}
	return n
}

// readingWork is the price of reading a number. Go reads the usual ones at once, but
// one with many digits or an exponent may take it through hundreds of digits.
func readingWork(s string) int {
	const fewDigits, longWork, extremeWork = 15, 30, 700
	digits := strings.TrimLeft(s, spaces+"+-.")
	switch {
	case digits == "" || !isDigit(digits[0]):
		return 0
	case len(s) > 2*fewDigits || strings.ContainsAny(s, "eE"):
		return extremeWork
	case len(s) > fewDigits:
		return longWork
	}
	return 0
}

// writingWork is the price of formatting a fraction, which for many digits grows with its exponent.
func writingWork(n float64, precision int) int {
	const fewDigits, usualWork = 15, 6
	_, exponent := math.Frexp(n)
	if precision <= fewDigits && exponent < 64 && exponent > -64 {
		return usualWork + precision
	}
	return usualWork + precision + max(exponent, -exponent)/2
}

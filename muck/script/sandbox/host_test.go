package sandbox_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

// playerLimits leaves time out of it, so that a slow machine changes no result.
var playerLimits = sandbox.Limits{Steps: 1_000_000, Memory: 16 << 20, Time: time.Minute}

var roomyLimits = sandbox.Limits{Steps: 10_000_000, Memory: 64 << 20, Time: time.Minute}

var errRefused = errors.New("refused")

// testHost has print, whose lines a failed pcall takes back, and refuse.
type testHost struct {
	lines   []string
	size    int
	globals map[string]lua.LValue
}

func (h *testHost) Global(_ *sandbox.Run, name string) lua.LValue {
	switch name {
	case "print":
		return sandbox.Func(h.print)
	case "refuse":
		return sandbox.Func(func(l *lua.LState) int {
			sandbox.From(l).Raise(errRefused)
			return 0
		})
	}
	return h.globals[name]
}

func (h *testHost) print(l *lua.LState) int {
	var words []string
	for i := 1; i <= l.GetTop(); i++ {
		words = append(words, sandbox.ToString(l, l.Get(i)))
	}
	line := strings.Join(words, "\t")
	h.size += len(line)
	if h.size > 64<<10 {
		sandbox.From(l).Stop("output")
	}
	h.lines = append(h.lines, line)
	return 0
}

func (h *testHost) Savepoint() func(bool) {
	n := len(h.lines)
	return func(keep bool) {
		if !keep {
			h.lines = h.lines[:n]
		}
	}
}

func (*testHost) Random() float64            { return rand.Float64() }
func (*testHost) Roll(low, high int64) int64 { return low + rand.Int64N(high-low+1) }

// outcome runs source and tells how it ended: its results, or "error: …" or "stopped: …".
func outcome(vm *sandbox.VM, host sandbox.Host, limits sandbox.Limits, source string) string {
	program, err := sandbox.Compile("test", source)
	if err != nil {
		return "syntax: " + err.Error()
	}
	run := vm.NewRun(host, sandbox.NewMeter(limits))
	results, err := run.Call(run.Load(program))
	if _, stopped := errors.AsType[*sandbox.Stop](err); stopped {
		return "stopped: " + err.Error()
	} else if p, ok := errors.AsType[*sandbox.Panic](err); ok {
		return "panic: " + p.Error() + "\n" + p.Stack
	} else if err != nil {
		return "error: " + err.Error()
	}
	words := make([]string, len(results))
	for i, v := range results {
		words[i] = v.String()
		if n, ok := v.(lua.LNumber); ok {
			words[i] = sandbox.FormatNumber(float64(n))
		}
	}
	return strings.Join(words, " ")
}

func eval(source string) string { return outcome(sandbox.New(), &testHost{}, playerLimits, source) }

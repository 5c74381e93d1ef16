package sandbox

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// playerLimits leaves time out of it, so that a slow machine changes no result.
var playerLimits = Limits{Steps: 1_000_000, Memory: 16 << 20, Time: time.Minute}

var errRefused = errors.New("refused")

// testHost has print, whose lines a failed pcall takes back, and refuse.
type testHost struct {
	lines   []string
	size    int
	globals map[string]lua.LValue
}

func (h *testHost) Global(_ *Run, name string) lua.LValue {
	switch name {
	case "print":
		return Func(h.print)
	case "refuse":
		return Func(func(l *lua.LState) int {
			From(l).Raise(errRefused)
			return 0
		})
	}
	return h.globals[name]
}

func (h *testHost) print(l *lua.LState) int {
	var words []string
	for _, v := range arguments(l, 1) {
		words = append(words, ToString(l, v))
	}
	line := strings.Join(words, "\t")
	if h.size += len(line); h.size > 64<<10 {
		From(l).Stop("output")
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
func outcome(vm *VM, host Host, limits Limits, source string) string {
	program, err := Compile("test", source)
	if err != nil {
		return "syntax: " + err.Error()
	}
	run := vm.NewRun(host, NewBudget(limits))
	results, err := run.Call(run.Load(program))
	if _, stopped := errors.AsType[*Stop](err); stopped {
		return "stopped: " + err.Error()
	} else if p, ok := errors.AsType[*Panic](err); ok {
		return "panic: " + p.Error() + "\n" + p.Stack
	} else if err != nil {
		return "error: " + err.Error()
	}
	words := make([]string, len(results))
	for i, v := range results {
		if words[i], _ = asString(v); !lua.LVCanConvToString(v) {
			words[i] = v.String()
		}
	}
	return strings.Join(words, " ")
}

func eval(source string) string { return outcome(New(), &testHost{}, playerLimits, source) }

func TestRunaways(t *testing.T) {
	data, err := os.ReadFile("testdata/runaway.lua.txt")
	if err != nil {
		t.Fatal(err)
	}
	vm := New()
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	for i := 0; i < len(lines); i += 2 {
		t.Log(lines[i], "=>", outcome(vm, &testHost{}, playerLimits, lines[i+1]))
	}
}

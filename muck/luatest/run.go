package luatest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// testLimits are for a test's own code. They only end a test that has run away.
var testLimits = sandbox.Limits{Steps: 1e9, Memory: 4 << 30, Time: 15 * time.Minute}

// Outcome is how a test ended.
type Outcome uint8

// The outcomes.
const (
	Passed Outcome = iota
	Failed
	Skipped
)

// Result is what came of one test.
type Result struct {
	Outcome Outcome
	// Report says why it failed or was skipped. A failure has the file, line and transcript.
	Report string
	// Missing is the shared data for want of which it was skipped, if any.
	Missing string
	// Printed is what the test printed.
	Printed string
	// Benchmarked reports whether it called t:benchmark.
	Benchmarked bool
}

// A Timer times the work of t:benchmark, which it does as often as it likes.
type Timer func(work func())

// Run runs one of the file's tests. With a nil timer, a benchmark's work is done once.
// Tests may run at the same time.
func (f *File) Run(name string, timer Timer) Result {
	t := f.newTest(timer)
	t.offline.OpenLike(f.compiled)
	err := t.declare()
	if err == nil {
		_, err = t.run.Call(t.bodies[name], t.handle())
	}
	if err == nil {
		err = t.dice.err()
	}
	transcript := t.transcript.String() // without the server's goodbye
	if t.stage != nil {
		err = errors.Join(err, t.stage.close())
	}
	result := Result{Printed: t.printed.String(), Benchmarked: t.benchmarked}
	if s, ok := errors.AsType[skip](err); ok {
		result.Outcome, result.Report, result.Missing = Skipped, s.reason, s.missing
	} else if err != nil {
		result.Outcome, result.Report = Failed, describe(err)+transcript
	}
	return result
}

// A test is one run of a test file.
type test struct {
	file    *File
	scripts fstest.MapFS
	timer   Timer
	offline *script.Offline
	run     *sandbox.Run // of the test's own code
	dice    *dice
	names   []string
	bodies  map[string]lua.LValue

	stage       *stage // once the test has needed one
	transcript  transcript
	objects     map[world.ID]*lua.LUserData
	printed     strings.Builder
	objectMeta  *lua.LTable
	expected    *[]error // collects the failures of scripts, inside t:script_errors
	benchmarked bool
}

func (f *File) newTest(timer Timer) *test {
	t := &test{
		file: f, scripts: maps.Clone(f.scripts), timer: timer, dice: newDice(f.options.Seed),
		bodies: map[string]lua.LValue{}, objects: map[world.ID]*lua.LUserData{},
	}
	limits := testLimits
	if timer != nil {
		limits.Steps, limits.Memory = math.MaxInt64/2, math.MaxInt64/2
	}
	t.objectMeta = t.newObjectMeta()
	t.offline = script.NewOffline(sandbox.New(), sandbox.NewMeter(limits), t.dice)
	t.run = t.offline.Run
	t.run.Globals().RawSetString("test", sandbox.Func(t.addTest))
	t.run.Globals().RawSetString("rounds", sandbox.Func(t.rounds))
	t.run.Globals().RawSetString("print", sandbox.Func(t.print))
	return t
}

// inFull reports whether the test takes no short cuts. A benchmark must not.
func (t *test) inFull() bool { return t.file.options.Long || t.timer != nil }

// declare runs the file's top level.
func (t *test) declare() error {
	_, err := t.run.Call(t.run.Load(t.file.program))
	return err
}

func (t *test) openFiles() error {
	return t.offline.Open([]fs.FS{t.scripts}, t.file.options.Cache, t.file.folder)
}

func (t *test) addTest(l *lua.LState) int {
	name, body := sandbox.CheckString(l, 1), checkFunction(l, 2)
	if slices.Contains(t.names, name) {
		t.run.Errorf("there are two tests called %q", name)
	}
	t.names, t.bodies[name] = append(t.names, name), body
	return 0
}

func (t *test) rounds(l *lua.LState) int {
	few, many := sandbox.CheckInt(l, 1), sandbox.CheckInt(l, 2)
	if t.inFull() {
		return sandbox.Push(l, lua.LNumber(many))
	}
	return sandbox.Push(l, lua.LNumber(few))
}

func (t *test) print(l *lua.LState) int {
	for i := 1; i <= l.GetTop(); i++ {
		part := sandbox.ToString(l, l.Get(i))
		if table, ok := l.Get(i).(*lua.LTable); ok {
			part = show(table)
		}
		t.run.Allocate(16 * len(part)) // so that a loop of prints ends before the memory does
		t.printed.WriteString(part)
	}
	t.printed.WriteString("\n")
	return 0
}

func checkFunction(l *lua.LState, n int) *lua.LFunction {
	fn, ok := l.Get(n).(*lua.LFunction)
	if !ok {
		sandbox.TypeError(l, n, "function")
	}
	return fn
}

// A failure ends a test. No pcall catches it.
type failure struct{ message, traceback string }

func (f *failure) Error() string { return f.message }

type skip struct{ reason, missing string }

func (s skip) Error() string { return s.reason }

// fail does not return.
func (t *test) fail(format string, args ...any) {
	t.run.Raise(&failure{t.run.Where() + fmt.Sprintf(format, args...), t.run.Traceback()})
}

func (t *test) must(err error) {
	if err != nil {
		t.fail("%v", err)
	}
}

func explain(err error) (message, traceback string) {
	if e, ok := errors.AsType[*failure](err); ok {
		traceback = e.traceback
	} else if e, ok := errors.AsType[*sandbox.Error](err); ok {
		traceback = e.Traceback
	} else if e, ok := errors.AsType[*sandbox.Stop](err); ok {
		return "Script stopped: " + e.Error(), e.Traceback
	} else if e, ok := errors.AsType[*sandbox.Panic](err); ok {
		traceback = e.Stack
	}
	return err.Error(), traceback
}

// describe gives an error with its traceback, if that says more than its first line.
func describe(err error) string {
	message, traceback := explain(err)
	if place, _, _ := strings.Cut(traceback, " in "); !strings.Contains(traceback, "\n") && strings.HasPrefix(message, place) {
		return message
	}
	return message + "\n" + indent(traceback)
}

func indent(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }

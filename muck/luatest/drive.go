package luatest

import (
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

// The methods of Test that steer the clock, the dice and the server, and watch its scripts.

func checkSeconds(l *lua.LState, n int) time.Duration {
	const century = 100 * 365 * 24 * 60 * 60
	if seconds := sandbox.CheckNumber(l, n); seconds >= 0 && seconds <= century {
		return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
	}
	sandbox.ArgError(l, n, "expected from 0 seconds to 100 years")
	return 0
}

func (t *test) advance(l *lua.LState) int {
	s, by := t.world(), checkSeconds(l, 2)
	t.transcript.note("(" + by.String() + " passes)")
	s.engine.Advance(s.clock, by)
	t.checkTrouble()
	return 0
}

func (t *test) now(l *lua.LState) int {
	return sandbox.Push(l, lua.LNumber(t.world().clock.Now().UnixMilli())/1000)
}

func (t *test) rolls(l *lua.LState) int {
	list := sandbox.CheckTable(l, 2)
	draws := make([]float64, sandbox.Len(list))
	for i := range draws {
		draw, ok := sandbox.Index(list, i+1).(lua.LNumber)
		if !ok {
			sandbox.ArgError(l, 2, "expected a list of numbers")
		}
		draws[i] = float64(draw)
	}
	t.dice.fix(draws)
	return 0
}

func (t *test) seed(l *lua.LState) int {
	t.dice.seed(uint64(sandbox.CheckInt(l, 2)))
	return 0
}

func (t *test) restart(l *lua.LState) int {
	s, downtime := t.world(), time.Duration(0)
	if l.Get(2) != lua.LNil {
		downtime = checkSeconds(l, 2)
	}
	var connected []*player
	for _, p := range s.players {
		for range p.connections() {
			connected = append(connected, p)
		}
	}
	t.transcript.note("(the server restarts)")
	t.must(s.stop())
	s.clock.Set(s.clock.Now().Add(downtime))
	t.must(s.startFromFile())
	t.settle()
	for _, p := range connected {
		t.connect(p)
	}
	return 0
}

func (t *test) scriptErrors(l *lua.LState) int {
	var failures []error
	defer func(outer *[]error) { t.expected = outer }(t.expected)
	t.expected = &failures
	t.call(checkFunction(l, 2))
	if len(failures) == 0 {
		t.fail("a script should have failed")
	}
	lines := make([]string, len(failures))
	for i, failure := range failures {
		lines[i], _ = explain(failure)
	}
	return sandbox.Push(l, lua.LString(strings.Join(lines, "\n")))
}

func (t *test) cost(l *lua.LState) int {
	var c cost
	defer t.world().measure(&c)()
	t.call(checkFunction(l, 2))
	table := t.run.NewTable(0)
	t.run.Set(table, lua.LString("runs"), lua.LNumber(c.runs))
	t.run.Set(table, lua.LString("steps"), lua.LNumber(c.steps))
	t.run.Set(table, lua.LString("most_steps"), lua.LNumber(c.mostSteps))
	t.run.Set(table, lua.LString("most_memory"), lua.LNumber(c.mostMemory))
	return sandbox.Push(l, table)
}

func (t *test) benchmark(l *lua.LState) int {
	work, done := checkFunction(l, 2), 0
	if t.benchmarked {
		t.fail("a test may have one benchmark")
	}
	t.benchmarked = true
	once := func() {
		done++
		t.call(work, lua.LNumber(done))
	}
	if t.timer == nil {
		once()
	} else {
		t.timer(once)
	}
	return 0
}

package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

const (
	shortestRepeat = 0.1               // seconds
	longestDelay   = 100 * 365 * 86400 // seconds
	longestKey     = 200
	// retryPaused is how often the timers of a script that cannot run see whether it can.
	retryPaused = 10 * time.Second
	// timerOverhead is counted against the owner's share for the commit that each firing causes.
	timerOverhead = 200 * time.Microsecond
)

// Timer is a timer as its owner sees it.
type Timer struct {
	Script       *world.Object
	Key, Handler string
	Due          time.Time
	Every        time.Duration
	Paused       bool
}

// Timers lists the timers of the scripts that are wanted, soonest first.
func (rt *Runtime) Timers(wanted func(script *world.Object) bool) []Timer {
	var list []Timer
	for id, timers := range rt.timers.byScript {
		if script := rt.env.World.Get(id); script != nil && wanted(script) {
			for key, t := range timers {
				list = append(list, Timer{script, key, t.Handler, time.UnixMilli(t.Due), time.Duration(t.Every) * time.Millisecond, t.index < 0})
			}
		}
	}
	slices.SortFunc(list, func(a, b Timer) int {
		return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Script.ID(), b.Script.ID()), cmp.Compare(a.Key, b.Key))
	})
	return list
}

// CancelTimers ends a script's timer with a key, or with no key all of them. It returns how many that was.
func (rt *Runtime) CancelTimers(t *act.Turn, script *world.Object, key string) int {
	cancelled := 0
	for _, known := range slices.Sorted(maps.Keys(rt.timers.byScript[script.ID()])) {
		if key == "" || key == known {
			timerRecords.Delete(t.Tx, timerKey(script.ID(), known))
			cancelled++
		}
	}
	return cancelled
}

// resumeTimers gives a script's paused timers another chance, now that it has new code.
func (rt *Runtime) resumeTimers(t *act.Turn, script *world.Object) {
	timers := rt.timers.byScript[script.ID()]
	for _, key := range slices.Sorted(maps.Keys(timers)) {
		if stored := *timers[key]; stored.Failures > 0 {
			stored.Failures = 0
			stored.save(t)
		} else {
			rt.timers.snooze(timers[key], stored.Due)
		}
	}
}

func (stored timer) save(t *act.Turn) {
	timerRecords.Set(t.Tx, timerKey(stored.script, stored.key), stored)
}

// NextTimer is when FireTimer next has work.
func (rt *Runtime) NextTimer() (time.Time, bool) {
	if len(rt.timers.due) == 0 {
		return time.Time{}, false
	}
	return time.UnixMilli(rt.timers.due[0].wake), true
}

// FireTimer runs the timer that has been due longest, if any is. The timer is
// spent in the same transaction as its work, so it fires exactly once.
func (rt *Runtime) FireTimer(t *act.Turn) {
	now := t.Now.UnixMilli()
	if len(rt.timers.due) == 0 || rt.timers.due[0].wake > now {
		return
	}
	due := rt.timers.due[0]
	script := t.World.Get(due.script)
	// A new owner did not ask for a script's timers, but an inherited game needs its own.
	if !script.Is(world.Script) || script.Owner().ID() != due.Owner && !isInstall(script) {
		timerRecords.Delete(t.Tx, timerKey(due.script, due.key))
		return
	}
	if _, err := rt.program(script); err != nil {
		rt.timers.snooze(due, now+retryPaused.Milliseconds())
		return
	}
	if wait, ok := errors.AsType[act.Postponed](rt.waitForShare(t, script.Owner())); ok {
		rt.timers.snooze(due, wait.Until.UnixMilli()+1)
		return
	}
	rt.spendShare(t, script.Owner(), timerOverhead)
	rt.fire(t, script, *due)
}

func (rt *Runtime) fire(t *act.Turn, script *world.Object, due timer) {
	next := due
	if due.Every == 0 {
		timerRecords.Delete(t.Tx, timerKey(due.script, due.key))
	} else {
		next.Due += ((t.Now.UnixMilli()-due.Due)/due.Every + 1) * due.Every
		next.Failures = 0
		next.save(t)
	}
	c := call{
		script: script, handler: due.Handler, this: t.World.Get(due.This), timer: &due, required: true,
		fill: func(e event) {
			e.set("this", e.in.handleOf(due.This))
			e.text("key", due.key)
			e.set("data", e.in.toLua(due.Data))
		},
	}
	err := rt.run(t, c)
	if _, refused := asRefusal(err); err == nil || refused {
		return
	}
	rt.announceFailure(t, c, err)
	if due.Every > 0 {
		next.Failures = due.Failures + 1
		next.save(t)
		if next.Failures == maxFailures {
			tellOwner(t, script, fmt.Sprintf("failed %d times running in on.%s, so that timer is paused until the script is saved.", maxFailures, due.Handler))
		}
	}
}

func (in *invocation) timerAfter(l *lua.LState) int { return in.setTimer(l, 0) }
func (in *invocation) timerEvery(l *lua.LState) int { return in.setTimer(l, shortestRepeat) }

// setTimer sets a timer, which repeats if it has a least period.
func (in *invocation) setTimer(l *lua.LState, leastPeriod float64) int {
	in.needScript("timers")
	seconds := sandbox.CheckNumber(l, 1)
	if leastPeriod == 0 {
		seconds = max(seconds, 0) // a time that has just passed means now
	}
	if math.IsNaN(seconds) || seconds < leastPeriod || seconds > longestDelay {
		sandbox.ArgError(l, 1, fmt.Sprintf("the seconds must be from %v to a century", leastPeriod))
	}
	delay := int64(math.Ceil(seconds*1000 - 1e-3)) // less a hair, as 0.007 * 1000 is over 7
	holder, most := in.holder()
	stored := timer{
		script: in.script.ID(), Handler: in.checkHandler(l, 2), Due: in.turn.Now.UnixMilli() + delay,
		Order: in.rt.timers.lastOrder + 1, This: cmp.Or(in.this, in.script).ID(), Owner: in.rights.Owner.ID(), Holder: holder.ID(),
	}
	if leastPeriod > 0 {
		stored.Every = delay
	}
	options := in.options(l, 3, "key", "data")
	stored.Data = in.payload(options.RawGetString("data"))
	if key := options.RawGetString("key"); key == lua.LNil {
		stored.key = in.impliedKey(&stored)
	} else if stored.key = in.keyOf(key); stored.key == "" || len(stored.key) > longestKey || !utf8.ValidString(stored.key) {
		in.run.Errorf("a timer's key must be text of 1 to %d bytes", longestKey)
	}
	// The top level runs before every handler, and must not keep putting its timer off.
	if old := in.rt.timers.byScript[stored.script][stored.key]; !in.topLevel || old == nil || old.Every != stored.Every {
		stored.save(in.turn)
	}
	if in.rt.timers.held[holder.ID()] > most {
		in.run.Errorf("%s holds the limit of %d timers; see @timers", holder.Name(), most)
	}
	return sandbox.Push(l, in.run.NewString(stored.key))
}

// impliedKey is the key of a timer that was given none. Code that runs again at
// each save gets the same key each time, and a handler that sets itself again
// passes its key on, so that neither multiplies its timers.
func (in *invocation) impliedKey(stored *timer) string {
	if in.timersSet == nil {
		in.timersSet = map[string]int{}
	}
	in.timersSet[stored.Handler]++
	nth := in.timersSet[stored.Handler]
	switch {
	case in.topLevel || in.setUp:
		if nth == 1 {
			return stored.Handler
		}
		return fmt.Sprintf("%s-%d", stored.Handler, nth)
	case in.timer != nil && in.timer.Handler == stored.Handler && nth == 1 && (in.timer.Every > 0) == (stored.Every > 0):
		return in.timer.key
	case stored.Every > 0:
		return stored.Handler + stored.This.String()
	}
	return fmt.Sprintf("%s-%x-%d", stored.Handler, in.turn.Now.Unix(), stored.Order)
}

func (in *invocation) keyOf(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return sandbox.FormatNumber(float64(v))
	}
	in.run.Errorf("a key must be a string, not a %s", v.Type())
	return ""
}

func (in *invocation) findTimer(l *lua.LState) *timer {
	in.needScript("timers")
	return in.rt.timers.byScript[in.script.ID()][sandbox.CheckString(l, 1)]
}

func (in *invocation) timerCancel(l *lua.LState) int {
	found := in.findTimer(l)
	if found != nil {
		timerRecords.Delete(in.turn.Tx, timerKey(found.script, found.key))
	}
	return sandbox.Push(l, lua.LBool(found != nil))
}

func (in *invocation) timerLeft(l *lua.LState) int {
	found := in.findTimer(l)
	if found == nil {
		return sandbox.Push(l, lua.LNil)
	}
	return sandbox.Push(l, lua.LNumber(max(found.Due-in.turn.Now.UnixMilli(), 0))/1000)
}

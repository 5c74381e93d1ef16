package script

import (
	"errors"
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

const (
	keptReports  = 20
	longestLine  = 600 // bytes of an error's text
	longestTrace = 2000
)

// Report is an error, a stop or a warning, as @errors shows it.
type Report struct {
	Handler   string
	Message   string
	Traceback string
	Warning   bool
	Time      time.Time // of the last
	Count     int       // of times running
}

// Cost is what a script has used since the server started.
type Cost struct {
	Runs, Failures, Steps int64
	Time, Longest         time.Duration
}

// log is the recent past of one script. It is in no transaction, as it tells of those that were undone.
type log struct {
	Cost
	reports   []Report
	announced string // the last failure that the owner was told of
}

func (rt *Runtime) log(subject *world.Object) *log {
	l := rt.logs[subject.ID()]
	if l == nil {
		l = &log{}
		rt.logs[subject.ID()] = l
	}
	return l
}

func (l *log) count(spent time.Duration, steps int64) {
	l.Runs++
	l.Steps += steps
	l.Time += spent
	l.Longest = max(l.Longest, spent)
}

// Reports lists the last errors and warnings of a script, or of a player's @lua, oldest first.
func (rt *Runtime) Reports(subject *world.Object) []Report {
	if l := rt.logs[subject.ID()]; l != nil {
		return l.reports
	}
	return nil
}

// Costs gives the cost of each script that has run, and of each player's @lua.
func (rt *Runtime) Costs() map[*world.Object]Cost {
	costs := map[*world.Object]Cost{}
	for id, l := range rt.logs {
		if o := rt.env.World.Get(id); o != nil && l.Runs > 0 {
			costs[o] = l.Cost
		}
	}
	return costs
}

func (rt *Runtime) report(t *act.Turn, subject *world.Object, r Report) {
	r.Time, r.Count = t.Now, 1
	l := rt.log(subject)
	if last := len(l.reports) - 1; last >= 0 && l.reports[last].Message == r.Message && l.reports[last].Traceback == r.Traceback {
		r.Count += l.reports[last].Count
		l.reports = l.reports[:last]
	}
	l.reports = append(slices.Delete(l.reports, 0, max(0, len(l.reports)+1-keptReports)), r)
}

// fail files a failure for the script's owner, and returns the line for the player.
func (rt *Runtime) fail(t *act.Turn, subject *world.Object, handler string, err error) error {
	r := Report{Handler: handler, Message: failureLine(err)}
	if stop, ok := errors.AsType[*sandbox.Stop](err); ok {
		r.Traceback = stop.Traceback
	} else if raised, ok := errors.AsType[*sandbox.Error](err); ok {
		r.Traceback = raised.Traceback
	} else if bug, ok := errors.AsType[*sandbox.Panic](err); ok {
		t.Log.Error().Stringer("script", subject.ID()).Interface("panic", bug.Cause).Str("stack", bug.Stack).Msg("the script API failed")
	}
	r.Traceback = text.Shorten(r.Traceback, longestTrace)
	rt.log(subject).Failures++
	rt.report(t, subject, r)
	t.Trace.Note("%s", r.Message)
	return world.Refusal(r.Message)
}

func failureLine(err error) string {
	if stop, ok := errors.AsType[*sandbox.Stop](err); ok {
		return "Script stopped: " + stop.Error()
	}
	return "Script error: " + oneLine(err.Error())
}

func oneLine(s string) string {
	return text.Clean(strings.ReplaceAll(text.Shorten(s, longestLine), "\n", " "))
}

// announceFailure passes on the failure of a handler that nobody waited for: a
// refusal to the player if the script may tell them, and an error to the owner, once.
func (rt *Runtime) announceFailure(t *act.Turn, c call, err error) {
	if reason, ok := asRefusal(err); ok {
		in := rt.newInvocation(t, c, nil)
		if c.me.Valid() && in.atHand(c.me) {
			in.tellPlayer(c.me, text.New(text.As(text.RoleRefusal, reason)))
		}
		return
	}
	if l := rt.log(c.script); l.announced != err.Error() && t.Trace == nil {
		l.announced = err.Error()
		tellOwner(t, c.script, "failed in on."+c.handler+". "+err.Error())
	}
}

func tellOwner(t *act.Turn, script *world.Object, news string) {
	t.Tell(script.Owner(), text.New(
		text.As(text.RoleNotice, label(script)+" "+news+" "),
		text.Button("@errors "+script.ID().String(), ""),
	))
}

// label names a script in errors.
func label(script *world.Object) string {
	const longest = 40
	return text.Shorten(script.Name(), longest) + "(" + script.ID().String() + ")"
}

package script

import (
	"strconv"
	"time"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// allowance is the settings that bound one class of scripts.
type allowance struct{ steps, milliseconds, megabytes, kilobytes, changes, timers act.Setting }

func newAllowance(prefix, who, holder string, steps, milliseconds, megabytes, kilobytes, changes, timers int) allowance {
	setting := func(name string, value int, help string) act.Setting {
		return act.Setting{Name: prefix + name, Default: strconv.Itoa(value), Help: help, Parse: act.WholeNumber(1, 1e9)}
	}
	return allowance{
		setting("steps", steps, "The steps that "+who+" may take in one command."),
		setting("time_ms", milliseconds, "The milliseconds that "+who+" may take in one command."),
		setting("memory_mb", megabytes, "The megabytes that "+who+" may allocate in one command."),
		setting("output_kb", kilobytes, "The kilobytes that "+who+" may print in one command."),
		setting("changes", changes, "The changes that "+who+" may make in one command."),
		setting("timers", timers, "The timers, and the watches, that "+holder+" may hold."),
	}
}

var (
	smallAllowance = newAllowance("script_", "a player's scripts", "one player's scripts", 1e6, 200, 16, 64, 1000, 100)
	largeAllowance = newAllowance("package_", "packages and WIZARD scripts", "an install or WIZARD script", 1e7, 2000, 64, 1024, 50_000, 100_000)
)

func settings() []act.Setting {
	var all []act.Setting
	for _, a := range []allowance{smallAllowance, largeAllowance} {
		all = append(all, a.steps, a.milliseconds, a.megabytes, a.kilobytes, a.changes, a.timers)
	}
	return all
}

// What work in Go is charged as.
const (
	changeSteps   = 20
	deliverySteps = 2 // for each connection that gets a message
	messageBytes  = 16
	tableRowBytes = 80 // as padded
)

// yieldSteps is when should_yield turns true: after about 3 ms.
const yieldSteps = 60_000

// A purse is what one owner's scripts may spend in one turn.
type purse struct {
	budget              *sandbox.Budget
	output, mostOutput  int64
	changes, mostChange int64
}

type purseKey struct {
	owner world.ID
	large bool
}

func (rt *Runtime) purse(t *act.Turn, owner *world.Object, large bool) *purse {
	purses, key := rt.during(t).purses, purseKey{owner.ID(), large}
	if purses[key] == nil {
		a, w := &smallAllowance, t.World
		if large {
			a = &largeAllowance
		}
		purses[key] = &purse{
			budget: sandbox.NewBudget(sandbox.Limits{
				Steps: a.steps.Int(w), Memory: a.megabytes.Int(w) << 20, Time: time.Duration(a.milliseconds.Int(w)) * time.Millisecond,
			}),
			mostOutput: a.kilobytes.Int(w) << 10, mostChange: a.changes.Int(w),
		}
	}
	return purses[key]
}

// runningLow is should_yield. It leaves time out, so that replays agree.
func (p *purse) runningLow() bool {
	used, limits := p.budget.Used(), p.budget.Limits()
	return used.Steps > min(yieldSteps, limits.Steps/2) || used.Memory > limits.Memory/2 ||
		p.output > p.mostOutput/2 || p.changes > p.mostChange/2
}

// spendSince charges for all that an API call changed and said, however indirectly.
// A removal is not counted as a change, or a large tree could never be cleared.
func (in *invocation) spendSince(before act.Savepoint) {
	changes := in.turn.ChangesSince(before)
	var row *world.Object
	for i := range changes {
		switch c := &changes[i]; {
		case !c.After.IsSet():
		case c.Field == world.FieldProp || c.Field == world.FieldRecord:
			in.purse.changes++
		case c.Object != row: // an object's own fields are one change
			row = c.Object
			in.purse.changes++
		}
	}
	in.affordChanges(0)
	output := in.turn.OutputSince(before)
	in.run.Charge(len(changes)*changeSteps + len(output)*deliverySteps)
	var last *text.Message
	for _, out := range output {
		if out.Message != last && out.Message != nil { // a line to a room counts once
			last = out.Message
			in.spendOutput(last)
		}
	}
}

// affordChanges stops the run if that many more changes would be too many.
func (in *invocation) affordChanges(n int) {
	if in.purse.changes+int64(n) > in.purse.mostChange {
		in.run.Stop("change")
	}
}

func (in *invocation) spendOutput(m *text.Message) {
	if in.purse.output += int64(messageSize(m)); in.purse.output > in.purse.mostOutput {
		in.run.Stop("output")
	}
}

func messageSize(m *text.Message) int {
	size := max(messageBytes, spansSize(m.Spans)+len(m.Spoken))
	if m.Data != nil {
		size += len(m.Data.Name) + len(m.Data.JSON)
	}
	if m.Table != nil {
		titles := 0 // a screen reader hears them in every row
		for _, column := range m.Table.Columns {
			titles += len(column.Title)
		}
		size += titles
		for _, row := range m.Table.Rows {
			content := titles
			for _, cell := range row {
				content += spansSize(cell)
			}
			size += max(content, tableRowBytes)
		}
	}
	return size
}

func spansSize(spans []text.Span) int {
	size := 0
	for i := range spans {
		size += len(spans[i].Text) + len(spans[i].Command)
	}
	return size
}

// An owner's scripts get one part in shareDivisor of the engine's time, once a burst is spent.
const (
	shareDivisor = 10
	shareBurst   = 2 * time.Second
)

// An account is what one owner's scripts have used over many turns.
type account struct {
	// repaid is when the time that they have had will have been their fair share.
	repaid time.Time
}

func (rt *Runtime) account(owner *world.Object) *account {
	a := rt.accounts[owner.ID()]
	if a == nil {
		a = &account{}
		rt.accounts[owner.ID()] = a
	}
	return a
}

func (rt *Runtime) throttles(owner *world.Object) bool {
	return !rt.options.NoThrottle && owner.Valid() && !owner.Has(world.Wizard)
}

func (rt *Runtime) spendShare(t *act.Turn, owner *world.Object, spent time.Duration) {
	if rt.throttles(owner) {
		a := rt.account(owner)
		if a.repaid.Before(t.Now) {
			a.repaid = t.Now
		}
		a.repaid = a.repaid.Add(spent * shareDivisor)
	}
}

// waitForShare returns act.Postponed if an owner's scripts have had more than their share.
func (rt *Runtime) waitForShare(t *act.Turn, owner *world.Object) error {
	if rt.throttles(owner) {
		if until := rt.account(owner).repaid.Add(-shareBurst * shareDivisor); until.After(t.Now) {
			return act.Postponed{Until: until}
		}
	}
	return nil
}

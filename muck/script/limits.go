package script

import (
	"strconv"
	"time"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// limits is the settings that bound one class of scripts.
type limits struct{ steps, milliseconds, megabytes, kilobytes, changes, timers act.Setting }

func newLimits(prefix, who, holder string, steps, milliseconds, megabytes, kilobytes, changes, timers int) limits {
	setting := func(name string, value int, help string) act.Setting {
		return act.Setting{Name: prefix + name, Default: strconv.Itoa(value), Help: help, Parse: act.WholeNumber(1, 1e9)}
	}
	return limits{
		setting("steps", steps, "The steps that "+who+" may take in one command."),
		setting("time_ms", milliseconds, "The milliseconds that "+who+" may take in one command. It is only a backstop: steps decide."),
		setting("memory_mb", megabytes, "The megabytes that "+who+" may allocate in one command."),
		setting("output_kb", kilobytes, "The kilobytes that "+who+" may print in one command."),
		setting("changes", changes, "The changes that "+who+" may make in one command."),
		setting("timers", timers, "The timers, and the watches, that "+holder+" may hold."),
	}
}

// The defaults for a player's scripts.
const usualSteps, usualMegabytes, usualKilobytes, usualChanges = 1e6, 16, 64, 1000

var (
	playerLimits  = newLimits("script_", "a player's scripts", "one player's scripts", usualSteps, 5000, usualMegabytes, usualKilobytes, usualChanges, 100)
	packageLimits = newLimits("package_", "packages and WIZARD scripts", "an install or WIZARD script", 1e7, 20_000, 64, 1024, 50_000, 100_000)
)

func settings() []act.Setting {
	var all []act.Setting
	for _, a := range []limits{playerLimits, packageLimits} {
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

// ownerMeter holds one owner's scripts to their limits in one turn. All that it counts is charged to the turn's meter too.
type ownerMeter struct {
	*sandbox.Meter
	output, mostOutput   int64
	changes, mostChanges int64
}

// meterKey keeps apart the runs that different players pay for, so that a stranger's hooks leave an owner's own their limits.
type meterKey struct {
	owner, payer world.ID
	large        bool
}

func (rt *Runtime) meterFor(t *act.Turn, owner *world.Object, large bool) *ownerMeter {
	key := meterKey{owner.ID(), t.Meter.Payer(), large}
	if rt.meters[key] == nil {
		l, w := &playerLimits, t.World
		if large {
			l = &packageLimits
		}
		m := &ownerMeter{
			Meter: sandbox.NewMeter(sandbox.Limits{
				Steps: l.steps.Int(w), Memory: l.megabytes.Int(w) << 20, Time: time.Duration(l.milliseconds.Int(w)) * time.Millisecond,
			}),
			mostOutput: l.kilobytes.Int(w) << 10, mostChanges: l.changes.Int(w),
		}
		m.ReportTo(rt.charge)
		rt.meters[key] = m
	}
	return rt.meters[key]
}

// overdraft is by how much these limits let a run pass those that a player's scripts have by default, which fit the turn's meter.
func (m *ownerMeter) overdraft() int64 {
	const changeWork, byteWork = 2 * world.RowWork, 2
	beyond := sandbox.Limits{Steps: m.Limits().Steps - usualSteps, Memory: m.Limits().Memory - usualMegabytes<<20}
	return beyond.Work() + (m.mostChanges-usualChanges)*changeWork + (m.mostOutput-usualKilobytes<<10)*byteWork
}

// runningLow is should_yield. It leaves time out, so that replays agree.
func (m *ownerMeter) runningLow() bool {
	used, most := m.Used(), m.Limits()
	return used.Steps > min(yieldSteps, most.Steps/2) || used.Memory > most.Memory/2 ||
		m.output > m.mostOutput/2 || m.changes > m.mostChanges/2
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
			in.meter.changes++
		case c.Object != row: // an object's own fields are one change
			row = c.Object
			in.meter.changes++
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
	if in.meter.changes+int64(n) > in.meter.mostChanges {
		in.run.Stop("change")
	}
}

func (in *invocation) spendOutput(m *text.Message) {
	in.meter.output += int64(messageSize(m))
	if in.meter.output > in.meter.mostOutput {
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

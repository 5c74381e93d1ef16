package command

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

// mostScriptRows is how many timers, costs or stored names one command lists.
const mostScriptRows = 100

func (s scripting) watchingCommands() []Command {
	ticking := []string{"@script clock", `function on.start() timer.every(60, "tick") end`, "function on.tick() end", ".save", ".quit"}
	return []Command{{
		Name: "@errors", Syntax: "@errors [SCRIPT]", Group: Scripting, Who: NotGuests, Run: s.runErrors,
		Help: "Shows the last 20 errors and warnings of a script of yours, with tracebacks. \"@errors me\" shows those of @lua.\n" +
			"With no script, it shows the latest of each. They are kept until the server stops.",
		Examples: []string{`@lua warn("Mind the gap.")`, "@errors me"},
	}, {
		Name: "@timers", Syntax: "@timers [SCRIPT]", Group: Scripting, Who: NotGuests, Whole: WholeForWizards, Run: s.runTimers,
		Help:     "Lists the timers of your scripts, or of one, soonest first. A wizard sees everyone's.",
		Examples: append(ticking, "@timers"),
	}, {
		Name: "@cancel", Syntax: "@cancel SCRIPT[=KEY]", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Whole: WholeForWizards, Run: s.runCancel,
		Help:     "Ends one timer of a script of yours, or all of them. @timers shows the keys.",
		Examples: append(ticking, "@cancel clock=tick"),
	}, {
		Name: "@fire", Syntax: "@fire SCRIPT[=KEY]", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Rank: Second, Run: s.runFire,
		Help: "Runs a timer of a script of yours now, or with no key its next one, and shows you any error.\n" +
			"One that repeats keeps its times. \"@trace @fire SCRIPT\" shows what it would do. Those of an installed package are only for wizards.",
		Examples: append(ticking, "@fire clock=tick", "@trace @fire clock"),
	}, {
		Name: "@costs", Syntax: "@costs", Group: Scripting, Who: NotGuests, Run: s.runCosts,
		Help:     "Shows what each of your scripts has cost since the server started, costliest first. A wizard sees everyone's.",
		Examples: []string{"@lua 1 + 1", "@costs"},
	}, {
		Name: "@store", Syntax: "@store SCRIPT[=PATH]", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Rank: Second, Run: s.runStore,
		Help:     "Lists one level of the private store of a script of yours. That of an installed package is open only to wizards.",
		Examples: []string{"@script tally", `function on.start() store:add("saves", 1) end`, ".save", ".quit", "@store tally"},
	}}
}

func (s scripting) runErrors(c *Call) error {
	if c.Arg == "" {
		s.showLatestErrors(c)
		return nil
	}
	subject := c.Self
	if !strings.EqualFold(c.Arg, "me") {
		var err error
		if subject, err = s.matchOwnScript(c, c.Arg, "read the errors of"); err != nil {
			return err
		}
	}
	if subject.RunsMUF() {
		s.showWhyNoRun(c, subject)
	}
	reports := s.Reports(subject)
	if len(reports) == 0 {
		c.Printf("%s has had no errors since the server started.", c.Show(subject))
	}
	for _, r := range reports {
		showReport(c, "", r)
	}
	return nil
}

func (s scripting) showLatestErrors(c *Call) {
	none := true
	c.Meter.Charge(len(c.World.Owned(c.Rights.Owner)))
	for _, id := range c.World.Owned(c.Rights.Owner) {
		subject := c.World.Get(id)
		if reports := s.Reports(subject); len(reports) > 0 {
			showReport(c, c.Show(subject)+", ", reports[len(reports)-1])
			none = false
		}
	}
	if none {
		c.Printf("Your scripts have had no errors since the server started.")
	}
}

func showReport(c *Call, heading string, r program.Report) {
	heading += stamp(r.Time)
	if r.Handler != "" {
		heading += ", in " + r.Handler
	}
	if r.Count > 1 {
		heading += fmt.Sprintf(", %d times", r.Count)
	}
	if r.Warning {
		r.Message = "Warning: " + r.Message
	}
	c.Print(text.As(text.RoleQuiet, heading+": "), text.Plain(r.Message))
	if r.Traceback != "" {
		c.Print(text.As(text.RoleQuiet, "  "+strings.ReplaceAll(r.Traceback, "\n", "\n  ")))
	}
}

// showRows shows a table of plain text, or says that there is nothing. A title that starts with > is aligned right.
func showRows(c *Call, nothing string, titles []string, count int, row func(i int) []string) {
	if count == 0 {
		c.Printf("%s", nothing)
		return
	}
	table := &text.Table{}
	for _, title := range titles {
		title, right := strings.CutPrefix(title, ">")
		table.Columns = append(table.Columns, text.Column{Title: title, AlignRight: right})
	}
	for i := range min(count, mostScriptRows) {
		var cells []text.Cell
		for _, cell := range row(i) {
			cells = append(cells, text.Cell{text.Plain(cell)})
		}
		table.Rows = append(table.Rows, cells)
	}
	c.Tell(c.Self, &text.Message{Table: table})
	if count > mostScriptRows {
		c.Printf("That is the first %d of %d.", mostScriptRows, count)
	}
}

func (s scripting) runTimers(c *Call) error {
	wanted := c.Rights.Controls
	if c.Arg != "" {
		one, err := s.matchOwnScript(c, c.Arg, "list the timers of")
		if err != nil {
			return err
		}
		wanted = func(o *world.Object) bool { return o == one }
	}
	timers := s.Timers(wanted)
	showRows(c, "There are no timers.", []string{"Script", "Key", "Handler", ">Due in", ">Every"}, len(timers), func(i int) []string {
		t := timers[i]
		script := c.World.Get(t.Script)
		c.touch(script)
		due, every := max(time.UnixMilli(t.Due).Sub(c.Now), 0).Round(time.Second).String(), ""
		if t.Paused() || s.Paused() != nil {
			due = "paused"
		}
		if t.Every > 0 {
			every = (time.Duration(t.Every) * time.Millisecond).String()
		}
		return []string{c.Show(script), t.Key, t.Handler, due, every}
	})
	return nil
}

func (s scripting) runCancel(c *Call) error {
	o, err := s.matchOwnScript(c, c.Left, "cancel the timers of")
	if err != nil {
		return err
	}
	if o.HoldsStakes() && !c.Rights.Wizard {
		return world.Refuse("%s holds stakes, so only a wizard may cancel its timers.", o.Name())
	}
	switch n := s.CancelTimers(c.Turn, o, c.Right); n {
	case 0:
		return noSuchTimer(o)
	case 1:
		c.Printf("Cancelled 1 timer.")
	default:
		c.Printf("Cancelled %d timers.", n)
	}
	return nil
}

func (s scripting) runFire(c *Call) error {
	if c.Forced {
		return world.Refusal("@fire cannot be forced.")
	}
	o, err := s.matchOwnScript(c, c.Left, "fire the timers of")
	if err != nil {
		return err
	}
	timers := s.Timers(func(script *world.Object) bool { return script == o })
	i := slices.IndexFunc(timers, func(t *program.Timer) bool { return c.Right == "" || t.Key == c.Right })
	if i < 0 {
		return noSuchTimer(o)
	}
	c.Printf("Firing the timer %s of %s.", timers[i].Key, c.Show(o))
	return s.FireNow(c.Actor, o, timers[i])
}

func noSuchTimer(script *world.Object) error {
	return world.Refuse(`%s has no such timer. "@timers %v" lists those that it has.`, script.Name(), script.ID())
}

func (s scripting) runCosts(c *Call) error {
	costs := s.Costs()
	maps.DeleteFunc(costs, func(o *world.Object, _ program.Cost) bool { return !c.Rights.Controls(o) })
	dearest := slices.SortedFunc(maps.Keys(costs), func(a, b *world.Object) int {
		return cmp.Or(cmp.Compare(costs[b].Time, costs[a].Time), cmp.Compare(a.ID(), b.ID()))
	})
	count := func(n int64) string { return strconv.FormatInt(n, 10) }
	milliseconds := func(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
	titles := []string{"Script", "Owner", ">Runs", ">Failed", ">Steps", ">Time", ">Longest"}
	showRows(c, "No script of yours has run since the server started.", titles, len(dearest), func(i int) []string {
		o, cost, name := dearest[i], costs[dearest[i]], "@lua"
		c.touch(o)
		if o.Is(world.Script) {
			name = c.Show(o)
		}
		return []string{name, o.Owner().Name(), count(cost.Runs), count(cost.Failures), count(cost.Steps), milliseconds(cost.Time), milliseconds(cost.Longest)}
	})
	return nil
}

func (s scripting) runStore(c *Call) error {
	o, err := s.matchScript(c, c.Left)
	if err != nil {
		return err
	}
	stored, err := program.Stored(c.Actor, o, c.Right)
	if err != nil {
		return err
	}
	c.Meter.Charge(stored.Children().Len())
	props := slices.Collect(stored.Children().All())
	if len(props) == 0 && stored != nil {
		props = []*world.Prop{stored}
	}
	showRows(c, "Nothing is stored there.", []string{"Name", "Value"}, len(props), func(i int) []string {
		p := props[i]
		if below := p.Children().Len(); below > 0 {
			return []string{p.Name() + "/", fmt.Sprintf("(%d below)", below)}
		}
		return []string{p.Name(), p.Value().String()}
	})
	return nil
}

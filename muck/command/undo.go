package command

import (
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/text"
	"muckle/muck/world"
)

func undoCommands() []Command {
	return []Command{{
		Name: "@undo", Syntax: "@undo\n@undo skip\n@undo PLAYER=SINCE", Group: Building, Who: NotGuests, Run: runUndo,
		Help: "Takes back your last building command, even after a restart. Type it again to go further back. Play is never undone.\n" +
			"It is refused if someone has since changed the same thing, or you no longer have the right; \"@undo skip\" then passes over that command.\n" +
			"A wizard undoes all of one player's building since a time, such as 2h ago or 2026-03-01 18:00 (UTC).",
		Examples: []string{"@recycle lamp", "@undo"},
	}, {
		Name: "@redo", Syntax: "@redo", Group: Building, Who: NotGuests, Rank: Extra, Run: runRedo,
		Help:     "Does again what you last undid, if you have built nothing since.",
		Examples: []string{"@create teapot", "@undo", "@redo"},
	}, {
		Name: "@history", Syntax: "@history [OBJECT]", Group: Inspecting, Who: NotGuests, Rank: Extra, Run: runHistory,
		Help:     "Lists your own building commands, or who has changed something of yours and how. A recycled object goes by its number.",
		Examples: []string{"@history", "@history lamp"},
	}}
}

func runUndo(c *Call) error {
	step, outcome := c.Table.services.History.Undo, "Undone"
	switch {
	case c.HasEquals && c.Right != "":
		return c.undoSince()
	case strings.EqualFold(c.Arg, "skip"):
		step, outcome = c.Table.services.History.Skip, "Left as it is"
	case c.Arg != "":
		return c.usage()
	}
	return c.stepHistory(step, history.Step{}, outcome)
}

func runRedo(c *Call) error {
	if c.Arg != "" {
		return c.usage()
	}
	return c.stepHistory(c.Table.services.History.Redo, history.Step{}, "Redone")
}

// historyStep is one of the history's Undo, Redo and Skip.
type historyStep func(a *act.Actor, last history.Step) (history.Step, error)

func (c *Call) stepHistory(take historyStep, last history.Step, outcome string) error {
	if c.Forced {
		return world.Refusal("Nobody can be forced to undo or redo.")
	}
	before := c.Savepoint()
	step, err := take(c.Actor, last)
	if err != nil {
		return err
	}
	for _, change := range c.ChangesSince(before) {
		c.touch(change.Object)
	}
	if step.More {
		c.later(func(c *Call) error { return c.stepHistory(take, step, outcome) })
	} else {
		c.Printf("%s: %s", outcome, step.Typed)
	}
	return nil
}

func (c *Call) undoSince() error {
	c.UsedWizardPower = true
	if !c.Rights.Wizard {
		return world.Refusal("Only a wizard may undo another's building. @undo alone takes back your own.")
	}
	builder, err := c.matchSubject(c.Left, "undo the building of")
	if err != nil {
		return err
	}
	since, err := parseSince(c.Right, c.Now)
	if err != nil {
		return err
	}
	return c.sweepHistory(builder, history.Sweep{Since: since})
}

func (c *Call) sweepHistory(builder *world.Object, last history.Sweep) error {
	const mostReasons = 20
	if err := c.Own(builder, "undo the building of"); err != nil {
		return err
	}
	sweep := c.Table.services.History.UndoSince(c.Actor, builder, last)
	c.Meter.Whole(func() {
		for _, reason := range sweep.Reasons[:min(len(sweep.Reasons), max(0, mostReasons-last.Stayed))] {
			c.Warn(reason)
		}
	})
	if sweep.More {
		c.later(func(c *Call) error { return c.sweepHistory(builder, sweep) })
	} else {
		c.Printf("Undid %s of %s's since %s; %d had to stay.", text.Count(sweep.Undone, "command"), builder.Name(), stamp(sweep.Since), sweep.Stayed)
	}
	return nil
}

func parseSince(typed string, now time.Time) (time.Time, error) {
	if ago, err := act.ParseDuration(strings.TrimSuffix(typed, "ago")); err == nil {
		return now.Add(-ago), nil
	}
	for _, layout := range []string{time.DateTime, "2006-01-02 15:04", time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, strings.TrimSuffix(typed, " UTC")); err == nil {
			return at, nil
		}
	}
	return now, world.Refusal("Give the time as how long ago, such as 90m or 2d, or in UTC, such as 2026-03-01 18:00.")
}

func runHistory(c *Call) error {
	if c.Arg == "" {
		c.showHistory(c.Table.services.History.Of(c.Turn, c.Rights.Owner))
		return nil
	}
	id, isNumber := world.ParseID(c.Arg)
	if !isNumber || c.World.Get(id) != nil {
		o, err := c.matchOrPlayer(c.Arg, anyType, c.Rights.Controls)
		if err != nil {
			return err
		}
		if err := c.Own(o, "see the history of"); err != nil {
			return err
		}
		id = o.ID()
		if o.Is(world.Player) && o != c.Self && c.Rights.Wizard {
			c.Printf("What %s has built:", o.Name())
			c.showHistory(c.Table.services.History.Of(c.Turn, o))
			c.Printf("What was done to %s:", o.Name())
		}
	}
	return c.inquire(history.Inquiry{Object: id})
}

func (c *Call) inquire(last history.Inquiry) error {
	if inquiry := c.Table.services.History.About(c.Actor, last); inquiry.More {
		c.later(func(c *Call) error { return c.inquire(inquiry) })
	} else {
		c.showHistory(inquiry.Items)
	}
	return nil
}

func (c *Call) showHistory(items []history.Item) {
	for _, item := range slices.Backward(items) {
		if item.Undone {
			item.What += " (undone)"
		}
		c.Print(text.As(text.RoleQuiet, stamp(item.At)+" "), text.As(text.RolePlayer, item.Builder), text.Plain(" "+item.What))
	}
	switch len(items) {
	case 0:
		c.Printf("There is no history to show.")
	case history.MaxReported:
		c.Printf("Those are the last %d.", history.MaxReported)
	}
}

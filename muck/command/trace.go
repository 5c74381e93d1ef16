package command

import (
	"math/rand/v2"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// accountWork is what showing a trace may cost on top of running it.
const accountWork = 500_000

func traceCommands() []Command {
	return []Command{{
		Name: "@trace", Syntax: "@trace LINE\n@trace *PLAYER=LINE", Group: Inspecting, Who: NotGuests, Needs: NeedsLeft, Run: runTrace,
		Help: "Shows what a line would do, step by step, and changes nothing. " +
			"You see which link matched and which it shadowed, each lock, metalink, move and script, and who would hear what.\n" +
			"Steps inside what you could not examine are left out, and a script's random numbers may differ from a real run's. A wizard may trace as another player.",
		Examples: []string{"@trace north", "@trace @recycle lamp"},
	}}
}

func runTrace(c *Call) error {
	if c.Trace != nil || c.Forced {
		return world.Refusal("@trace cannot itself be traced or forced.")
	}
	actor, line := c.As(c.Self), c.Arg
	if as := c.World.Player(strings.TrimPrefix(c.Left, "*")); c.HasEquals && (c.Left[0] == '*' || as != nil && c.Rights.Wizard) {
		c.UsedWizardPower = true
		if !c.Rights.Wizard {
			return world.Refusal("Only a wizard may trace as another player.")
		}
		player, err := c.matchSubject(c.Left, "trace as")
		if err != nil {
			return err
		}
		actor, line = c.As(player), c.Right
	}
	shown := c.Table.withoutPassword(actor, line)
	if shown != line || c.Table.mayHoldPassword(line) { // for the audit log
		c.Arg = strings.TrimSuffix(c.Arg, line) + commandWord(shown)
	}
	trace := act.NewTrace(c.Actor)
	outcome, err := c.rehearse(actor, line, trace)
	if err != nil {
		return err
	}
	c.UsedWizardPower = c.UsedWizardPower || actor.UsedWizardPower || trace.UsedWizardPower()
	c.Meter.Overdraw(accountWork, func() { // the line may have spent the meter
		c.Print(text.As(text.RoleHeading, actor.Self.Name()+" types: "), text.Plain(text.HostsOnly(shown)))
		c.printSteps(trace.Lines())
		c.Printf("%sThat was only a trace: nothing has changed.", outcome)
	})
	return nil
}

// printSteps prints as many as the meter allows.
func (c *Call) printSteps(steps []string) {
	for i, step := range steps {
		if spent, _ := c.Try(func() error {
			c.Tell(c.Self, &text.Message{Spans: []text.Span{text.Plain("  " + step)}, Pre: true, Breakable: true})
			return nil
		}); spent != nil {
			c.Printf("  … and %d more steps, which are too long to show.", len(steps)-i)
			return
		}
	}
}

// rehearse runs a line with all that it sets off, and takes it all back.
func (c *Call) rehearse(actor *act.Actor, line string, trace *act.Trace) (outcome string, err error) {
	before, dice, by := c.Savepoint(), c.Dice, c.By
	c.Trace, c.Dice, c.By = trace, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), actor.Self
	defer func() {
		c.RollbackTo(before)
		c.Trace, c.Dice, c.By = nil, dice, by
	}()
	refusal, err := c.Try(func() error { return c.Table.Execute(actor, line) })
	switch refused := refusal != nil; {
	case refused && trace.Veiled(): // even that it is refused could give a secret away
		return "How it would end depends on what is not yours to examine. ", nil
	case refused:
		return "It would be refused, and all of it undone: " + refusal.Error() + "\n", nil
	case err != nil:
		return "", err
	}
	c.DeliverEventsSince(before)
	if c.HasJobsSince(before) {
		outcome = "It would go on in a later turn. "
	}
	if trace.Veiled() {
		outcome = "How it would end depends on what is not yours to examine. "
	}
	return outcome, nil
}

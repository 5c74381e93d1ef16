package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/lock"
	"muckle/muck/text"
	"muckle/muck/world"
)

func whenCommands() []Command {
	clock := []string{
		"@script clock", `signals.noon = "The clock strikes twelve."`, ".save", ".quit",
		"@action fetch=here", "@link fetch=key", "@when clock.noon=fetch=Something drops from the clock.",
	}
	return []Command{{
		Name: "@when", Syntax: "@when OBJECT.SIGNAL=LINK[=MESSAGE]\n@when [OBJECT]", Group: Building, Who: Builders, Rank: Second, Undoable: true, Run: runWhen,
		Help: "Makes a signal of a game or script of yours activate a link of yours, as a metalink would. " +
			"So the link's lock and messages are skipped; the player reads MESSAGE, if you give one.\n" +
			`With no link, it lists the @whens of an object, or all of yours. "help signals" says more.`,
		Examples: append(slices.Clone(clock), "@when clock"),
	}, {
		Name: "@unwhen", Syntax: "@unwhen OBJECT.SIGNAL[=LINK]\n@unwhen LINK", Group: Building, Who: NotGuests, Needs: NeedsLeft, Rank: Second, Undoable: true, Run: runUnwhen,
		Help:     "Undoes @when, for one link or all of a signal, or for all the signals of a link. The link or the script must be yours.",
		Examples: append(slices.Clone(clock), "@unwhen clock.noon=fetch"),
	}, {
		Name: "@signal", Syntax: "@signal OBJECT.SIGNAL", Group: Building, Who: Builders, Needs: NeedsLeft, Rank: Second, Run: runSignal,
		Help:     "Tries out the @whens of a signal of yours, as if it had happened to you. The game itself knows nothing of it. Put @trace in front to see each step.",
		Examples: append(slices.Clone(clock), "@trace @signal clock.noon", "@signal clock.noon"),
	}}
}

// matchOfferer matches the OBJECT of OBJECT.NAME.
func (c *Call) matchOfferer(typed string) (o *world.Object, name string, err error) {
	object, name, ok := lock.CutFact(typed)
	if !ok {
		return nil, "", c.usage()
	}
	o, err = c.FindOfferer(object)
	c.touch(o)
	return o, name, err
}

func (c *Call) matchSignal(typed string) (act.Offer, error) {
	o, name, err := c.matchOfferer(typed)
	if err != nil {
		return act.Offer{}, err
	}
	return c.FindSignal(o, name)
}

func runWhen(c *Call) error {
	switch {
	case c.Arg == "":
		return search{owner: c.Rights.Owner, noun: "@when", report: func(c *Call, o *world.Object) (lines []string) {
			for _, when := range c.World.WhensOf(o) {
				lines = append(lines, c.Show(o)+" waits for "+c.showSignal(when))
			}
			return lines
		}}.run(c)
	case !c.HasEquals:
		return c.listWhens()
	case c.Right == "":
		return runUnwhen(c)
	}
	signal, err := c.matchSignal(c.Left)
	if err != nil {
		return err
	}
	name, message := c.cutReg()
	link, err := c.match(name, world.Link)
	if err != nil {
		return err
	}
	if err := c.SetWhen(signal, link, message); err != nil {
		return err
	}
	c.Printf(`%s.%s now activates %s. "@signal %s" tries it.`, c.Show(signal.Script), signal.Name, c.brief(link), c.Left)
	if len(link.Destinations()) == 0 {
		c.Printf(`It fails until it is linked: "@link %v=DESTINATION", or =nil for a message alone.`, link.ID())
	}
	if message == "" && link.Get(world.PropSuccess).IsSet() {
		c.Printf(`Like a metalink, a signal skips the link's @success. To tell the player something, type "@when %s=%s=MESSAGE".`, c.Left, name)
	}
	return nil
}

func (c *Call) brief(o *world.Object) string { return act.Brief(c.World, c.Rights, o.ID()) }

func (c *Call) showSignal(when world.When) string {
	return act.ShowID(c.World, c.Rights, when.Script) + "." + when.Signal
}

// whensAt lists the @whens of a link, and those on an object's scripts, where the actor could examine either end.
func (c *Call) whensAt(o *world.Object) []world.When {
	whens := c.World.WhensOf(o)
	for _, script := range act.ScriptsOf(c.World, o) {
		whens = append(whens, slices.DeleteFunc(c.World.WhensOn(script), func(when world.When) bool { return when.Link == o })...)
	}
	return slices.DeleteFunc(whens, func(when world.When) bool {
		script := c.World.Get(when.Script)
		return !c.Examines(when.Link) && (script == nil || !c.Examines(script))
	})
}

// matchWhens finds the @whens of OBJECT or of OBJECT.SIGNAL. It runs no script, as that may be paused or have lost the signal.
func (c *Call) matchWhens(typed string) ([]world.When, error) {
	if link, err := c.match(typed, world.Link); err == nil && len(c.World.WhensOf(link)) > 0 {
		return c.whensAt(link), nil
	}
	o, err := c.FindOfferer(typed)
	if _, _, hasSignal := lock.CutFact(typed); err == nil || !hasSignal {
		c.touch(o)
		if err != nil {
			return nil, err
		}
		return c.whensAt(o), nil
	}
	o, name, err := c.matchOfferer(typed)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(c.whensAt(o), func(when world.When) bool { return !strings.EqualFold(when.Signal, name) }), nil
}

func (c *Call) listWhens() error {
	whens, err := c.matchWhens(c.Arg)
	if err != nil {
		return err
	}
	c.printWhens(whens, c.Arg+` has no @when that you may see. "examine" lists an object's signals.`)
	return nil
}

func (c *Call) printWhens(whens []world.When, nothing string) {
	showRows(c, nothing, []string{"Signal", "Activates", "Message"}, len(whens), func(i int) []string {
		return []string{c.showSignal(whens[i]), c.brief(whens[i].Link), whens[i].Message}
	})
}

func runUnwhen(c *Call) error {
	whens, err := c.matchWhens(c.Left)
	if err != nil {
		return err
	}
	if _, _, hasSignal := lock.CutFact(c.Left); !hasSignal && c.Right == "" { // a bare name is the link's
		link, err := c.match(c.Left, world.Link)
		if err != nil || !link.Is(world.Link) {
			return c.usage()
		}
		whens = slices.DeleteFunc(whens, func(when world.When) bool { return when.Link != link })
	}
	if c.Right != "" {
		named, _ := c.match(c.Right, world.Link) // its title will do too, however far away it is
		whens = slices.DeleteFunc(whens, func(when world.When) bool {
			return when.Link != named && !strings.EqualFold(when.Link.Title(), c.Right)
		})
	}
	if len(whens) == 0 {
		return world.Refusal(`There is no such @when of yours. "@when" lists them.`)
	}
	for _, when := range whens {
		if err := c.RemoveWhen(when); err != nil {
			return err
		}
		c.Printf("%s no longer activates %s.", c.showSignal(when), c.brief(when.Link))
	}
	return nil
}

func runSignal(c *Call) error {
	signal, err := c.matchSignal(c.Arg)
	if err != nil {
		return err
	}
	if err := c.Control(signal.Script, "send the signals of"); err != nil {
		return err
	}
	if !c.Self.Is(world.Player) {
		return world.Refusal("A signal is about a player, so a puppet cannot try one.")
	}
	whens := slices.DeleteFunc(c.World.WhensOn(signal.Script), func(when world.When) bool { return when.Signal != signal.Name })
	if len(whens) == 0 {
		return world.Refuse(`No link waits for that signal yet. Try "@when %s=LINK".`, c.Arg)
	}
	c.Printf("Sending %s.%s about you, to %s.", c.Show(signal.Script), signal.Name, text.Count(len(whens), "link"))
	c.Table.services.Programs.Signal(c.Turn, act.Signal{Script: signal.Script, Name: signal.Name}, c.Self)
	return nil
}

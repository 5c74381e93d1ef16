package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/link"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

func movingCommands() []Command {
	return []Command{{
		Name: "go", Aliases: []string{"goto", "move"}, Syntax: "go LINK", Group: Playing, Needs: NeedsLeft, Run: runGo,
		Help:     "Uses an exit or any other link. Typing its name alone does the same. With go, n and north both take an exit that has either name, and so do the other directions.",
		Examples: []string{"go north"},
	}, {
		Name: "home", Syntax: "home", Group: Playing, Hiding: HiddenWithArgument, Run: runHome,
		Help:     "Takes you home from anywhere. Each thing that you carry goes to its own home.\n\"@link me=here\" makes a room of yours, or an ABODE room, your home.",
		Examples: []string{"home"},
	}, {
		Name: "leave", Aliases: []string{"disembark"}, Syntax: "leave", Group: Playing, Run: runLeave,
		Help:     "Gets you out of a vehicle.",
		Examples: []string{"board", "leave"},
	}, {
		Name: "@teleport", Aliases: []string{"@tel"}, Syntax: "@teleport [OBJECT=]DESTINATION", Group: Building,
		Who: NotGuests, Needs: NeedsLeft, Undoable: true, Whole: WholeForWizards, Run: runTeleport,
		Help: "Moves a thing or yourself, or gives a room a new parent. The destination may be home.\n" +
			"A thing must be yours or lie in a place of yours, and may go to what is yours, LINK_OK or an ABODE room. " +
			"You may teleport yourself between places of your own. Wizards move anyone anywhere.",
		Examples: []string{"@teleport lamp=$garden", "@teleport $garden"},
	}, {
		Name: "sweep", Aliases: []string{"@sweep"}, Syntax: "sweep", Group: Building, Who: NotGuests, Whole: WholeForWizards, Run: runSweep,
		Help:     "Sends home everyone who is asleep in a room of yours.",
		Examples: []string{"sweep"},
	}}
}

func runGo(c *Call) error {
	if strings.EqualFold(c.Arg, "home") {
		return c.goHome()
	}
	hits := link.Typed(c.Actor, c.Arg)
	if other := act.OtherSpelling(c.Arg); len(hits) == 0 && other != "" { // a mapper knows an exit only by its direction
		hits = link.Typed(c.Actor, other)
	}
	if exit := c.NumberedExit(c.Arg); exit != nil { // from a click
		hits = slices.DeleteFunc(link.Typed(c.Actor, exit.Title()), func(hit match.Hit) bool { return hit.Link != exit })
	}
	if len(hits) == 0 {
		return world.Refusal("You can't go that way.")
	}
	return c.Table.useLink(c.Actor, hits)
}

func runHome(c *Call) error {
	if c.Arg != "" {
		return c.usage()
	}
	return c.goHome()
}

func (c *Call) goHome() error {
	if err := c.Unpinned(c.Self); err != nil {
		return err
	}
	c.Printf("There's no place like home.")
	if c.World.KeepsFuzzballRules() && !c.Self.Has(world.Dark) {
		c.TellOf(c.Self, c.Here(), " goes home.")
	}
	c.Meter.Whole(func() { c.GoHome(c.Self, act.ByHome) })
	return nil
}

func runLeave(c *Call) error {
	if !c.Here().Is(world.Thing) {
		return world.Refusal("You are not in a vehicle. To leave a room, type the name of an exit, or home.")
	}
	outside := c.Here().Location()
	for !outside.Is(world.Room) && !act.IsVehicle(outside) {
		outside = outside.Location()
	}
	if err := c.Unpinned(c.Self); err != nil {
		return err
	}
	if !c.Permitted(act.Attempt{Action: act.Moving, From: c.Here(), To: outside}) {
		return nil
	}
	c.Printf("You get out of %s.", c.Here().Name())
	return c.Travel(c.Self, outside, act.ByLink, false)
}

func runTeleport(c *Call) error {
	if c.namesNoPlace() {
		return c.leaveInPlace()
	}
	what, where := "me", c.Left
	if c.HasEquals {
		what, where = c.Left, c.Right
	}
	o, err := c.matchOrPlayer(what, world.Thing, func(o *world.Object) bool {
		return c.Rights.Controls(o) || o.Is(world.Thing) && c.Rights.Controls(o.Location())
	})
	if err != nil {
		return err
	}
	c.play = o.Is(world.Player)
	if strings.EqualFold(where, "home") {
		return c.teleportHome(o)
	}
	to, err := c.matchOrPlayer(where, anyType, func(to *world.Object) bool { return to != o && (c.Rights.Controls(to) || to.Has(world.LinkOK)) })
	if err != nil {
		return err
	}
	if o.Is(world.Player) && to.Is(world.Player) && c.Rights.Wizard {
		to = to.Location()
	}
	if o.Is(world.Player) {
		c.touch(o.Location())
	}
	if err := c.Teleport(o, to, act.ByTeleport); err != nil {
		return err
	}
	if o.Is(world.Room) {
		c.Printf("The parent of %s is now %s.", c.Show(o), c.Show(to))
	} else if o != c.Self {
		c.Printf("%s is teleported to %s.", c.Show(o), c.Show(to))
	}
	return nil
}

// matchOrPlayer is matchUsable that falls back on a player's name, and reads a word of digits as a number.
func (c *Call) matchOrPlayer(name string, want world.Type, usable match.Usable) (*world.Object, error) {
	o, err := c.matchUsable(name, want, usable)
	if err == nil {
		return o, nil
	}
	if player := c.World.Player(name); player != nil && c.Rights.Wizard {
		return c.match(player.ID().String(), want)
	}
	if id, ok := world.ParseID(name); ok {
		return c.match(id.String(), want)
	}
	return nil, err
}

func (c *Call) teleportHome(o *world.Object) error {
	switch {
	case o.Is(world.Room) || o.Is(world.Link):
		return world.Refuse("A %v has no home to go to.", o.Type())
	case o.Is(world.Player) || !c.Controls(o.Location()):
		if err := c.Control(o, "teleport"); err != nil {
			return err
		}
	}
	if err := c.Unpinned(o); err != nil {
		return err
	}
	c.SendHome(o, act.ByTeleport)
	if o != c.Self {
		c.Printf("%s is sent home.", c.Show(o))
	}
	return nil
}

func runSweep(c *Call) error {
	room := c.Here()
	if err := c.Control(room, "sweep"); err != nil {
		return err
	}
	c.touch(room)
	swept := 0
	for _, o := range c.Collect(room.Contents()) {
		if o.Is(world.Player) && !c.Connected(o) && !c.Rights.Overlooks(o) && c.HomeOf(o) != room {
			c.SendHome(o, act.BySweep)
			swept++
		}
	}
	if swept == 0 {
		c.Printf("Nobody is asleep here who lives elsewhere.")
		return nil
	}
	c.Printf("You send %s home.", text.Count(swept, "sleeper"))
	c.TellRoom(room, c.Self, text.New(c.Subject(c.Self), text.Plain(" sweeps the room.")))
	return nil
}

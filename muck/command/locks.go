package command

import "muckle/muck/world"

func lockCommands() []Command {
	return []Command{{
		Name: "@lock", Syntax: "@lock OBJECT=LOCK", Group: Building, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Run:      lockSetter(world.PropLock, "Lock"),
		Help:     "Says who may use a link or take a thing. On a room it chooses between @success and @fail. See \"help locks\".",
		Examples: []string{"@lock north=key", "@lock lamp=me|(trade:smith&!*Bob)"},
	}, {
		Name: "@unlock", Syntax: "@unlock OBJECT", Group: Building, Who: NotGuests, Needs: NeedsLeft, Undoable: true, Run: runUnlock,
		Help:     "Removes the lock from something of yours, so that anyone may use it.",
		Examples: []string{"@unlock north"},
	}, {
		Name: "@conlock", Syntax: "@conlock THING=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Run:      lockSetter(world.PropContainerLock, "Container lock"),
		Help:     "Says who may put things into a container and take them out. With no lock, only its owner may.",
		Examples: []string{"@conlock chest=me|key"},
	}, {
		Name: "@flock", Syntax: "@flock THING=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Run:      lockSetter(world.PropForceLock, "Force lock"),
		Help:     "Says who may @force an XFORCIBLE thing, which then acts with your control. With no lock, nobody may.",
		Examples: []string{"@flock lamp=me"},
	}}
}

func lockSetter(path, label string) func(*Call) error {
	return func(c *Call) error {
		o, err := c.match(c.Left, anyType)
		if err != nil {
			return err
		}
		if err := c.SetLock(o, path, c.Right); err != nil {
			return err
		}
		if c.Right == "" {
			c.Printf("%s of %s cleared.", label, o.Title())
		} else {
			c.Printf("%s of %s set to %s.", label, o.Title(), c.ShowLock(o.Get(path)))
		}
		return nil
	}
}

func runUnlock(c *Call) error {
	o, err := c.matchControlled(c.Arg, anyType, "unlock")
	if err != nil {
		return err
	}
	c.Printf("%s is unlocked.", o.Title())
	return c.SetLock(o, world.PropLock, "")
}

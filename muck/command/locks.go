package command

import "muckle/muck/world"

func lockCommands() []Command {
	return []Command{{
		Name: "@lock", Syntax: "@lock OBJECT=LOCK", Group: Building, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Run:      lockSetter(world.PropLock, "Lock"),
		Help:     "Says who may use a link or take a thing. On a room it chooses between @success and @fail. See \"help locks\".",
		Examples: []string{"@lock north=key", "@lock lamp=me|(trade:smith&!*Bob)", "@lock north=age>=18"},
	}, {
		Name: "@unlock", Syntax: "@unlock OBJECT", Group: Building, Who: NotGuests, Needs: NeedsLeft, Undoable: true, Run: runUnlock,
		Help:     "Removes the lock from something of yours, so that anyone may use it.",
		Examples: []string{"@unlock north"},
	}, {
		Name: "@conlock", Syntax: "@conlock OBJECT=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Run:      lockSetter(world.PropContainerLock, "Container lock"),
		Help:     "Says who may put things into a container and take them out. With no lock, only its owner may.\nOn yourself, it says who may hand you things. With no lock, anyone may.",
		Examples: []string{"@conlock chest=me|key"},
	}, {
		Name: "@flock", Syntax: "@flock THING=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Run:      lockSetter(world.PropForceLock, "Force lock"),
		Help:     "Says who may @force an XFORCIBLE thing, which can then change whatever you can. With no lock, nobody may.",
		Examples: []string{"@flock lamp=me"},
	}, {
		Name: "@chlock", Aliases: []string{"@chown_lock"}, Syntax: "@chlock OBJECT=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Rank: Second, Undoable: true,
		Run:      lockSetter(world.PropChownLock, "Chown lock"),
		Help:     "Says who may take over a CHOWN_OK object, or claim an unlinked exit. With no lock, anyone may.",
		Examples: []string{"@set lamp=CHOWN_OK", "@chlock lamp=*Bob"},
	}, {
		Name: "@linklock", Syntax: "@linklock OBJECT=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Rank: Second, Undoable: true,
		Run: lockSetter(world.PropLinkLock, "Link lock"),
		Help: "Says who may make use of an object that is LINK_OK or ABODE. It covers links, homes, parents, drop-tos, @teleport, and hooks and locks that name a script.\n" +
			"What leads there already stays.",
		Examples: []string{"@set here=LINK_OK", "@linklock here=*Bob"},
	}, {
		Name: "@readlock", Syntax: "@readlock OBJECT=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Rank: Second, Undoable: true,
		Run:      lockSetter(world.PropReadLock, "Read lock"),
		Help:     "Lets those who pass examine something of yours, read its private properties and @list its code. With no lock, nobody else may.",
		Examples: []string{"@readlock lamp=*Bob"},
	}, {
		Name: "@ownlock", Syntax: "@ownlock OBJECT=[LOCK]", Group: Building, Who: NotGuests, Needs: NeedsEquals, Rank: Second, Undoable: true,
		Run: lockSetter(world.PropOwnLock, "Ownership lock"),
		Help: "Lets those who pass build on and change something of yours as if it were theirs. With no lock, nobody else may.\n" +
			"They still cannot recycle it, rename or attach it if it is a link, set CHOWN_OK or QUELL, change its @flock, @chlock, @readlock or @ownlock, or write Lua or MPI on it, which would run with your rights.",
		Examples: []string{"@ownlock here=*Bob"},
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
			c.noteInheritedLock(o, path)
		} else {
			c.Printf("%s of %s set to %s.", label, o.Title(), c.ShowLock(o.Get(path)))
			c.Spare(func() { c.noteLookalikeFacts(o.Get(path)) })
		}
		return nil
	}
}

func runUnlock(c *Call) error {
	o, err := c.matchControlled(c.Arg, anyType, "unlock")
	if err != nil {
		return err
	}
	if err := c.SetLock(o, world.PropLock, ""); err != nil {
		return err
	}
	if !c.noteInheritedLock(o, world.PropLock) {
		c.Printf("%s is unlocked.", o.Title())
	}
	return nil
}

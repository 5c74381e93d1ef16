package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

// This file has what a script from Fuzzball's @archive needs beyond the commands that it uses.

// isArchived reports whether a registered name is one that an archive gives to what it builds.
func isArchived(name string) bool { return strings.HasPrefix(strings.TrimPrefix(name, "$"), "tmp/") }

// namesNoPlace reports whether a line is an archive's @link or @teleport to a place that it does not hold, which it leaves blank.
func (c *Call) namesNoPlace() bool { return c.HasEquals && c.Right == "" && isArchived(c.Left) }

// leaveInPlace answers such a @teleport.
func (c *Call) leaveInPlace() error {
	o, err := c.matchControlled(c.Left, anyType, "teleport")
	if err == nil {
		c.Printf("%s stays where it is, as the archive names no place for it.", c.Show(o))
	}
	return err
}

// leaveUnlinked answers such a @link.
func (c *Call) leaveUnlinked(o *world.Object) error {
	if o.Is(world.Link) {
		c.Printf(`%s is left unlinked, as the archive names no place for it. Until you "@link %v=PLACE", a builder who passes by may claim it.`, c.Show(o), o.ID())
	} else {
		c.Printf("%s keeps its home or drop-to, as the archive names no place for that.", c.Show(o))
	}
	return c.Control(o, "link")
}

// setOldNumber is for a reference that an archive gives by number, as it does for whatever it has not built yet.
func (c *Call) setOldNumber(o *world.Object, path string, id world.ID) error {
	if c.World.Get(id) == nil {
		c.Printf("%s of %s is not set: %v is a number from the archive's own world.", path, c.Show(o), id)
		return c.MayWrite(o, path)
	}
	c.Printf("Property set. Check %s of %s, as %v may be another object in this world.", path, c.Show(o), id)
	return c.SetProp(o, path, world.Ref(id))
}

// shutInstead shuts a lock that an archive could not set, so that what was guarded is not left open.
func (c *Call) shutInstead(o *world.Object, path string, refusal error) error {
	if err := c.SetLock(o, path, "me&!me"); err != nil {
		return refusal
	}
	c.Warn(world.Refuse("%v\nThat lock of %s is shut to everyone until you set it again.", refusal, c.Show(o)))
	return nil
}

// answerArchive deals with the lines of an archive that are no commands here, and reports whether this was one.
func answerArchive(a *act.Actor, word, arg string) bool {
	switch {
	case word == "[Start" && arg == "Dump]":
		a.Printf("An archive begins.")
	case word == "[End" && arg == "Dump]":
		a.Printf(`The archive ends. "@owned =R" lists your rooms, and @lint what is unfinished.`)
	case word == "@bless" && isArchived(arg):
		a.Printf("That property stays unblessed: its MPI runs with its owner's rights.")
	default:
		return false
	}
	return true
}

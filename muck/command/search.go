package command

import (
	"iter"
	"slices"
	"strings"

	"muckle/muck/lock"
	"muckle/muck/world"
)

func searchCommands() []Command {
	return []Command{{
		Name: "@find", Syntax: "@find [TEXT]", Group: Inspecting, Who: NotGuests, Run: runFind,
		Help:     "Lists your objects whose names hold the text, where * and ? are wildcards. Wizards search everyone's.",
		Examples: []string{"@find lamp"},
	}, {
		Name: "@owned", Syntax: "@owned [PLAYER]", Group: Inspecting, Who: NotGuests, Run: runOwned,
		Help:     "Lists all that you own. Wizards may name another player.",
		Examples: []string{"@owned"},
	}, {
		Name: "@entrances", Syntax: "@entrances [OBJECT]", Group: Inspecting, Who: NotGuests, Run: runEntrances,
		Help:     "Lists the links and signals that lead to something of yours, and what has it as a home or drop-to.",
		Examples: []string{"@entrances $garden"},
	}}
}

// search reports on objects, a slice at a time.
type search struct {
	owner *world.Object // nil for everyone's
	// report gives what to say after an object's name, a line for each thing that noun names.
	report func(c *Call, o *world.Object) []string
	noun   string
	next   world.ID
	found  int
}

func (s search) candidates(w *world.World) iter.Seq[*world.Object] {
	if s.owner == nil {
		return w.From(s.next)
	}
	owned := w.Owned(s.owner)
	first, _ := slices.BinarySearch(owned, s.next)
	return objects(w, owned[first:])
}

func objects(w *world.World, ids []world.ID) iter.Seq[*world.Object] {
	return func(yield func(*world.Object) bool) {
		for _, id := range ids {
			if !yield(w.Get(id)) {
				return
			}
		}
	}
}

// run takes s by value, so that a slice that is rolled back can be run again.
func (s search) run(c *Call) error {
	const objectWork = 8
	first := true
	for o := range s.candidates(c.World) {
		if !first && c.Meter.SliceDone() {
			s.next = o.ID()
			c.later(s.run)
			return nil
		}
		first = false
		c.Meter.Charge(objectWork)
		for _, remark := range s.report(c, o) {
			s.found++
			if s.found <= maxListed {
				c.Printf("%s", strings.TrimSuffix(c.Show(o)+" "+remark, " "))
			}
		}
	}
	c.noteUnlisted(s.found)
	c.Printf("%s found.", count(s.found, s.noun))
	return nil
}

// list lists an owner's objects that fit, or with no owner everyone's.
func (c *Call) list(owner *world.Object, fits func(*world.Object) bool) error {
	return search{owner: owner, noun: "object", report: func(_ *Call, o *world.Object) []string {
		if !fits(o) {
			return nil
		}
		return []string{""}
	}}.run(c)
}

func runFind(c *Call) error {
	owner, fits := c.Rights.Owner, func(o *world.Object) bool { return c.Seeker().Contains(o.Name(), c.Arg) }
	if strings.ContainsAny(c.Arg, "*?") {
		pattern := "*" + c.Arg + "*"
		fits = func(o *world.Object) bool { return lock.Wildcard(c.World, pattern, o.Name()) }
	}
	if c.Rights.Wizard {
		owner, c.UsedWizardPower = nil, true
	}
	return c.list(owner, fits)
}

// matchOwner is the actor, or the player whom a wizard names.
func (c *Call) matchOwner() (*world.Object, error) {
	if c.Arg == "" {
		return c.Rights.Owner, nil
	}
	owner, err := c.matchPlayer(c.Arg)
	if c.touch(owner); err == nil && !c.Rights.Controls(owner) {
		return nil, world.Refuse("%s alone covers what you own. Only a wizard may name another player.", c.Command.Name)
	}
	return owner, err
}

func runOwned(c *Call) error {
	owner, err := c.matchOwner()
	if err != nil {
		return err
	}
	return c.list(owner, (*world.Object).Valid)
}

func runEntrances(c *Call) error {
	name := c.Arg
	if name == "" {
		name = "here"
	}
	o, err := c.matchControlled(name, anyType, "list the entrances of")
	if err != nil {
		return err
	}
	referrers := c.World.Referrers(o)
	for _, id := range referrers[:min(len(referrers), maxListed)] {
		// Shown with its number, which @unlink needs: that much of a stranger's link is the destination's business.
		switch from := c.World.Get(id); from.Type() {
		case world.Link:
			c.Printf("%s%s, a link on %s", from.Name(), from.Tag(), c.Show(from.Location()))
		case world.Room:
			c.Printf("%s, whose drop-to it is", c.Show(from))
		default:
			c.Printf("%s, whose home it is", c.Show(from))
		}
	}
	c.noteUnlisted(len(referrers))
	whens := c.World.WhensOf(o)
	for _, when := range whens {
		c.Printf("%s, a signal that activates it", c.showSignal(when))
	}
	c.Printf("%s found.", count(len(referrers)+len(whens), "object"))
	return nil
}

package command

import (
	"iter"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/lock"
	"muckle/muck/match"
	"muckle/muck/world"
)

// searchSlice is how many objects a search reads before it lets others have a turn.
const searchSlice = 10_000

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
		Help:     "Lists the links that lead to something of yours, and what has it as a home or drop-to.",
		Examples: []string{"@entrances $garden"},
	}}
}

// search lists the objects that fit, a slice at a time.
type search struct {
	call  Call
	owner *world.Object // nil for everyone's
	fits  func(*world.Object) bool
	next  world.ID
	found int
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
func (s search) run(t *act.Turn) error {
	actor := *s.call.Actor
	actor.Turn = t
	c := s.call
	c.Actor = &actor
	read := 0
	for o := range s.candidates(t.World) {
		if read++; read > searchSlice {
			s.next = o.ID()
			t.Offload(nil, s.run)
			return nil
		}
		if s.fits(o) {
			if s.found++; s.found <= maxListed {
				c.Print(c.AppendListed(nil, o)...)
			}
		}
	}
	c.noteUnlisted(s.found)
	c.Printf("%s found.", count(s.found, "object"))
	return nil
}

func runFind(c *Call) error {
	s := search{call: *c, owner: c.Rights.Owner, fits: func(o *world.Object) bool { return containsFold(o.Name(), c.Arg) }}
	if strings.ContainsAny(c.Arg, "*?") {
		pattern := "*" + c.Arg + "*"
		s.fits = func(o *world.Object) bool { return lock.Wildcard(pattern, o.Name()) }
	}
	if c.Rights.Wizard {
		s.owner, c.usedPower = nil, true
	}
	return s.run(c.Turn)
}

func containsFold(s, part string) bool {
	for i := range s {
		if part != "" && s[i] < 0x80 && part[0] < 0x80 && s[i]|0x20 != part[0]|0x20 {
			continue
		}
		if _, ok := match.CutPrefixFold(s[i:], part); ok {
			return true
		}
	}
	return false
}

func runOwned(c *Call) error {
	owner := c.Rights.Owner
	if c.Arg != "" {
		var err error
		if owner, err = c.MatchPlayer(c.Arg); err != nil {
			return err
		}
		if c.touch(owner); !c.Rights.Controls(owner) {
			return world.Refusal("You may list only what you own yourself.")
		}
	}
	return search{call: *c, owner: owner, fits: (*world.Object).Valid}.run(c.Turn)
}

func runEntrances(c *Call) error {
	name := c.Arg
	if name == "" {
		name = "here"
	}
	o, err := c.MatchControlled(name, anyType, "list the entrances of")
	if err != nil {
		return err
	}
	referrers := o.Referrers()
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
	c.Printf("%s found.", count(len(referrers), "object"))
	return nil
}

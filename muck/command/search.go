package command

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"muckle/muck/lock"
	"muckle/muck/text"
	"muckle/muck/world"
)

func searchCommands() []Command {
	const asForFind = "\nFILTER and OUTPUT are as for @find."
	return []Command{{
		Name: "@find", Syntax: "@find [TEXT][=FILTER[=OUTPUT]]", Group: Inspecting, Who: NotGuests, Run: runFind,
		Help: "Lists your objects whose names hold the text, where * and ? are wildcards. Wizards search everyone's.\n" +
			"If no name holds it, [a-c] stands for one of those characters, and {big|little} for one of those words.\n" + filterHelp,
		Examples: []string{"@find lamp", "@find {lamp|key}=T!D", "@find =E=links", "@find north=EU=locations"},
	}, {
		Name: "@owned", Syntax: "@owned [PLAYER][=FILTER[=OUTPUT]]", Group: Inspecting, Who: NotGuests, Run: runOwned,
		Help:     "Lists all that you own. Wizards may name another player." + asForFind,
		Examples: []string{"@owned", "@owned =R", "@owned me=T=locations"},
	}, {
		Name: "@entrances", Syntax: "@entrances [OBJECT][=FILTER[=OUTPUT]]", Group: Inspecting, Who: NotGuests, Run: runEntrances,
		Help:     "Lists the links and signals that lead to something of yours, and what has it as a home or drop-to." + asForFind,
		Examples: []string{"@entrances $garden", "@entrances here=T=count"},
	}, {
		Name: "@contents", Syntax: "@contents [OBJECT][=FILTER[=OUTPUT]]", Group: Inspecting, Who: NotGuests, Rank: Second, Run: runContents,
		Help:     "Lists what is in something of yours, the rooms under it, and the links on it. Others' rooms are listed only if they are LINK_OK, ABODE or CHOWN_OK." + asForFind,
		Examples: []string{"@contents", "@contents chest", "@contents here=E=links", "@contents here=!P=owners"},
	}, {
		Name: "@stats", Syntax: "@stats [PLAYER]", Group: Inspecting, Rank: Second, Run: runStats,
		Help:     "Counts the objects in the world, and yours by type. For a wizard it counts everyone's by type, or one player's.",
		Examples: []string{"@stats", "@stats me"},
	}}
}

// search reports on objects, a slice at a time.
type search struct {
	// It goes through an owner's objects, or else those among some numbers, or with neither everyone's.
	owner *world.Object
	among []world.ID // in order
	// check, if set, is asked before each later slice.
	check func(c *Call) error
	// report gives a line for each thing that noun names.
	report func(c *Call, o *world.Object) []string
	noun   string
	quiet  bool // only counts
	// finish, if set, ends the search in place of total.
	finish func(c *Call, s search) error

	next   world.ID
	found  int
	byType [world.Script + 1]int
}

func (s search) candidates(w *world.World) iter.Seq[*world.Object] {
	ids := s.among
	if s.owner != nil {
		ids = w.Owned(s.owner)
	} else if ids == nil {
		return w.From(s.next)
	}
	first, _ := slices.BinarySearch(ids, s.next)
	return func(yield func(*world.Object) bool) {
		for _, id := range ids[first:] {
			if o := w.Get(id); o != nil && !yield(o) {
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
			c.later(s.resume)
			return nil
		}
		first = false
		c.Meter.Charge(objectWork)
		s.byType[o.Type()]++
		for _, line := range s.report(c, o) {
			s.found++
			if s.found <= maxListed && !s.quiet {
				c.Printf("%s", line)
			}
		}
	}
	if s.finish != nil {
		return s.finish(c, s)
	}
	return s.total(c)
}

func (s search) resume(c *Call) error {
	if s.check != nil {
		if err := s.check(c); err != nil {
			return err
		}
	} else if s.owner != c.Rights.Owner && !c.Rights.Wizard {
		return world.Refusal("That search was left unfinished: it takes wizard powers.")
	}
	return s.run(c)
}

func (s search) total(c *Call) error {
	if !s.quiet {
		c.noteUnlisted(s.found)
	}
	c.Printf("%s found.", text.Count(s.found, s.noun))
	return nil
}

// filtered is a search for the objects that fit the filter on the right side, and to which name gives a name.
func (c *Call) filtered(name func(c *Call, o *world.Object) string) (search, error) {
	f, err := parseFilter(c.Right)
	return search{noun: "object", quiet: f.output == showCount, report: func(c *Call, o *world.Object) []string {
		if !f.fits(c, o) {
			return nil
		}
		if line := name(c, o); line != "" {
			return []string{line + f.detail(c, o)}
		}
		return nil
	}}, err
}

// find searches the actor's objects, or for a wizard everyone's.
func (c *Call) find(fits func(c *Call, name string) bool, finish func(c *Call, s search) error) error {
	s, err := c.filtered(func(c *Call, o *world.Object) string {
		if !fits(c, o.Name()) {
			return ""
		}
		return c.Show(o)
	})
	if err != nil {
		return err
	}
	s.owner, s.finish = c.Rights.Owner, finish
	if c.Rights.Wizard {
		s.owner, c.UsedWizardPower = nil, true
	}
	return s.run(c)
}

// runFind reads brackets as a pattern only when no name holds them as they are, as "[OOC] Lounge" does.
func runFind(c *Call) error {
	pattern, isWild := "*"+c.Left+"*", strings.ContainsAny(c.Left, "*?")
	return c.find(func(c *Call, name string) bool {
		if isWild {
			return lock.Wildcard(c.World, pattern, name)
		}
		return c.Seeker().Contains(name, c.Left)
	}, func(c *Call, s search) error {
		if s.found > 0 || !strings.ContainsAny(c.Left, fancyMarks) {
			return s.total(c)
		}
		return c.find(func(c *Call, name string) bool { return c.Seeker().FitsPattern(pattern, name) }, nil)
	})
}

// matchOwner is the actor, or the player whom a wizard names.
func (c *Call) matchOwner(name string) (*world.Object, error) {
	if name == "" {
		return c.Rights.Owner, nil
	}
	owner, err := c.matchPlayer(name)
	if c.touch(owner); err == nil && !c.Rights.Controls(owner) {
		return nil, world.Refuse("%s alone covers what you own. Only a wizard may name another player.", c.Command.Name)
	}
	return owner, err
}

func runOwned(c *Call) error {
	s, err := c.filtered((*Call).Show)
	if err != nil {
		return err
	}
	if s.owner, err = c.matchOwner(c.Left); err != nil {
		return err
	}
	return s.run(c)
}

// searchAround is filtered for what has to do with the object on the left side, which the actor must control throughout.
func (c *Call) searchAround(doing string, name func(c *Call, subject, o *world.Object) string) (search, *world.Object, error) {
	subject, err := c.matchControlled(cmp.Or(c.Left, "here"), anyType, doing)
	if err != nil {
		return search{}, nil, err
	}
	s, err := c.filtered(func(c *Call, o *world.Object) string { return name(c, subject, o) })
	s.among, s.check = []world.ID{}, func(c *Call) error { return c.Control(subject, doing) }
	return s, subject, err
}

func runEntrances(c *Call) error {
	s, o, err := c.searchAround("list the entrances of", func(c *Call, to, from *world.Object) string {
		switch {
		case from.Home() != to.ID() && !slices.Contains(from.Destinations(), to.ID()): // since an earlier slice
			return ""
		case from.Is(world.Link):
			// Shown with its number, which @unlink needs: that much of a stranger's link is the destination's business.
			return from.Name() + from.Tag() + ", a link on " + c.Show(from.Location())
		case from.Is(world.Room):
			return c.Show(from) + ", whose drop-to it is"
		}
		return c.Show(from) + ", whose home it is"
	})
	if err != nil {
		return err
	}
	s.among = append(s.among, c.World.Referrers(o)...)
	if letters, _, _ := strings.Cut(c.Right, "="); letters == "" { // a signal is no object, so no filter fits it
		s.finish = func(c *Call, s search) error {
			for _, when := range c.World.WhensOf(o) {
				s.found++
				if s.found <= maxListed && !s.quiet {
					c.Printf("%s, a signal that activates it", c.showSignal(when))
				}
			}
			return s.total(c)
		}
	}
	return s.run(c)
}

func runContents(c *Call) error {
	s, holder, err := c.searchAround("list the contents of", func(c *Call, holder, o *world.Object) string {
		if o.Location() != holder || c.Rights.Overlooks(o) || c.isClosedRoom(o) && !c.Rights.Wizard {
			return ""
		}
		return c.Show(o)
	})
	if err != nil {
		return err
	}
	for _, inside := range []iter.Seq[*world.Object]{holder.Contents(), holder.Rooms(), holder.Links()} {
		for o := range inside {
			c.Meter.Charge(1)
			s.among = append(s.among, o.ID())
		}
	}
	slices.Sort(s.among)
	return s.run(c)
}

func runStats(c *Call) error {
	owner, err := c.matchOwner(c.Arg)
	if err != nil {
		return err
	}
	subject := owner.Name() + " owns"
	switch {
	case c.Arg == "" && c.Rights.Wizard:
		owner, subject = nil, "The world holds"
	case c.Arg == "":
		c.Printf("The world holds %s.", text.Count(c.World.Len(), "object"))
		fallthrough
	case owner == c.Self:
		subject = "You own"
	}
	return search{owner: owner, report: func(*Call, *world.Object) []string { return nil }, finish: func(c *Call, s search) error {
		var parts []string
		total := 0
		for _, t := range []world.Type{world.Room, world.Link, world.Thing, world.Script, world.Player} {
			if t != world.Player || owner == nil {
				parts, total = append(parts, text.Count(s.byType[t], t.String())), total+s.byType[t]
			}
		}
		c.Printf("%s %s: %s.", subject, text.Count(total, "object"), strings.Join(parts, ", "))
		return nil
	}}.run(c)
}

package mpi

import (
	"strings"

	"muckle/muck/fuzzball"
	"muckle/muck/match"
	"muckle/muck/world"
)

// reach is how far from its own a function may look without a blessing.
type reach uint8

const (
	anywhere reach = iota
	nearby         // own, and what is next to, in or around this or me, or lies in the owner's places
	own            // this, me, the root and the owner's objects
)

func (c *call) reaches(o *world.Object, r reach) bool {
	if r == anywhere || c.blessed || o == c.me || o.ID() == world.Root || c.owns(o) || c.passesReadLock(o) {
		return true
	}
	return r == nearby && !c.overlooks(o) &&
		(areNeighbours(o, c.me) || areNeighbours(o, c.acting) || c.owns(o.Location()) || o.Location() != nil && c.passesReadLock(o.Location().Owner()))
}

// passesReadLock reports whether an object has opened itself to the text's owner, under Fuzzball's rules.
func (c *call) passesReadLock(o *world.Object) bool {
	return c.exact && !c.acting.Unreviewed() && c.passesSetLock(c.acting.Owner(), o, world.PropReadLock)
}

// passesSetLock is false where there is no lock.
func (c *call) passesSetLock(who, o *world.Object, path string) bool {
	if o.Get(path).Text() == "" {
		return false
	}
	passes, _ := c.turn.Passes(who, o, path)
	c.mustExist()
	return passes && o.Valid()
}

// owns reports whether an object is the text's owner's. Until its heir has read the text, only what is unread too counts.
func (c *call) owns(o *world.Object) bool { return o.Valid() && c.rightsOver(o).Owner == o.Owner() }

// overlooks reports whether a DARK player is hidden from the text. Its reader never is, nor anyone under Fuzzball's rules.
func (c *call) overlooks(o *world.Object) bool {
	return !c.exact && o != c.me && c.rightsOver(o).Overlooks(o)
}

// areNeighbours does not count a room as being in its parent.
func areNeighbours(a, b *world.Object) bool {
	place := func(o *world.Object) *world.Object {
		if o.Is(world.Room) {
			return o
		}
		return o.Location()
	}
	return place(a) == b || place(b) == a || place(a) == place(b)
}

// find is what a name means, or nil.
func (c *call) find(name string) *world.Object {
	name = unshield(name)
	switch {
	case strings.EqualFold(name, "this"):
		return c.this
	case strings.EqualFold(name, "me"):
		return c.me
	case c.exact:
		return c.findExactly(name)
	}
	for _, from := range [...]*world.Object{c.me, c.this} {
		c.spend(lookupCost + nameByteCost*len(name))
		if o, err := (match.Seeker{World: c.world, Self: from, Rights: c.rights()}).Find(name, match.AnyType); err == nil {
			return o
		}
	}
	return nil
}

func (c *call) findExactly(name string) *world.Object {
	c.spend(lookupCost + nameByteCost*len(name))
	switch {
	case name == "" || strings.EqualFold(name, "home"):
		return nil
	case strings.EqualFold(name, "here"):
		return c.me.Location()
	}
	search := func(from *world.Object, first func(*fuzzball.Search)) world.ID {
		s := fuzzball.NewSearch(c.turn, c.me, name)
		s.From = from
		first(s)
		s.Links()
		s.Nearby()
		s.Registered()
		return s.Result()
	}
	id := search(c.me, (*fuzzball.Search).Number)
	if id == world.Nothing {
		id = search(c.this, (*fuzzball.Search).Player)
	}
	return c.world.Get(id)
}

// object is what a name means. It fails the text if that is nothing, or out of reach.
func (c *call) object(name string, r reach) *world.Object {
	return c.objectOr(name, r, matchFailed, forbidden)
}

// numbered is object for a function whose errors say which argument they mean.
func (c *call) numbered(n int, name string, r reach) *world.Object {
	which := " (arg" + fromInt(n) + ")"
	return c.objectOr(name, r, matchFailed+which, forbidden+which)
}

// objectOr is object with the two errors as Fuzzball words them for this function.
func (c *call) objectOr(name string, r reach, missing, denied string) *world.Object {
	o := c.find(name)
	if o == nil {
		c.failEither(missing, "Nothing matches %q.", unshield(name))
	}
	if !c.reaches(o, r) || !o.Valid() {
		c.failEither(denied, "No permission to reach %q from here.", unshield(name))
	}
	return o
}

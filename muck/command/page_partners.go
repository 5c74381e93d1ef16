package command

import (
	"maps"
	"slices"

	"muckle/muck/act"
	"muckle/muck/world"
)

// maxSenders is how many of those who last paged a player are remembered.
const maxSenders = 6

// partners is who has lately spoken with whom. It is kept in memory alone, so no script can read it and a page costs no commit.
type partners struct {
	of map[world.ID]*recent
	// sweepAt is the size at which those who are gone, such as guests, are next cleared away.
	sweepAt int
}

// recent is the partners of one player or puppet.
type recent struct {
	owner world.ID // since a puppet's next owner must not learn them
	// named is whom they last addressed, senders who last addressed them, newest first, and company who else got the newest.
	named, senders, company []world.ID
}

func (p *partners) entry(w *world.World, o *world.Object) *recent {
	if r := p.of[o.ID()]; r != nil && r.owner == o.Owner().ID() {
		return r
	}
	if p.of == nil {
		p.of = map[world.ID]*recent{}
	}
	if len(p.of) >= p.sweepAt {
		maps.DeleteFunc(p.of, func(id world.ID, _ *recent) bool { return w.Get(id) == nil })
		p.sweepAt = 2 * len(p.of)
	}
	p.of[o.ID()] = &recent{owner: o.Owner().ID()}
	return p.of[o.ID()]
}

// own is the actor's partners. Whoever forces a player neither learns nor changes them.
func (p *partners) own(c *Call) *recent {
	if c.Forced && c.Self.Is(world.Player) {
		return &recent{}
	}
	return p.entry(c.World, c.Self)
}

// remember counts those who were named but not reached, or the next "page =TEXT" would go to whoever came before them.
func (p *partners) remember(c *Call, named []*world.Object, delivery act.Delivery) {
	act.Assign(c.Turn, &p.own(c).named, numbersOf(named))
	for _, listener := range delivery.Heard {
		r := p.entry(c.World, listener)
		earlier := slices.DeleteFunc(slices.Clone(r.senders), func(id world.ID) bool { return id == c.Self.ID() })
		act.Assign(c.Turn, &r.senders, slices.Insert(earlier[:min(len(earlier), maxSenders-1)], 0, c.Self.ID()))
		act.Assign(c.Turn, &r.company, numbersOf(act.Company(listener, delivery.Reached)))
	}
}

func numbersOf(objects []*world.Object) []world.ID {
	ids := make([]world.ID, len(objects))
	for i, o := range objects {
		ids[i] = o.ID()
	}
	return ids
}

// stillThere is the objects with those numbers, less any that are gone.
func stillThere(w *world.World, ids []world.ID) (objects []*world.Object) {
	for _, id := range ids {
		if o := w.Get(id); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

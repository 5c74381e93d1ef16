package history

import (
	"slices"

	"muckle/muck/act"
	"muckle/muck/world"
)

// A reversal may do what its actor could do today. Beyond that it may only
// take back what recycling, claiming or unlinking did to the objects of others.

func (r *reversal) checkRights() error {
	for _, c := range r.cells {
		if o := r.World.Get(c.Object); o != nil && c.is(world.FieldOwner) && c.Before.Ref() == r.Rights.Owner.ID() {
			r.claimed[c.Object] = o.Has(world.ChownOK) || o.Is(world.Link) && len(o.Destinations()) == 0
		}
	}
	for _, c := range r.cells {
		check := r.mayChange
		if r.revived[c.Object] {
			check = r.mayRevive
		} else if r.doomed[c.Object] {
			check = r.mayDestroy
		}
		if err := check(r.World.Get(c.Object), c); err != nil {
			return err
		}
	}
	return nil
}

func (r *reversal) mine(id world.ID) bool {
	return r.revived[id] || r.claimed[id] || r.Rights.Controls(r.World.Get(id))
}

func (r *reversal) notMine(id world.ID) error {
	if r.mine(id) {
		return nil
	}
	return world.Refuse("%s is not under your control now.", r.name(id))
}

// before is what a field of an object that comes back will hold.
func (r *reversal) before(id world.ID, f world.Field) world.Value {
	return r.fields[fieldOf{id, f}].Before.Value
}

func (r *reversal) mayRevive(_ *world.Object, c cell) error {
	if !c.is(world.FieldType) {
		return nil
	}
	isLink, location := world.Type(c.Before.Int()) == world.Link, r.before(c.Object, world.FieldLocation).Ref()
	owner := r.World.Get(r.before(c.Object, world.FieldOwner).Ref())
	switch {
	case owner != nil && !r.Rights.Controls(owner) && isLink && r.revived[location]:
		return nil // another's link, on what is the actor's
	case owner != nil && !r.Rights.Controls(owner):
		return world.Refuse("%v was %s's, who is not under your control now.", c.Object, owner.Name())
	case isLink && r.World.Get(location) != nil && !r.mine(location):
		return r.notMine(location)
	}
	if err := r.MayBuild(); err != nil {
		return err
	}
	return r.mayLeadTo(targets(r.before(c.Object, world.FieldDestinations)), nil)
}

func (r *reversal) mayDestroy(o *world.Object, _ cell) error {
	if o.Is(world.Link) && r.doomed[o.Location().ID()] {
		return nil
	}
	return r.notMine(o.ID())
}

func (r *reversal) mayChange(o *world.Object, c cell) error {
	before, after := targets(c.Before.Value), targets(c.After.Value)
	sideEffect := slices.ContainsFunc(before, func(id world.ID) bool { return r.revived[id] }) ||
		slices.ContainsFunc(after, func(id world.ID) bool { return r.doomed[id] })
	switch world.Field(c.Field) {
	case world.FieldLocation:
		if !sideEffect {
			return r.mayMove(o, c.Before.Ref())
		}
		return nil
	case world.FieldHome:
		if !sideEffect {
			return r.maySetHome(o, c.Before.Ref())
		}
		return nil
	case world.FieldDestinations:
		if r.mine(o.ID()) {
			return r.mayLeadTo(before, after)
		}
		if sideEffect || r.mine(o.Location().ID()) || slices.ContainsFunc(append(before, after...), r.mine) {
			return nil
		}
	case world.FieldFlags:
		if err := r.mayFlag(o, c); err != nil {
			return err
		}
	case world.FieldProp:
		if path := string(c.Path); r.Rights.Controls(o) && path != world.PropForceLock && !world.IsSealed(path) {
			return r.MayWrite(o, path)
		}
	}
	return r.notMine(o.ID())
}

func (r *reversal) mayMove(o *world.Object, to world.ID) error {
	switch {
	case o.Is(world.Link) && r.mine(o.ID()):
		return r.notMine(to)
	case o.Is(world.Link) || o.Is(world.Room) || !r.mine(o.Location().ID()):
		if err := r.notMine(o.ID()); err != nil {
			return err
		}
	}
	return r.Unpinned(o)
}

func (r *reversal) maySetHome(o *world.Object, home world.ID) error {
	// What @unlink, a new player and a recycled home give needs no leave.
	if home == o.Owner().ID() || home == o.Owner().Home() || home == act.PlayerStart.Room(r.World).ID() || r.World.Get(home) == nil {
		return r.notMine(o.ID())
	}
	return r.MaySetHome(o, home)
}

func (r *reversal) mayLeadTo(destinations, already []world.ID) error {
	for _, id := range destinations {
		if to := r.World.Get(id); to != nil && !r.mine(id) && !to.Has(world.LinkOK) && !slices.Contains(already, id) {
			return world.Refuse("%s is %s's, and not LINK_OK now.", to.Title(), to.Owner().Name())
		}
	}
	return nil
}

func (r *reversal) mayFlag(o *world.Object, c cell) error {
	before, changed := world.Flags(c.Before.Int()), world.Flags(c.Before.Int()^c.After.Int())
	for _, flag := range []world.Flags{world.Wizard, world.Builder, world.Guest, world.Dark} { // the rest need only control
		if changed&flag != 0 {
			if err := r.MayFlag(o, flag, before&flag != 0); err != nil {
				return err
			}
		}
	}
	return nil
}

package act

import "muckle/muck/world"

// Chown gives an object to a player: by a wizard's word, or because it is CHOWN_OK and at hand.
func (a *Actor) Chown(o, to *world.Object) error {
	switch {
	case o.Is(world.Player):
		return world.Refusal("Players always own themselves.")
	case o.Has(world.Packaged):
		return world.Refuse("%s is part of a package, and stays with whoever installed that.", o.Title())
	case o.Owner() == to:
		return world.Refuse("%s is %s's already.", o.Title(), to.Name())
	case a.Rights.Wizard && a.Rights.Controls(o) && (to.ID() != world.God || a.Rights.IsGod()):
		if to.Has(world.Guest) {
			return a.Quota(to)
		}
		a.SetOwner(o, to)
		return nil
	case to != a.Rights.Owner:
		return world.Refusal("Only a wizard in control of both may give an object away. Set it CHOWN_OK, and they can @chown it.")
	case o.Is(world.Link):
		return world.Refuse("You can't take %s over: it is %s's. A builder takes an unlinked exit by using @link on it.", o.Title(), o.Owner().Name())
	}
	if err := a.MayClaim(o); err != nil {
		return err
	}
	a.Claim(o)
	return nil
}

// Claim makes an object the actor's once MayClaim has allowed that. It keeps nothing that its new owner could not have given it.
func (a *Actor) Claim(o *world.Object) {
	a.SetOwner(o, a.Rights.Owner)
	a.Disarm(o)
	a.Tx.RemoveProps(o, world.PropWhens)
	if kind := a.World.KindOf(o); kind != nil && a.MaySetKind(o, kind) != nil {
		a.Tx.SetProp(o, world.PropKind, world.Value{})
	}
}

// SetOwner gives an object to a player. It is shared with nobody from then on, and a script loses its wizard powers.
// A MUF program keeps the level at which it ran, and gains none by its new owner's.
func (t *Turn) SetOwner(o, to *world.Object) {
	if o.Is(world.Script) {
		t.halt(o)
	}
	if o.Is(world.Script) && (!o.Has(world.MUF) || o.Inert() || !o.Owner().Has(world.Wizard)) {
		t.Tx.SetFlag(o, world.Wizard, false)
	}
	if o.Has(world.MUF) {
		t.capLevel(o, o.Owner().MuckerLevel())
	}
	t.Tx.SetOwner(o, to)
	t.Tx.SetProp(o, world.PropOwnLock, world.Value{})
	t.Tx.SetProp(o, world.PropReadLock, world.Value{})
}

func (t *Turn) halt(script *world.Object) {
	for _, f := range t.Features {
		if f.Halt != nil {
			f.Halt(t, script)
		}
	}
}

// Disarm stops what a former owner could still do through an object, now with
// its new owner's rights: force it, or have it run. A QUELL script does not run. No link's priority or program's power is passed on.
func (t *Turn) Disarm(o *world.Object) {
	t.Tx.SetProp(o, world.PropForceLock, world.Value{})
	if o.Has(world.MUF) {
		t.Tx.SetFlag(o, world.Wizard|world.Abode, false)
		t.capLevel(o, 1)
	} else {
		t.capLevel(o, 0)
	}
	if o.Is(world.Script) {
		t.Tx.SetFlag(o, world.Quell, true)
	}
}

package act

import (
	"slices"

	"muckle/muck/world"
)

// Recycle destroys an object that the actor controls, and the links on it.
func (a *Actor) Recycle(o *world.Object) error {
	if err := a.Control(o, "recycle"); err != nil {
		return err
	}
	if o.Is(world.Script) && o.Has(world.Packaged) {
		return world.Refuse("%s is an installed package. @uninstall removes it, with all that it made.", o.Name())
	}
	return a.Destroy(o)
}

// Destroy recycles anything but a player, #0 or player_start, whoever owns it.
func (t *Turn) Destroy(o *world.Object) error {
	switch {
	case !o.Valid():
		return world.Refusal("That has been recycled already.")
	case o.Is(world.Player):
		return world.Refusal("Players cannot be recycled. A wizard can remove one with @toad.")
	case o.ID() == world.Root:
		return world.Refusal("Room #0 is the root of the world, and cannot be recycled.")
	case o == PlayerStart.Room(t.World):
		return world.Refusal("New players start there, so it cannot be recycled. A wizard can @tune player_start first.")
	}
	t.destroy(o)
	return nil
}

// RemovePlayer deletes a player, whose objects go to an heir.
func (t *Turn) RemovePlayer(player, heir *world.Object, reason string) {
	t.Boot(player, reason)
	for _, id := range slices.Clone(t.World.Owned(player)) {
		if o := t.World.Get(id); o != player {
			t.SetOwner(o, heir)
			t.Disarm(o)
		}
	}
	t.Tx.SetRecord(world.Passwords, player.ID().Key(), "")
	t.forgetConduct(player)
	from := player.Location()
	t.destroy(player)
	t.emptyStickyRoom(from)
}

func (t *Turn) destroy(o *world.Object) {
	for _, link := range slices.Collect(o.Links()) {
		t.destroy(link)
	}
	t.Farewell(o)
	t.dropReferences(o)
	// Players go last, so that what they see at home is settled; a STICKY room must not send things back here.
	t.Tx.SetFlag(o, world.Sticky, false)
	for _, players := range []bool{false, true} {
		for _, inner := range slices.Collect(o.Contents()) {
			if inner.Is(world.Player) == players && inner.Location() == o {
				t.SendHome(inner, ByHome)
			}
		}
	}
	for _, room := range slices.Collect(o.Rooms()) {
		t.Tx.Move(room, t.World.Get(world.Root))
	}
	t.Tx.Destroy(o)
}

// Farewell tells all that depends on an object that it is about to be destroyed.
func (t *Turn) Farewell(o *world.Object) {
	for _, forget := range t.OnRecycle {
		forget(t, o)
	}
	t.Emit(Event{Kind: Recycle, Who: o, Where: o.Location(), Text: o.Name()})
	t.Trace.Note("recycle %s", o)
}

// dropReferences takes an object out of every destination list, home and drop-to.
func (t *Turn) dropReferences(o *world.Object) {
	var things []*world.Object
	for _, id := range o.Referrers() {
		switch from := t.World.Get(id); from.Type() {
		case world.Link:
			t.Tx.SetDestinations(from, slices.DeleteFunc(slices.Clone(from.Destinations()), func(id world.ID) bool { return id == o.ID() }))
		case world.Room:
			t.Tx.SetHome(from, world.Nothing)
		case world.Player:
			t.Tx.SetHome(from, PlayerStart.Room(t.World).ID())
		default:
			things = append(things, from)
		}
	}
	for _, thing := range things { // after the players, whose homes they take
		t.Tx.SetHome(thing, thing.Owner().Home())
	}
}

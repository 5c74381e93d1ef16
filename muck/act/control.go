package act

import (
	"cmp"

	"muckle/muck/world"
)

// world.Rights knows who owns what. This file adds what an owner shares or withholds by a lock. Those locks are
// tried only on an object that a command or a script names, never on all that a room holds, and always for the player behind the actor.

// holdsKey reports whether a lock is set, and the actor passes it.
func (a *Actor) holdsKey(o *world.Object, path string) bool {
	return o.Valid() && o.Get(path).IsSet() && a.passesAsOwner(o, path)
}

func (a *Actor) passesAsOwner(o *world.Object, path string) bool {
	if !a.Rights.InPerson && !a.Rights.Wizard {
		defer a.SetPowersAside(a.Rights.Owner)()
	}
	passes, _ := a.Passes(a.Rights.Owner, o, path)
	return passes && o.Valid()
}

// Controls reports whether the actor controls an object, by their own rights or by passing its @ownlock.
func (a *Actor) Controls(o *world.Object) bool {
	return a.Rights.Controls(o) || a.holdsKey(o, world.PropOwnLock)
}

// Examines reports whether the actor controls an object or passes its @readlock.
func (a *Actor) Examines(o *world.Object) bool {
	return a.Controls(o) || a.holdsKey(o, world.PropReadLock)
}

// Control refuses unless the actor controls the object. Doing is a verb, such as "rename".
func (a *Actor) Control(o *world.Object, doing string) error {
	switch {
	case !o.Valid():
		return world.Refuse("You can't %s that: it has been recycled.", doing)
	case a.Controls(o):
		return nil
	case o.Is(world.Player):
		return world.Refuse("You can't %s %s: that is another player.", doing, o.Title())
	}
	return world.Refuse("You can't %s %s: it is %s's, and only its owner may.", doing, o.Title(), o.Owner().Name())
}

// Own is Control for what an @ownlock does not share: whatever could destroy the object, give it away, or act with its owner's rights.
func (a *Actor) Own(o *world.Object, doing string) error {
	if a.Rights.Controls(o) {
		return nil
	}
	if err := a.Control(o, doing); err != nil {
		return err
	}
	return world.Refuse("You can't %s %s: its @ownlock lets you change it, but only %s may do that.", doing, o.Title(), o.Owner().Name())
}

// PassesLinkLock says why the actor may not use an object that its flags open to all, as a destination, home or the like.
func (a *Actor) PassesLinkLock(target *world.Object) error {
	if a.Rights.Controls(target) || a.passesAsOwner(target, world.PropLinkLock) || a.Controls(target) {
		return nil
	}
	return world.Refuse("You do not pass the link lock of %s. %s can let you with @linklock.", target.Title(), target.Owner().Name())
}

// MayClaim says why the actor may not take over another's object: an unlinked exit, or a CHOWN_OK thing or room.
func (a *Actor) MayClaim(o *world.Object) error {
	atHand := o.Is(world.Thing) && o.Location() == a.Self || o.Is(world.Room) && o == a.Here()
	switch {
	case o.Is(world.Link):
		// One that is shared is not abandoned, or a co-builder could unlink it for an accomplice.
		shared := o.Get(world.PropOwnLock).IsSet() || o.Location().Get(world.PropOwnLock).IsSet() && o.Location().Owner() == o.Owner()
		if len(o.Destinations()) > 0 || o.Location() != a.Here() || o.Has(world.Packaged) || shared {
			return a.Own(o, "link")
		}
		if err := a.MayBuild(); err != nil {
			return err
		}
	case !o.Has(world.ChownOK):
		return world.Refuse("You can't take %s over: it is %s's, and not CHOWN_OK.", o.Title(), o.Owner().Name())
	case !atHand:
		return world.Refusal("You can take over only a thing that you carry, or the room that you are in.")
	}
	if !a.passesAsOwner(o, world.PropChownLock) {
		return world.Refuse("You can't take %s over: you do not pass its chown lock. %s can let you with @chlock.", o.Title(), o.Owner().Name())
	}
	return cmp.Or(a.Quota(a.Rights.Owner), a.hasRoomFor(o))
}

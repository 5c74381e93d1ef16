package script

import (
	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// This file is what a script may do beyond its owner's commands, because it is
// somewhere and someone is using it.

// anchor is the object that the script acts from.
func (in *invocation) anchor() *world.Object {
	for _, o := range [...]*world.Object{in.this, in.script} {
		if o.Valid() {
			return o
		}
	}
	return in.rights.Owner
}

// actor has the script's rights, and the point of view of `me` if the script may know where that is.
func (in *invocation) actor() *act.Actor {
	self := in.anchor()
	if in.me.Valid() && in.mayLocate(in.me) {
		self = in.me
	}
	return &act.Actor{Turn: in.turn, Self: self, Rights: in.rights}
}

func (in *invocation) findHere() *world.Object {
	if in.me.Valid() && in.mayLocate(in.me) {
		return in.me.Location()
	}
	in.chargeDepth(in.anchor())
	return in.anchor().Room()
}

// chargeDepth pays for finding the room around an object, which may lie deep in containers.
func (in *invocation) chargeDepth(o *world.Object) {
	if !o.Is(world.Room) && !o.Location().Is(world.Room) {
		in.turn.Meter.Charge(o.Depth() / 4)
	}
}

// presentIn reports whether the script may speak and look in a place: it is the owner's, or the script or its user is there.
func (in *invocation) presentIn(place *world.Object) bool {
	anchor := in.anchor()
	in.chargeDepth(anchor)
	return place.Valid() && (in.rights.Wizard || in.rights.Controls(place) ||
		place == anchor || place == anchor.Room() || in.user.Valid() && place == in.user.Location())
}

// seesInto reports whether look would show what an object holds, from where the script is.
func (in *invocation) seesInto(o *world.Object) bool {
	if in.presentIn(o) {
		return true
	}
	if o.Is(world.Player) {
		return in.presentIn(o.Location()) && !in.overlooks(o)
	}
	return o.Is(world.Thing) && !o.Has(world.Haven) && (in.presentIn(o.Location()) || in.user.Valid() && o.Location() == in.user)
}

// overlooks reports whether a DARK player is hidden from the script. One who uses it has shown themselves.
func (in *invocation) overlooks(o *world.Object) bool {
	return o != in.user && in.folder == nil && in.rights.Overlooks(o)
}

func (in *invocation) mayLocate(o *world.Object) bool {
	if in.overlooks(o) {
		return false
	}
	return o == in.user || o == in.anchor() || in.rights.Wizard || in.rights.Controls(o) ||
		!o.Is(world.Room) && in.seesInto(o.Location()) && match.Visible(in.rights, o) || in.rights.Controls(o.Location()) || in.inArea(o)
}

// commands reports whether the script may move a player, and hand them things.
func (in *invocation) commands(player *world.Object) bool {
	return player == in.user || in.rights.Controls(player) || in.rights.Controls(player.Location()) && !in.overlooks(player)
}

// atHand reports whether the script may tell a player things directly.
func (in *invocation) atHand(player *world.Object) bool {
	return player == in.leaver || in.commands(player) || in.presentIn(player.Location()) && !in.overlooks(player) || in.inArea(player)
}

// made reports whether this install made an object.
func (in *invocation) made(o *world.Object) bool {
	return in.folder != nil && o.Has(world.Packaged) && o.Get(world.PropInstall).Ref() == in.script.ID()
}

// mayMove says why the script may not put an object in a location.
func (in *invocation) mayMove(o, to *world.Object) error {
	a := in.actor()
	if o.Is(world.Player) {
		return in.mayMovePlayer(o, to)
	}
	if o.Is(world.Link) || o.Is(world.Room) || !in.rights.Controls(o) {
		return a.MayTeleport(o, o.Location(), to)
	}
	if !in.made(o) {
		if err := a.Unpinned(o); err != nil {
			return err
		}
	}
	if unasked := to.Is(world.Player) && to != in.user && to != o.Location(); unasked && in.commands(to) && !in.trusted() && in.turn.Declines(to, in.rights.Owner) {
		return act.NotTaken(o, to)
	}
	if to.Is(world.Player) && (in.commands(to) || in.rights.Wizard) || in.rights.Controls(to) || to == o.Location() ||
		!to.Is(world.Player) && (to == in.here || to == in.anchor().Room()) {
		return nil
	}
	return a.MayTeleport(o, o.Location(), to)
}

// mayMovePlayer allows what a link of the owner's could do. A nil destination is home.
func (in *invocation) mayMovePlayer(player, to *world.Object) error {
	room, owner := player.Room(), in.rights.Owner.Name()
	switch {
	case !in.commands(player):
		return world.Refuse("%s can be moved only after using this script's link, or from a room of %s's.", player.Name(), owner)
	case in.rights.Wizard:
		return nil
	case to != nil && !in.rights.Controls(to) && (!to.Is(world.Room) || !to.Has(world.LinkOK)):
		return world.Refuse("%s is not %s's, nor a LINK_OK room.", to.Name(), owner)
	}
	if to != nil {
		if err := in.actor().PassesLinkLock(to); err != nil {
			return err
		}
	}
	switch {
	case in.rights.Controls(room):
		return nil
	case room.Has(world.Builder):
		return world.Refuse("%s is a bound room, which only its own links lead out of.", room.Name())
	case !room.Has(world.JumpOK) && act.SecureTeleport.Bool(in.turn.World):
		return world.Refuse("%s is neither JUMP_OK nor %s's, and secure_teleport is on.", room.Name(), owner)
	}
	return nil
}

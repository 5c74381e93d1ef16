package link

import (
	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// choose takes the first of the equally good hits that would succeed, or else the first.
func choose(a *act.Actor, hits []match.Hit) (chosen match.Hit, open bool, reason string) {
	chosen = hits[0]
	tied := len(hits) > 1 && hits[1].Ties(hits[0])
	for i, hit := range hits {
		a.Source = hit.Source
		if a.Trace != nil && tied && !open && hit.Ties(hits[0]) && !a.Trace.Shows(hit.Link) {
			a.Trace.Stop("the choice among equal links turns on %s", hit.Link)
		}
		switch {
		case open || !hit.Ties(hits[0]):
			if a.Trace.Shows(hit.Link) {
				a.Trace.Note("shadowed: %s on %s", hit.Link, hit.Source)
			}
		case i == 0:
			open, reason = wouldSucceed(a, hit.Link)
		default:
			if open, _ = wouldSucceed(a, hit.Link); open {
				chosen = hit
			}
		}
	}
	return chosen, open, reason
}

func wouldSucceed(a *act.Actor, link *world.Object) (open bool, reason string) {
	defer a.Trace.Veil(link)()
	if len(link.Destinations()) == 0 {
		a.Trace.Note("%s fails: it is unlinked", link)
		return false, ""
	}
	if why := closedTo(a, link); why != "" {
		a.Trace.Note("%s fails: %s", link, why)
		return false, ""
	}
	if open, reason = a.Passes(a.Self, link, world.PropLock); !open || !link.Valid() || !a.Self.Valid() {
		return false, reason
	}
	a.Meter.Charge(visitWork + len(link.Destinations()))
	for _, id := range link.Destinations() {
		if why := barred(a, link, id); why != "" {
			a.Trace.Note("%s fails: %s", link, why)
			return false, ""
		}
	}
	return true, ""
}

// closedTo says why the flags of a link, or of the room that it leads to, keep the actor out, or is empty.
func closedTo(a *act.Actor, gate *world.Object) string {
	way := "enter that room"
	if gate.Is(world.Link) {
		way = "use that link"
	}
	switch {
	case gate.Has(world.Guest) && a.Rights.Owner.Has(world.Guest):
		return "guests may not " + way
	case act.BarsPuppet(gate, a.Self):
		return "puppets may not " + way
	case gate.Has(world.Vehicle) && act.IsVehicle(a.Self):
		return "vehicles may not " + way
	}
	return ""
}

// barred says why a destination that is a place is closed to the actor, or is empty.
func barred(a *act.Actor, link *world.Object, id world.ID) string {
	if !act.IsPlace(a.World, id) {
		return ""
	}
	to, room, personal := a.World.Get(id), a.Self.Room(), !link.Location().Is(world.Room)
	switch {
	case to.Is(world.Player) && (!to.Has(world.JumpOK) || to.Room().Has(world.Builder)):
		return "the player is not JUMP_OK, or is in a bound room"
	case personal && room.Has(world.Builder):
		return "its source is not a room, and the actor is in a bound room"
	case personal && !room.Has(world.JumpOK) && act.SecureTeleport.Bool(a.World) && !link.OwnersRights().Controls(room):
		return "secure_teleport is on, and the actor's room is neither JUMP_OK nor the link owner's"
	case to != nil:
		return closedTo(a, to.Room())
	case a.Self.Is(world.Thing) && a.HomeOf(a.Self).Is(world.Room):
		return closedTo(a, a.HomeOf(a.Self))
	}
	return ""
}

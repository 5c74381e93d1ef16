package link

import (
	"slices"

	"muckle/muck/act"
	"muckle/muck/world"
)

// This file tells whether going straight to another player would be a way round what builders have locked.

// maxEntrances is how many of the objects that refer to rooms are tried, in the search for an open way in.
const maxEntrances = 2000

// Visit is a player's going straight to where a host is. What either of them controls never stands in the way.
type Visit struct{ Visitor, Host *act.Actor }

func (v Visit) controls(place *world.Object) bool {
	return v.Visitor.Controls(place) || v.Host.Controls(place)
}

func (v Visit) opens(link *world.Object) bool {
	defer func(outer *world.Object) { v.Visitor.Source = outer }(v.Visitor.Source)
	v.Visitor.Source = link.Location()
	open, _ := wouldSucceed(v.Visitor, link)
	return open
}

// MayLeave reports whether a link on the visitor could take them out of their room, and its exits are not all locked to them.
func (v Visit) MayLeave() bool {
	room, w := v.Visitor.Self.Room(), v.Visitor.World
	switch {
	case v.controls(room):
		return true
	case room.Has(world.Builder):
		return false
	case room.Has(world.JumpOK):
		return true
	case act.SecureTeleport.Bool(w):
		return false
	}
	shut := false
	for _, link := range v.Visitor.Collect(room.Links()) {
		if slices.ContainsFunc(link.Destinations(), func(id world.ID) bool { return act.IsPlace(w, id) }) {
			if v.opens(link) {
				return true
			}
			shut = true
		}
	}
	return !shut
}

// MayEnter reports whether the host's place is open to the visitor. One can step out of a vehicle, so all around it must be too.
func (v Visit) MayEnter() bool {
	place := v.Host.Here()
	if v.Visitor.CanMove(v.Visitor.Self, place) != nil {
		return false
	}
	for ; !place.Is(world.Room); place = place.Location() {
		if place.Is(world.Thing) && !v.controls(place) && !v.mayBoard(place) {
			return false
		}
	}
	return v.controls(place) || !place.Has(world.Builder) && !v.isLockedAway(place)
}

func (v Visit) mayBoard(vehicle *world.Object) bool {
	for holder := range v.Visitor.World.Kinds(vehicle) {
		if v.hasOpenWayIn(holder) {
			return true
		}
	}
	return v.hasOpenWayIn(vehicle)
}

func (v Visit) hasOpenWayIn(vehicle *world.Object) bool {
	return slices.ContainsFunc(v.Visitor.Collect(vehicle.Links()), func(link *world.Object) bool {
		return slices.Contains(link.Destinations(), vehicle.ID()) && v.opens(link)
	})
}

// isLockedAway walks back from a room along the entrances that the visitor would pass, until it comes to somewhere that they
// could get to anyway. A room that merely has no way in is not locked away, unless it is a game's.
func (v Visit) isLockedAway(room *world.Object) bool {
	w, tried := v.Visitor.World, 0
	around := slices.Collect(w.Environment(v.Visitor.Self))
	inside := map[*world.Object]bool{room: true}
	var outside []*world.Object // where the entrances that are shut start
	for queue := []*world.Object{room}; len(queue) > 0; queue = queue[1:] {
		if v.isOpenGround(queue[0]) || queue[0] != room && queue[0].Has(world.LinkOK|world.Abode) && v.Visitor.PassesLinkLock(queue[0]) == nil {
			return false
		}
		referrers := w.Referrers(queue[0])
		for _, id := range referrers[:min(len(referrers), maxEntrances-tried)] {
			w.Charge(visitWork)
			tried++
			link := w.Get(id)
			if !link.Is(world.Link) || link.Location().Is(world.Player) && link.Location() != v.Visitor.Self {
				continue
			}
			switch from := link.Location().Room(); {
			case inside[from]:
			case !v.opens(link):
				outside = append(outside, from)
			case slices.Contains(around, from):
				return false
			default:
				inside[from], queue = true, append(queue, from)
			}
		}
	}
	return room.Has(world.Packaged) || slices.ContainsFunc(outside, func(from *world.Object) bool { return !inside[from] })
}

func (v Visit) isOpenGround(room *world.Object) bool {
	visitor := v.Visitor.Self
	return room.Has(world.JumpOK) || room == visitor.Room() || room.ID() == visitor.Home() ||
		room == act.PlayerStart.Room(v.Visitor.World) || v.controls(room)
}

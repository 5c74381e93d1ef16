package link

import (
	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// errNoWayAfter refuses a link that one must type for oneself.
const errNoWayAfter = world.Refusal("That way cannot be followed.")

// Follow has the actor use a link that another has taken, with its locks, hooks and messages. They have typed nothing,
// so it refuses a link that does more than move them: a script could do as it liked with them.
func Follow(a *act.Actor, link *world.Object) error {
	source, visits := a.Seeker().SourceOf(link), 0
	if source == nil || !onlyMoves(a.World, link, &visits) {
		return errNoWayAfter
	}
	return Use(a, []match.Hit{{Link: link, Source: source, Alias: link.Title()}})
}

func onlyMoves(w *world.World, link *world.Object, visits *int) bool {
	for _, id := range link.Destinations() {
		w.Charge(visitWork)
		*visits++
		switch to := w.Get(id); {
		case *visits > maxVisits:
			return false
		case id == world.Nil, to.Is(world.Room), to.Is(world.Player), boards(link, to):
		case !to.Is(world.Link) || !onlyMoves(w, to, visits):
			return false
		}
	}
	return true
}

// boards reports whether a destination makes a link the way into the vehicle that it is on.
func boards(link, to *world.Object) bool {
	return to == link.Location() && act.IsVehicle(to)
}

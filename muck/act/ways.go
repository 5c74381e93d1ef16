package act

import "muckle/muck/world"

// NoteLink lets scripts know by which link the actor has made their moves since a savepoint.
func (a *Actor) NoteLink(link *world.Object, since Savepoint) {
	for i := since.events; i < len(a.events); i++ {
		if e := &a.events[i]; e.Who == a.Self && e.Cause == ByLink && e.Link == nil {
			e.Link = link
		}
	}
}

package program

import (
	"muckle/muck/act"
	"muckle/muck/world"
)

// idlers holds, under a player's ID.Key, the room in which a script lets them idle.
const idlers = "idler"

// mayIdle reports whether a script has lifted the idle timeout for a player where they stand.
func (rt *Runtime) mayIdle(player *world.Object) bool { return idles(rt.env.World, player) }

func idles(w *world.World, player *world.Object) bool {
	return w.Record(idlers, player.ID().Key()) == player.Location().ID().Key()
}

func endIdling(t *act.Turn, e act.Event) {
	if t.World.RecordCount(idlers) > 0 && e.Who.Is(world.Player) && !idles(t.World, e.Who) {
		t.Tx.SetRecord(idlers, e.Who.ID().Key(), "")
	}
}

// AllowIdle lifts the idle timeout for a player until they leave where they stand, or puts it back.
func AllowIdle(t *act.Turn, player *world.Object, allowed bool) {
	room := ""
	if allowed {
		room = player.Location().ID().Key()
	}
	t.Tx.SetRecord(idlers, player.ID().Key(), room)
}

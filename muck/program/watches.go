package program

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

// watchRecords has a record for each watch, under "SCRIPT/TARGET". It holds plainWatch, or the ID.Key of an area's top room.
const watchRecords, plainWatch = "watch", "on"

// Everyone is the target of a watch on all players.
const Everyone = world.Nothing

// watchIndex finds the watch records from either end. Its lists are sorted.
type watchIndex struct {
	byTarget, byScript map[world.ID][]world.ID
	inAreas            map[world.ID][]world.ID // the part of byTarget that has an area
}

func watchKey(script, target world.ID) string { return script.Key() + "/" + target.Key() }

func newWatchIndex(w *world.World) *watchIndex {
	index := &watchIndex{map[world.ID][]world.ID{}, map[world.ID][]world.ID{}, map[world.ID][]world.ID{}}
	w.WatchRecords(watchRecords, func(key, _, after string) {
		left, right, _ := strings.Cut(key, "/")
		script, _ := world.ParseID(left)
		target, ok := world.ParseID(right)
		if !ok {
			target = Everyone
		}
		setMember(index.byTarget, target, script, after != "")
		setMember(index.byScript, script, target, after != "")
		setMember(index.inAreas, target, script, after != "" && after != plainWatch)
	})
	return index
}

func setMember(lists map[world.ID][]world.ID, key, member world.ID, present bool) {
	list := lists[key]
	switch i, found := slices.BinarySearch(list, member); {
	case present && !found:
		lists[key] = slices.Insert(list, i, member)
	case !present && found && len(list) == 1:
		delete(lists, key)
	case !present && found:
		lists[key] = slices.Delete(list, i, i+1)
	}
}

func (index *watchIndex) hasArea(target, script world.ID) bool {
	_, found := slices.BinarySearch(index.inAreas[target], script)
	return found
}

func (index *watchIndex) dropScript(t *act.Turn, script world.ID) {
	for _, target := range slices.Backward(slices.Clone(index.byScript[script])) {
		Unwatch(t, script, target)
	}
}

func (index *watchIndex) dropTarget(t *act.Turn, target world.ID) {
	for _, script := range slices.Clone(index.byTarget[target]) {
		Unwatch(t, script, target)
	}
}

// Watch makes a script hear from afar when its target connects, leaves, is renamed or is recycled.
// With an area, it also hears them speak and move anywhere under that room. A room that is its own area is heard as if hooked.
func Watch(t *act.Turn, script, target world.ID, area *world.Object) {
	value := plainWatch
	if area != nil {
		value = area.ID().Key()
	}
	t.Tx.SetRecord(watchRecords, watchKey(script, target), value)
}

// Unwatch undoes Watch.
func Unwatch(t *act.Turn, script, target world.ID) {
	t.Tx.SetRecord(watchRecords, watchKey(script, target), "")
}

// watchedArea is the room under which a script watches a player, if its owner still controls that.
func watchedArea(w *world.World, script, player *world.Object) *world.Object {
	const lookUpWork = 10
	w.Charge(lookUpWork)
	id, ok := world.ParseID(w.Record(watchRecords, watchKey(script.ID(), player.ID())))
	if area := w.Get(id); ok && area != nil && script.Valid() && RightsOf(script).Controls(area) {
		return area
	}
	return nil
}

// WatchesIn reports whether a place lies in the area in which a script watches a player.
func (rt *Runtime) WatchesIn(script, player, place *world.Object) bool {
	if !rt.watches.hasArea(player.ID(), script.ID()) || !place.Valid() {
		return false
	}
	area := watchedArea(rt.env.World, script, player)
	return area != nil && act.InArea(rt.env.World, place, area)
}

func (rt *Runtime) areaWatchers(t *act.Turn, player, place *world.Object) (scripts []*world.Object) {
	for _, id := range rt.watches.inAreas[player.ID()] {
		if script := t.World.Get(id); rt.WatchesIn(script, player, place) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// roomWatchers lists the scripts that hear all who speak and move in a room.
func (rt *Runtime) roomWatchers(t *act.Turn, room *world.Object) []*world.Object {
	if !room.Is(world.Room) {
		return nil
	}
	return rt.areaWatchers(t, room, room)
}

// WatchesHeld is how many watches count against a holder: a script, or a player with all their scripts that are not installs.
func (rt *Runtime) WatchesHeld(holder *world.Object) int {
	held := len(rt.watches.byScript[holder.ID()])
	if holder.Is(world.Player) {
		owned := rt.env.World.Owned(holder)
		rt.env.Meter.Charge(len(owned))
		for _, id := range owned {
			if !rt.env.World.Get(id).IsInstall() {
				held += len(rt.watches.byScript[id])
			}
		}
	}
	return held
}

package dump

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"

	"muckle/muck/world"
)

// Selection says what an area holds. Players, #0 and what a package installed are never in one.
type Selection struct {
	Owner *world.Object // if set, only what this player owns
	Room  *world.Object // if set, only this room and what lies in it, but not what players carry
}

func (s Selection) holds(o *world.Object) bool {
	if o.ID() == world.Root || o.Is(world.Player) || o.Has(world.Packaged) || s.Owner != nil && o.Owner() != s.Owner {
		return false
	}
	for o != s.Room && s.Room != nil {
		if o = o.Location(); o == nil || o.Is(world.Player) {
			return false
		}
	}
	return true
}

// WriteArea writes part of a world, for Area.AddTo to put into another. It holds no passwords or other records.
func WriteArea(out io.Writer, w *world.World, s Selection) error {
	var objects []*world.Object
	builders := map[world.ID]bool{}
	for o := range w.All() {
		if s.holds(o) {
			objects, builders[o.Owner().ID()] = append(objects, o), true
		}
	}
	if len(objects) == 0 {
		return errors.New("that area is empty")
	}
	e := newExporter(out, AreaScope)
	for _, id := range slices.Sorted(maps.Keys(builders)) {
		e.line("builder ", id.String(), " ", strconv.Quote(w.Get(id).Name()))
	}
	for _, o := range objects {
		e.object(o)
	}
	return e.end()
}

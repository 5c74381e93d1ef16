package world

import (
	"iter"
	"slices"
)

const pageSize = 4096

// World is every object and record. One goroutine uses it at a time, even to read: a read may unpack properties.
type World struct {
	pages    []*[pageSize]*Object // paged, so that gaps in the numbers cost little
	count    int
	nextID   ID
	arrivals int64
	players  map[string]*Object // by lower-case name
	owned    map[ID][]ID        // by owner, sorted
	zombies  map[ID][]ID        // likewise, those that are ZOMBIE
	everyone []ID               // players, sorted
	dark     []ID               // players, sorted
	wizards  []ID               // players, sorted
	muckers  []ID               // players, sorted
	installs []ID               // sorted
	kinds    kindIndex
	whens    map[ID][]ID // by script, the links that wait for it, once for each When; sorted

	stored     map[ID]int64    // by owner, once asked for
	lookalikes map[string][]ID // players by text.Likenesses, once asked for
	words      []*wordIndex    // likewise
	records    map[string]map[string]string
	watchers   map[string][]func(key, before, after string)

	fuzzballRules bool    // by FuzzballRules
	lastInside    *Object // where NextInside last stood in the list that it had to search

	meter Meter

	pending []Change // kept, but not sealed into a batch
	spare   []Change
	used    []*Object // whose use counts the file lacks
}

func newWorld() *World {
	return &World{
		players: map[string]*Object{}, owned: map[ID][]ID{}, zombies: map[ID][]ID{}, stored: map[ID]int64{}, kinds: kindIndex{map[ID]ID{}, map[ID][]ID{}},
		whens: map[ID][]ID{}, records: map[string]map[string]string{}, watchers: map[string][]func(key, before, after string){},
	}
}

// Get is the object with a number, or nil.
func (w *World) Get(id ID) *Object {
	if page := int(id) / pageSize; id >= 0 && page < len(w.pages) && w.pages[page] != nil {
		return w.pages[page][id%pageSize]
	}
	return nil
}

func (w *World) put(id ID, o *Object) {
	page := int(id) / pageSize
	if page >= len(w.pages) {
		w.pages = append(w.pages, make([]*[pageSize]*Object, page+1-len(w.pages))...)
	}
	if w.pages[page] == nil {
		w.pages[page] = new([pageSize]*Object)
	}
	if w.pages[page][id%pageSize] = o; o != nil {
		w.count++
	} else {
		w.count--
	}
}

// Len is how many objects there are.
func (w *World) Len() int { return w.count }

// NextID is the number that the next new object gets.
func (w *World) NextID() ID { return w.nextID }

// All yields every object by number.
func (w *World) All() iter.Seq[*Object] { return w.From(0) }

// From yields the objects numbered first and up.
func (w *World) From(first ID) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for page := int(first) / pageSize; page < len(w.pages); page++ {
			if w.pages[page] == nil {
				continue
			}
			for _, o := range w.pages[page][max(0, int(first)-page*pageSize):] {
				if o != nil && !yield(o) {
					return
				}
			}
		}
	}
}

// Owned lists by number what a player owns, the player too. It holds until the next change.
func (w *World) Owned(player *Object) []ID { return w.owned[player.id] }

// Zombies is those of Owned that have the flag ZOMBIE.
func (w *World) Zombies(player *Object) []ID { return w.zombies[player.id] }

// Installs lists every installed package by number. It holds until the next change.
func (w *World) Installs() []ID { return w.installs }

// Environment yields o's location, then its parent, and so on to the root.
// From inside a vehicle it goes on at the vehicle's home.
func (w *World) Environment(o *Object) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		// Homes, unlike locations, can run in a circle; past the bound only locations are followed.
		for at, steps := o.location, 0; at != nil && yield(at); steps++ {
			w.Charge(2)
			if at.typ == Thing && at.Has(Vehicle) && steps < MaxDepth {
				at = w.Get(at.home)
			} else {
				at = at.location
			}
		}
	}
}

func insertID(ids []ID, id ID) []ID {
	i, _ := slices.BinarySearch(ids, id)
	return slices.Insert(ids, i, id)
}

func removeID(ids []ID, id ID) []ID {
	if i, ok := slices.BinarySearch(ids, id); ok {
		return slices.Delete(ids, i, i+1)
	}
	return ids
}

// refer keeps the index of referrers, by edit, for each mention of a target.
func (w *World) refer(from *Object, edit func([]ID, ID) []ID, targets ...ID) {
	for _, id := range targets {
		if target := w.Get(id); target != nil {
			target.referrers = edit(target.referrers, from.id)
		}
	}
}

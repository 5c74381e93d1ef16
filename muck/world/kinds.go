package world

import (
	"iter"
	"strings"
)

// MaxKinds is how many kinds may stand over a thing, each the kind of the last.
const MaxKinds = 8

// kindIndex follows PropKind from both ends, so that a world with no kinds never looks for one.
type kindIndex struct {
	of        map[ID]ID
	instances map[ID][]ID // sorted
}

func (index *kindIndex) set(instance ID, kind Value) {
	if old, had := index.of[instance]; had {
		delete(index.of, instance)
		if index.instances[old] = removeID(index.instances[old], instance); len(index.instances[old]) == 0 {
			delete(index.instances, old)
		}
	}
	if kind.Kind() == RefKind {
		index.of[instance], index.instances[kind.Ref()] = kind.Ref(), insertID(index.instances[kind.Ref()], instance)
	}
}

// IsKindPath reports whether a path, as a change spells it, is PropKind.
func IsKindPath(path string) bool {
	return len(path) == len(PropKind) && strings.EqualFold(path, PropKind)
}

// KindOf is what a thing falls back to, or nil. A thing keeps the number of a kind that
// is recycled, and so has it again if that is undone.
func (w *World) KindOf(o *Object) *Object {
	if len(w.kinds.of) == 0 {
		return nil
	}
	return w.lookUpKind(o)
}

func (w *World) lookUpKind(o *Object) *Object {
	if !o.Is(Thing) {
		return nil
	}
	if id, has := w.kinds.of[o.id]; has && w.Get(id).Is(Thing) {
		return w.Get(id)
	}
	return nil
}

// Kinds yields a thing's kind, then the kind of that, and so on. It stops at MaxKinds, even if an edited file holds a loop.
func (w *World) Kinds(o *Object) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for kind, n := w.KindOf(o), 0; kind != nil && n < MaxKinds && yield(kind); n++ {
			w.Charge(2)
			kind = w.KindOf(kind)
		}
	}
}

// IsOfKind reports whether a kind stands over an object, at any height.
func (w *World) IsOfKind(o, kind *Object) bool {
	if w.KindOf(o) == nil {
		return false
	}
	for above := range w.Kinds(o) {
		if above == kind {
			return true
		}
	}
	return false
}

// Instances lists by number what has an object as its own kind. It holds until the next change.
func (w *World) Instances(kind *Object) []ID { return w.kinds.instances[kind.ID()] }

// KindsFault says why the kinds over and under a thing cannot stand as they are, or is nil.
func (w *World) KindsFault(o *Object) error {
	tooHigh := w.kindAt(o, MaxKinds+1)
	if tooHigh == o || w.IsOfKind(o, o) {
		return Refuse("%s would be a kind of itself, in a loop.", o.name)
	}
	above := 0
	for range w.Kinds(o) {
		above++
	}
	if tooHigh != nil || above > 0 && w.hasInstancesAt(o, MaxKinds+1-above) {
		return Refuse("At most %d kinds may stand over a thing.", MaxKinds)
	}
	return nil
}

func (w *World) kindAt(o *Object, height int) *Object {
	for range height {
		o = w.KindOf(o)
	}
	return o
}

func (w *World) hasInstancesAt(kind *Object, depth int) bool {
	for _, id := range w.Instances(kind) {
		w.Charge(2)
		if depth == 1 || w.hasInstancesAt(w.Get(id), depth-1) {
			return true
		}
	}
	return false
}

// Inherits reports whether a property of a kind counts for an instance. What only wizards write never
// does, as anyone could then give it to a thing; nor does a lock that hands out rights, or another's secret.
func Inherits(instance, kind *Object, path string) bool {
	return !pathHas(path, "@~") && !IsPath(path, PropChownLock, PropLinkLock) && (kind.owner == instance.owner || !IsPrivate(path))
}

// Inherited is the value at a path of an object or else of the nearest of its kinds, and which of them holds it.
// It is never blessed if it is another owner's, as it was not blessed to work on whatever a stranger makes.
func (w *World) Inherited(o *Object, path string) (value Value, holder *Object) {
	if value = o.Get(path); value.IsSet() || w.KindOf(o) == nil {
		return value, o
	}
	for holder := range w.Holders(o, path) {
		if value = holder.Get(path); value.IsSet() {
			return value.Bless(value.Blessed() && holder.owner == o.owner), holder
		}
	}
	return Value{}, o
}

// Value is Inherited for those who need only the value.
func (w *World) Value(o *Object, path string) Value {
	value, _ := w.Inherited(o, path)
	return value
}

// Holders yields an object, and then each of its kinds whose property at a path it could inherit.
// A list or table that is stored whole hides all that lies under it further up.
func (w *World) Holders(o *Object, path string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		if !yield(o) {
			return
		}
		below := o
		for kind := range w.Kinds(o) {
			w.Charge(2 * LookupWork(path))
			if below.holdsTableOver(path) || !Inherits(o, kind, path) || !yield(kind) {
				return
			}
			below = kind
		}
	}
}

func (o *Object) holdsTableOver(path string) bool {
	folder := o.tree()
	for name, rest := cutPath(path); name != ""; name, rest = cutPath(rest) {
		p := folder.named(name)
		if p == nil || p.value.IsTable() {
			return p != nil
		}
		folder = p.Children()
	}
	return false
}

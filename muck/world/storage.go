package world

// nameBytes is what each name in a property tree counts for, be it a value's or only a folder's.
const nameBytes = 64

// Stored is the size of the properties on all that a player owns: each value's path and text, and 64 bytes for every name.
// It is measured when first asked for, and from then on follows each change and rollback.
func (w *World) Stored(owner *Object) int64 {
	size, known := w.stored[owner.id]
	if !known {
		for _, id := range w.owned[owner.id] {
			size += w.Get(id).Stored()
		}
		w.stored[owner.id] = size
	}
	return size
}

// Stored is the size of one object's properties.
func (o *Object) Stored() int64 { return o.tree().size(0) }

func (f Folder) size(prefix int) (size int64) {
	for p := range f.All() {
		path := prefix + len(p.Name())
		size += nameBytes + valueSize(path, p.value) + p.Children().size(path+1)
	}
	return size
}

func valueSize(path int, v Value) int64 {
	if !v.IsSet() {
		return 0
	}
	return int64(path + len(v.text))
}

func (w *World) writeProp(o *Object, path string, v Value) {
	var added int
	size, known := w.stored[o.owner.ID()]
	if known {
		size += valueSize(len(path), v) - valueSize(len(path), o.Get(path))
	}
	if IsWhenPath(path) {
		w.indexWhen(o.id, o.Get(path), v)
	}
	o.props, added = putProp(o.tree().props, path, v)
	w.markWordsStale(o, path)
	if IsKindPath(path) {
		w.kinds.set(o.id, v)
	}
	if known {
		w.stored[o.owner.id] = size + int64(added)*nameBytes
	}
}

// countStored adds an object's properties to its owner's total, or with a sign of -1 takes them off.
func (w *World) countStored(o *Object, sign int64) {
	if size, known := w.stored[o.owner.ID()]; known {
		w.stored[o.owner.id] = size + sign*o.Stored()
	}
}

package act

import "muckle/muck/world"

// propBytes is what a property takes besides its path and text.
const propBytes = 64

// StoredSize is what a property counts for against its owner's Storage.
func StoredSize(path string, v world.Value) int64 {
	if !v.IsSet() {
		return 0
	}
	return int64(propBytes + len(path) + len(v.Text()))
}

// ReserveStorage refuses to let an owner's properties grow past the limit.
func (t *Turn) ReserveStorage(owner *world.Object, growth int64) error {
	if growth <= 0 || owner.Has(world.Wizard) {
		return nil
	}
	megabytes := Storage.Int(t.World)
	stored, known := t.stored[owner.ID()]
	if !known || stored+growth > megabytes<<20 {
		stored = 0
		for _, id := range t.World.Owned(owner) {
			stored += treeSize(t.World.Get(id).Props(""), 0)
		}
		t.stored[owner.ID()] = stored
	}
	if stored+growth > megabytes<<20 {
		return world.Refuse("%s's objects hold the limit of %d MB of properties. Remove some, or ask a wizard to @tune %s.",
			owner.Name(), megabytes, Storage.Name)
	}
	t.stored[owner.ID()] += growth
	return nil
}

// makeRoom is ReserveStorage for an object's owner, unless a wizard is writing.
func (a *Actor) makeRoom(o *world.Object, growth int64) error {
	if a.Rights.Wizard {
		return nil
	}
	return a.ReserveStorage(o.Owner(), growth)
}

func treeSize(props []world.Prop, pathBytes int) int64 {
	var size int64
	for i := range props {
		p := &props[i]
		size += StoredSize(p.Name(), p.Value()) + int64(pathBytes) + treeSize(p.Children(), pathBytes+len(p.Name())+1)
	}
	return size
}

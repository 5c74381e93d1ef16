package world

// Row is an object as plain data, without its properties. Times are Unix seconds.
type Row struct {
	ID           ID
	Type         Type
	Name         string
	Owner        ID
	Flags        Flags
	Home         ID // or a room's drop-to; Nothing if there is none
	Destinations []ID
	Pennies      int64

	Location ID
	Arrival  int64 // orders the objects in one location, lowest first

	Created, Modified, Used, Uses int64
}

// Row is the object as plain data.
func (o *Object) Row() Row {
	return Row{
		ID: o.id, Type: o.typ, Name: o.name, Owner: o.owner.ID(), Flags: o.flags, Home: o.home,
		Destinations: o.destinations, Pennies: o.pennies, Location: o.location.ID(), Arrival: o.arrival,
		Created: o.created, Modified: o.modified, Used: o.used, Uses: o.uses,
	}
}

// Place is where an object is. Moves are most of what a world writes, so they have their own narrow row.
type Place struct {
	ID, Location ID
	Arrival      int64
}

// PropRow is one property. An unset Value means that it is removed. Paths
// compare byte for byte: a property keeps one spelling for as long as it exists.
type PropRow struct {
	ID    ID
	Path  string
	Value Value
}

// RecordRow is one record. An empty Value means that it is removed.
type RecordRow struct{ Kind, Key, Value string }

// Batch is the outcome of some transactions, with each row once. It shares
// nothing that changes with the world, so another goroutine may write it.
type Batch struct {
	Objects []Row   // new or changed in more than place
	Places  []Place // new or moved
	Removed []ID    // their properties are removed in Props
	Props   []PropRow
	Records []RecordRow
	NextID  ID // zero unless it has grown

	changes []Change
}

// Empty reports whether there is nothing to write.
func (b *Batch) Empty() bool {
	return len(b.Objects)+len(b.Places)+len(b.Removed)+len(b.Props)+len(b.Records) == 0
}

// dirt marks what has been noted of an object, so that it is noted once.
type dirt uint8

const (
	dirtyRow dirt = 1 << iota
	dirtyPlace
	dirtyUse
)

func (w *World) markUsed(o *Object) {
	if o.dirty&dirtyUse == 0 {
		o.dirty |= dirtyUse
		w.used = append(w.used, o)
	}
}

// Pending is how many changes have been kept since the last Seal.
func (w *World) Pending() int { return len(w.pending) }

// Seal turns all kept transactions into a batch, which ends with Committed or Revert.
func (w *World) Seal() *Batch {
	b := &Batch{changes: w.pending}
	w.pending, w.spare = w.spare, nil
	var seen map[[2]string]bool
	var seenProps map[PropRow]bool
	for i := len(b.changes) - 1; i >= 0; i-- { // newest first, so the first of a key is its outcome
		c := &b.changes[i]
		switch c.Field {
		case FieldTransient:
			continue
		case FieldRecord:
			if firstTime(&seen, [2]string{c.Kind, c.Key}) {
				b.Records = append(b.Records, RecordRow{c.Kind, c.Key, c.After.Text()})
			}
			continue
		case FieldProp:
			if firstTime(&seenProps, PropRow{ID: c.Object.id, Path: c.Key}) {
				b.Props = append(b.Props, PropRow{c.Object.id, c.Key, c.After})
			}
		}
		w.noteObject(b, c)
	}
	for i := range b.changes {
		if o := b.changes[i].Object; o != nil {
			o.dirty &= dirtyUse
		}
	}
	return b
}

func firstTime[K comparable](seen *map[K]bool, key K) bool {
	if (*seen)[key] {
		return false
	}
	if *seen == nil {
		*seen = map[K]bool{}
	}
	(*seen)[key] = true
	return true
}

func (w *World) noteObject(b *Batch, c *Change) {
	o := c.Object
	if c.Field == FieldType {
		b.NextID = w.nextID
	}
	switch {
	case !o.Valid():
		if c.Field == FieldType && !c.After.IsSet() && w.Get(o.id) == nil {
			b.Removed = append(b.Removed, o.id)
		}
	case c.Field == FieldLocation:
		if o.dirty&dirtyPlace == 0 {
			o.dirty |= dirtyPlace
			b.Places = append(b.Places, Place{o.id, o.location.ID(), o.arrival})
		}
	case c.Field == FieldProp && c.stamp == o.modified: // the row has that time already
	case o.dirty&dirtyRow == 0:
		o.dirty |= dirtyRow
		b.Objects = append(b.Objects, o.Row())
	}
}

// AddUses lets the use counts of at most limit objects ride along with a batch that was just sealed.
func (w *World) AddUses(b *Batch, limit int) {
	n := min(limit, len(w.used))
	for _, o := range w.used[:n] {
		if o.dirty &^= dirtyUse; o.Valid() {
			b.Objects = append(b.Objects, o.Row())
		}
	}
	w.used = w.used[n:]
}

// Committed says that a batch is on disk.
func (w *World) Committed(b *Batch) {
	const keepAtMost = 4096
	if cap(b.changes) <= keepAtMost {
		clear(b.changes)
		w.spare = b.changes[:0]
	}
	b.changes = nil
}

// Revert takes back a batch that could not be written, and all that was kept after it.
func (w *World) Revert(b *Batch) {
	w.revert(w.pending)
	w.revert(b.changes)
	w.pending, b.changes = nil, nil
	for _, row := range b.Objects {
		if o := w.Get(row.ID); o != nil {
			w.markUsed(o)
		}
	}
}

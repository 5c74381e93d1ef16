package world

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Tx changes the world and records how. One is open at a time. It checks no
// permissions, which is package act's job, but it panics rather than make
// the world unsound; the engine then rolls the command back.
type Tx struct {
	w     *World
	now   int64
	start int
	used  []*Object
}

// Savepoint is a moment in a transaction to roll back to.
type Savepoint struct{ changes, used int }

// Begin opens a transaction, which ends with Keep or Rollback.
func (w *World) Begin(now time.Time) *Tx {
	return &Tx{w: w, now: now.Unix(), start: len(w.pending)}
}

// Savepoint marks the present.
func (tx *Tx) Savepoint() Savepoint { return Savepoint{len(tx.w.pending), len(tx.used)} }

// RollbackTo takes back all that was done since a savepoint.
func (tx *Tx) RollbackTo(s Savepoint) {
	tx.w.revert(tx.w.pending[s.changes:])
	clear(tx.w.pending[s.changes:])
	tx.w.pending, tx.used = tx.w.pending[:s.changes], tx.used[:s.used]
}

// Rollback takes back the whole transaction.
func (tx *Tx) Rollback() { tx.RollbackTo(Savepoint{changes: tx.start}) }

// Keep ends the transaction. Its changes go into the next batch.
func (tx *Tx) Keep() {
	for _, o := range tx.used {
		o.used, o.uses = tx.now, o.uses+1
		tx.w.markUsed(o)
	}
}

// Changes lists what the transaction has done so far. It holds until the next change.
func (tx *Tx) Changes() []Change { return tx.w.pending[tx.start:] }

// Since lists what was done since a savepoint. It holds until the next change.
func (tx *Tx) Since(s Savepoint) []Change { return tx.w.pending[s.changes:] }

// Durable reports whether any of the changes has to be written to the file.
func Durable(changes []Change) bool {
	for i := range changes {
		if changes[i].Field != FieldTransient {
			return true
		}
	}
	return false
}

// OnRollback makes state that lives only in memory part of the transaction.
// Undo runs if the command, or the commit that it waits for, fails.
func (tx *Tx) OnRollback(undo func()) {
	tx.w.pending = append(tx.w.pending, Change{Field: FieldTransient, undo: undo})
}

// Use counts one use of an object. That alone causes no commit.
func (tx *Tx) Use(o *Object) { tx.used = append(tx.used, o) }

func (tx *Tx) set(o *Object, field Field, path string, v Value) {
	if field != FieldType && !o.Valid() {
		panic(fmt.Sprintf("change to recycled object %v", o.ID()))
	}
	tx.w.chargeChange(o, field, path, v)
	before := o.Field(field, path)
	if before == v {
		return
	}
	v.text = strings.Clone(v.text) // a piece of a longer string would keep all of that alive, uncounted
	tx.w.pending = append(tx.w.pending, Change{Object: o, Field: field, Key: path, Before: before, After: v, stamp: o.modified})
	tx.w.write(o, field, path, v)
	o.modified = tx.now
}

// Quietly makes changes to an object that leave its modified time as it is.
func (tx *Tx) Quietly(o *Object, change func()) {
	modified := o.modified
	change()
	o.modified = modified
}

// Create makes an object in a location. A nil owner means that it owns itself.
// A thing or player needs a home before the transaction is kept.
func (tx *Tx) Create(t Type, name string, owner, location *Object) *Object {
	w, id := tx.w, tx.w.nextID
	if id == math.MaxInt32 {
		panic("no object numbers are left")
	}
	w.nextID++
	tx.OnRollback(func() { w.nextID = id })
	o := tx.Revive(id, t, tx.now, 0)
	if owner == nil {
		owner = o
	}
	tx.set(o, FieldCreated, "", Int(tx.now))
	tx.SetName(o, name)
	tx.SetOwner(o, owner)
	tx.Move(o, location)
	return o
}

// Revive brings back a recycled number as a blank object, for Restore to fill in.
func (tx *Tx) Revive(id ID, t Type, used, uses int64) *Object {
	if id < 0 || id >= tx.w.nextID || tx.w.Get(id) != nil {
		panic(fmt.Sprintf("%v is not a recycled number", id))
	}
	o := &Object{id: id, home: Nothing, used: used, uses: uses}
	tx.set(o, FieldType, "", Int(int64(t)))
	return o
}

// Restore sets a field, other than the type, to a value from a Change.
// The caller checks the objects that it touched with World.Faults.
func (tx *Tx) Restore(o *Object, field Field, path string, v Value) {
	switch field {
	case FieldLocation:
		tx.relocate(o, tx.w.Get(v.Ref()))
	case FieldProp:
		tx.SetProp(o, path, v)
	default:
		tx.set(o, field, "", v)
	}
}

// Destroy removes an object that nothing is in, owned by or refers to.
func (tx *Tx) Destroy(o *Object) {
	tx.RemoveProps(o, "")
	tx.SetDestinations(o, nil)
	tx.set(o, FieldHome, "", Ref(Nothing))
	tx.relocate(o, nil)
	tx.SetPennies(o, 0)
	tx.SetFlags(o, 0)
	tx.set(o, FieldOwner, "", Ref(Nothing))
	tx.SetName(o, "")
	tx.set(o, FieldCreated, "", Int(0))
	if tx.w.InUse(o) {
		panic(fmt.Sprintf("destroy %v, which is in use", o.id))
	}
	tx.set(o, FieldType, "", Value{})
}

// InUse reports whether any object is in o, is owned by it or refers to it.
func (w *World) InUse(o *Object) bool {
	return o.HoldsAny() || len(o.referrers) > 0 || len(w.owned[o.id]) > 0
}

// Move puts an object last, or under FuzzballRules first, in a location that can hold it. If it is there already, nothing changes.
func (tx *Tx) Move(o, location *Object) {
	if !o.Valid() || !location.CanHold(o.typ) {
		panic(fmt.Sprintf("%v cannot hold %v", location.ID(), o.ID()))
	}
	tx.relocate(o, location)
}

func (tx *Tx) relocate(o, location *Object) {
	if o.location == location {
		return
	}
	if location.Within(o) {
		panic(fmt.Sprintf("move %v inside itself", o.id))
	}
	w := tx.w
	w.Charge(RowWork)
	w.pending = append(w.pending, Change{
		Object: o, Field: FieldLocation, Before: Ref(o.location.ID()), After: Ref(location.ID()), next: o.next, stamp: o.arrival,
	})
	w.arrivals++
	if !w.fuzzballRules || location == nil {
		o.place(location, nil, w.arrivals)
		return
	}
	o.place(location, location.listFor(o.typ).first, -w.arrivals)
}

// Rearrive gives an object the place in its location's list that it would have if it had just come.
func (tx *Tx) Rearrive(o *Object) {
	location := o.location
	tx.relocate(o, nil)
	tx.relocate(o, location)
}

// PutBack moves an object to where it stood in a location's list before, by its Change.Arrival.
func (tx *Tx) PutBack(o, location *Object, arrival int64) {
	tx.Move(o, location)
	var next *Object
	for other := range location.listFor(o.typ).backward() { // those put back together come in order
		tx.w.Charge(1)
		if other == o {
			continue
		}
		if other.arrival < arrival || other.arrival == arrival && other.id < o.id {
			break
		}
		next = other
	}
	w := tx.w
	w.pending = append(w.pending, Change{Object: o, Field: FieldLocation, Before: Ref(location.id), After: Ref(location.id), next: o.next, stamp: o.arrival})
	w.arrivals = max(w.arrivals, arrival, -arrival)
	o.place(location, next, arrival)
}

// SetName renames an object. A player's name must be free.
func (tx *Tx) SetName(o *Object, name string) {
	if other := tx.w.Player(name); o.typ == Player && other != nil && other != o {
		panic(fmt.Sprintf("the name of player %v is taken", other.id))
	}
	tx.set(o, FieldName, "", Text(name))
}

// SetOwner gives an object to a player.
func (tx *Tx) SetOwner(o, owner *Object) {
	if !owner.Is(Player) {
		panic(fmt.Sprintf("owner %v is not a player", owner.ID()))
	}
	tx.set(o, FieldOwner, "", Ref(owner.id))
}

// SetFlags replaces all of an object's flags.
func (tx *Tx) SetFlags(o *Object, flags Flags) { tx.set(o, FieldFlags, "", Int(int64(flags))) }

// SetFlag turns flags on or off.
func (tx *Tx) SetFlag(o *Object, flags Flags, on bool) {
	if on {
		tx.SetFlags(o, o.flags|flags)
	} else {
		tx.SetFlags(o, o.flags&^flags)
	}
}

// SetHome sets a thing's or player's home, or a room's drop-to.
func (tx *Tx) SetHome(o *Object, home ID) {
	if !tx.w.fitsHome(o, home) {
		panic(fmt.Sprintf("%v cannot be the home of %v", home, o.id))
	}
	tx.set(o, FieldHome, "", Ref(home))
}

// SetDestinations replaces a link's list.
func (tx *Tx) SetDestinations(link *Object, destinations []ID) {
	if i := slices.IndexFunc(destinations, tx.w.dangles); i >= 0 {
		panic(fmt.Sprintf("destination %v does not exist", destinations[i]))
	}
	tx.w.chargeReferrers(link.destinations)
	tx.w.chargeReferrers(destinations)
	tx.set(link, FieldDestinations, "", Text(JoinIDs(destinations)))
}

// SetPennies sets a player's score.
func (tx *Tx) SetPennies(o *Object, n int64) { tx.set(o, FieldPennies, "", Int(n)) }

// SetProp sets the value at a path. The zero Value removes it, and leaves its children.
func (tx *Tx) SetProp(o *Object, path string, v Value) {
	if path = spelling(o.tree(), path); path == "" {
		panic("empty property path")
	}
	tx.set(o, FieldProp, path, v)
}

// RemoveProps removes the value at a path and all below it; "" means every property.
func (tx *Tx) RemoveProps(o *Object, path string) {
	var doomed []string
	if top := spelling(o.tree(), path); top != "" {
		doomed = append(doomed, top)
	}
	for below := range o.PropsBelow(path, "") {
		tx.w.Charge(LookupWork(below))
		doomed = append(doomed, below)
	}
	for _, path := range slices.Backward(doomed) { // from the end, so that no sibling has to shift
		tx.set(o, FieldProp, path, Value{})
	}
}

// SetRecord stores a record. An empty value removes it.
func (tx *Tx) SetRecord(kind, key, value string) {
	if before := tx.w.Record(kind, key); before != value {
		tx.w.Charge(RowWork + len(value)/bytesPerWork)
		tx.w.pending = append(tx.w.pending, Change{Field: FieldRecord, Kind: kind, Key: key, Before: Text(before), After: Text(value)})
		tx.w.putRecord(kind, key, value)
	}
}

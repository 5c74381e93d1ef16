package world

import (
	"strconv"
	"strings"
)

// Field is the part of the world that a Change is to.
type Field uint8

// The fields, and the kind of Value that each has.
const (
	FieldType         Field = iota // int; absent before an object is made and after it is recycled
	FieldCreated                   // int
	FieldName                      // text
	FieldOwner                     // ref
	FieldFlags                     // int
	FieldLocation                  // ref
	FieldHome                      // ref
	FieldDestinations              // text: numbers with spaces between
	FieldPennies                   // int
	FieldProp                      // any; Key is the path
	FieldRecord                    // text; there is no Object
	FieldTransient                 // state that lives only in memory
)

// Change is one step of a transaction, with its before-image.
type Change struct {
	Object        *Object
	Kind, Key     string
	Before, After Value
	Field         Field

	next  *Object // the sibling that followed, before a move
	stamp int64   // the arrival before a move, else the modified time
	undo  func()
}

// Arrival is, for a move, the object's order in the list that it left.
func (c *Change) Arrival() int64 { return c.stamp }

// Field reads a field as a Change would hold it. A nil object has no values.
func (o *Object) Field(field Field, path string) Value {
	if !o.Valid() {
		return Value{}
	}
	switch field {
	case FieldType:
		return Int(int64(o.typ))
	case FieldCreated:
		return Int(o.created)
	case FieldName:
		return Text(o.name)
	case FieldOwner:
		return Ref(o.owner.ID())
	case FieldFlags:
		return Int(int64(o.flags))
	case FieldLocation:
		return Ref(o.location.ID())
	case FieldHome:
		return Ref(o.home)
	case FieldDestinations:
		return Text(JoinIDs(o.destinations))
	case FieldPennies:
		return Int(o.pennies)
	default:
		return o.Get(path)
	}
}

// write is the one place where a field, other than a location, and its indexes change.
func (w *World) write(o *Object, field Field, path string, v Value) {
	switch field {
	case FieldType:
		w.indexPlayer(o, removeID)
		if o.typ = Type(v.Int()); v.IsSet() {
			w.put(o.id, o)
		} else {
			w.put(o.id, nil)
		}
		w.indexPlayer(o, insertID)
	case FieldCreated:
		o.created = v.Int()
	case FieldName:
		if o.typ == Player {
			w.renamePlayer(o, v.Text())
		} else {
			o.setName(v.Text())
		}
	case FieldOwner:
		w.reassign(o, w.Get(v.Ref()))
	case FieldFlags:
		w.indexZombie(o, removeID)
		o.flags = Flags(v.Int())
		w.indexZombie(o, insertID)
		w.indexFlags(o)
	case FieldHome:
		w.refer(o, removeID, o.home)
		o.home = v.Ref()
		w.refer(o, insertID, o.home)
	case FieldDestinations:
		w.refer(o, removeID, o.destinations...)
		o.destinations, _ = SplitIDs(v.Text())
		w.refer(o, insertID, o.destinations...)
	case FieldPennies:
		o.pennies = v.Int()
	default:
		w.writeProp(o, path, v)
	}
}

func (w *World) reassign(o, owner *Object) {
	w.countStored(o, -1)
	w.indexZombie(o, removeID)
	if old := o.owner; old != nil {
		if w.owned[old.id] = removeID(w.owned[old.id], o.id); len(w.owned[old.id]) == 0 {
			delete(w.owned, old.id)
		}
	}
	if o.owner = owner; owner != nil {
		w.owned[owner.id] = insertID(w.owned[owner.id], o.id)
	}
	w.indexZombie(o, insertID)
	w.countStored(o, 1)
}

func (w *World) indexZombie(o *Object, edit func([]ID, ID) []ID) {
	if o.owner == nil || o.flags&Zombie == 0 {
		return
	}
	owner := o.owner.id
	w.zombies[owner] = edit(w.zombies[owner], o.id)
	if len(w.zombies[owner]) == 0 {
		delete(w.zombies, owner)
	}
}

// revert takes back changes, newest first.
func (w *World) revert(changes []Change) {
	for i := len(changes) - 1; i >= 0; i-- {
		switch c := &changes[i]; c.Field {
		case FieldTransient:
			c.undo()
		case FieldRecord:
			w.putRecord(c.Kind, c.Key, c.Before.Text())
		case FieldLocation:
			c.Object.place(w.Get(c.Before.Ref()), c.next, c.stamp)
		default:
			w.write(c.Object, c.Field, c.Key, c.Before)
			c.Object.modified = c.stamp
		}
	}
}

// JoinIDs writes numbers with spaces between.
func JoinIDs(ids []ID) string {
	var b []byte
	for i, id := range ids {
		if i > 0 {
			b = append(b, ' ')
		}
		b = strconv.AppendInt(b, int64(id), 10)
	}
	return string(b)
}

// SplitIDs is the reverse of JoinIDs.
func SplitIDs(s string) ([]ID, error) {
	var ids []ID
	for word := range strings.FieldsSeq(s) {
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			return nil, err
		}
		ids = append(ids, ID(n))
	}
	return ids, nil
}

package world

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Loader builds a world from stored rows, in any order, and mends what does not fit.
type Loader struct {
	w     *World
	refs  []loadedRefs
	trees *treeBuilder
	fixes []Fault
}

type loadedRefs struct {
	o               *Object
	owner, location ID
	arrival         int64 // a copy, so that sorting need not visit each object
}

// NewLoader starts an empty world.
func NewLoader() *Loader { return &Loader{w: newWorld(), trees: newTreeBuilder()} }

// Minimal is a world of room #0 and the wizard #1 alone, without a password.
func Minimal(now time.Time) *World {
	l, at := NewLoader(), now.Unix()
	l.add(Row{ID: Root, Type: Room, Name: "Room Zero", Owner: God, Home: Nothing, Location: Nothing, Created: at, Modified: at, Used: at})
	l.add(Row{ID: God, Type: Player, Name: "Wizard", Owner: God, Flags: Wizard | Builder, Pennies: StartPennies, Created: at, Modified: at, Used: at})
	l.link()
	return l.w
}

// Add takes one object.
func (l *Loader) Add(row Row) error {
	switch {
	case row.ID < 0 || row.ID == math.MaxInt32:
		return fmt.Errorf("object number %d is out of range", row.ID)
	case row.Type < Room || row.Type > Script:
		return fmt.Errorf("object %v has the unknown type %d", row.ID, row.Type)
	case l.w.Get(row.ID) != nil:
		return fmt.Errorf("object %v appears twice", row.ID)
	}
	l.add(row)
	return nil
}

func (l *Loader) add(row Row) {
	o := &Object{
		id: row.ID, typ: row.Type, name: row.Name, flags: row.Flags, home: row.Home, destinations: row.Destinations, pennies: row.Pennies,
		arrival: row.Arrival, created: row.Created, modified: row.Modified, used: row.Used, uses: row.Uses,
	}
	l.w.put(o.id, o)
	if len(l.refs) == cap(l.refs) {
		l.refs = slices.Grow(l.refs, len(l.refs)) // append's smaller steps leave four times as much garbage
	}
	l.refs = append(l.refs, loadedRefs{o, row.Owner, row.Location, row.Arrival})
	l.SetNextID(o.id + 1)
	l.w.arrivals = max(l.w.arrivals, o.arrival, -o.arrival)
}

// SetProp sets a property of an object that was added. It reports whether there is such an object and a path.
func (l *Loader) SetProp(id ID, path string, v Value) bool {
	o := l.w.Get(id)
	if name, _ := cutPath(path); o == nil || name == "" {
		return false
	}
	o.props, _ = putProp(o.props, *l.trees.shareName(path), v)
	return true
}

// SetRecord sets a record.
func (l *Loader) SetRecord(kind, key, value string) { l.w.putRecord(kind, key, value) }

// SetNextID makes new numbers start at id or above.
func (l *Loader) SetNextID(id ID) { l.w.nextID = max(l.w.nextID, id) }

// Finish gives a sound world, and what had to be mended to make it so, by object number.
func (l *Loader) Finish() (*World, []Fault, error) {
	if !l.w.Get(Root).Is(Room) {
		return nil, nil, errors.New("#0 must be a room")
	}
	if !l.w.Get(God).Is(Player) {
		return nil, nil, errors.New("#1 must be a player")
	}
	l.link()
	slices.SortStableFunc(l.fixes, func(a, b Fault) int { return cmp.Compare(a.ID, b.ID) })
	return l.w, l.fixes, nil
}

func (l *Loader) fix(o *Object, format string, args ...any) {
	l.fixes = append(l.fixes, Fault{o.id, fmt.Sprintf(format, args...)})
}

func (l *Loader) link() {
	// In order of number, every index grows at its end.
	slices.SortFunc(l.refs, func(a, b loadedRefs) int { return cmp.Compare(a.o.id, b.o.id) })
	for _, r := range l.refs {
		l.linkOwner(r.o, r.owner)
		l.linkLocation(r.o, r.location)
		l.linkTargets(r.o)
		l.linkName(r.o)
		l.indexProps(r.o)
	}
	for _, r := range l.refs {
		l.cutLoop(r.o)
	}
	slices.SortFunc(l.refs, func(a, b loadedRefs) int {
		if a.arrival != b.arrival {
			return cmp.Compare(a.arrival, b.arrival)
		}
		return cmp.Compare(a.o.id, b.o.id)
	})
	for _, r := range l.refs {
		if o := r.o; o.location != nil {
			o.location.listFor(o.typ).insert(o, nil)
		}
		r.o.dirty = 0
	}
	l.refs = nil
}

func (l *Loader) indexProps(o *Object) {
	if o.props == nil {
		return
	}
	if o.typ == Thing {
		l.w.kinds.set(o.id, o.Get(PropKind))
	}
	for _, when := range l.w.WhensOf(o) {
		l.w.indexWhen(o.id, Value{}, Ref(when.Script))
	}
}

func (l *Loader) linkOwner(o *Object, id ID) {
	owner := l.w.Get(id)
	switch {
	case o.typ == Player && owner != o:
		l.fix(o, "a player was owned by %v; it owns itself now", id)
		owner = o
	case !owner.Is(Player):
		l.fix(o, "owner %v is not a player; it is #1 now", id)
		owner = l.w.Get(God)
	}
	l.w.reassign(o, owner)
}

func (l *Loader) linkLocation(o *Object, id ID) {
	switch location := l.w.Get(id); {
	case o.id == Root:
		if id != Nothing {
			l.fix(o, "the root had the parent %v; it has none now", id)
		}
	case location.CanHold(o.typ):
		o.location = location
	default:
		l.fix(o, "location %v is missing or cannot hold a %v; it is #0 now", id, o.typ)
		o.location = l.w.Get(Root)
	}
}

func (l *Loader) linkTargets(o *Object) {
	switch {
	case l.w.fitsHome(o, o.home):
	case o.typ == Thing || o.typ == Player:
		l.fix(o, "home %v is missing or cannot be one; it is #0 now", o.home)
		o.home = Root
	default:
		l.fix(o, "drop-to %v is missing or cannot be one; it is dropped", o.home)
		o.home = Nothing
	}
	o.destinations = slices.DeleteFunc(o.destinations, func(id ID) bool {
		bad := o.typ != Link || l.w.dangles(id)
		if bad {
			l.fix(o, "destination %v is missing; it is dropped", id)
		}
		return bad
	})
	l.w.refer(o, insertID, o.home)
	l.w.refer(o, insertID, o.destinations...)
}

func (l *Loader) linkName(o *Object) {
	name := o.name
	if name == "" {
		name = o.typ.String() + o.id.Key()
	}
	for o.typ == Player && l.w.Player(name) != nil {
		name += o.id.Key()
	}
	if name != o.name {
		l.fix(o, "the name %q is empty or another player's; it is %q now", o.name, name)
	}
	if o.setName(name); o.typ == Player {
		l.w.players[strings.ToLower(name)] = o
		l.w.everyone = append(l.w.everyone, o.id)
	}
	l.w.indexFlags(o)
}

// cutLoop follows locations up from o. If they run in a circle, its lowest number moves to the root.
func (l *Loader) cutLoop(o *Object) {
	const onPath, cleared = dirtyRow, dirtyPlace
	at := o
	for ; at != nil && at.dirty == 0; at = at.location {
		at.dirty = onPath
	}
	var lowest *Object
	if at != nil && at.dirty == onPath {
		lowest = at
		for member := at.location; member != at; member = member.location {
			if member.id < lowest.id {
				lowest = member
			}
		}
	}
	for at = o; at != nil && at.dirty == onPath; at = at.location {
		at.dirty = cleared
	}
	if lowest != nil {
		l.fix(lowest, "it was inside itself; it is in #0 now")
		lowest.location = l.w.Get(Root)
	}
}

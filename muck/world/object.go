// Package world holds the objects of one MUCK in memory. Anyone may read them;
// only a Tx changes them, so every change can be rolled back and written out.
package world

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ID is an object's number. A committed number is never reused.
type ID int32

// Numbers with a fixed meaning. Home and Nil stand only as destinations.
const (
	Root    ID = 0
	God     ID = 1
	Nothing ID = -1
	Home    ID = -3
	Nil     ID = -4
)

func (id ID) String() string { return "#" + strconv.Itoa(int(id)) }

// ParseID reads "#123" or "123".
func ParseID(s string) (ID, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(s, "#"), 10, 31)
	return ID(n), err == nil
}

// Type is what kind of object something is. The zero Type is a recycled object's.
type Type uint8

// The five types.
const (
	Room Type = iota + 1
	Thing
	Player
	Link
	Script
)

var typeNames = [...]string{"recycled", "room", "thing", "player", "link", "script"}

func (t Type) String() string { return typeNames[t] }

// ParseType is the reverse of Type.String.
func ParseType(name string) (Type, bool) {
	i := slices.Index(typeNames[:], strings.ToLower(name))
	return Type(max(i, 0)), i > 0
}

// Letter is the type's mark in "name(#12R)".
func (t Type) Letter() string { return [...]string{"", "R", "", "P", "E", "F"}[t] }

// Object is a room, thing, player, link or script. Across commands keep its
// ID, not the pointer: one that is recycled and restored is a new Object.
type Object struct {
	id       ID
	home     ID
	flags    Flags
	typ      Type
	dirty    dirt
	initials Initials
	next     *Object // beside the fields above, which are all that most walks of a list read

	name         string
	owner        *Object
	location     *Object
	props        []Prop // read through tree
	packed       packedProps
	destinations []ID
	referrers    []ID // whose home or destination this is, once for each mention

	contents, links, rooms list
	prev                   *Object
	arrival                int64 // orders the list that holds this object

	pennies                       int64
	created, modified, used, uses int64
}

// ID is the object's number, or Nothing for a nil object.
func (o *Object) ID() ID {
	if o == nil {
		return Nothing
	}
	return o.id
}

// Valid reports whether the object is not nil and has not been recycled.
func (o *Object) Valid() bool { return o != nil && o.typ != 0 }

// Is reports whether the object is not nil and has the type.
func (o *Object) Is(t Type) bool { return o != nil && o.typ == t }

// IsInstall reports whether the object is not nil and is an installed package.
func (o *Object) IsInstall() bool { return o.Is(Script) && o.Has(Packaged) }

// HoldsStakes reports whether the object is an install with pennies in its purse.
func (o *Object) HoldsStakes() bool { return o.IsInstall() && o.pennies > 0 }

// Type is the object's type.
func (o *Object) Type() Type { return o.typ }

// Name is the whole name; for a link, all its aliases.
func (o *Object) Name() string { return o.name }

// Title is the name to use in a sentence; for a link, its first alias.
func (o *Object) Title() string {
	if o.typ != Link {
		return o.name
	}
	first, _, _ := strings.Cut(o.name, ";")
	return strings.TrimSpace(first)
}

// Aliases yields the names that a link answers to.
func (o *Object) Aliases() iter.Seq[string] { return AliasesIn(o.name) }

// AliasesIn yields the parts of a link's name.
func AliasesIn(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := name; rest != ""; {
			var alias string
			alias, rest, _ = strings.Cut(rest, ";")
			if alias = strings.TrimSpace(alias); alias != "" && !yield(alias) {
				return
			}
		}
	}
}

// Owner is always a player. A player owns itself.
func (o *Object) Owner() *Object { return o.owner }

// Location is a room's parent, a link's source, or where anything else is. The root has none.
func (o *Object) Location() *Object { return o.location }

// Home is a thing's or player's home, or a room's drop-to, which may be Home or Nothing.
func (o *Object) Home() ID { return o.home }

// Destinations is a link's ordered list. The caller must not change it.
func (o *Object) Destinations() []ID { return o.destinations }

// Flags is all the object's flags.
func (o *Object) Flags() Flags { return o.flags }

// Has reports whether any of the flags is set.
func (o *Object) Has(f Flags) bool { return o.flags&f != 0 }

// What a new player has, and the most that anyone can: that keeps every sum exact in a script's numbers too.
const (
	StartPennies = 50
	MaxPennies   = 1_000_000_000_000_000
)

// Pennies is a player's score.
func (o *Object) Pennies() int64 { return o.pennies }

// Created is when the object was made.
func (o *Object) Created() time.Time { return time.Unix(o.created, 0) }

// Modified is when anything but its place last changed.
func (o *Object) Modified() time.Time { return time.Unix(o.modified, 0) }

// Used is when it was last used, and how often in all.
func (o *Object) Used() (time.Time, int64) { return time.Unix(o.used, 0), o.uses }

// Referrers lists, by number, what has an object as a home, drop-to or destination.
func (w *World) Referrers(o *Object) []ID {
	w.Charge(len(o.referrers))
	return slices.Compact(slices.Clone(o.referrers))
}

// ReferrerAfter is the first of Referrers whose number is above one, or Nothing.
func (o *Object) ReferrerAfter(id ID) ID { return FirstAfter(o.referrers, id) }

// FirstAfter is the first of a sorted list of numbers that is above one, or Nothing.
func FirstAfter(sorted []ID, id ID) ID {
	if i, _ := slices.BinarySearch(sorted, id+1); i < len(sorted) {
		return sorted[i]
	}
	return Nothing
}

// HasReferrers reports whether Referrers would list any.
func (o *Object) HasReferrers() bool { return len(o.referrers) > 0 }

// ByNumber orders objects for a sort.
func ByNumber(a, b *Object) int { return cmp.Compare(a.id, b.id) }

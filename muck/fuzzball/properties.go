package fuzzball

import (
	"iter"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// This file has properties as programs see them. The sealed tree is not among them, and a player's pennies are.

// PropMacros is the folder of MPI's macros.
const PropMacros = "_msgmacs"

// Prop is one name in a tree of properties.
type Prop struct {
	Name string
	// Value is text, an int of 32 bits, a float, a ref or a lock. A bare folder has none.
	Value  world.Value
	Folder bool
}

// seen is a value in one of Fuzzball's types. A script's list or table is only the folder of its items.
func seen(v world.Value) world.Value {
	switch v.Kind() {
	case world.IntKind, world.BoolKind:
		return world.Int(clamp(v.Int())).Bless(v.Blessed())
	case world.ListKind, world.TableKind:
		return world.Value{}
	}
	return v
}

func hasPennies(o *world.Object) bool { return o.Is(world.Player) && o.Pennies() != 0 }

// FindProp finds a property or a folder on an object, or else on its kinds.
func FindProp(w *world.World, o *world.Object, path string) (found Prop, ok bool) {
	w.Charge(world.LookupWork(path))
	var pennies bool
	if strings.IndexByte(path, '@') >= 0 {
		w.Charge(world.LookupWork(path))
		if world.IsSealed(path) {
			return Prop{}, false
		}
		pennies = hasPennies(o) && strings.Trim(path, "/") != "" && world.IsUnder(act.PropValue, path)
	}
	p := o.Prop(path)
	if p != nil {
		found = Prop{p.Name(), seen(p.Value()), !p.Children().Empty()}
	}
	switch {
	case pennies && world.IsPath(path, act.PropValue):
		found.Name, found.Value = "value", world.Int(clamp(o.Pennies()))
	case pennies:
		found.Name, found.Folder = "@", true
	case !p.Value().IsSet() && w.KindOf(o) != nil:
		if v, holder := w.Inherited(o, path); v.IsSet() {
			found.Name, found.Value = holder.Prop(path).Name(), seen(v)
		}
	}
	return found, found.Name != ""
}

// GetProp is the value of FindProp.
func GetProp(w *world.World, o *world.Object, path string) world.Value {
	found, _ := FindProp(w, o, path)
	return found.Value
}

// EnvProp is FindProp on an object, or else on the nearest Parent that has the name. The holder is nil if none has.
func EnvProp(t *act.Turn, o *world.Object, path string) (holder *world.Object, found Prop) {
	for steps := 0; o != nil && steps <= 2*world.MaxDepth; o, steps = Parent(t, o), steps+1 {
		if found, ok := FindProp(t.World, o, path); ok {
			return o, found
		}
	}
	return nil, Prop{}
}

// PropsAfter yields in order the names in one of an object's own folders that come after a name, or with "" all of them.
// The object must not change meanwhile.
func PropsAfter(w *world.World, o *world.Object, folder, after string) iter.Seq[Prop] {
	return func(yield func(Prop) bool) {
		w.Charge(10 + world.LookupWork(folder) + world.LookupWork(after))
		if world.IsSealed(folder) {
			return
		}
		atTop := strings.Trim(folder, "/") == ""
		var money Prop // still to be yielded, if it has a name
		switch {
		case !hasPennies(o):
		case atTop:
			money, _ = FindProp(w, o, "@")
		case world.IsPath(folder, "@"):
			money, _ = FindProp(w, o, act.PropValue)
		}
		offer := func(p Prop) bool { return world.CompareFold(p.Name, after) <= 0 || yield(p) }
		for p := range o.Props(folder).From(after) {
			w.Charge(2 + len(p.Name())/32)
			if order := world.CompareFold(money.Name, p.Name()); money.Name != "" && order <= 0 {
				if !offer(money) {
					return
				}
				money.Name = ""
				if order == 0 {
					continue
				}
			}
			if (!atTop || !world.IsSealed(p.Name())) && !offer(Prop{p.Name(), seen(p.Value()), !p.Children().Empty()}) {
				return
			}
		}
		offer(money)
	}
}

// IsPropName reports whether Fuzzball would take a path for a new property.
func IsPropName(path string) bool { return path != "" && !strings.ContainsAny(path, ":\r\n") }

// isBlank reports whether Fuzzball takes a value to mean "remove it".
func isBlank(v world.Value) bool {
	switch v.Kind() {
	case world.TextKind:
		return v.Text() == ""
	case world.IntKind, world.FloatKind:
		return v.Float() == 0
	case world.RefKind:
		return v.Ref() == world.Nothing
	}
	return !v.IsSet()
}

func mayChange(o *world.Object, path string) error {
	if world.IsSealed(path) {
		return world.Refusal("Permission denied.")
	}
	return Unpinned(o)
}

// SetProp stores a value, once the caller has seen to the program's permissions. The path ends at its first colon.
// An empty text, a zero or #-1 removes the value, and leaves what is below it.
func SetProp(t *act.Turn, o *world.Object, path string, v world.Value) error {
	path, _, _ = strings.Cut(path, ":")
	if err := mayChange(o, path); err != nil || strings.Trim(path, "/") == "" {
		return err
	}
	// Muckle shuts a lock that it cannot read, so the one that anyone passes is stored as none.
	if isBlank(v) || v == world.Lock("") && world.IsLockPath(path) {
		v = world.Value{}
	}
	if o.Is(world.Player) && world.IsPath(path, act.PropValue) {
		if v.Kind() != world.IntKind {
			v = world.Int(0)
		}
		t.Tx.SetPennies(o, v.Int())
		return nil
	}
	if err := t.CheckProp(path, v); err != nil {
		return err
	}
	return t.WithinStorage(o.Owner(), func() { t.Tx.SetProp(o, path, v) })
}

// RemoveProp removes a property and those below it for which allowed, if it is not nil, is true.
func RemoveProp(t *act.Turn, o *world.Object, path string, allowed func(path string) bool) error {
	if err := mayChange(o, path); err != nil || strings.Trim(path, "/") == "" {
		return err
	}
	if hasPennies(o) && world.IsUnder(act.PropValue, path) {
		t.Tx.SetPennies(o, 0)
	}
	doomed := []string{path}
	for below := range o.PropsBelow(path, "") {
		t.Meter.Charge(world.LookupWork(below))
		if allowed == nil || allowed(below) {
			doomed = append(doomed, below)
		}
	}
	for i := range doomed { // from the end, so that no sibling has to shift
		t.Tx.SetProp(o, doomed[len(doomed)-1-i], world.Value{})
	}
	if o.Prop(path) == nil && o.Prop(world.PropTyped).Find(path) != nil {
		t.Tx.RemoveProps(o, world.PropTyped+"/"+path)
	}
	return nil
}

// Bless blesses a property that has a value, or takes the blessing away.
func Bless(t *act.Turn, o *world.Object, path string, on bool) error {
	if err := mayChange(o, path); err != nil {
		return err
	}
	if v := o.Get(path); v.IsSet() {
		t.Tx.SetProp(o, path, v.Bless(on))
	}
	return nil
}

// HasMark reports whether any name in a path starts with one of some marks.
func HasMark(path, marks string) bool {
	for i := range len(path) {
		if (i == 0 || path[i-1] == '/') && strings.IndexByte(marks, path[i]) >= 0 {
			return true
		}
	}
	return false
}

// CanReadProp reports whether a program at a level, with a player's permissions, may read a property.
func CanReadProp(level Level, player, o *world.Object, path string) bool {
	if HasMark(path, "@") && (level < Wizard || world.IsSealed(path)) {
		return false
	}
	return path != "" && (level >= Master || Owns(player, o) || !HasMark(path, "."))
}

// CanWriteProp is CanReadProp for writing. What a package has made takes its owner's permissions, or a wizard's level.
func CanWriteProp(w *world.World, level Level, player, o *world.Object, path string) bool {
	switch {
	case path == "" || world.IsSealed(path):
		return false
	case level >= Wizard:
		return true
	case HasMark(path, "@~") || o.Has(world.Packaged) && !Owns(player, o):
		return false
	case level >= Master:
		return true
	}
	if match.HasPrefixFold(path, PropMacros) {
		return false
	}
	return Owns(player, o) || !HasMark(path, "._%") && !strings.EqualFold(path, Parameter("gender_prop").Text(w))
}

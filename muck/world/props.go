package world

import (
	"iter"
	"strings"
)

// Where messages and locks live, as in Fuzzball.
const (
	PropDescription       = "_/de"
	PropInsideDescription = "_/ide"
	PropSuccess           = "_/sc"
	PropOSuccess          = "_/osc"
	PropFail              = "_/fl"
	PropOFail             = "_/ofl"
	PropDrop              = "_/dr"
	PropODrop             = "_/odr"
	PropDoing             = "_/do"
	PropLock              = "_/lok"
	PropContainerLock     = "_/clk"
	PropForceLock         = "@/flk"
	PropChownLock         = "_/chlk"
	PropLinkLock          = "_/lklk"
	PropReadLock          = "@/rlk"
	PropOwnLock           = "@/olk"
	PropPrecious          = "@/precious"
	PropSex               = "sex"
	PropRegistry          = "_reg"
)

// LockPaths lists where the locks live.
func LockPaths() []string {
	return []string{PropLock, PropContainerLock, PropForceLock, PropChownLock, PropLinkLock, PropReadLock, PropOwnLock}
}

// IsLockPath reports whether a path is one of those.
func IsLockPath(path string) bool { return IsPath(path, LockPaths()...) }

// Prop is one name in a property tree. It may have both a value and children.
// A *Prop or a slice of them holds only until the object next changes.
// There may be millions, so the name, which many share, and
// the children, which most lack, are pointers.
type Prop struct {
	name     *string
	value    Value
	children *[]Prop // a folder, or nil
}

// Name is the last part of the property's path.
func (p *Prop) Name() string { return *p.name }

// Value is the property's own value. A nil Prop has none.
func (p *Prop) Value() Value {
	if p == nil {
		return Value{}
	}
	return p.value
}

// Children is the properties one level down.
func (p *Prop) Children() Folder {
	if p == nil || p.children == nil {
		return Folder{}
	}
	return Folder{*p.children}
}

// Find is the property at a path below p, or nil.
func (p *Prop) Find(path string) *Prop { return p.Children().find(path) }

// Prop is the property at path, or nil. Case and extra slashes are ignored.
func (o *Object) Prop(path string) *Prop { return o.find(path) }

// Get is the value at path.
func (o *Object) Get(path string) Value { return o.find(path).Value() }

// Props is the properties one level below path; "" is the top.
func (o *Object) Props(path string) Folder {
	if strings.Trim(path, "/") == "" {
		return o.tree()
	}
	return o.Prop(path).Children()
}

// AllProps yields every path that has a value, parents first.
func (o *Object) AllProps() iter.Seq2[string, Value] { return o.PropsBelow("", "") }

// PropsBelow is AllProps for what lies below a path. It starts after a path
// that it has yielded before, or with "" at the first, so that long work can go on in a later turn.
func (o *Object) PropsBelow(path, after string) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		prefix, rest := []byte(spelling(o.tree(), path)), after
		if len(prefix) > 0 {
			prefix = append(prefix, '/')
			for range strings.Count(string(prefix), "/") {
				_, rest = cutPath(rest)
			}
		}
		walkProps(o.Props(path), prefix, rest, yield)
	}
}

func walkProps(folder Folder, prefix []byte, after string, yield func(string, Value) bool) bool {
	first, rest := cutPath(after)
	for p := range folder.From(first) {
		path, below := append(prefix, p.Name()...), ""
		if first != "" && CompareFold(p.Name(), first) == 0 {
			below = rest
		} else if p.value.IsSet() && !yield(string(path), p.value) {
			return false
		}
		if p.children != nil && !walkProps(p.Children(), append(path, '/'), below, yield) {
			return false
		}
	}
	return true
}

// cutPath takes the first name off a path.
func cutPath(path string) (name, rest string) {
	for name == "" && path != "" {
		if i := strings.IndexByte(path, '/'); i >= 0 {
			name, path = path[:i], path[i+1:]
		} else {
			name, path = path, ""
		}
	}
	return name, path
}

func (f Folder) find(path string) *Prop {
	var found *Prop
	for name, rest := cutPath(path); name != ""; name, rest = cutPath(rest) {
		if found = f.named(name); found == nil {
			return nil
		}
		f = found.Children()
	}
	return found
}

// spelling is path as the tree spells it: without extra slashes, and in the
// case of the names that exist. Stored rows are keyed by it.
func spelling(folder Folder, path string) string {
	var buffer [128]byte
	spelt := buffer[:0]
	for name, rest := cutPath(path); name != ""; name, rest = cutPath(rest) {
		p := folder.named(name)
		if p != nil {
			name = p.Name()
		}
		folder = p.Children()
		if len(spelt) > 0 {
			spelt = append(spelt, '/')
		}
		spelt = append(spelt, name...)
	}
	if string(spelt) == path {
		return path
	}
	return string(spelt)
}

// SameProps reports whether two folders hold the same, all the way down.
func (w *World) SameProps(a, b Folder) bool {
	if a.Len() != b.Len() {
		return false
	}
	for p := range a.All() {
		w.Charge(LookupWork(p.Name()) + len(p.value.text)/256)
		if other := b.named(p.Name()); other == nil || other.value != p.value || !w.SameProps(p.Children(), other.Children()) {
			return false
		}
	}
	return true
}

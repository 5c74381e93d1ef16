package world

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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
	PropSex               = "sex"
	PropRegistry          = "_reg"

	// Sealed is the tree that only the server reads and writes.
	Sealed = "@__sys__"
)

// Prop is one name in a property tree. It may have both a value and children.
// A *Prop or a slice of them holds only until the object next changes.
// Props are most of a large world's memory, so the name, which many share, and
// the children, which most lack, are pointers.
type Prop struct {
	name     *string
	value    Value
	children *[]Prop // sorted by CompareFold, or nil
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

// Children lists the properties one level down, sorted by name.
func (p *Prop) Children() []Prop {
	if p == nil || p.children == nil {
		return nil
	}
	return *p.children
}

// Find is the property at a path below p, or nil.
func (p *Prop) Find(path string) *Prop { return findProp(p.Children(), path) }

// Prop is the property at path, or nil. Case and extra slashes are ignored.
func (o *Object) Prop(path string) *Prop { return findProp(o.props, path) }

// Get is the value at path.
func (o *Object) Get(path string) Value { return findProp(o.props, path).Value() }

// Props lists the properties one level below path; "" is the top.
func (o *Object) Props(path string) []Prop {
	if strings.Trim(path, "/") == "" {
		return o.props
	}
	return o.Prop(path).Children()
}

// AllProps yields every path that has a value, parents first.
func (o *Object) AllProps() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) { walkProps(o.props, "", yield) }
}

func walkProps(props []Prop, prefix string, yield func(string, Value) bool) bool {
	for i := range props {
		p := &props[i]
		if p.value.IsSet() && !yield(prefix+p.Name(), p.value) {
			return false
		}
		if p.children != nil && !walkProps(*p.children, prefix+p.Name()+"/", yield) {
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

func searchProps(props []Prop, name string) (int, bool) {
	low, high := 0, len(props)
	for low < high {
		mid := int(uint(low+high) >> 1)
		switch order := CompareFold(props[mid].Name(), name); {
		case order == 0:
			return mid, true
		case order < 0:
			low = mid + 1
		default:
			high = mid
		}
	}
	return low, false
}

func findProp(props []Prop, path string) *Prop {
	var found *Prop
	for name, rest := cutPath(path); name != ""; name, rest = cutPath(rest) {
		i, ok := searchProps(props, name)
		if !ok {
			return nil
		}
		found = &props[i]
		props = found.Children()
	}
	return found
}

// spelling is path as the tree spells it: without extra slashes, and in the
// case of the names that exist. Stored rows are keyed by it.
func spelling(props []Prop, path string) string {
	var buffer [128]byte
	spelt := buffer[:0]
	for name, rest := cutPath(path); name != ""; name, rest = cutPath(rest) {
		if i, ok := searchProps(props, name); ok {
			name, props = props[i].Name(), props[i].Children()
		} else {
			props = nil
		}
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

// putProp stores a value, and drops the names that are left with nothing under them.
func putProp(props []Prop, path string, value Value) []Prop {
	name, rest := cutPath(path)
	i, ok := searchProps(props, name)
	if !ok {
		props = slices.Insert(props, i, Prop{name: new(name)})
	}
	p := &props[i]
	if next, _ := cutPath(rest); next != "" {
		p.setChildren(putProp(p.Children(), rest, value))
	} else {
		p.value = value
	}
	if !p.value.IsSet() && p.children == nil {
		return slices.Delete(props, i, i+1)
	}
	return props
}

func (p *Prop) setChildren(children []Prop) {
	switch {
	case len(children) == 0:
		p.children = nil
	case p.children == nil:
		p.children = new(children)
	default:
		*p.children = children
	}
}

// CompareFold orders two names without regard to case.
func CompareFold(a, b string) int {
	for a != "" && b != "" {
		x, y, xSize, ySize := rune(a[0]), rune(b[0]), 1, 1
		if x|y >= utf8.RuneSelf {
			x, xSize = foldFirst(a)
			y, ySize = foldFirst(b)
		} else if x != y {
			x, y = lowerASCII(x), lowerASCII(y)
		}
		if x != y {
			return cmp.Compare(x, y)
		}
		a, b = a[xSize:], b[ySize:]
	}
	return cmp.Compare(len(a), len(b))
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// foldFirst keeps bytes that are not UTF-8 apart from each other.
func foldFirst(s string) (rune, int) {
	r, size := utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		return unicode.MaxRune + rune(s[0]), 1
	}
	return unicode.ToLower(r), size
}

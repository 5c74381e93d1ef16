package world

import (
	"slices"
	"strings"
)

// SetProps gives an object all its properties at once, as SetProp would one by
// one, but with no room to spare. Each
// row must have a value and a name. It reports whether there is such an object,
// and leaves the rows spoilt.
func (l *Loader) SetProps(id ID, rows []PropRow) bool {
	o := l.w.Get(id)
	if o != nil {
		o.props = l.trees.build(rows)
	}
	return o != nil
}

// treeBuilder makes whole property trees.
type treeBuilder struct {
	names map[string]*string // shared by many objects, so each is kept once
}

func newTreeBuilder() *treeBuilder { return &treeBuilder{map[string]*string{}} }

func (b *treeBuilder) build(rows []PropRow) []Prop {
	slices.SortStableFunc(rows, compareFirstNames)
	names := 0
	for rest := rows; len(rest) > 0; rest = rest[sameFirstName(rest):] {
		names++
	}
	props := make([]Prop, names)
	for i := range props {
		group := rows[:sameFirstName(rows)]
		rows = rows[len(group):]
		props[i] = b.branch(group)
	}
	return props
}

// branch takes rows that start with the same name.
func (b *treeBuilder) branch(rows []PropRow) Prop {
	name, _ := cutPath(rows[0].Path)
	prop, below := Prop{name: b.shareName(name)}, rows[:0]
	for _, row := range rows {
		if _, row.Path = cutPath(row.Path); strings.Trim(row.Path, "/") == "" {
			prop.value = row.Value
		} else {
			below = append(below, row)
		}
	}
	if len(below) > 0 {
		prop.setChildren(b.build(below))
	}
	return prop
}

func compareFirstNames(a, b PropRow) int {
	x, _ := cutPath(a.Path)
	y, _ := cutPath(b.Path)
	return CompareFold(x, y)
}

// sameFirstName is how many rows start as the first does.
func sameFirstName(rows []PropRow) int {
	n := 1
	for n < len(rows) && compareFirstNames(rows[0], rows[n]) == 0 {
		n++
	}
	return n
}

// shareName keeps one copy of a name that many objects use.
func (b *treeBuilder) shareName(name string) *string {
	const mostNames = 1 << 14
	shared, ok := b.names[name]
	if !ok {
		if shared = new(strings.Clone(name)); len(b.names) < mostNames {
			b.names[*shared] = shared
		}
	}
	return shared
}

package world

import (
	"iter"
	"slices"
	"strings"
)

// pageLength is the most names that a folder keeps in one run once it has been written to.
// So adding a name shifts few others, however many there are.
const pageLength = 512

// pageKind marks a Prop that is a page of a large folder. No name on a page sorts before the page's own, but on the first.
const pageKind Kind = 0xff

// Folder is the properties on one level of a tree, sorted by CompareFold. It holds only until the object next changes.
type Folder struct {
	props []Prop // either all properties or all pages
}

func (f Folder) paged() bool { return len(f.props) > 0 && f.props[0].value.kind == pageKind }

// Len is how many names there are.
func (f Folder) Len() int {
	if !f.paged() {
		return len(f.props)
	}
	n := 0
	for i := range f.props {
		n += len(*f.props[i].children)
	}
	return n
}

// Empty reports whether there are no names.
func (f Folder) Empty() bool { return len(f.props) == 0 }

// pages is how many runs of properties there are, and page gives one.
func (f Folder) pages() int {
	if f.paged() {
		return len(f.props)
	}
	return 1
}

func (f Folder) page(n int) []Prop {
	if f.paged() {
		return *f.props[n].children
	}
	return f.props
}

// pageOf is the page on which a name belongs.
func (f Folder) pageOf(name string) int {
	if !f.paged() {
		return 0
	}
	n, starts := searchProps(f.props[1:], name)
	if starts {
		return n + 1
	}
	return n
}

// All yields the properties in order.
func (f Folder) All() iter.Seq[*Prop] { return f.From("") }

// From yields the properties whose names do not sort before a name.
func (f Folder) From(name string) iter.Seq[*Prop] {
	return func(yield func(*Prop) bool) {
		n, i := 0, 0
		if name != "" {
			n = f.pageOf(name)
			i, _ = searchProps(f.page(n), name)
		}
		for ; n < f.pages(); n, i = n+1, 0 {
			for page := f.page(n); i < len(page); i++ {
				if !yield(&page[i]) {
					return
				}
			}
		}
	}
}

func (f Folder) named(name string) *Prop {
	page := f.page(f.pageOf(name))
	if i, ok := searchProps(page, name); ok {
		return &page[i]
	}
	return nil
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

// putProp stores a value, and drops the names that are left with nothing under them.
// Added is how many names the tree has gained by that, or if negative has lost.
func putProp(props []Prop, path string, value Value) (_ []Prop, added int) {
	if !(Folder{props}).paged() {
		if len(props) <= pageLength {
			return putOnPage(props, path, value)
		}
		props = splitPages(props)
	}
	name, _ := cutPath(path)
	n := Folder{props}.pageOf(name)
	page, added := putOnPage(*props[n].children, path, value)
	switch *props[n].children = page; {
	case len(page) == 0:
		props = removeProp(props, n)
	case len(page) > pageLength:
		props = slices.Replace(props, n, n+1, splitPages(page)...)
	}
	return props, added
}

func splitPages(props []Prop) (pages []Prop) {
	for page := range slices.Chunk(props, pageLength/2+1) {
		pages = append(pages, Prop{name: page[0].name, value: Value{kind: pageKind}, children: new(slices.Clone(page))})
	}
	return pages
}

func putOnPage(props []Prop, path string, value Value) (_ []Prop, added int) {
	name, rest := cutPath(path)
	i, ok := searchProps(props, name)
	if !ok {
		props, added = slices.Insert(props, i, Prop{name: new(strings.Clone(name))}), 1
	}
	p := &props[i]
	if next, _ := cutPath(rest); next != "" {
		children, below := putProp(p.Children().props, rest, value)
		p.setChildren(children)
		added += below
	} else {
		p.value = value
	}
	if !p.value.IsSet() && p.children == nil {
		return removeProp(props, i), added - 1
	}
	return props, added
}

// removeProp gives back spare room, which the storage limit does not count.
func removeProp(props []Prop, i int) []Prop {
	props = slices.Delete(props, i, i+1)
	if len(props) < cap(props)/4 {
		return append([]Prop(nil), props...)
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

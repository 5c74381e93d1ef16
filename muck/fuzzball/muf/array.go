package muf

import (
	"iter"
	"weak"
)

// array is a list, or a dictionary in the order of its keys. It behaves as a value unless it is pinned: then all
// who hold it see each change. An item is marked as shared on its way out, so copying a node need not look at any.
type array struct {
	root  node
	count int
	load
	dictionary, shared, pinned bool
	// linked is set if it has ever been pinned, and so may have changed inside another array, or hold itself.
	linked bool
	// keptBy is the slice that last saved it for a rollback.
	keptBy weak.Pointer[machine]
}

// newList takes the slice as its own.
func (m *machine) newList(items []value) *array {
	m.charge(2 + len(items))
	a := &array{count: len(items), pinned: m.pinning, linked: m.pinning}
	for _, item := range items {
		a.load = a.plus(loadOf(item))
	}
	m.checkSize(a.count, a.load)
	a.root = treeOf(items)
	return a
}

func (m *machine) newDictionary() *array {
	a := m.newList(nil)
	a.dictionary = true
	return a
}

// listOf makes a list with one item for each of some others.
func listOf[T any](m *machine, from []T, item func(T) value) value {
	items := make([]value, len(from))
	for i := range from {
		items[i] = item(from[i])
	}
	return arrayValue(m.newList(items))
}

func (a *array) share()             { a.shared = true }
func (a *array) len() int           { return a.count }
func (a *array) isDictionary() bool { return a.dictionary }

// holdsOnly reports whether every item is of one kind. The caller charges for it.
func (a *array) holdsOnly(k kind) bool {
	for _, item := range a.all() {
		if !item.is(k) {
			return false
		}
	}
	return true
}

// all yields each key and item in order.
func (a *array) all() iter.Seq2[value, value] {
	return func(yield func(value, value) bool) {
		for i := 0; i < a.count; {
			for leaf, j := a.root.leafAt(i); j < len(leaf.items); i, j = i+1, j+1 {
				if !yield(a.entry(i, leaf, j)) {
					return
				}
			}
		}
	}
}

// at gives the key and the item at a position, from 0 to below len.
func (a *array) at(i int) (key, item value) {
	leaf, j := a.root.leafAt(i)
	return a.entry(i, leaf, j)
}

func (a *array) entry(i int, leaf *node, j int) (key, item value) {
	if a.dictionary {
		return leaf.keys[j], leaf.items[j].copied()
	}
	return intValue(i), leaf.items[j].copied()
}

// items gives them in a new slice.
func (m *machine) items(a *array) []value {
	m.charge(1 + a.count/2)
	items := make([]value, 0, a.count)
	for _, item := range a.all() {
		items = append(items, item)
	}
	return items
}

// find gives the position of a key, or the one that it would have. That may lie outside a list, and is -1 for what is no integer.
func (a *array) find(key value) (position int, found bool) {
	switch {
	case a.dictionary:
		return a.root.search(key)
	case key.is(intKind):
		return key.int(), key.int() >= 0 && key.int() < a.count
	default:
		return -1, false
	}
}

// locate is find for a key that a program chose.
func (m *machine) locate(a *array, key value) (position int, found bool) {
	if a.dictionary {
		m.charge(searchWork(a.count, key))
	}
	return a.find(key)
}

// lookUp is the item at a key that a program chose.
func (m *machine) lookUp(a *array, key value) (value, bool) {
	i, found := m.locate(a, key)
	if !found {
		return value{}, false
	}
	_, item := a.at(i)
	return item, true
}

func (a *array) keyAt(i int) (key value, ok bool) {
	if i < 0 || i >= a.count {
		return value{}, false
	}
	key, _ = a.at(i)
	return key, true
}

// first, last, after and before give the keys in order. The key to start from need not be there.
func (a *array) first() (key value, ok bool) { return a.keyAt(0) }
func (a *array) last() (key value, ok bool)  { return a.keyAt(a.count - 1) }

func (a *array) after(key value) (next value, ok bool) {
	if !a.dictionary && !key.is(intKind) {
		return value{}, false
	}
	i, found := a.find(key)
	if found {
		i++
	}
	return a.keyAt(max(i, 0))
}

func (a *array) before(key value) (previous value, ok bool) {
	i, _ := a.find(key)
	return a.keyAt(min(i, a.count) - 1)
}

// with gives the array with an item set, and may change the one that it is given. It is nil if a list has no such place.
func (m *machine) with(a *array, key, item value) *array {
	switch i, found := m.locate(a, key); {
	case found:
		return m.replaced(a, i, item)
	case a.dictionary || i == a.count:
		return m.inserted(a, i, key, item)
	default:
		return nil
	}
}

// appended is with for the end of a list.
func (m *machine) appended(a *array, item value) *array { return m.inserted(a, a.count, value{}, item) }

func (m *machine) replaced(a *array, i int, item value) *array {
	_, old := a.at(i)
	after := a.minus(loadOf(old)).plus(loadOf(item))
	m.checkSize(a.count, after)
	a = m.changeable(a)
	m.treeSet(&a.root, i, item)
	a.load = after
	return a
}

// inserted puts an item before a position, which in a dictionary must be the key's own. A list ignores the key.
func (m *machine) inserted(a *array, i int, key, item value) *array {
	after := a.plus(loadOf(item))
	var ownKey *value
	if a.dictionary {
		after, ownKey = after.plus(loadOf(key)), &key
	}
	m.checkSize(a.count+1, after)
	a = m.changeable(a)
	m.treeInsert(&a.root, i, ownKey, item, i == a.count)
	a.count, a.load = a.count+1, after
	return a
}

func (m *machine) removed(a *array, i int) *array {
	key, item := a.at(i)
	a = m.changeable(a)
	m.treeDelete(&a.root, i)
	a.count, a.load = a.count-1, a.minus(loadOf(item))
	if a.dictionary {
		a.load = a.minus(loadOf(key))
	}
	return a
}

// changeable gives the array itself if it is pinned or has one holder, and else a copy.
func (m *machine) changeable(a *array) *array {
	m.charge(2)
	switch {
	case a.pinned:
		m.keep(a)
	case a.shared:
		return m.shallowCopy(a, false)
	}
	return a
}

// keep has a pinned array roll back with the turn, since the state that a process left behind holds it too.
func (m *machine) keep(a *array) {
	if a.keptBy.Value() == m {
		return
	}
	m.charge(8)
	before := *a
	before.shared = true
	a.root, a.keptBy = m.copyNode(&a.root), weak.Make(m)
	m.turn.Tx.OnRollback(func() { *a = before })
}

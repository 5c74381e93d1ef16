package muf

import (
	"muckle/muck/fuzzball"
	"muckle/muck/world"
)

// maxStack is how many items the stack holds.
const maxStack = 1024

const underflow = "Stack underflow."

// need fails unless so many more items can be taken. The table's "takes" has been checked already.
func (m *machine) need(n int) { m.needOr(n, underflow) }

func (m *machine) needOr(n int, tooFew string) {
	if len(m.stack)-m.floor < n {
		m.lack(n, tooFew)
	}
}

func (m *machine) lack(n int, tooFew string) {
	if len(m.stack) < n {
		m.fail(tooFew)
	}
	m.fail("Stack protection fault.")
}

// needToRead is need for items that stay as they are, which a "try" does not hide.
func (m *machine) needToRead(n int) {
	if len(m.stack) < n {
		m.fail(underflow)
	}
}

// room fails unless so many more items fit.
func (m *machine) room(n int) {
	if len(m.stack)+n > maxStack {
		m.fail("Stack Overflow!")
	}
}

func (m *machine) depth() int { return len(m.stack) }

// peek is an item that stays on the stack, counted from 0 at the top.
func (m *machine) peek(n int) value { return m.stack[len(m.stack)-1-n] }

// top is the highest n items, in place.
func (m *machine) top(n int) []value { return m.stack[len(m.stack)-n:] }

func (m *machine) drop(n int) { m.stack = m.stack[:len(m.stack)-n] }

func (m *machine) pop() value {
	v := m.stack[len(m.stack)-1]
	m.stack = m.stack[:len(m.stack)-1]
	return v
}

// pop2, pop3 and pop4 give the items in the order in which they were pushed.
func (m *machine) pop2() (a, b value) {
	b = m.pop()
	return m.pop(), b
}

func (m *machine) pop3() (a, b, c value) {
	b, c = m.pop2()
	return m.pop(), b, c
}

func (m *machine) pop4() (a, b, c, d value) {
	b, c, d = m.pop3()
	return m.pop(), b, c, d
}

func (m *machine) push(v value) {
	m.room(1)
	m.stack = append(m.stack, v)
}

func (m *machine) pushInt(n int)       { m.push(intValue(n)) }
func (m *machine) pushBool(b bool)     { m.push(boolValue(b)) }
func (m *machine) pushFloat(f float64) { m.push(floatValue(f)) }
func (m *machine) pushString(s string) { m.push(stringValue(s)) }
func (m *machine) pushRef(id world.ID) { m.push(refValue(id)) }
func (m *machine) pushArray(a *array)  { m.push(arrayValue(a)) }

// must fails with a message unless a value is of a kind.
func (m *machine) must(v value, k kind, otherwise string) value {
	if !v.is(k) {
		m.fail(otherwise)
	}
	return v
}

func (m *machine) asInt(v value, otherwise string) int { return m.must(v, intKind, otherwise).int() }
func (m *machine) asFloat(v value, otherwise string) float64 {
	return m.must(v, floatKind, otherwise).float()
}
func (m *machine) asString(v value, otherwise string) string {
	return m.must(v, stringKind, otherwise).str()
}
func (m *machine) asRef(v value, otherwise string) world.ID {
	return m.must(v, refKind, otherwise).ref()
}
func (m *machine) asArray(v value, otherwise string) *array {
	return m.must(v, arrayKind, otherwise).array()
}

// asObject takes the number of an object that exists.
func (m *machine) asObject(v value, otherwise string) *world.Object {
	o := m.world.Get(m.asRef(v, otherwise))
	if o == nil {
		m.fail(otherwise)
	}
	return o
}

// asPlayer takes the number of a player.
func (m *machine) asPlayer(v value, otherwise string) *world.Object {
	o := m.asObject(v, otherwise)
	if !o.Is(world.Player) {
		m.fail(otherwise)
	}
	return o
}

// needLeast gives a number back, and fails with a message if it is too small.
func (m *machine) needLeast(n, least int, otherwise string) int {
	if n < least {
		m.fail(otherwise)
	}
	return n
}

// needLevel fails with a message below a mucker level.
func (m *machine) needLevel(least fuzzball.Level, otherwise string) {
	if m.level < least {
		m.fail(otherwise)
	}
}

// needNear keeps an apprentice's program to what is near its player, or its own.
func (m *machine) needNear(o *world.Object) {
	me := m.me()
	near := o == me || o == me.Location() || o.Location() == me || o.Location() == me.Location()
	if m.level < fuzzball.Journeyman && !near && !fuzzball.Controls(m.turn, m.uid(), o) {
		m.fail("Mucker Level 2 required to get remote info.")
	}
}

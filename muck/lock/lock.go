// Package lock parses and evaluates lock expressions.
package lock

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"muckle/muck/world"
)

type operator uint8

// From the loosest binding to the tightest; the rest are terms.
const (
	opOr operator = iota
	opAnd
	opNot
	opObject
	opProperty
	opMPI
	opFact
	opPower
)

// Lock is a parsed expression.
type Lock struct {
	op       operator
	operands []*Lock
	object   world.ID
	text     string // a property's path, a fact's or a power's name, or MPI
	operator string // that compares a fact or a property with the pattern
	pattern  string
}

// String is the stored form, which ParseStored reads.
func (l *Lock) String() string { return l.Show(world.ID.String) }

// Show writes the lock with each object as name gives it.
func (l *Lock) Show(name func(world.ID) string) string {
	switch l.op {
	case opObject:
		return name(l.object)
	case opProperty:
		return l.text + cmp.Or(l.operator, ":") + l.pattern
	case opFact:
		return name(l.object) + "." + l.text + l.operator + l.pattern
	case opMPI:
		return l.text
	case opPower:
		return powerMark + l.text
	}
	parts := make([]string, len(l.operands))
	for i, operand := range l.operands {
		if parts[i] = operand.Show(name); operand.op < l.op {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if l.op == opNot {
		return "!" + parts[0]
	}
	return strings.Join(parts, [...]string{opOr: "|", opAnd: "&"}[l.op])
}

// Renumber replaces every object in the lock.
func (l *Lock) Renumber(to func(world.ID) world.ID) {
	for term := range l.terms(opObject, opFact) {
		term.object = to(term.object)
	}
}

// terms yields the terms of some kinds, from the left.
func (l *Lock) terms(ops ...operator) iter.Seq[*Lock] {
	return func(yield func(*Lock) bool) { l.visit(ops, yield) }
}

func (l *Lock) visit(ops []operator, yield func(*Lock) bool) bool {
	if slices.Contains(ops, l.op) {
		return yield(l)
	}
	return !slices.ContainsFunc(l.operands, func(operand *Lock) bool { return !operand.visit(ops, yield) })
}

// OpenTo reports whether someone with these rights could name every term of the lock.
func (l *Lock) OpenTo(w *world.World, r world.Rights) bool {
	switch l.op {
	case opProperty:
		return mayNameProperty(r, l.text)
	case opObject:
		return mayNameObject(r, w.Get(l.object))
	}
	return !slices.ContainsFunc(l.operands, func(operand *Lock) bool { return !operand.OpenTo(w, r) })
}

func mayNameProperty(r world.Rights, path string) bool { return r.CanRead(r.Owner, path) }

func mayNameObject(r world.Rights, o *world.Object) bool {
	return !o.Is(world.Script) || o.Has(world.LinkOK) || r.Controls(o)
}

// Objects lists the objects that stand as terms of their own.
func (l *Lock) Objects() (ids []world.ID) {
	for term := range l.terms(opObject) {
		ids = append(ids, term.object)
	}
	return ids
}

// Fact is a fact that a lock asks, and the object that it asks.
type Fact struct {
	Object world.ID
	Name   string
}

// Facts lists the facts that the lock asks.
func (l *Lock) Facts() (facts []Fact) {
	for term := range l.terms(opFact) {
		facts = append(facts, Fact{term.object, term.text})
	}
	return facts
}

// Property is a property that a lock reads. Compared is set if that is as a number.
type Property struct {
	Path, Pattern string
	Compared      bool
}

// Properties lists the properties that the lock reads.
func (l *Lock) Properties() (properties []Property) {
	for term := range l.terms(opProperty) {
		properties = append(properties, Property{term.text, term.pattern, term.operator != ""})
	}
	return properties
}

// UsesOwnersRights reports whether a term is judged with the rights of the locked object's owner: MPI, or a private property.
func (l *Lock) UsesOwnersRights() bool {
	return l.op == opMPI || l.op == opProperty && world.IsPrivate(l.text) || slices.ContainsFunc(l.operands, (*Lock).UsesOwnersRights)
}

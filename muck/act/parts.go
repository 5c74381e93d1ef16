package act

import (
	"errors"

	"muckle/muck/world"
)

// This file has the parts of a turn that can fail while the rest goes on.

// Try runs a part of the turn. If that is refused or spends the meter, Try takes
// it back and gives the refusal. Any other error must end the turn.
func (t *Turn) Try(do func() error) (refusal, err error) {
	const roomToSaySo = 10_000
	start := t.Savepoint()
	if !t.catch(func() { err = do() }) {
		t.Meter.setLimit(max(t.Meter.limit, t.Meter.used+roomToSaySo))
		return ErrSpent, nil
	}
	if _, refused := errors.AsType[world.Refusal](err); refused {
		t.RollbackTo(start)
		return err, nil
	}
	return nil, err
}

// Spare runs a part that the turn can do without, such as the look on arriving. If the
// meter cannot afford it, it is taken back, and Spare reports false.
func (t *Turn) Spare(do func()) bool {
	m := &t.Meter
	return t.spare(m.size+m.reserve(), m.bill, do)
}

// SpareFor is Spare for what an owner has set up to run when others act: a hook, a puppet, a message's MPI.
// The owner pays for it, and it is skipped while their share is used up. One owner's parts never take all of a turn's.
// A wizard has no share, so whoever sets off a wizard's parts pays, and those still run after all the others.
func (t *Turn) SpareFor(owner *world.Object, do func()) bool {
	m, id := &t.Meter, owner.ID()
	start, ceiling, bill := m.used, m.size, m.bill
	left := m.size*3/4 - m.spared[id]
	if m.Skips(owner) {
		return false
	}
	if owner.Has(world.Wizard) {
		ceiling += m.reserve()
	} else if id != bill.Payer {
		bill = Bill{Payer: id, Cause: bill.Payer}
	}
	done := (bill.Cause == world.Nothing && bill == m.bill || t.Programs.Affords(t, bill)) && t.spare(min(ceiling, start+left), bill, do)
	m.spared[id] += m.used - start
	if !done {
		m.spared[id] = m.size
	}
	return done
}

func (t *Turn) spare(limit int64, bill Bill, do func()) bool {
	m := &t.Meter
	if m.used >= limit {
		return false
	}
	start, outerLimit, outerBill := m.used, m.limit, m.bill
	defer func() {
		m.parts--
		m.setBill(outerBill)
		m.setLimit(max(outerLimit, min(outerLimit+m.used-start, m.most)))
	}()
	m.parts++
	m.setBill(bill)
	m.setLimit(limit)
	return t.catch(do)
}

// catch runs work, and takes it back if it spends the meter.
func (t *Turn) catch(do func()) (done bool) {
	start, depth, place := t.Savepoint(), t.depth, t.Trace.place()
	defer func() {
		if done {
			return
		}
		if cause := recover(); errors.Is(Halted(cause), ErrSpent) {
			t.RollbackTo(start)
			t.depth = depth
			t.Trace.cutShort(place)
		} else if cause != nil {
			panic(cause)
		}
	}()
	do()
	return true
}

// IfWritable does something that the turn can do without. While the file
// cannot be written, it is undone if it changed the world.
func (t *Turn) IfWritable(do func()) {
	if !t.ReadOnly {
		do()
		return
	}
	before := t.Savepoint()
	do()
	if world.Durable(t.ChangesSince(before)) {
		t.RollbackTo(before)
	}
}

// ErrReadOnly refuses a change while the file cannot be written.
const ErrReadOnly = world.Refusal("Nothing was changed: the server cannot write to its disk just now. " +
	"You can still look and talk, and saving resumes by itself.")

// Skips reports whether SpareFor has already given up on an owner in this turn.
func (m *Meter) Skips(owner *world.Object) bool { return m.spared[owner.ID()] >= m.size }

package act

import (
	"errors"
	"iter"
	"sync/atomic"
	"time"

	"muckle/muck/world"
)

// UnitTime is about how long one unit of work takes: a step of Lua, or a few bytes of a name.
const UnitTime = 50 * time.Nanosecond

// ErrSpent is what a player is told of a turn that the meter undid.
const ErrSpent = world.Refusal("That does too much work at once, so nothing was changed. Try it in smaller steps.")

// ErrInterrupted ends the turn that is running when the server stops.
var ErrInterrupted = errors.New("the turn was interrupted")

const (
	unlimited = 1 << 60
	// sliceWork is how much of a long job one turn does.
	sliceWork = 400_000
	// pollWork is how often the meter looks at the clock, and for a stop.
	pollWork = 1 << 16
	// backstop ends a turn whose work was priced far too low. No result should ever turn on it.
	backstop = 30 * time.Second
)

var turnWork = Setting{"turn_work", "2000000", "How much work one command or timer may do, with all that it sets off. A unit is about 50 ns.", WholeNumber(1e6, 1e12)}

// Meter counts the work of the turn that is running. Whatever does work of a size that players decide
// charges it first, and a charge that is too much unwinds the stack to the nearest Try or spare part.
//
// A turn's own work may take the whole size. Its spare parts (see Spare) stop sooner than it would, so
// that whatever they do, it has a reserve to finish with. No turn passes the size by more than two reserves,
// but for one overdraft.
type Meter struct {
	size, used  int64
	limit       int64 // of what is running now
	most        int64 // that spare parts can push the limit to
	pollAt      int64
	began       time.Time // of the first poll
	interrupted atomic.Bool

	parts, programs int // running, one inside another
	overdrawn       bool
	copies          int64 // the work of output for the further connections of players

	bill    Bill
	settled int64 // of used, what is in bills already
	bills   map[Bill]int64
	spared  map[world.ID]int64 // by the owner of the parts
}

// Bill is whose share some work comes out of.
type Bill struct {
	// Payer is a player, or Nothing. Cause is another who set it off, or Nothing.
	Payer, Cause world.ID
}

// halt is the panic by which a meter unwinds the stack.
type halt struct{ error }

// Halted gives the error for a recovered panic, if the meter raised it. Code that
// recovers panics for its own reasons must raise such a one again.
func Halted(cause any) error {
	h, _ := cause.(halt)
	return h.error
}

func (m *Meter) init(w *world.World) {
	m.bills, m.spared = map[Bill]int64{}, map[world.ID]int64{}
	m.size = turnWork.Int(w)
	w.WatchRecords(world.Settings, func(_, _, _ string) { m.size = turnWork.Int(w) })
	w.SetMeter(m)
	m.Stop()
}

func (m *Meter) start(payer world.ID) {
	m.used, m.settled, m.copies, m.parts, m.programs, m.overdrawn, m.began = 0, 0, 0, 0, 0, false, time.Time{}
	m.most, m.bill = m.size+2*m.reserve(), Bill{payer, world.Nothing}
	if len(m.bills)+len(m.spared) > 0 {
		clear(m.bills)
		clear(m.spared)
	}
	m.setLimit(m.size)
}

// Stop leaves the meter counting, and stopping nothing, until the next turn begins.
func (m *Meter) Stop() { m.limit, m.pollAt = unlimited, unlimited }

func (m *Meter) reserve() int64 { return m.size / 8 }

func (m *Meter) setLimit(limit int64) {
	m.limit, m.pollAt = limit, min(limit, (m.used/pollWork+1)*pollWork)
}

// Charge implements world.Meter.
func (m *Meter) Charge(work int) {
	m.used += int64(work)
	if m.used > m.pollAt {
		m.poll(int64(work))
	}
}

func (m *Meter) poll(work int64) {
	if m.began.IsZero() {
		m.began = time.Now()
	}
	switch {
	case m.interrupted.Load():
		panic(halt{ErrInterrupted})
	case m.used > m.limit, m.limit <= m.most && time.Since(m.began) > backstop:
		m.used -= work // it will not be done
		panic(halt{ErrSpent})
	}
	m.setLimit(m.limit)
}

// Count is Charge for work that is done already. It always returns.
func (m *Meter) Count(work int) { m.used += int64(work) }

// Used is the work of the turn so far.
func (m *Meter) Used() int64 { return m.used }

// Left is how much more what is running may do.
func (m *Meter) Left() int64 { return m.limit - m.used }

// SliceDone reports whether long work should stop here, and go on in a later turn.
func (m *Meter) SliceDone() bool { return m.used >= sliceWork }

// Interrupt, while on, ends any turn that does more than a little work. Any goroutine may call it.
func (m *Meter) Interrupt(on bool) { m.interrupted.Store(on) }

// Payer is whose share the work comes out of just now, or Nothing.
func (m *Meter) Payer() world.ID { return m.bill.Payer }

// SetPayer makes a player pay for the turn from here on, as for a timer of theirs.
func (m *Meter) SetPayer(player world.ID) { m.bill.Payer = player }

func (m *Meter) setBill(bill Bill) {
	if bill != m.bill {
		m.bills[m.bill] += m.used - m.settled
		m.bill, m.settled = bill, m.used
	}
}

// Bills yields who has to pay for the turn, and how much. A Bill may come twice.
func (m *Meter) Bills() iter.Seq2[Bill, int64] {
	return func(yield func(Bill, int64) bool) {
		if !yield(m.bill, m.used-m.settled) || len(m.bills) == 0 {
			return
		}
		for bill, work := range m.bills {
			if !yield(bill, work) {
				return
			}
		}
	}
}

// Whole runs work that the meter counts but may not stop, so that nobody can be trapped. Its size
// must be bounded by the objects and connections that there are; the spare parts in it stop as usual.
// Within a program or a spare part, which could repeat it, it is metered like all else.
func (m *Meter) Whole(do func()) {
	if m.parts+m.programs > 0 {
		do()
		return
	}
	defer m.repay(m.limit)
	m.setLimit(unlimited)
	do()
}

// Overdraw runs a program, or other work that has limits of its own, and lets it pass the meter by as much as
// those are larger. Once that has happened in a turn it cannot again, so the larger limits never multiply.
func (m *Meter) Overdraw(extra int64, do func()) {
	m.programs++
	defer func() { m.programs-- }()
	if extra > 0 && !m.overdrawn && m.limit < unlimited {
		defer m.repay(m.limit)
		m.setLimit(m.limit + extra)
	}
	do()
}

// repay goes back to a limit. If that has been passed, it leaves enough to finish the turn.
func (m *Meter) repay(limit int64) {
	if m.used > limit {
		m.overdrawn, m.most, limit = true, max(m.most, m.used+2*m.reserve()), m.used+m.reserve()
	}
	m.setLimit(limit)
}

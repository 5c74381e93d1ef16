package sandbox

import "time"

// Limits are the size of a Budget.
type Limits struct {
	// Steps counts VM instructions and the work of library calls.
	Steps int64
	// Memory counts bytes made, not bytes live, so that replays agree.
	// One string may take a sixteenth of it.
	Memory int64
	// Time is real time, a backstop for the few steps that are slow.
	Time time.Duration
}

const (
	stepsPerClockRead = 128
	bytesPerStep      = 64 // of a string that is copied or scanned
	stringShare       = 16
)

// A Budget is spent by the runs that share it. Once a limit is passed, every
// one of them stops, and no later one starts.
type Budget struct {
	limits  Limits
	steps   int64
	pollAt  int64 // the step count at which to look at the limits again
	memory  int64
	elapsed time.Duration // of calls that have ended
	started time.Time     // of the outermost call in progress
	calls   int
	stopped *Stop
}

// NewBudget returns an unspent budget.
func NewBudget(limits Limits) *Budget { return &Budget{limits: limits} }

// Limits returns the budget's size.
func (b *Budget) Limits() Limits { return b.limits }

// Used returns what has been spent so far.
func (b *Budget) Used() Limits {
	used := Limits{Steps: b.steps, Memory: b.memory, Time: b.elapsed}
	if b.calls > 0 {
		used.Time += time.Since(b.started)
	}
	return used
}

// Stopped reports whether a limit has been passed.
func (b *Budget) Stopped() bool { return b.stopped != nil }

func (b *Budget) enter() {
	if b.calls == 0 {
		b.started = time.Now()
	}
	b.calls++
}

func (b *Budget) leave() {
	b.calls--
	if b.calls == 0 {
		b.elapsed += time.Since(b.started)
	}
}

// Charge counts steps of work done in Go, and stops the run if that is too
// many. A step is about 50 ns.
func (r *Run) Charge(steps int) {
	b := r.budget
	b.steps += int64(steps)
	if b.steps >= b.pollAt {
		r.poll()
	}
}

func (r *Run) poll() {
	b := r.budget
	switch {
	case b.stopped != nil:
		r.Raise(b.stopped)
	case b.steps > b.limits.Steps:
		r.Stop("step")
	case b.Used().Time > b.limits.Time:
		r.Stop("time")
	}
	b.pollAt = min(b.steps+stepsPerClockRead, b.limits.Steps+1)
}

// Allocate counts bytes about to be made, and stops the run if that is too many.
func (r *Run) Allocate(bytes int) {
	b := r.budget
	if int64(bytes) > b.limits.Memory-b.memory {
		r.Stop("memory")
	}
	b.memory += int64(bytes)
}

// allocateString charges for a string of n bytes that is about to be built.
func (r *Run) allocateString(n int) {
	r.checkStringSize(n)
	r.Allocate(stringBytes + n)
	r.scan(n)
}

func (r *Run) checkStringSize(n int) {
	if int64(n) > r.maxString() {
		r.Stop("memory")
	}
}

func (r *Run) maxString() int64 { return min(r.budget.limits.Memory/stringShare, 1<<28) }

// scan charges for one quick pass over n bytes.
func (r *Run) scan(n int) { r.Charge(n / bytesPerStep) }

// Stop ends every run on this budget, because the named limit ("output",
// "change") was passed. It does not return, and no script can catch it.
func (r *Run) Stop(limit string) {
	b := r.budget
	if b.stopped == nil {
		b.stopped = &Stop{Limit: limit, Traceback: r.Traceback()}
		b.pollAt = 0
	}
	r.Raise(b.stopped)
}

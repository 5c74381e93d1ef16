package sandbox

import "time"

// Limits are the size of a Meter.
type Limits struct {
	// Steps counts VM instructions and the work of library calls.
	Steps int64
	// Memory counts bytes made, not bytes live, so that replays agree.
	// One string may take a sixteenth of it.
	Memory int64
	// Time is real time, and only a distant backstop: slow steps are counted, in price.go.
	Time time.Duration
}

const (
	stepsPerClockRead = 128
	bytesPerStep      = 64 // of a string that is copied or scanned
	stringShare       = 16
	bytesPerWork      = 32 // that are allocated
)

// A Meter is spent by the runs that share it. Once a limit is passed, every
// one of them stops, and no later one starts.
type Meter struct {
	limits  Limits
	steps   int64
	pollAt  int64 // the step count at which to look at the limits again
	memory  int64
	elapsed time.Duration // of calls that have ended
	started time.Time     // of the outermost call in progress
	calls   int
	stopped *Stop

	extra    int64 // see price.go
	outer    func(work int)
	reported int64
}

// NewMeter returns an unspent meter.
func NewMeter(limits Limits) *Meter { return &Meter{limits: limits} }

// ReportTo has a function hear of the work as it is done, in steps, with memory counted in.
// If that panics, the run fails with a [*Panic] that no script can catch.
func (m *Meter) ReportTo(outer func(work int)) { m.outer = outer }

// Unreported returns the work since it was last called.
func (m *Meter) Unreported() int {
	before := m.reported
	m.reported = Limits{Steps: m.steps, Memory: m.memory}.Work() + m.extra
	return int(m.reported - before)
}

// Work is the most that a meter of this size can report.
func (l Limits) Work() int64 { return l.Steps + l.Memory/bytesPerWork }

// Limits returns the meter's size.
func (m *Meter) Limits() Limits { return m.limits }

// Used returns what has been spent so far.
func (m *Meter) Used() Limits {
	used := Limits{Steps: m.steps, Memory: m.memory, Time: m.elapsed}
	if m.calls > 0 {
		used.Time += time.Since(m.started)
	}
	return used
}

func (m *Meter) enter() {
	if m.calls == 0 {
		m.started = time.Now()
	}
	m.calls++
}

func (m *Meter) leave() {
	m.calls--
	if m.calls == 0 {
		m.elapsed += time.Since(m.started)
	}
}

// Charge counts steps of work done in Go, and stops the run if that is too
// many. A step is about 50 ns.
func (r *Run) Charge(steps int) {
	m := r.meter
	m.steps += int64(steps)
	if m.steps >= m.pollAt {
		r.poll()
	}
}

func (r *Run) poll() {
	m := r.meter
	switch {
	case m.stopped != nil:
		r.Raise(m.stopped)
	case m.steps > m.limits.Steps:
		r.Stop("step")
	case m.steps+m.extra-m.limits.Steps > m.limits.Steps/2, m.Used().Time > m.limits.Time:
		r.Stop("time")
	}
	if m.outer != nil {
		m.outer(m.Unreported())
	}
	m.pollAt = min(m.steps+stepsPerClockRead, m.limits.Steps+1)
}

// Allocate counts bytes about to be made, and stops the run if that is too many.
func (r *Run) Allocate(bytes int) {
	m := r.meter
	if int64(bytes) > m.limits.Memory-m.memory {
		r.Stop("memory")
	}
	m.memory += int64(bytes)
	m.pollAt -= int64(bytes / bytesPerWork)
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

func (r *Run) maxString() int64 { return min(r.meter.limits.Memory/stringShare, 1<<28) }

// scan charges for one quick pass over n bytes.
func (r *Run) scan(n int) { r.Charge(n / bytesPerStep) }

// Stop ends every run on this meter, because the named limit ("output",
// "change") was passed. It does not return, and no script can catch it.
func (r *Run) Stop(limit string) {
	m := r.meter
	if m.stopped == nil {
		m.stopped = &Stop{Limit: limit, Traceback: r.Traceback()}
		m.pollAt = 0
	}
	r.Raise(m.stopped)
}

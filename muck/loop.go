package muck

import (
	"context"
	"runtime"
	"slices"
	"time"

	"muckle/muck/act"
)

const (
	// workSlice is how long timers may run in a row while there are more of them.
	workSlice  = time.Millisecond
	workerRest = time.Second
	// A session whose last turn took longer than slowTurn gives way to the others.
	slowTurn = 5 * time.Millisecond
	// longestSleep lets the engine notice a clock that was set, and idle connections.
	longestSleep = time.Second
)

// scheduler decides whose turn it is. Only the engine's goroutine touches it.
type scheduler struct {
	sessions map[*Session]bool
	round    []*Session // each runs one input, so that nobody waits behind another's paste
	held     []*Session
	slowLane []*Session
	slowNext time.Time // by the real clock, when the slow lane has waited as long as it last took
	running  int       // jobs
	resting  map[int]time.Time
	nextScan time.Time
}

// waiter waits for the engine to have nothing left to do, up to a time on a manual clock.
type waiter struct {
	clock *ManualClock
	until time.Time
	done  chan error
}

// Run runs the world until ctx ends, Shutdown is called, or the file fails for
// good. Then it warns the players, commits what is left and closes every client.
func (e *Engine) Run(ctx context.Context) error {
	defer context.AfterFunc(ctx, e.Shutdown)()
	defer close(e.stopped)
	defer e.startPipeline()()
	e.resting = map[int]time.Time{}
	for _, start := range e.onStart {
		_ = e.background(e.clock.Now(), start) // logged, and no reason not to serve
	}
	sleep := time.NewTimer(longestSleep)
	defer sleep.Stop()
	for e.fatal == nil && !e.stopping() {
		e.collect()
		e.runRound()
		now := e.clock.Now()
		due := e.runWorkers(now)
		e.scanIdle(now)
		e.pump(now)
		if e.runSlowLane() {
			e.releaseHeld(now, due)
		} else if len(e.round) == 0 {
			e.rest(sleep, now, e.releaseHeld(now, due))
		} else if len(e.held) > 0 {
			e.releaseHeld(now, due)
		}
	}
	return e.finish()
}

func (e *Engine) stopping() bool {
	select {
	case <-e.stop:
		return true
	default:
		return false
	}
}

// collect takes new work from the inbox.
func (e *Engine) collect() {
	e.mu.Lock()
	e.round = append(e.round, e.ready...)
	clear(e.ready)
	e.ready = e.ready[:0]
	finished := e.finished
	e.finished = nil
	e.mu.Unlock()
	for _, job := range finished {
		e.running--
		job.session.unpop(input{kind: resumeInput, run: job.then})
		if job.session.jobs--; job.session.jobs == 0 {
			e.round = append(e.round, job.session)
		}
	}
}

func (e *Engine) runRound() {
	round := e.round
	again, began := round[:0], time.Now()
	var spent time.Duration
	for _, s := range round {
		if s.slow {
			e.slowLane = append(e.slowLane, s)
			continue
		}
		if e.serve(s) && s.hasMore() {
			again = append(again, s)
		}
		before := spent
		spent = time.Since(began)
		e.noteTurn(s, spent-before)
	}
	clear(round[len(again):])
	e.round = again
}

func (e *Engine) noteTurn(s *Session, took time.Duration) {
	if s.slow = took > slowTurn; s.slow {
		e.slowNext = time.Now().Add(took)
	}
}

// runSlowLane gives one slow session a turn, once the others have been answered or have had as much time.
// So however many are slow, a quick command waits for one of them at most. It reports whether one ran.
func (e *Engine) runSlowLane() bool {
	if len(e.slowLane) == 0 {
		return false
	}
	e.collect()
	if (len(e.round) > 0 || e.inFlight != nil) && time.Now().Before(e.slowNext) {
		return false
	}
	s, began := e.slowLane[0], time.Now()
	if e.slowLane = e.slowLane[1:]; e.serve(s) && s.hasMore() {
		e.round = append(e.round, s)
	}
	e.noteTurn(s, time.Since(began))
	return true
}

// hasMore reports whether an input waits. If not, the session leaves the rounds.
func (s *Session) hasMore() bool {
	s.engine.mu.Lock()
	defer s.engine.mu.Unlock()
	s.scheduled = len(s.queue) > 0
	return s.scheduled
}

func (e *Engine) hold(s *Session, until time.Time) {
	s.heldUntil = until
	e.held = append(e.held, s)
}

// releaseHeld lets go the sessions whose time has come, and gives the earlier of due and the next one's.
func (e *Engine) releaseHeld(now, due time.Time) time.Time {
	e.held = slices.DeleteFunc(e.held, func(s *Session) bool {
		due = earliest(due, s.heldUntil)
		if s.heldUntil.After(now) {
			return false
		}
		e.round = append(e.round, s)
		return true
	})
	return due
}

// earliest takes the zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// runWorkers runs some of what is due, and gives when more is.
func (e *Engine) runWorkers(now time.Time) (next time.Time) {
	if e.env.ReadOnly {
		return e.nextProbe
	}
	for i, worker := range e.workers {
		var start time.Time
		for {
			at, ok := worker.Due(now)
			if !ok {
				break
			}
			if rest := e.resting[i]; at.Before(rest) {
				at = rest
			}
			if at.After(now) || !start.IsZero() && time.Since(start) > workSlice {
				next = earliest(next, at)
				break
			}
			if start.IsZero() {
				start = time.Now()
			}
			if e.background(now, worker.Run) != nil {
				e.resting[i] = now.Add(workerRest)
			}
		}
	}
	return next
}

// rest waits until there is something to do.
func (e *Engine) rest(sleep *time.Timer, now, due time.Time) {
	if !due.IsZero() && !due.After(now) || e.answerWaiters(due) {
		return
	}
	wait := longestSleep
	if !due.IsZero() {
		wait = min(wait, due.Sub(now))
	}
	sleep.Reset(wait)
	select {
	case <-e.wake:
		runtime.Gosched() // readers that are ready join this round, and share its commit
	case err := <-e.results:
		e.written(err)
	case <-sleep.C:
	case <-e.stop:
	}
}

// answerWaiters moves a manual clock on, or ends the waits, once nothing else is to be done.
// It reports whether the engine should go round again.
func (e *Engine) answerWaiters(due time.Time) bool {
	e.mu.Lock()
	waiters, busy := e.waiters, len(e.ready) > 0 || e.running > 0 || len(e.slowLane) > 0
	e.mu.Unlock()
	if len(waiters) == 0 || busy {
		return false
	}
	first := waiters[0]
	inFlight := e.inFlight != nil || e.probing
	if first.clock != nil && first.clock.Now().Before(first.until) {
		if inFlight && (e.probing || e.jobsAwaitCommit()) {
			return false
		}
		first.clock.Set(earliest(due, first.until))
		return true
	}
	if inFlight {
		return false
	}
	e.mu.Lock()
	e.waiters = e.waiters[1:]
	e.mu.Unlock()
	e.deliveries <- delivery{answers: []answer{{done: first.done}}}
	return true
}

// Sync returns once all input so far has run, with the jobs and timers that
// were due, and its output has been delivered. Lines that wait for the clock stay waiting.
func (e *Engine) Sync() { e.await(waiter{}) }

// Advance moves the engine's manual clock on, stopping at each timer on the way, and then does as Sync.
func (e *Engine) Advance(clock *ManualClock, by time.Duration) {
	e.await(waiter{clock: clock, until: clock.Now().Add(by)})
}

func (e *Engine) await(w waiter) {
	// A turn first, so that the engine reads the clock after this call began.
	if e.Do(func(*act.Turn) error { return nil }) != nil {
		<-e.stopped
		return
	}
	w.done = make(chan error, 1)
	e.mu.Lock()
	e.waiters = append(e.waiters, w)
	e.mu.Unlock()
	e.signal()
	select {
	case <-w.done:
	case <-e.stopped:
	}
}

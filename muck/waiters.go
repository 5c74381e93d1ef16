package muck

import (
	"context"
	"time"

	"muckle/muck/act"
)

// waiter waits for the engine to have nothing left to do, up to a time on a manual clock.
type waiter struct {
	clock *ManualClock
	until time.Time
	done  chan error
}

// answerWaiters moves a manual clock on, or ends the waits, once nothing else is to be done.
// It reports whether the engine should go round again.
func (e *Engine) answerWaiters(due time.Time) bool {
	e.mu.Lock()
	waiters, busy := e.waiters, len(e.ready) > 0 || e.running > 0 || len(e.slow) > 0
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
	if e.Do(context.Background(), func(*act.Turn) error { return nil }) != nil {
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

package muck

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

const (
	// Past these bounds on uncommitted work, the engine waits for the committer.
	maxPendingChanges = 50_000
	maxPendingOutput  = 200_000

	// So many use counts ride along with a commit, so often.
	usesPerCommit = 512
	usesEvery     = 5 * time.Second
	// usesAtStop keeps the last commit short, whatever the size of the world.
	usesAtStop = 200_000

	probeEvery = time.Second

	// keepAtMost is the longest list of turns or of output that is used again for a later batch.
	keepAtMost = 1 << 15
)

// pipeline takes kept turns to the disk, and only then their output to the clients.
type pipeline struct {
	store      Store
	commits    chan *flight // nil asks for a probe
	results    chan error
	deliveries chan delivery
	delivering atomic.Bool
	spare      chan []act.Output

	// For the engine's goroutine alone.
	uncommitted         []ran // since the last batch was sealed
	spareTurns          []ran
	inFlight            *flight
	probing             bool
	nextProbe, nextUses time.Time
	fatal               error
}

// ran is an input that has had its turn. If its commit fails, it runs again.
type ran struct {
	session *Session
	input   input
	jobs    []act.Job
	err     error
}

// flight is a batch on its way to the disk, with all that waits for it.
type flight struct {
	batch    *world.Batch
	turns    []ran
	delivery delivery
}

func (e *Engine) initPipeline(store Store) {
	const deliveriesWaiting = 4
	e.store = store
	e.commits, e.results = make(chan *flight, 1), make(chan error, 1)
	e.deliveries = make(chan delivery, deliveriesWaiting)
	e.spare = make(chan []act.Output, deliveriesWaiting+2) // with the one in flight and the one being delivered, so that none is dropped
}

// startPipeline starts the committer and the deliverer. Stop waits for both to drain.
func (e *Engine) startPipeline() (stop func()) {
	var both sync.WaitGroup
	both.Go(func() {
		defer close(e.deliveries)
		for f := range e.commits {
			e.results <- e.write(f)
		}
	})
	both.Go(e.deliverAll)
	return func() {
		close(e.commits)
		both.Wait()
	}
}

func (e *Engine) write(f *flight) error {
	if f == nil {
		return e.store.Probe()
	}
	start := time.Now()
	err := e.store.Commit(f.batch)
	if e.options.Metrics != nil {
		e.options.Metrics.Commit(time.Since(start), err)
	}
	if err == nil {
		e.deliveries <- f.delivery
	}
	return err
}

// pump sends on all that has piled up, unless a commit is still under way.
func (e *Engine) pump(now time.Time) {
	e.publishStatus()
	if e.inFlight != nil && (e.env.World.Pending() > maxPendingChanges || e.env.OutputWaiting() > maxPendingOutput) {
		e.written(<-e.results)
	}
	select {
	case err := <-e.results:
		e.written(err)
	default:
	}
	if e.env.ReadOnly && !e.probing && !now.Before(e.nextProbe) {
		e.probing, e.nextProbe = true, now.Add(probeEvery)
		e.commits <- nil
	}
	if e.inFlight != nil || e.fatal != nil || len(e.uncommitted)+e.env.OutputWaiting()+e.env.World.Pending() == 0 {
		return
	}
	f := e.seal()
	if f.batch.Empty() {
		e.deliveries <- f.delivery
		e.landed(f)
		return
	}
	if !now.Before(e.nextUses) {
		e.env.World.AddUses(f.batch, usesPerCommit)
		e.nextUses = now.Add(usesEvery)
	}
	e.inFlight = f
	e.commits <- f
}

func (e *Engine) seal() *flight {
	var spare []act.Output
	select {
	case spare = <-e.spare:
	default:
	}
	f := &flight{batch: e.env.World.Seal(), turns: e.uncommitted, delivery: delivery{output: e.env.TakeOutput(spare)}}
	e.uncommitted, e.spareTurns = e.spareTurns, nil
	for _, turn := range f.turns {
		if turn.input.done != nil {
			f.delivery.answers = append(f.delivery.answers, answer{turn.input.done, turn.err})
		}
	}
	return f
}

// landed does what had to wait until a batch was safe.
func (e *Engine) landed(f *flight) {
	e.env.World.Committed(f.batch)
	for _, turn := range f.turns {
		for _, job := range turn.jobs {
			e.startJob(turn.session, job)
		}
		if turn.input.kind == closeInput {
			delete(e.sessions, turn.session)
		}
	}
	if clear(f.turns); cap(f.turns) <= keepAtMost {
		e.spareTurns = f.turns[:0]
	}
}

func (e *Engine) jobsAwaitCommit() bool {
	hasJobs := func(turn ran) bool { return len(turn.jobs) > 0 }
	return slices.ContainsFunc(e.uncommitted, hasJobs) || slices.ContainsFunc(e.inFlight.turns, hasJobs)
}

// written takes the committer's result.
func (e *Engine) written(err error) {
	f := e.inFlight
	e.inFlight, e.probing = nil, false
	switch {
	case err != nil && !errors.Is(err, ErrUnwritable):
		e.fatal = fmt.Errorf("save the world: %w", err)
	case f == nil && err == nil:
		e.env.ReadOnly = false
		e.log.Info().Msg("the world file can be written again")
		if e.startUndone && !e.Stopping() {
			e.startFeatures()
		}
	case f != nil && err != nil:
		e.env.ReadOnly, e.nextProbe = true, e.clock.Now().Add(probeEvery)
		e.log.Error().Err(err).Msg("the world is read-only until its file can be written")
	}
	if f != nil && err == nil {
		e.landed(f)
	} else if f != nil {
		e.abandon(f)
	}
}

// abandon rolls back a failed batch and all that came after it, and queues
// their inputs again. With the world read-only, those that only look or talk
// then go through, and the others are told that nothing was changed.
func (e *Engine) abandon(f *flight) {
	e.env.World.Revert(f.batch)
	e.env.DropOutput()
	for _, turn := range slices.Backward(append(f.turns, e.uncommitted...)) {
		s := turn.session
		if turn.input.kind == openInput { // a background turn's jobs
			continue
		}
		s.unpop(turn.input)
		e.mu.Lock()
		idle := !s.scheduled
		s.scheduled = true
		e.mu.Unlock()
		s.jobs -= len(turn.jobs)
		if idle || len(turn.jobs) > 0 && s.jobs == 0 {
			e.round = append(e.round, s)
		}
	}
	e.uncommitted = nil
}

// finish commits what is left, with the use counts, and closes every client.
func (e *Engine) finish() error {
	e.mu.Lock()
	e.closed = true
	for _, s := range slices.Concat(e.ready, e.round, e.slow) {
		if s.conn != nil {
			e.sessions[s] = true
		}
	}
	for s := range e.sessions {
		s.space.Broadcast()
	}
	e.mu.Unlock()

	if e.inFlight != nil || e.probing {
		e.written(<-e.results)
	}
	e.stopFeatures()
	defer e.offloaded.Wait()
	if f := e.seal(); e.fatal == nil && !e.env.ReadOnly {
		e.env.World.AddUses(f.batch, usesAtStop)
		e.inFlight = f
		if f.batch.Empty() {
			e.deliveries <- f.delivery
		} else {
			e.commits <- f
			e.written(<-e.results)
		}
	} else if e.fatal == nil {
		e.deliveries <- f.delivery
	}
	e.sayGoodbye()
	return e.fatal
}

func (e *Engine) stopFeatures() {
	e.env.Meter.Interrupt(false)
	for _, f := range e.env.Features {
		if f.Stop != nil && e.fatal == nil {
			_ = e.background(e.clock.Now(), func(t *act.Turn) error { // logged, and no reason not to stop
				t.Meter.Whole(func() { f.Stop(t) })
				return nil
			})
		}
	}
}

func (e *Engine) sayGoodbye() {
	reason := "The server is shutting down. All that you saw happen is saved."
	if e.fatal != nil {
		reason = "The server has to stop: its storage has failed. All that you saw happen was saved."
	}
	notice := text.New(text.As(text.RoleNotice, reason))
	var output []act.Output
	for s := range e.sessions {
		if !s.conn.Closed() {
			output = append(output, act.Output{Conn: s.conn, Message: notice}, act.Output{Conn: s.conn, Effect: func(c act.Client) { c.Close(reason) }})
		}
	}
	e.deliveries <- delivery{output: output}
}

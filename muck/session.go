package muck

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"muckle/muck/act"
	"muckle/muck/world"
)

// The limits of a connection's input.
const (
	MaxLineBytes    = 8192
	MaxLinesWaiting = 256
)

// ErrStopped says that the engine takes no more work.
var ErrStopped = errors.New("the server is shutting down")

// Peer is who is at the other end of a connection.
type Peer struct {
	Addr      netip.Addr
	Transport string // telnet, tls or web
}

// Session is one connection's way into the engine. Its methods are for the transport's reader.
type Session struct {
	engine *Engine
	conn   *act.Conn // nil for the engine's own work
	hangUp sync.Once
	// isRequest is set if it carries one request from the web.
	isRequest bool

	// Guarded by the inbox's lock.
	queue     []input
	space     sync.Cond
	scheduled bool // it is in a round, or waits for a job or the clock
	// blocked is set while its lines wait for a program, and nothing has changed in its queue.
	blocked bool
	// hadRoom is what HasRoom last said, which holds even if the engine has put inputs back since.
	hadRoom bool

	// For the engine's goroutine alone.
	jobs      int // started or waiting for their commit
	heldUntil time.Time
	head      heldLine
	resumed   []input // what follows those of the jobs that have finished
	load      load    // unless it has a player
	pace      *rate.Limiter
}

type inputKind uint8

const (
	lineInput   inputKind = iota
	callInput             // run is for a connection that is still open
	resumeInput           // run follows a job
	openInput
	closeInput
)

type input struct {
	kind inputKind
	line string
	run  func(t *act.Turn) error
	done chan<- error // hears the outcome, once that is durable
}

// inbox is where other goroutines leave work for the engine.
type inbox struct {
	mu       sync.Mutex
	ready    []*Session
	finished []finishedJob
	waiters  []waiter
	closed   bool
	lastConn uint64
	wake     chan struct{}
}

func (e *Engine) initInbox() {
	e.wake = make(chan struct{}, 1)
	e.sessions = map[*Session]bool{}
}

func (e *Engine) signal() {
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

func (e *Engine) newSession(conn *act.Conn) *Session {
	s := &Session{engine: e, conn: conn}
	s.space.L = &e.mu
	return s
}

// Connect opens a session, which the transport must end with Hangup, even
// after the engine has closed its client. An error's text is for the peer to read.
func (e *Engine) Connect(client act.Client, peer Peer) (*Session, error) {
	now, addr := e.clock.Now(), peer.Addr.Unmap().WithZone("")
	if err := e.Banned(addr, now); err != nil {
		return nil, err
	}
	if err := e.addresses.enter(addr); err != nil {
		return nil, err
	}
	e.mu.Lock()
	e.lastConn++
	conn := &act.Conn{ID: e.lastConn, Client: client, Addr: addr, Transport: peer.Transport, Since: now, LastInput: now}
	e.mu.Unlock()
	s := e.newSession(conn)
	if !s.push(input{kind: openInput}) {
		e.addresses.leave(addr)
		return nil, ErrStopped
	}
	return s, nil
}

// push waits for room in the queue. It reports false once the engine has stopped.
func (s *Session) push(in input) bool {
	e := s.engine
	e.mu.Lock()
	for len(s.queue) >= MaxLinesWaiting && !e.closed && !s.hadRoom {
		s.space.Wait()
	}
	open, first := !e.closed, false
	if open {
		s.queue = append(s.queue, in)
		s.unblock()
		if !s.scheduled {
			s.scheduled, first = true, len(e.ready) == 0
			e.ready = append(e.ready, s)
		}
	}
	e.mu.Unlock()
	if first {
		e.signal()
	}
	return open
}

// HasRoom is for a reader that must not wait. After a yes, no method waits until the next no, so ask before each input.
func (s *Session) HasRoom() bool {
	s.engine.mu.Lock()
	defer s.engine.mu.Unlock()
	s.hadRoom = len(s.queue) < MaxLinesWaiting
	return s.hadRoom
}

// pop takes the next input. With none, the session leaves the rounds until push brings it back.
func (s *Session) pop() (in input, ok bool) {
	s.engine.mu.Lock()
	defer s.engine.mu.Unlock()
	if len(s.queue) == 0 {
		s.scheduled = false
		return in, false
	}
	in = s.queue[0]
	last := copy(s.queue, s.queue[1:])
	s.queue[last], s.queue = input{}, s.queue[:last]
	if last == MaxLinesWaiting/2 {
		s.space.Broadcast()
	}
	return in, true
}

// unpop puts inputs back at the front.
func (s *Session) unpop(inputs ...input) {
	s.engine.mu.Lock()
	defer s.engine.mu.Unlock()
	s.queue = slices.Concat(inputs, s.queue)
	s.unblock()
}

// unblock has the engine look at a blocked session's queue again. The caller holds the inbox's lock.
func (s *Session) unblock() {
	if s.blocked {
		s.blocked = false
		s.engine.signal()
	}
}

// Input queues a typed line. It blocks while MaxLinesWaiting are waiting, so a long paste is slowed but never cut.
func (s *Session) Input(line string) { s.push(input{line: line}) }

// InputTooLong refuses, in its turn, a line that the transport threw away.
func (s *Session) InputTooLong() {
	s.Run(func(*act.Turn) error { return errLineTooLong })
}

const errLineTooLong = world.Refusal("That line is over the limit of 8192 bytes, so none of it was run.")

// Credentials queues a login that the client sent beside its lines.
func (s *Session) Credentials(name, password string) {
	s.Run(func(t *act.Turn) error {
		t.Meter.Charge(lineWork + len(name+password)/8)
		t.Conn.LastInput = t.Now
		for _, f := range t.Features {
			if f.Credentials != nil {
				return f.Credentials(t, name, password)
			}
		}
		return nil
	})
}

// Run queues a turn on the connection, in order with its lines. It does not
// count as activity. If a commit fails it may run again, so it must not
// change anything outside the turn. Turn.By is nil before login.
func (s *Session) Run(run func(t *act.Turn) error) { s.push(input{kind: callInput, run: run}) }

// Hangup says that no more input will come. The lines that wait still run, and then the client is closed.
func (s *Session) Hangup() {
	s.hangUp.Do(func() {
		s.push(input{kind: closeInput})
		s.engine.addresses.leave(s.conn.Addr)
	})
}

// Do runs a turn that belongs to no connection, and returns once it is durable. It is the server's own work,
// which the meter does not stop. If ctx ends first, Do returns at once, and the turn runs only if it has begun.
func (e *Engine) Do(ctx context.Context, run func(t *act.Turn) error) error {
	done := make(chan error, 1)
	turn := func(t *act.Turn) (err error) {
		if ctx.Err() == nil {
			t.Meter.Whole(func() { err = run(t) })
		}
		return err
	}
	if !e.newSession(nil).push(input{kind: callInput, run: turn, done: done}) {
		return ErrStopped
	}
	return e.outcome(ctx, done)
}

// outcome waits for that of a turn which belongs to no connection.
func (e *Engine) outcome(ctx context.Context, done <-chan error) error {
	select {
	case err := <-done:
		return cmp.Or(err, ctx.Err())
	case <-ctx.Done():
		return ctx.Err()
	case <-e.stopped:
		select {
		case err := <-done:
			return err
		default:
			return ErrStopped
		}
	}
}

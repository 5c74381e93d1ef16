package muck

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// How fast one connection's lines run; faster ones wait. Wizards are not slowed.
const (
	linesPerSecond = 100
	lineBurst      = 1000
)

const (
	errReadOnly = world.Refusal("Nothing was changed: the server cannot write to its disk just now. " +
		"You can still look and talk, and saving resumes by itself.")
	apology = "Something went wrong on the server, so nothing was changed. The cause is in its log."
)

// serve runs a session's next input, and reports whether it has more to run at once.
func (e *Engine) serve(s *Session) (again bool) {
	in, ok := s.pop()
	if !ok {
		return false
	}
	now := e.clock.Now()
	if in.kind == openInput {
		e.open(s)
		return true
	}
	var jobs []act.Job
	err := e.throttle(s, in, now)
	if err == nil {
		jobs, err = e.transact(s.conn, now, s, in)
	}
	if err != nil {
		if postponed := (act.Postponed{}); errors.As(err, &postponed) {
			s.unpop(in)
			e.hold(s, postponed.Until)
			return false
		}
		e.explain(s.conn, now, err)
	}
	s.jobs += len(jobs)
	e.uncommitted = append(e.uncommitted, ran{s, in, jobs, err})
	return s.jobs == 0
}

// throttle postpones a line that comes too soon after many others.
func (e *Engine) throttle(s *Session, in input, now time.Time) error {
	if e.options.NoThrottle || in.kind != lineInput {
		return nil
	}
	if player := s.conn.Player(); player != nil && player.Has(world.Wizard) {
		return nil
	}
	if s.pace == nil {
		s.pace = rate.NewLimiter(linesPerSecond, lineBurst)
	}
	if s.pace.AllowN(now, 1) {
		return nil
	}
	return act.Postponed{Until: now.Add(5 * time.Second / linesPerSecond)}
}

// transact runs an input and the events that it sets off as one transaction.
func (e *Engine) transact(conn *act.Conn, now time.Time, s *Session, in input) (jobs []act.Job, err error) {
	if meter := e.options.Meter; meter != nil {
		defer func(start time.Time) { meter.Turn(time.Since(start)) }(time.Now())
	}
	t := e.env.Begin(now, conn)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			t.Rollback()
		}
	}()
	switch {
	case s != nil && conn != nil && conn.Closed():
	case in.kind == lineInput:
		err = e.typed(t, in.line)
	case in.kind == closeInput:
		t.HangUp(conn, act.ByDrop, "")
	default:
		err = in.run(t)
	}
	if err != nil {
		return nil, err
	}
	t.DeliverEvents()
	for _, after := range e.afterTurn {
		after(t)
	}
	if e.env.ReadOnly && world.Durable(t.Tx.Changes()) {
		return nil, errReadOnly
	}
	return t.Keep(), nil
}

func (e *Engine) typed(t *act.Turn, line string) error {
	if e.options.Meter != nil {
		e.options.Meter.Command()
	}
	t.Conn.LastInput = t.Now
	line = text.Clean(line)
	if capture := t.Conn.Capture(); capture != nil {
		if taken, err := capture.Line(t, line); taken || err != nil {
			return err
		}
	}
	line = strings.ReplaceAll(line, "\t", " ")
	if t.By == nil {
		return e.welcomeLine(t, line)
	}
	return e.commands.Execute(t.As(t.By), line)
}

// explain tells a connection why its turn was undone. A fault that is not a refusal is logged.
func (e *Engine) explain(conn *act.Conn, now time.Time, err error) {
	var refusal world.Refusal
	if !errors.As(err, &refusal) {
		event := e.log.Error().Err(err)
		if conn != nil {
			event = event.Int32("player", int32(conn.Player().ID()))
		}
		event.Msg("a command failed and was rolled back")
		refusal = apology
	}
	t := e.env.Begin(now, conn)
	if conn != nil {
		t.Send(conn, text.New(text.As(text.RoleRefusal, string(refusal))))
	}
	if after, ok := errors.AsType[*act.Aftermath](err); ok {
		e.runAftermath(t, after)
	}
	t.Keep()
}

func (e *Engine) runAftermath(t *act.Turn, after *act.Aftermath) {
	before := t.Savepoint()
	defer func() {
		if cause := recover(); cause != nil {
			t.RollbackTo(before)
			e.log.Error().Interface("panic", cause).Msg("the report of a failed command failed")
		}
	}()
	t.IfWritable(func() { after.Then(t) })
}

// finishedJob is offloaded work whose next turn can run.
type finishedJob struct {
	session *Session
	then    func(t *act.Turn) error
}

// startJob runs a job's work on its own goroutine.
func (e *Engine) startJob(s *Session, job act.Job) {
	e.running++
	finish := func(then func(*act.Turn) error) {
		e.mu.Lock()
		e.finished = append(e.finished, finishedJob{s, then})
		e.mu.Unlock()
		e.signal()
	}
	if job.Work == nil {
		finish(job.Then)
		return
	}
	go func() {
		then := job.Then
		defer func() {
			if cause := recover(); cause != nil {
				err := fmt.Errorf("panic off the engine: %v\n%s", cause, debug.Stack())
				then = func(*act.Turn) error { return err }
			}
			finish(then)
		}()
		job.Work()
	}()
}

// background runs a turn that nobody waits for, and that is not run again if its commit fails.
func (e *Engine) background(now time.Time, run func(t *act.Turn) error) error {
	jobs, err := e.transact(nil, now, nil, input{kind: callInput, run: run})
	if err != nil {
		e.explain(nil, now, err)
	}
	if len(jobs) > 0 {
		s := e.newSession(nil)
		s.jobs, s.scheduled = len(jobs), true
		e.uncommitted = append(e.uncommitted, ran{session: s, input: input{kind: openInput}, jobs: jobs})
	}
	return err
}

package muck

import (
	"fmt"
	"runtime/debug"

	"muckle/muck/act"
)

// finishedJob is offloaded work whose next turn can run.
type finishedJob struct {
	session *Session
	then    func(t *act.Turn) error
}

// startJob runs a job's work on its own goroutine.
func (e *Engine) startJob(s *Session, job act.Job) {
	if e.Stopping() {
		return
	}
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
	e.offloaded.Go(func() {
		then := job.Then
		defer func() {
			if cause := recover(); cause != nil {
				err := fmt.Errorf("panic off the engine: %v\n%s", cause, debug.Stack())
				then = func(*act.Turn) error { return err }
			}
			finish(then)
		}()
		job.Work(e.life)
	})
}

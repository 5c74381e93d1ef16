package muck

import (
	"slices"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// open greets a new connection at once: the welcome waits for no commit.
func (e *Engine) open(s *Session) {
	e.sessions[s] = true
	var output []act.Output
	for _, f := range e.env.Features {
		if f.Greet != nil {
			for _, m := range f.Greet(e.env.World) {
				output = append(output, act.Output{Conn: s.conn, Message: m})
			}
		}
	}
	e.deliveries <- delivery{output: output}
}

// scanIdle closes, about once a second, the connections that have outstayed a limit.
func (e *Engine) scanIdle(now time.Time) {
	if now.Before(e.nextScan) {
		return
	}
	e.nextScan = now.Add(longestSleep)
	e.forgetLoads()
	limit := act.IdleTimeout.Duration(e.env.World)
	for s := range e.sessions {
		c, reason := s.conn, ""
		patient, isPatient := c.Capture().(act.Patient)
		switch player := c.Player(); {
		case c.Closed():
		case player == nil && isPatient:
			if !now.Before(patient.Deadline()) {
				reason = "You did not answer in time, so the connection is closed."
			}
		case player == nil && now.Sub(c.Since) >= loginTimeout:
			reason = "You did not log in within 5 minutes, so the connection is closed."
		case player != nil && limit > 0 && now.Sub(c.LastInput) >= limit && !e.sparesIdle(player):
			reason = "You have been idle for " + act.IdleTimeout.Text(e.env.World) + ", which is this world's limit."
		}
		if reason != "" {
			_ = e.background(now, func(t *act.Turn) error { t.HangUp(c, act.ByIdle, reason); return nil }) // logged, and tried again
		}
	}
}

// loginTimeout is how long a connection may stay without logging in.
const loginTimeout = 5 * time.Minute

func (e *Engine) sparesIdle(player *world.Object) bool {
	return slices.ContainsFunc(e.env.Features, func(f *act.Feature) bool { return f.SparesIdle != nil && f.SparesIdle(player) })
}

package act

import (
	"slices"
	"time"

	"muckle/muck/text"
	"muckle/muck/world"
)

// This file has what becomes of a player's recall while they are away.

// A recall outlasts its player's last connection by so long, unless so many others have left since.
const (
	recallOutlasts = 24 * time.Hour
	mostDepartures = 2000
)

var recallAfterDrop = Setting{
	"recall_after_drop", "10m", "How long a player whose connection drops goes on hearing, to recall it on their return; 0 is not at all.", AnyDuration,
}

// absence is how a player last left.
type absence struct {
	dropped bool
	// keepUntil is when their sleeping character stops hearing for them.
	keepUntil time.Time
	nospoof   bool
	// The messages that they may have missed have serial numbers above after, up to until.
	after, until int64
	departure    int // the number of this one
}

type departure struct {
	player world.ID
	number int
	at     time.Time
}

// resumeRecall gives a connection that has logged in its player's recall.
func (t *Turn) resumeRecall(c *Conn) {
	all, id := &t.recalls, c.player.ID()
	t.expireRecalls()
	r := all.byPlayer[id]
	if r == nil {
		r = &recall{player: c.player}
		all.byPlayer[id] = r
		t.Tx.OnRollback(func() { delete(all.byPlayer, id) })
	}
	absent := absence{departure: r.absent.departure}
	if r.absent.dropped || t.Connected(c.player) { // a connection that has died can look alive for minutes
		absent.after, absent.until = r.typed, all.serial
	}
	Assign(t, &r.absent, absent)
	Assign(t, &c.recall, r)
}

// suspendRecall follows the end of a player's last connection. Those present are told if they are still heard.
func (t *Turn) suspendRecall(player *world.Object, c *Conn, cause Cause) {
	r := c.recall
	absent := absence{dropped: cause == ByDrop, nospoof: c.nospoof, departure: r.absent.departure + 1}
	if grace := recallAfterDrop.Duration(t.World); absent.dropped && grace > 0 && !player.Has(world.Guest) {
		absent.keepUntil = t.Now.Add(grace)
		t.announce(player, " lost the connection, and can catch up on the next "+text.Count(int((grace+time.Minute-1)/time.Minute), "minute")+" here.")
	}
	Assign(t, &r.absent, absent)
	Assign(t, &t.recalls.departures, append(t.recalls.departures, departure{player.ID(), absent.departure, t.Now}))
	t.expireRecalls()
}

func (t *Turn) expireRecalls() {
	all := &t.recalls
	waiting := all.departures
	for len(waiting) > mostDepartures || len(waiting) > 0 && t.Now.Sub(waiting[0].at) >= recallOutlasts {
		left := waiting[0]
		if r := all.byPlayer[left.player]; r != nil && r.absent.departure == left.number && len(t.online[left.player]) == 0 {
			delete(all.byPlayer, left.player)
			t.Tx.OnRollback(func() { all.byPlayer[left.player] = r })
		}
		waiting = waiting[1:]
	}
	if len(waiting) < len(all.departures) {
		Assign(t, &all.departures, waiting)
	}
}

// CatchesUp reports whether a sleeping player will be able to recall what is said around them now.
func (t *Turn) CatchesUp(player *world.Object) bool {
	r := t.recalls.byPlayer[player.ID()]
	return r != nil && t.Now.Before(r.absent.keepUntil)
}

// rememberForAbsent keeps a message for a sleeper whose connection has just dropped.
func (t *Turn) rememberForAbsent(player *world.Object, p *priced) {
	const rememberWork = 2
	if !t.CatchesUp(player) {
		return
	}
	t.Meter.Charge(rememberWork)
	r := t.recalls.byPlayer[player.ID()]
	t.remember(r, t.markedIf(r.absent.nospoof, p))
}

// Missed narrows a connection's recall to what came between the player's last command and their latest login.
func (c *Conn) Missed(lines []Recalled) []Recalled {
	absent := c.recall.absent
	return slices.DeleteFunc(lines, func(line Recalled) bool { return line.serial <= absent.after || line.serial > absent.until })
}

// OfferMissed tells a player who logs in that others spoke while their connection was down.
func OfferMissed(t *Turn, e Event) {
	if e.Kind != Connect || e.Conn.player == nil || e.Conn.recall.absent.until == 0 {
		return
	}
	missed := e.Conn.Missed(t.recalled(e.Conn.recall))
	if !slices.ContainsFunc(missed, func(line Recalled) bool { return line.Author != world.Nothing && line.Author != e.Who.ID() }) {
		return
	}
	t.Replay(func() {
		t.Send(e.Conn, text.New(text.As(text.RoleNotice, "You may have missed "+text.Count(len(missed), "message")+". To catch up, type "), text.Button("recall missed", "recall missed"), text.Plain(".")))
	})
}

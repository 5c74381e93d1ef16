package act

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"muckle/muck/match"
	"muckle/muck/world"
)

// Turn is one transaction: a command or a timer, with all that it sets off.
type Turn struct {
	*Env
	Tx   *world.Tx
	Now  time.Time
	Dice *rand.Rand
	// Conn typed the command, and By is its player. Both are nil for a timer.
	Conn *Conn
	By   *world.Object
	// Line is what Conn typed, with the spaces around it.
	Line string
	// Verb and Args are the typed line, cut after the link's alias or the command's name.
	Verb, Args string
	// Source is the object through which the link at work is used: its own source, or an instance of that.
	Source *world.Object
	// Trace is nil unless the turn is only a rehearsal for @trace.
	Trace *Trace
	// Audited is set by a script that let a wizard do what others may not, so that the typed line goes in the audit log.
	Audited bool

	start  Savepoint
	events []Event
	depth  int // of the event being delivered
	jobs   []Job
	locks  int // being evaluated, one inside another
	origin origin
	forced int           // lines that scripts have had things type, one inside another
	undoer *world.Object // of the outermost of those
	// powerless is the player whose powers are set aside, while another acts in their name.
	powerless *world.Object
	// echoing is set while an @oecho or @pecho is worked out, whose MPI could otherwise set off another.
	echoing bool
	// recycling is set while an object is being emptied and destroyed.
	recycling bool
	// vetting is set while a lock decides what rights someone has over an object.
	vetting bool
	// via is the link or program that is making a move.
	via *world.Object
	// retold is set once a script has spoken for the player who typed the command.
	retold bool
	// recalling is set while a player is shown their recall.
	recalling bool
}

// Savepoint is a moment in a turn to roll back to.
type Savepoint struct {
	tx                             world.Savepoint
	output, events, jobs, recalled int
}

// Job is work that a turn leaves for after it is kept.
type Job struct {
	Work func(ctx context.Context)
	Then func(t *Turn) error
}

// Begin opens a turn, which ends with Keep or Rollback.
func (env *Env) Begin(now time.Time, conn *Conn) *Turn {
	t := &Turn{Env: env, Tx: env.World.Begin(now), Now: now, Dice: env.dice, Conn: conn, events: env.spareEvents}
	env.spareEvents = nil
	if conn != nil {
		t.By = conn.player
	}
	t.start = t.Savepoint()
	env.Meter.start(t.By.ID())
	return t
}

// Keep ends the turn, and gives the jobs that it left.
func (t *Turn) Keep() []Job {
	t.Meter.Stop()
	t.Tx.Keep()
	t.keepRecalled()
	t.passOnEvents()
	return t.jobs
}

// Rollback takes back the whole turn.
func (t *Turn) Rollback() {
	t.Meter.Stop()
	t.RollbackTo(t.start)
}

// Savepoint marks the present.
func (t *Turn) Savepoint() Savepoint {
	return Savepoint{t.Tx.Savepoint(), len(t.outbox), len(t.events), len(t.jobs), len(t.recalls.pending)}
}

// RollbackTo takes back the changes, output, events and jobs since a savepoint.
func (t *Turn) RollbackTo(s Savepoint) {
	t.Tx.RollbackTo(s.tx)
	t.outbox, t.events, t.jobs = t.outbox[:s.output], t.events[:s.events], t.jobs[:s.jobs]
	t.recalls.pending = t.recalls.pending[:s.recalled]
}

// ChangesSince lists the changes since a savepoint. It holds until the next change.
func (t *Turn) ChangesSince(s Savepoint) []world.Change { return t.Tx.Since(s.tx) }

// HasJobsSince reports whether work was offloaded since a savepoint.
func (t *Turn) HasJobsSince(s Savepoint) bool { return len(t.jobs) > s.jobs }

// TakeJobsSince withdraws the work that has been offloaded since a savepoint, for the caller to offload in its own way.
func (t *Turn) TakeJobsSince(s Savepoint) []Job {
	taken := slices.Clone(t.jobs[s.jobs:])
	t.jobs = t.jobs[:s.jobs]
	return taken
}

// Offload runs work off the engine once this turn is kept, and then runs then
// as a new turn, which must check again whatever it relies on. The
// connection's later lines wait for both. Work must not touch the world, and must
// return soon after ctx ends, as a stopping server waits for it. With nil work, then only lets everyone else have a turn first.
func (t *Turn) Offload(work func(ctx context.Context), then func(t *Turn) error) {
	t.jobs = append(t.jobs, Job{work, then})
}

// Actor is someone acting within a turn, with someone's rights.
type Actor struct {
	*Turn
	// Self is who sees, matches and is told: a player, a puppet, or the object that a script acts from.
	Self   *world.Object
	Rights world.Rights
	// Forced is set for a line that @force typed.
	Forced bool
	// Plain is set for a line that starts with !, which no link takes and no script lays out.
	Plain bool
	// UsedWizardPower is set once a wizard has done what a plain builder could not, for the audit log.
	UsedWizardPower bool
}

// As is a player or puppet acting with its own rights.
func (t *Turn) As(self *world.Object) *Actor {
	return &Actor{Turn: t, Self: self, Rights: world.RightsOf(self)}
}

// Seeker matches names from the actor's point of view.
func (a *Actor) Seeker() match.Seeker {
	return match.Seeker{World: a.World, Self: a.Self, Rights: a.Rights}
}

// Here is the actor's location.
func (a *Actor) Here() *world.Object { return a.Self.Location() }

// Show is an object's name as the actor may see it, such as "Hall(#3R)".
func (a *Actor) Show(o *world.Object) string { return a.Rights.Show(o) }

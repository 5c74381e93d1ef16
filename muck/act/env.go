// Package act is the one door through which commands, links and scripts change
// the world. A Turn's methods keep the world's rules; an Actor's methods check
// permissions as well.
package act

import (
	"math/rand/v2"
	"time"

	"github.com/rs/zerolog"

	"muckle/muck/lock"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Env is all that outlasts a turn. Only the engine's goroutine touches it.
type Env struct {
	World *world.World
	Log   zerolog.Logger

	Scripts Scripts
	MPI     Interpreter
	// Observers hear each event after the command's own work, inside its
	// transaction. While the file cannot be written, one that changes the world is undone.
	Observers []func(t *Turn, e Event)
	// OnRecycle runs while the object is still whole, to drop what depends on it.
	OnRecycle []func(t *Turn, o *world.Object)
	// Settings is all that @tune knows.
	Settings []Setting
	// ReadOnly is set while the file cannot be written.
	ReadOnly bool

	dice     *rand.Rand
	online   map[world.ID][]*Conn
	ignorers map[world.ID]map[world.ID]bool // by who is ignored
	outbox   []Output
}

// NewEnv surrounds a world, in which nobody is connected yet.
func NewEnv(w *world.World, dice *rand.Rand, log zerolog.Logger) *Env {
	env := &Env{World: w, Log: log, Settings: CoreSettings(), dice: dice, online: map[world.ID][]*Conn{}}
	env.indexIgnores()
	return env
}

// Scripts is the Lua runtime, as the rest of the world calls it.
type Scripts interface {
	// Use runs a script that a link led to. An error undoes the whole command.
	Use(t *Turn, script *world.Object, use Use) error
	// Lock asks a script that a lock names. A reason, if any, is shown in place of the usual refusal.
	Lock(t *Turn, script, actor, locked *world.Object) (verdict lock.Verdict, reason string)
	// Look gives what the scripts hooked to an object add to its description.
	Look(t *Turn, viewer, o *world.Object) []*text.Message
}

// Use is how a link was used.
type Use struct {
	Actor      *world.Object
	Link       *world.Object // the one that led to the script, which may be an inner link
	Verb, Args string
}

// Interpreter runs MPI, the message language of imported worlds.
type Interpreter interface {
	// Expand turns the message stored at a path of this into what the viewer reads.
	// It sees every message, so where it has nothing to run it gives text.Markup of it.
	Expand(t *Turn, viewer, this *world.Object, path string, message world.Value) []text.Span
	// Lock judges a {…} term of the lock at a path of this.
	Lock(t *Turn, actor, this *world.Object, path, term string) lock.Verdict
}

// Postponed is an error that undoes a typed line and runs it again later.
// The connection's other lines wait behind it.
type Postponed struct{ Until time.Time }

func (p Postponed) Error() string { return "postponed until " + p.Until.Format(time.RFC3339) }

// Aftermath is an error that undoes a turn like any other, and then has
// something to do in a new one, such as telling a script's owner.
type Aftermath struct {
	Err  error
	Then func(t *Turn)
}

func (a *Aftermath) Error() string { return a.Err.Error() }

func (a *Aftermath) Unwrap() error { return a.Err }

// Package act is the one door through which commands, links and scripts change
// the world. A Turn's methods keep the world's rules; an Actor's methods check
// permissions as well.
package act

import (
	"errors"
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

	Meter         Meter
	Programs      Programs
	Compatibility Compatibility
	Features      []*Feature
	// Settings is all that @tune knows.
	Settings []Setting
	// ReadOnly is set while the file cannot be written.
	ReadOnly bool
	// Clock is the time now, for a program that times itself. All else goes by its turn's Now.
	Clock func() time.Time

	dice         *rand.Rand
	online       map[world.ID][]*Conn
	descriptors  map[int]*Conn                  // of those online
	byDescriptor []*Conn                        // the same in order, or nil until someone asks
	ignorers     map[world.ID]map[world.ID]bool // by who is ignored
	outbox       []Output
	spareEvents  []Event
	recalls      recalls
}

// NewEnv surrounds a world, in which nobody is connected yet. It needs Programs before its first turn.
func NewEnv(w *world.World, dice *rand.Rand, log zerolog.Logger) *Env {
	env := &Env{World: w, Log: log, Clock: time.Now, Settings: CoreSettings(), dice: dice, online: map[world.ID][]*Conn{}, descriptors: map[int]*Conn{}}
	env.recalls.byPlayer = map[world.ID]*recall{}
	env.Meter.init(w)
	env.indexIgnores()
	return env
}

// Programs is the code that builders write, in any language, as the rest of the world calls it.
type Programs interface {
	// Runs reports whether this server would run a script of that kind at all.
	Runs(script *world.Object) bool
	// Use runs a script that a link led to. An error undoes the whole command.
	Use(t *Turn, script *world.Object, use Use) error
	// Lock asks a script that a lock names. The holder is the locked object, or its kind.
	Lock(t *Turn, script, actor, locked, holder *world.Object) Answer
	// LockTerm judges a {…} term of a lock. The holder is the locked object, or its kind.
	LockTerm(t *Turn, actor, locked, holder *world.Object, term string) lock.Verdict
	// Offers lists the facts and signals that an object has from its scripts. The error is why one of them could not say.
	Offers(t *Turn, o *world.Object) (Offers, error)
	// Fact asks an object's scripts for a fact about a player. It is unset for one who has no such thing.
	Fact(t *Turn, o *world.Object, name string, player *world.Object) (world.Value, error)
	// Look gives what the scripts hooked to an object add to its description.
	Look(t *Turn, viewer, o *world.Object) []Passage
	// MayLayOut is false if no script would lay out a place. LayOut reports whether one has shown it to its viewer.
	MayLayOut(t *Turn, place *world.Object) bool
	LayOut(t *Turn, view *View) bool
	// Consult asks the scripts that have a say in an attempt. It changes nothing.
	Consult(t *Turn, attempt Attempt) Consent
	// Message turns the message stored at a path of this into what the viewer reads. The holder is this, or its kind.
	// It is empty, and not nil, only if a program has told the viewer all that there is.
	Message(t *Turn, viewer, this, holder *world.Object, path string, message world.Value) []text.Span
	// Affords reports whether there is enough left of a share for a spare part.
	Affords(t *Turn, bill Bill) bool
}

// Failure is the refusal from a program that broke or passed a limit, as opposed to one that chose to refuse.
type Failure struct{ world.Refusal }

func (f Failure) Unwrap() error { return f.Refusal }

// BrokeDown reports whether a refusal came from a Failure or a spent meter.
func BrokeDown(refusal error) bool {
	_, broke := errors.AsType[Failure](refusal)
	return broke || errors.Is(refusal, ErrSpent)
}

// Answer is what a script says to a lock.
type Answer struct {
	Verdict lock.Verdict
	// Reason, if any, is shown in place of the usual refusal. Why is for a trace.
	Reason, Why string
}

// Use is how a link was used.
type Use struct {
	Actor      *world.Object
	Link       *world.Object // the one that led to the script, which may be an inner link
	Source     *world.Object // of that link, or the instance that inherits it
	Verb, Args string
	// Signal names the signal that activated the link, if one did. Unasked is set if the actor did nothing to reach that signal's script.
	Signal  string
	Unasked bool
}

// Postponed is an error that undoes a typed line and runs it again later.
// The connection's other lines wait behind it.
type Postponed struct{ Until time.Time }

func (p Postponed) Error() string { return "postponed until " + p.Until.Format(time.RFC3339) }

package act

import (
	"cmp"
	"strconv"

	"muckle/muck/text"
	"muckle/muck/world"
)

// Compatibility is what worlds from Fuzzball, and their programs, expect of moves, looks and speech. None of it can undo those.
type Compatibility interface {
	// Moved runs the property queues for one end of a move. The trigger is what made the move.
	Moved(t *Turn, e Event, trigger *world.Object)
	// Looked runs those for a look at an object.
	Looked(a *Actor, o *world.Object)
	// Autolook uses the world's own link for looking around, and reports whether there is one.
	Autolook(a *Actor) bool
	// Listen lets one object's listeners hear a line as said in a place. The program that said it, if any, is not run.
	Listen(t *Turn, speaker, program, listener, where *world.Object, line string)
	// ListenAround is Listen for a place, the rooms around it, and all that it holds but one.
	ListenAround(t *Turn, speaker, where, except *world.Object, line string)
	// Fits reports whether an object's text, after its MPI, fits the pattern of a lock's term.
	Fits(t *Turn, actor, o *world.Object, path, pattern string, value world.Value) bool
	// Tag is what follows an object's name in a list.
	Tag(a *Actor, o *world.Object) string
	// Parameter reads one of Fuzzball's parameters.
	Parameter(w *world.World, name string) string
}

// PropValue is where Fuzzball keeps a player's money and a thing's worth.
const PropValue = "@/value"

// needsCompatibility is false, at no cost, in a world that has neither Fuzzball's rules nor anyone to write MUF.
func (env *Env) needsCompatibility() bool {
	return env.Compatibility != nil && (env.World.KeepsFuzzballRules() || env.World.HasMuckers())
}

// keepsRules reports whether Fuzzball's rules hold.
func (env *Env) keepsRules() bool { return env.World.KeepsFuzzballRules() && env.Compatibility != nil }

// Rule reports whether Fuzzball's rules hold, and one of its parameters is yes.
func (env *Env) Rule(parameter string) bool {
	return env.keepsRules() && env.Compatibility.Parameter(env.World, parameter) == "yes"
}

// Via makes an object the trigger of the programs that moves set off, until restore is called.
func (t *Turn) Via(trigger *world.Object) (restore func()) {
	outer := t.via
	t.via = trigger
	return func() { t.via = outer }
}

// MayRunMUF is false in the midst of work that no change to the world must interrupt.
func (t *Turn) MayRunMUF() bool { return !t.recycling && !t.echoing }

// whenSettled does what may run MUF: now, or else after the command's own work.
func (t *Turn) whenSettled(do func()) {
	if t.MayRunMUF() || !t.needsCompatibility() {
		do()
	} else {
		t.Later(do)
	}
}

// movedUnderRules runs a move's property queues in Fuzzball's order, in the midst of the move. Otherwise they come with its events.
func (t *Turn) movedUnderRules(e Event) {
	if t.keepsRules() {
		move, trigger := e, cmp.Or(t.via, e.From) // a copy, so that other worlds allocate nothing
		defer t.Via(nil)()
		t.whenSettled(func() { t.Compatibility.Moved(t, move, trigger) })
	}
}

// Listen is Compatibility.Listen, where anything could be listening.
func (t *Turn) Listen(speaker, program, listener, where *world.Object, line string) {
	if t.needsCompatibility() && line != "" {
		t.Compatibility.Listen(t, speaker, program, listener, where, line)
	}
}

// listenTo lets the listeners on one object hear what it is told.
func (t *Turn) listenTo(speaker, listener *world.Object, m *text.Message) {
	if t.needsCompatibility() {
		t.Listen(speaker, nil, listener, speaker.Location(), text.String(m.Spans))
	}
}

// listenAround lets listeners hear what a place is told. With no speaker, it comes from whom it is about, or from who caused it.
func (t *Turn) listenAround(speaker, where, except *world.Object, m *text.Message) {
	if !t.needsCompatibility() || m.Data != nil {
		return
	}
	if speaker == nil && !Unseen(cmp.Or(except, t.By)) {
		speaker = cmp.Or(except, t.By)
	}
	if speaker.Is(world.Player) || speaker.Is(world.Thing) {
		t.Compatibility.ListenAround(t, speaker, where, except, text.String(m.Spans))
	}
}

func (a *Actor) looked(o *world.Object) {
	if a.needsCompatibility() && o.Valid() && a.Self.Valid() {
		a.Compatibility.Looked(a, o)
	}
}

func (env *Env) startPennies() int64 {
	if !env.keepsRules() {
		return world.StartPennies
	}
	n, _ := strconv.ParseInt(env.Compatibility.Parameter(env.World, "start_pennies"), 10, 64)
	return max(n, 0)
}

// isClosedByRule reports whether Fuzzball's rules keep a flag on an object for wizards to change.
func (env *Env) isClosedByRule(o *world.Object, flag world.Flags) bool {
	switch {
	case !env.keepsRules():
		return false
	case flag == world.Dark:
		return o.Is(world.Link) && !env.Rule("exit_darking") || o.Is(world.Thing) && !env.Rule("thing_darking")
	case flag == world.Vehicle:
		return o.Is(world.Player) || o.Is(world.Thing) && env.Rule("wiz_vehicles")
	}
	return flag&(world.Yield|world.Overt) != 0 || flag == world.XForcible && o.Is(world.Link)
}

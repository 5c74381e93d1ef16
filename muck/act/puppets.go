package act

import (
	"cmp"
	"errors"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// Relays reports whether an object is a puppet that passes on what it hears. A dark one would be a spy.
func Relays(o *world.Object) bool {
	return o.Is(world.Thing) && o.Has(world.Zombie) && !o.Has(world.Dark) && !BarsPuppet(o.Location(), o) && !BarsPuppet(o.Owner(), o)
}

// BarsPuppet reports whether a room, a link or a puppet's owner is ZOMBIE, and so closed to a thing that is no wizard's.
func BarsPuppet(gate, thing *world.Object) bool {
	return gate.Has(world.Zombie) && thing.Is(world.Thing) && !thing.Owner().Has(world.Wizard) &&
		(gate.Is(world.Room) || gate.Is(world.Link) || gate == thing.Owner())
}

// MayActAsPuppet says why a thing may not be made to act or speak where it is.
func MayActAsPuppet(thing *world.Object) error {
	switch {
	case BarsPuppet(thing.Owner(), thing):
		return world.Refuse("A wizard has barred %s from using puppets.", thing.Owner().Name())
	case BarsPuppet(thing.Location(), thing):
		return world.Refuse("%s is in a room that is closed to puppets. Carry or @teleport it out first.", thing.Name())
	}
	return nil
}

// besideOwner reports whether a thing is where its owner hears the room for themselves.
func besideOwner(o *world.Object) bool {
	return o.Has(world.Zombie) && o.Is(world.Thing) && (o.Location() == o.Owner().Location() || o.Location() == o.Owner())
}

// relay tells an owner what their puppet heard, with its prefix before each line.
func (t *Turn) relay(puppet *world.Object, p priced) {
	prefix := text.As(text.RoleQuiet, t.PuppetPrefix(puppet))
	t.Meter.Charge(p.lines * prefixWork(prefix.Text))
	heard := text.New(text.Plain(strings.Join(t.PlainLines(p.Message, text.PrefixedWidth), "\n")))
	t.deliver(puppet.Owner(), p.retold(heard.WithPrefix(prefix)))
}

// maxForcing stops scripts that have things type lines that run scripts.
const maxForcing = 4

// ErrUndoable ends a forced action that has reached a script whose work the forcer must not be able to take back.
var ErrUndoable = errors.New("the forcer could undo another's script")

// MayRun gives ErrUndoable for a script that is a stranger to whoever is forcing a thing just now. An install is one to its installer.
func (t *Turn) MayRun(script *world.Object) error {
	if u := t.undoer; u != nil && u != script && (u.Owner() != script.Owner() || script.IsInstall()) {
		return ErrUndoable
	}
	return nil
}

// Force has a thing act as a puppet does. Nobody has typed that, so no connection can be asked or answered. A refusal takes it back, and
// so does leaving work for a later turn. The undoer, if any, is the script or player that goes on afterwards, and could take it back too.
func (t *Turn) Force(thing, undoer *world.Object, do func(puppet *Actor) error) (refusal error) {
	if err := MayActAsPuppet(thing); err != nil {
		return err
	}
	if t.forced >= maxForcing {
		return world.Refuse("Things that scripts force may nest at most %d deep.", maxForcing)
	}
	puppet, before, verb, args := t.As(thing), t.Savepoint(), t.Verb, t.Args
	puppet.Forced = true
	outer := t.undoer
	t.forced, t.undoer = t.forced+1, cmp.Or(outer, undoer)
	defer func() { t.Verb, t.Args, t.forced, t.undoer = verb, args, t.forced-1, outer }()
	defer t.Untyped()()
	defer t.From(thing).End()
	defer t.Trace.Enter(thing, "force %s", thing)()
	if refusal = do(puppet); refusal == nil && t.HasJobsSince(before) {
		refusal = world.Refusal("That takes more than one turn, so a script cannot have a thing do it.")
	}
	if refusal != nil {
		t.RollbackTo(before)
	}
	return refusal
}

// Untyped makes the turn nobody's, as a timer's is, until restore is called.
func (t *Turn) Untyped() (restore func()) {
	conn, by := t.Conn, t.By
	t.Conn, t.By = nil, nil
	return func() { t.Conn, t.By = conn, by }
}

package act

import (
	"fmt"
	"iter"
	"slices"

	"muckle/muck/world"
)

// errParadox refuses a move that would put something inside itself.
const errParadox = world.Refusal("That would cause a paradox.")

// CanMove says why an object cannot be in a location, whoever asks.
func (env *Env) CanMove(o, to *world.Object) error {
	switch {
	case !o.Valid() || !to.Valid():
		return world.Refusal("That has been recycled.")
	case o.ID() == world.Root:
		return world.Refusal("Room #0 is the root of the world, and never moves.")
	case to.Within(o):
		return errParadox
	case !to.CanHold(o.Type()):
		return world.Refuse("A %v cannot be in a %v.", o.Type(), to.Type())
	case o.Is(world.Player) && to.Is(world.Thing) && !to.Has(world.Vehicle) && to != o.Location():
		return world.Refuse("A player can be in %s only if it is a VEHICLE.", to.Name())
	case o.Is(world.Player) && o.Has(world.Guest) && to.Room().Has(world.Guest) && to.Room() != o.Room():
		return world.Refusal("Guests may not go there. Create a character of your own, and you can.")
	case env.World.TooDeep(o, to):
		return world.Refuse("Things and rooms may nest at most %d levels deep.", world.MaxDepth)
	}
	return nil
}

// Move puts an object in a location in silence, and lets scripts hear of it.
func (t *Turn) Move(o, to *world.Object, cause Cause) error {
	if err := t.CanMove(o, to); err != nil {
		return err
	}
	t.move(o, to, cause)
	return nil
}

func (t *Turn) move(o, to *world.Object, cause Cause) {
	from := o.Location()
	if from == to {
		if t.keepsRules() { // there it goes to the head of the list all the same
			t.Tx.Rearrive(o)
		}
		return
	}
	t.Tx.Move(o, to)
	t.Trace.moved(o, from, to)
	if o.Is(world.Player) || o.Is(world.Thing) {
		t.EmitMove(o, from, to, cause)
	}
}

// EmitMove queues the two events of a move.
func (t *Turn) EmitMove(o, from, to *world.Object, cause Cause) {
	t.Emit(Event{Kind: Leave, Who: o, Where: from, From: from, To: to, Cause: cause})
	t.Emit(Event{Kind: Arrive, Who: o, Where: to, From: from, To: to, Cause: cause})
}

// Travel takes a player or puppet somewhere: both ends hear of it, unless it
// is unseen, and the traveller looks around.
func (t *Turn) Travel(who, to *world.Object, cause Cause, unseen bool) error {
	if err := t.CanMove(who, to); err != nil {
		return err
	}
	t.travel(who, to, cause, unseen)
	return nil
}

func (t *Turn) travel(who, to *world.Object, cause Cause, unseen bool) {
	from := who.Location()
	unseen = unseen || t.Rule("quiet_moves") || t.keepsRules() && who.Is(world.Thing) && !who.Has(world.Zombie|world.Vehicle)
	if from != to {
		t.pass(who, to, cause, unseen)
	}
	if who.Valid() && (t.Connected(who) || who.Is(world.Thing)) {
		t.whenSettled(t.As(who).LookOnArrival)
	}
	if from != to {
		t.movedUnderRules(Event{Kind: Arrive, Who: who, Where: to, From: from, To: to, Cause: cause})
	}
}

// pass moves a traveller, and tells both ends. What runs as they leave may have done anything.
func (t *Turn) pass(who, to *world.Object, cause Cause, unseen bool) {
	from := who.Location()
	if !unseen && !t.keepsRules() {
		t.announceIn(who, from, " has left.")
	}
	t.move(who, to, cause)
	t.movedUnderRules(Event{Kind: Leave, Who: who, Where: from, From: from, To: to, Cause: cause})
	if !unseen && t.keepsRules() {
		t.announceIn(who, from, " has left.")
	}
	if !unseen {
		t.announceIn(who, to, " has arrived.")
	}
	if who.Is(world.Player) || t.keepsRules() {
		t.emptyStickyRoom(from)
	}
}

// HomeOf is where an object goes when it is sent home. One that would end up
// inside itself, or too deep, goes to its owner's home instead.
func (env *Env) HomeOf(o *world.Object) *world.Object {
	home := env.World.Get(o.Home())
	if o.Is(world.Script) {
		home = o.Owner()
	}
	for _, choice := range [...]*world.Object{home, env.World.Get(o.Owner().Home())} {
		if env.CanMove(o, choice) == nil {
			return choice
		}
	}
	return env.World.Get(world.Root)
}

// SendHome takes a player, thing or script home with its contents, ignoring drop-tos.
func (t *Turn) SendHome(o *world.Object, cause Cause) {
	if t.Trace != nil && !t.Trace.Shows(o) { // where its home is takes control to examine
		t.Trace.sentHome(o)
		defer t.Trace.Mute()()
	}
	if o.Is(world.Player) {
		t.travel(o, t.HomeOf(o), cause, false)
	} else {
		t.move(o, t.HomeOf(o), cause)
	}
}

// Dismiss is SendHome for a thing that goes by itself, as a STICKY one does. Under Fuzzball's rules a puppet is seen to go, and looks around.
func (t *Turn) Dismiss(o *world.Object, cause Cause) {
	if t.walks(o) && t.Trace == nil {
		t.travel(o, t.HomeOf(o), cause, false)
	} else {
		t.SendHome(o, cause)
	}
}

// walks reports whether Fuzzball's rules count a thing as company, like a player.
func (t *Turn) walks(o *world.Object) bool {
	return o.Is(world.Thing) && o.Has(world.Zombie) && t.keepsRules()
}

// GoHome sends each thing that someone holds to its home, and then them to theirs.
func (t *Turn) GoHome(who *world.Object, cause Cause) {
	for _, o := range t.Collect(who.Contents()) {
		if !o.Has(world.Pinned) && !o.Is(world.Player) && o.Location() == who {
			t.SendHome(o, cause)
		}
	}
	t.travel(who, t.HomeOf(who), cause, false)
}

// Deposit puts a thing in a location and lets it follow the room's drop-to, one hop only.
func (t *Turn) Deposit(o, to *world.Object, cause Cause) error {
	if err := t.Move(o, to, cause); err != nil {
		return err
	}
	if to.Is(world.Room) && !to.Has(world.Sticky) {
		t.followDropTo(o, to)
	}
	return nil
}

func (t *Turn) followDropTo(o, room *world.Object) {
	defer t.Trace.Veil(room)()
	switch dropTo := t.World.Get(room.Home()); {
	case room.Home() == world.Nothing || o.Has(world.Pinned):
	case room.Home() == world.Home || o.Has(world.Sticky) && room.Has(world.Sticky):
		t.SendHome(o, ByHome)
	case t.CanMove(o, dropTo) == nil:
		t.move(o, dropTo, BySweep)
	}
}

// emptyStickyRoom works a delayed drop-to once the last player has left.
func (t *Turn) emptyStickyRoom(room *world.Object) {
	if !room.Is(world.Room) || !room.Has(world.Sticky) || room.Home() == world.Nothing {
		return
	}
	t.Spare(func() {
		contents := t.Collect(room.Contents())
		if slices.ContainsFunc(contents, func(o *world.Object) bool { return o.Is(world.Player) || t.walks(o) }) {
			return
		}
		for _, o := range contents {
			if o.Location() == room {
				t.followDropTo(o, room)
			}
		}
	})
}

// Unpinned refuses to let anyone but a wizard move a pinned thing.
func (a *Actor) Unpinned(o *world.Object) error {
	switch {
	case !o.Has(world.Pinned):
	case a.Rights.Wizard:
		a.UsedWizardPower = true
	default:
		return world.Refuse("%s is fixed in place: only its own game can move it.", o.Name())
	}
	return nil
}

// howToAllow tells what an object's owner would type to set a flag, without giving its number away.
func howToAllow(o *world.Object, flag string) string {
	name, where := o.Title(), ""
	switch o.Type() {
	case world.Room:
		name, where = "here", " there"
	case world.Player:
		name = "me"
	}
	return fmt.Sprintf(`%s can allow it%s with "@set %s=%s".`, o.Owner().Name(), where, name, flag)
}

// Collect lists objects, so that they can be moved, and pays for each.
func (env *Env) Collect(objects iter.Seq[*world.Object]) (list []*world.Object) {
	for o := range objects {
		env.Meter.Charge(1)
		list = append(list, o)
	}
	return list
}

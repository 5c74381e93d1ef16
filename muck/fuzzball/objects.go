package fuzzball

import (
	"math"
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

// Ambiguous is what a name gives that fits several objects.
const Ambiguous world.ID = -2

// isGarbage reports whether a number was once an object's. Muckle never gives it out again.
func isGarbage(w *world.World, id world.ID) bool {
	return id >= 0 && id < w.NextID() && w.Get(id) == nil
}

// Unparse is "name(#12PBM3)", or only the name if the viewer may not see the rest. A nil viewer sees all.
func Unparse(t *act.Turn, viewer *world.Object, id world.ID) string {
	const garbage = "<garbage>"
	switch o := t.World.Get(id); {
	case o != nil:
		t.Meter.Charge(8 + len(o.Name())/32)
		name, tag := o.Name(), "("+id.String()+Letters(t.World, o)+")"
		if viewer != nil && !seesTag(t, viewer.Owner(), o) {
			return name
		}
		return name + tag
	case id == world.Nothing:
		return "*NOTHING*"
	case id == Ambiguous:
		return "*AMBIGUOUS*"
	case id == world.Home:
		return "*HOME*"
	case id == world.Nil:
		return "*NIL*"
	case !isGarbage(t.World, id):
		return "*INVALID*"
	case viewer != nil:
		return garbage
	}
	return garbage + "(" + id.String() + "G)"
}

func seesTag(t *act.Turn, player, o *world.Object) bool {
	if !player.Valid() || player.Has(world.Sticky) {
		return false
	}
	return CanTeleportTo(t, player, o) || !o.Is(world.Player) && (o.Has(world.ChownOK) || controlsLink(t, player, o))
}

// Parent is the next object out in the search for a property, or nil. That passes over things, and from a vehicle goes on at its home.
func Parent(t *act.Turn, o *world.Object) *world.Object {
	w := t.World
	out := func(o *world.Object) *world.Object {
		w.Charge(1)
		if !o.Is(world.Thing) || !o.Has(world.Vehicle) {
			return t.PlaceOf(o)
		}
		if home := w.Get(o.Home()); !home.Is(world.Player) {
			return home
		}
		return w.Get(w.Get(o.Home()).Home())
	}
	parent := out(o)
	if parent == t.PlaceOf(o) && !parent.Is(world.Thing) || Parameter("secure_thing_movement").Bool(w) {
		return t.PlaceOf(o)
	}
	for steps := 0; parent.Is(world.Thing); steps++ {
		if steps == world.MaxDepth { // homes can run in a circle
			return w.Get(world.Root)
		}
		parent = out(parent)
	}
	return parent
}

// Links is where an object leads: a link's destinations, a room's drop-to, a home, or a program's owner. The caller must not change it.
func Links(o *world.Object) []world.ID {
	switch o.Type() {
	case world.Link:
		return o.Destinations()
	case world.Script:
		return []world.ID{o.Owner().ID()}
	}
	return []world.ID{o.Home()}
}

// Pennies is a player's money, or a thing's worth.
func Pennies(w *world.World, o *world.Object) int {
	if v := GetProp(w, o, act.PropValue); v.Kind() == world.IntKind {
		return int(v.Int())
	}
	return 0
}

// clamp keeps a number of Muckle's to the 32 bits that programs count in.
func clamp(n int64) int64 { return min(max(n, math.MinInt32), math.MaxInt32) }

// Unpinned refuses to let any program change what a package has pinned.
func Unpinned(o *world.Object) error {
	if o.Has(world.Pinned) {
		return world.Refuse("Permission denied. (%s is pinned by its package.)", o.Title())
	}
	return nil
}

// OutfitProgram gives a new MUF program its description, its flags and its maker's level. A wizard's gets only the second, as in Fuzzball.
func OutfitProgram(t *act.Turn, program, maker *world.Object) {
	const allowed = world.LinkOK | world.Dark | world.Sticky | world.Builder | world.Haven | world.Vehicle | world.Zombie | world.JumpOK
	level, given := maker.MuckerLevel(), world.MUF
	if LevelOf(maker) == Wizard {
		level = int(Journeyman)
	}
	for _, letter := range []byte(strings.ToUpper(Parameter("new_program_flags").Text(t.World))) {
		if asked := Level(letter - '0'); Apprentice <= asked && asked <= Master && asked <= LevelOf(maker) {
			level = min(int(asked), maker.MuckerLevel())
		}
		given |= FlagOfLetter(letter) & allowed
	}
	t.Tx.SetFlag(program, given.WithLevel(level), true)
	t.Tx.SetProp(program, world.PropDescription, world.Text("A scroll containing a spell called "+program.Name()))
}

package mpi

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// hook is a property, or a folder of them, that runs when something happens.
// Its result is for the player. That of its twin, "_o…", is for the others there.
type hook struct{ name, cmd string }

func hookFor(kind act.EventKind) (hook, bool) {
	switch kind { // speech above all sets nothing off
	case act.Arrive:
		return hook{"arrive", "Arrive"}, true
	case act.Leave:
		return hook{"depart", "Depart"}, true
	case act.Connect:
		return hook{"connect", "Connect"}, true
	case act.Disconnect:
		return hook{"disconnect", "Disconnect"}, true
	}
	return hook{}, false
}

// Observe runs the hooks for an event: the player's own, then those of the place and of all around it.
func (in *Interpreter) Observe(t *act.Turn, e act.Event) {
	h, hooked := hookFor(e.Kind)
	if !hooked || !act.MPIParsing.Bool(t.World) || !e.Who.Valid() || !e.Where.Valid() || !setsOffHooks(e) {
		return
	}
	in.begin(t)
	holders := slices.AppendSeq([]*world.Object{e.Who, e.Where}, t.World.Environment(e.Where))
	for _, public := range []bool{false, true} {
		folder, o := "_"+h.name, occasion{me: e.Who, how: "(MPIqueue)", cmd: h.cmd}
		if public {
			folder, o.cmd, o.public = "_o"+h.name, "O"+h.name, true
		}
		for i, holder := range holders {
			if !isPackaged(holder) && slices.Index(holders, holder) == i { // vehicles' homes may run in a circle
				in.runHooks(t, o, e.Where, collectHooks(nil, holder, folder, holder.Prop(folder)))
			}
		}
	}
}

// setsOffHooks holds for players, and for puppets that walk.
func setsOffHooks(e act.Event) bool {
	return e.Who.Is(world.Player) || e.Who.Has(world.Zombie) && e.Cause == act.ByLink
}

// collectHooks lists the values that start with "&". It does so ahead, since a hook may rewrite the folder.
func collectHooks(hooks []property, holder *world.Object, path string, p *world.Prop) []property {
	if value := p.Value(); value.Kind() == world.TextKind && strings.HasPrefix(value.Text(), "&") {
		hooks = append(hooks, property{holder, path, value})
	}
	for child := range p.Children().All() {
		hooks = collectHooks(hooks, holder, path+"/"+child.Name(), child)
	}
	return hooks
}

func (in *Interpreter) runHooks(t *act.Turn, o occasion, where *world.Object, hooks []property) {
	for _, h := range hooks {
		if in.budget -= effectCost + keptByteCost*len(h.value.Text()); in.budget < 0 {
			return
		}
		unveil := t.Trace.Veil(h.holder)
		result, _ := in.evaluate(t, o, h.holder, h.text()[1:], h.value.Blessed())
		show(t, o, where, "", result)
		unveil()
	}
}

// show gives a result that no command is waiting for to the player or, marked, to the others in a place.
func show(t *act.Turn, o occasion, where *world.Object, prefix, result string) {
	switch {
	case result == "":
	case !o.public:
		t.Tell(o.me, text.New(styled(result)...))
	case where.Valid() && !t.Muted(o.me):
		marked := ">> " + prefix + strings.ReplaceAll(pronouns(result, o.me), "\n", "\n>> ")
		t.TellRoomFrom(o.me, where, o.me, text.New(styled(marked)...))
	}
}

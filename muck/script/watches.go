package script

import (
	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// watchTarget returns the first argument of watch or unwatch.
func (in *invocation) watchTarget(l *lua.LState) world.ID {
	in.needScript("watches")
	if table, ok := l.Get(1).(*lua.LTable); ok && lua.LValue(table) == in.run.Globals().RawGetString("world") {
		return program.Everyone
	}
	return checkHandle(l, 1).id
}

func (in *invocation) watch(l *lua.LState) int {
	target := in.watchTarget(l)
	if target != program.Everyone {
		in.checkObject(l, 1)
	} else if !in.rights.Wizard {
		in.run.Errorf("watch(world) needs wizard powers")
	}
	var area *world.Object
	if target != program.Everyone && asHandle(l.Get(2)) != nil {
		area = in.checkArea(l, 2)
		if target != area.ID() {
			in.checkBody(l, 1)
		}
		if !in.trusted() {
			in.run.Errorf("only a package or a WIZARD script may watch a player all over an area, or all in a room")
		}
	}
	program.Watch(in.turn, in.script.ID(), target, area)
	holder, most := in.holder()
	if in.rt.programs.WatchesHeld(holder) > most {
		in.run.Errorf("%s holds the limit of %d watches", holder.Name(), most)
	}
	return 0
}

func (in *invocation) unwatch(l *lua.LState) int {
	target := in.watchTarget(l)
	program.Unwatch(in.turn, in.script.ID(), target)
	return 0
}

// checkArea returns argument n, which must be a room that the script controls.
func (in *invocation) checkArea(l *lua.LState, n int) *world.Object {
	area := in.checkObject(l, n)
	if !area.Is(world.Room) || !in.rights.Controls(area) {
		in.must(world.Refuse("%s is not a room of %s's.", area.Title(), in.rights.Owner.Name()))
	}
	return area
}

// inArea reports whether a player stands in the area in which the script watches them.
func (in *invocation) inArea(player *world.Object) bool {
	return in.script != nil && player.Is(world.Player) && in.rt.programs.WatchesIn(in.script, player, player.Location())
}

// within tells a script that is not trusted only of rooms, and of what it could locate anyway.
func (in *invocation) within(l *lua.LState) int {
	o, area := in.checkObject(l, 1), in.checkArea(l, 2)
	return sandbox.Push(l, lua.LBool((o.Is(world.Room) || in.trusted() || in.mayLocate(o)) && act.InArea(in.turn.World, o, area)))
}

// holder is whose limit a timer or watch counts against.
func (in *invocation) holder() (holder *world.Object, most int) {
	if in.trusted() {
		return in.script, int(packageLimits.timers.Int(in.turn.World))
	}
	return in.rights.Owner, int(playerLimits.timers.Int(in.turn.World))
}

func (in *invocation) needScript(what string) {
	if in.script == nil {
		in.run.Errorf("@lua has no %s; make a script with @script", what)
	}
	if !in.script.Valid() {
		in.run.Errorf("this script has been recycled")
	}
}

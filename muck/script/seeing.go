package script

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// This file has what a script can learn of the world only as far as its owner could, by examine or WHO.

// examined is an attribute that is nil unless the owner may examine the object.
func examined(read attribute) attribute {
	return func(in *invocation, o *world.Object) lua.LValue {
		if !in.actor().Examines(o) {
			return lua.LNil
		}
		return read(in, o)
	}
}

func seconds(at time.Time) lua.LValue { return lua.LNumber(at.Unix()) }

func (in *invocation) lastUsed(o *world.Object) lua.LValue {
	if at, uses := o.Used(); uses > 0 {
		return seconds(at)
	}
	return lua.LNil
}

func (in *invocation) destinations(o *world.Object) lua.LValue {
	if !o.Is(world.Link) {
		return lua.LNil
	}
	list := in.run.NewTable(len(o.Destinations()))
	for _, id := range o.Destinations() {
		in.run.Charge(2)
		switch id {
		case world.Home:
			in.run.Append(list, lua.LString("home"))
		case world.Nil:
			in.run.Append(list, lua.LString("nil"))
		default:
			in.run.Append(list, in.handleOf(id))
		}
	}
	return list
}

// parent shows a thing's kind to the owner of either, so that a kind's script knows its instances.
func (in *invocation) parent(o *world.Object) lua.LValue {
	if o.Is(world.Room) {
		return in.location(o)
	}
	if kind := in.turn.World.KindOf(o); in.rights.Controls(kind) || in.actor().Examines(o) {
		return in.handle(kind)
	}
	return lua.LNil
}

// conns lists the connections that the script may know of, oldest first.
func (in *invocation) conns(player *world.Object) []*act.Conn {
	if in.overlooks(player) || in.closedByWho(player) {
		return nil
	}
	return in.turn.Conns(player)
}

// closedByWho reports whether a player is out of the script's sight, while WHO is closed to its owner. It could list them all by number.
func (in *invocation) closedByWho(player *world.Object) bool {
	return !in.trusted() && in.turn.MaySeeWho(in.rights) != nil && !in.mayLocate(player)
}

func (in *invocation) idle(o *world.Object) lua.LValue {
	if len(in.conns(o)) == 0 {
		return lua.LNil
	}
	return lua.LNumber(max(in.turn.Now.Sub(in.turn.ConnInUse(o).LastInput), 0) / time.Second)
}

func (in *invocation) connectedAt(o *world.Object) lua.LValue {
	if conns := in.conns(o); len(conns) > 0 {
		return seconds(conns[0].Since)
	}
	return lua.LNil
}

func (in *invocation) lastSeen(o *world.Object) lua.LValue {
	if at, ever := in.turn.LastSeen(o); ever && o.Is(world.Player) && !in.closedByWho(o) {
		return seconds(at)
	}
	return lua.LNil
}

func (in *invocation) doing(o *world.Object) lua.LValue {
	if !o.Is(world.Player) {
		return lua.LNil
	}
	const lineWork = 20
	in.turn.Meter.Charge(lineWork + len(o.Get(world.PropDoing).Text())/8)
	viewer := in.rights
	if in.user.Is(world.Player) && in.turn.Ignores(in.user, o) { // it is most likely to be shown to them
		viewer = world.Rights{Owner: in.user}
	}
	return in.run.NewString(in.turn.Doing(viewer, o))
}

func (in *invocation) exits(l *lua.LState) int {
	place := in.checkObject(l, 1)
	in.mustSeeInto(place)
	return sandbox.Push(l, in.objectList(in.actor().VisibleExits(place)))
}

// passes tries a lock, and takes back whatever its MPI does. A lock can tell where someone is and
// what they carry, so the script must know those; and another's lock is open only to trying it oneself.
func (in *invocation) passes(l *lua.LState) int {
	const lockSteps = 50
	who, locked := in.checkBody(l, 1), in.checkObject(l, 2)
	in.run.Charge(lockSteps)
	switch owner := in.rights.Owner.Name(); {
	case !in.mayLocate(who):
		in.run.Errorf("%s is not %s's, and this script is not there to try a lock on them", who.Name(), owner)
	case in.actor().Examines(locked):
	case !in.rights.Controls(who) || !in.turn.As(who).Seeker().Near(locked):
		in.run.Errorf("%s is not %s's, so only %[2]s or a thing of theirs can try its lock, from beside it", locked.Title(), owner)
	}
	before := in.turn.Savepoint()
	passes, reason := in.turn.Passes(who, locked, world.PropLock)
	in.turn.RollbackTo(before)
	if passes || reason == "" || !in.rights.Controls(who) { // a reason is for the one who is refused
		return sandbox.Push(l, lua.LBool(passes))
	}
	return sandbox.Push(l, lua.LFalse, in.run.NewString(reason))
}

// checkBody returns argument n, which must be a player or a thing.
func (in *invocation) checkBody(l *lua.LState, n int) *world.Object {
	o := in.checkObject(l, n)
	if !o.Is(world.Player) && !o.Is(world.Thing) {
		in.run.Errorf("%s is a %v, not a player or a thing", o.Title(), o.Type())
	}
	return o
}

func (in *invocation) players(l *lua.LState) int {
	const usualSlice, largestSlice = 100, 1000
	after, count := world.Nothing, usualSlice
	if h := asHandle(l.Get(1)); h != nil {
		after = h.id
	} else if l.Get(1) != lua.LNil {
		after = world.ID(min(max(sandbox.CheckInt(l, 1), -1), int(in.turn.World.NextID())))
	}
	if l.Get(2) != lua.LNil {
		if count = sandbox.CheckInt(l, 2); count < 1 || count > largestSlice {
			sandbox.ArgError(l, 2, "a slice has 1 to 1000 players")
		}
	}
	return sandbox.Push(l, in.objectList(in.turn.World.PlayersAfter(after, count)))
}

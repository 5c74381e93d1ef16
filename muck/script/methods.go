package script

import (
	"errors"
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

func (in *invocation) contents(l *lua.LState) int {
	o, wanted := in.checkObject(l, 1), match.AnyType
	if l.Get(2) != lua.LNil {
		wanted = checkType(l, 2, world.Thing, world.Player, world.Script)
	}
	return sandbox.Push(l, in.listInside(o, o.Contents(), wanted))
}

func (in *invocation) links(l *lua.LState) int {
	o := in.checkObject(l, 1)
	return sandbox.Push(l, in.listInside(o, o.Links(), world.Link))
}

func (in *invocation) mustSeeInto(holder *world.Object) {
	if !in.seesInto(holder) {
		in.run.Errorf("%s is not %s's, and this script is not there to look into it", holder.Title(), in.rights.Owner.Name())
	}
}

func (in *invocation) listInside(holder *world.Object, inside iter.Seq[*world.Object], wanted world.Type) *lua.LTable {
	in.mustSeeInto(holder)
	var seen []*world.Object
	for o := range inside {
		in.run.Charge(1)
		if (o.Is(wanted) || wanted == match.AnyType && !o.IsInstall()) && match.Visible(in.rights, o) {
			seen = append(seen, o)
		}
	}
	return in.objectList(seen)
}

// checkName is an argument by which something is looked up. One that is too long to name anything comes back empty.
func checkName(l *lua.LState, n, longest int) string {
	if name := sandbox.CheckString(l, n); len(name) <= longest {
		return name
	}
	return ""
}

func checkType(l *lua.LState, n int, allowed ...world.Type) world.Type {
	t, _ := world.ParseType(checkName(l, n, 40))
	if !slices.Contains(allowed, t) {
		names := make([]string, len(allowed))
		for i, t := range allowed {
			names[i] = t.String()
		}
		sandbox.ArgError(l, n, "the type must be "+text.List(names, "or"))
	}
	return t
}

func (in *invocation) flag(l *lua.LState) int {
	return sandbox.Push(l, lua.LBool(in.checkObject(l, 1).Has(in.parseFlag(sandbox.CheckString(l, 2)))))
}

func (in *invocation) parseFlag(name string) world.Flags {
	flag, ok := world.ParseFlag(name[:min(len(name), 40)])
	if !ok {
		in.run.Errorf("there is no flag %q", text.Shorten(name, 40))
	}
	return flag
}

func (in *invocation) controls(l *lua.LState) int {
	who, o := in.checkObject(l, 1), in.checkObject(l, 2)
	a := in.turn.As(who)
	if who.Is(world.Script) {
		a.Rights = program.RightsOf(who)
	}
	return sandbox.Push(l, lua.LBool(a.Controls(o)))
}

func (in *invocation) move(l *lua.LState) int {
	o := in.checkObject(l, 1)
	switch {
	case l.Get(2) != lua.LString("home"):
		in.moveTo(o, in.checkObject(l, 2))
	case o.Is(world.Player):
		in.must(in.mayMovePlayer(o, nil))
		in.turn.SendHome(o, act.ByScript)
	case o.Is(world.Thing) || o.Is(world.Script):
		in.must(in.mayMove(o, in.rights.Owner)) // whoever could take it may send it home
		in.turn.SendHome(o, act.ByScript)
	default:
		in.run.Errorf("a %v has no home to go to", o.Type())
	}
	return 0
}

func (in *invocation) moveTo(o, to *world.Object) {
	if o.Is(world.Link) {
		in.must(in.actor().Attach(o, to))
		return
	}
	in.must(in.mayMove(o, to))
	if o.Is(world.Player) {
		in.must(in.turn.Travel(o, to, act.ByScript, false))
	} else {
		in.must(in.turn.Move(o, to, act.ByScript))
	}
}

func (in *invocation) link(l *lua.LState) int {
	in.relink(in.checkObject(l, 1), sandbox.Arguments(l, 2))
	return 0
}

func (in *invocation) relink(link *world.Object, values []lua.LValue) {
	const searchSteps = 100 // for loops
	ids := make([]world.ID, len(values))
	for i, v := range values {
		in.run.Charge(searchSteps)
		switch v {
		case lua.LString("home"):
			ids[i] = world.Home
		case lua.LString("nil"):
			ids[i] = world.Nil
		default:
			ids[i] = in.toObject(v, "a destination").ID()
		}
	}
	in.must(in.actor().Relink(link, ids))
}

func (in *invocation) lock(l *lua.LState) int {
	in.setLock(in.checkObject(l, 1), l.Get(2))
	return 0
}

func (in *invocation) setLock(o *world.Object, v lua.LValue) {
	const longest, matchSteps = 8192, 200
	expression, isText := v.(lua.LString)
	if !isText && lua.LVAsBool(v) {
		expression = lua.LString(in.toObject(v, "a lock that is not text").ID().String())
	}
	if len(expression) > longest {
		in.run.Errorf("a lock may be at most %d bytes long", longest)
	}
	in.run.Charge(matchSteps + 10*len(expression))
	in.must(in.actor().SetLock(o, world.PropLock, string(expression)))
}

// checkListener returns argument n, a script that is this one if left out.
func (in *invocation) checkListener(l *lua.LState, n int) *world.Object {
	if l.Get(n) != lua.LNil {
		return in.checkObject(l, n)
	}
	in.needScript("handlers")
	return in.script
}

func (in *invocation) hook(l *lua.LState) int {
	in.must(program.Hook(in.actor(), in.checkObject(l, 1), in.checkListener(l, 2)))
	return 0
}

func (in *invocation) unhook(l *lua.LState) int {
	_, err := program.Unhook(in.actor(), in.checkObject(l, 1), in.checkListener(l, 2))
	in.must(err)
	return 0
}

func (in *invocation) recycle(l *lua.LState) int {
	in.must(in.actor().Recycle(in.checkObject(l, 1)))
	return 0
}

func (in *invocation) pay(l *lua.LState) int {
	in.must(in.turn.Pay(in.rights.Owner, in.checkPlayer(l, 1), in.pennies(l.Get(2))))
	return 0
}

func (in *invocation) allowIdle(l *lua.LState) int {
	player := in.checkPlayer(l, 1)
	own := in.rights.Wizard || in.rights.Controls(player.Location()) && !in.overlooks(player) || in.inArea(player)
	switch allowed := lua.LVAsBool(l.Get(2)); {
	case allowed && !own:
		in.run.Errorf("%s can be allowed to idle only in a room of %s's", player.Name(), in.rights.Owner.Name())
	case own: // elsewhere, leaving has ended it already
		program.AllowIdle(in.turn, player, allowed)
	}
	return 0
}

func (in *invocation) ignores(l *lua.LState) int {
	listener := in.checkPlayer(l, 1)
	if !in.trusted() {
		in.must(in.actor().Control(listener, "read the ignore list of"))
	}
	return sandbox.Push(l, lua.LBool(in.turn.HasIgnored(listener, in.checkObject(l, 2))))
}

// callScript runs another script's exported function in a run of its own. Only copies pass between the two.
func (in *invocation) callScript(l *lua.LState) int {
	script, name, data := in.checkObject(l, 1), sandbox.CheckString(l, 2), in.fromLua(l.Get(3), 0)
	in.must(program.MustBeScript(script))
	code, err := in.rt.codeOf(in.turn, script)
	in.must(err)
	var result datum
	callee := in.rt.newInvocation(in.turn, call{
		script: script, handler: name, this: script, me: in.me, frozenIn: in.frozenIn,
		fill: func(e event) {
			e.set("data", e.in.toLua(&data))
			e.object("caller", in.subject())
		},
		results: func(callee *invocation, values []lua.LValue) { result = callee.fromLua(append(values, lua.LNil)[0], 0) },
	}, in.meter)
	in.turn.Meter.Charge(startWork + len(name)/64)
	defer in.turn.Trace.Enter(script, "script %s: api.%s", script, text.Shorten(name, 100))()
	defer in.turn.From(script).End()
	err = callee.run.Do(func(l *lua.LState) {
		callee.run.Charge(runSteps)
		callee.runTopLevel(l, code)
		if !callee.callHandler(l, callee.exports) {
			callee.run.Errorf("%s has no function api.%s", program.Label(script), text.Shorten(name, 40))
		}
	})
	if raised, ok := errors.AsType[*sandbox.Error](err); ok {
		raised.Value = lua.LString(raised.Error()) // a table or function would be shared
	}
	if err != nil {
		in.run.Raise(err)
	}
	return sandbox.Push(l, in.toLua(&result))
}

func (in *invocation) find(l *lua.LState) int {
	const matchSteps = 200
	name := sandbox.CheckString(l, 1)
	in.run.Charge(matchSteps + len(name))
	o, err := in.actor().Seeker().Find(name, match.AnyType)
	if err != nil {
		return sandbox.Push(l, lua.LNil, in.run.NewString(err.Error()))
	}
	return sandbox.Push(l, in.handle(o))
}

func (in *invocation) objectByNumber(l *lua.LState) int {
	id, ok := world.ParseID(checkName(l, 1, 40))
	if !ok {
		return sandbox.Push(l, lua.LNil)
	}
	return sandbox.Push(l, in.handle(in.turn.World.Get(id)))
}

func (in *invocation) playerByName(l *lua.LState) int {
	name := checkName(l, 1, act.MaxNameBytes)
	in.run.Charge(4)
	in.turn.Meter.Charge(len(name) / 2)
	return sandbox.Push(l, in.handle(in.turn.World.Player(name)))
}

func (in *invocation) online(l *lua.LState) int {
	const sortSteps = 20
	in.run.Charge(sortSteps * in.turn.PlayersOnline())
	if !in.trusted() && in.turn.MaySeeWho(in.rights) != nil {
		return sandbox.Push(l, in.objectList(nil))
	}
	var players []*world.Object
	for _, conn := range in.turn.Online() {
		if player := conn.Player(); !in.rights.Overlooks(player) {
			players = append(players, player)
		}
	}
	slices.SortFunc(players, world.ByNumber)
	return sandbox.Push(l, in.objectList(slices.Compact(players)))
}

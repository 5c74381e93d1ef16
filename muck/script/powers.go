package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

func (in *invocation) hasPower(l *lua.LState) int {
	const longerThanAnyName = 40
	o, power := in.checkObject(l, 1), act.AnyPower
	if l.Get(2) != lua.LNil {
		power = strings.ToLower(text.Shorten(sandbox.CheckString(l, 2), longerThanAnyName))
	}
	return sandbox.Push(l, lua.LBool(in.turn.Wields(o, power)))
}

func (in *invocation) powers(o *world.Object) lua.LValue {
	granted := in.turn.Granted(o)
	in.run.Charge(4 + 2*len(granted))
	list := in.run.NewTable(len(granted))
	for _, name := range granted {
		in.run.Append(list, lua.LString(name))
	}
	return list
}

func (in *invocation) staff(l *lua.LState) int {
	return sandbox.Push(l, in.objectList(in.turn.Staff()))
}

func (in *invocation) allPowers(l *lua.LState) int {
	all := in.run.NewTable(0)
	for _, power := range in.turn.Powers() {
		in.run.Charge(4)
		in.run.Set(all, lua.LString(power.Name), lua.LString(power.About))
	}
	return sandbox.Push(l, all)
}

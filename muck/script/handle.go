package script

import (
	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

const handleBytes = 128

// handle is the value of an object's userdata. The object is nil if it was gone before the run began.
type handle struct {
	id     world.ID
	object *world.Object
}

// handle gives an object to Lua. A run has one userdata for each, so they compare equal and work as keys.
func (in *invocation) handle(o *world.Object) lua.LValue {
	if o == nil {
		return lua.LNil
	}
	return in.handleOf(o.ID())
}

func (in *invocation) handleOf(id world.ID) lua.LValue {
	if id < 0 {
		return lua.LNil
	}
	o := in.turn.World.Get(id)
	// A number whose making pcall undid is given out again, to another object.
	if known := in.handles[id]; known != nil && (o == nil || known.Value.(*handle).object == o) {
		return known
	}
	if in.handles == nil {
		in.handles = map[world.ID]*lua.LUserData{}
	}
	in.run.Allocate(handleBytes)
	in.handles[id] = &lua.LUserData{Value: &handle{id, o}, Metatable: in.api.objectMeta}
	return in.handles[id]
}

func asHandle(v lua.LValue) *handle {
	if data, ok := v.(*lua.LUserData); ok {
		h, _ := data.Value.(*handle)
		return h
	}
	return nil
}

func checkHandle(l *lua.LState, n int) *handle {
	h := asHandle(l.Get(n))
	if h == nil && n == 1 {
		sandbox.ArgError(l, n, "object expected; call a method with a colon, as in me:tell(...)")
	} else if h == nil {
		sandbox.TypeError(l, n, "object")
	}
	return h
}

// checkObject returns argument n, which must be an object that still exists.
func (in *invocation) checkObject(l *lua.LState, n int) *world.Object {
	return in.live(checkHandle(l, n))
}

func (in *invocation) checkPlayer(l *lua.LState, n int) *world.Object {
	o := in.checkObject(l, n)
	if !o.Is(world.Player) {
		in.run.Errorf("%s is a %v, not a player", o.Title(), o.Type())
	}
	return o
}

func (in *invocation) live(h *handle) *world.Object {
	if !h.object.Valid() {
		in.run.Errorf("%v has been recycled", h.id)
	}
	return h.object
}

// toObject returns a value that must be an object. What names it in the error.
func (in *invocation) toObject(v lua.LValue, what string) *world.Object {
	h := asHandle(v)
	if h == nil {
		in.run.Errorf("%s must be an object, not a %s", what, v.Type())
	}
	return in.live(h)
}

func (in *invocation) objectList(objects []*world.Object) *lua.LTable {
	list := in.run.NewTable(len(objects))
	for _, o := range objects {
		in.run.Charge(2)
		in.run.Append(list, in.handle(o))
	}
	return list
}

// attribute reads one field of an object that exists.
type attribute func(in *invocation, o *world.Object) lua.LValue

func attributes() map[string]attribute {
	return map[string]attribute{
		"type": func(_ *invocation, o *world.Object) lua.LValue { return lua.LString(o.Type().String()) },
		"name": func(_ *invocation, o *world.Object) lua.LValue { return lua.LString(o.Name()) },
		"description": func(in *invocation, o *world.Object) lua.LValue {
			return lua.LString(in.turn.World.Value(o, world.PropDescription).String())
		},
		"owner":    func(in *invocation, o *world.Object) lua.LValue { return in.handle(o.Owner()) },
		"location": (*invocation).location,
		"home":     (*invocation).home,
		"connected": func(in *invocation, o *world.Object) lua.LValue {
			return lua.LBool(len(in.conns(o)) > 0)
		},
		"pennies": func(_ *invocation, o *world.Object) lua.LValue { return lua.LNumber(o.Pennies()) },
		"wizard": func(_ *invocation, o *world.Object) lua.LValue {
			return lua.LBool(world.RightsOf(o).Wizard || o.Is(world.Script) && program.RightsOf(o).Wizard)
		},
		"muted": func(in *invocation, o *world.Object) lua.LValue {
			return lua.LBool(o.Is(world.Player) && in.turn.Muted(o))
		},
		"width": (*invocation).width,
		"key":   (*invocation).key,

		"parent":       (*invocation).parent,
		"destinations": examined((*invocation).destinations),
		"created":      examined(func(_ *invocation, o *world.Object) lua.LValue { return seconds(o.Created()) }),
		"modified":     examined(func(_ *invocation, o *world.Object) lua.LValue { return seconds(o.Modified()) }),
		"last_used":    examined((*invocation).lastUsed),
		"idle":         (*invocation).idle,
		"connected_at": (*invocation).connectedAt,
		"last_seen":    (*invocation).lastSeen,
		"doing":        (*invocation).doing,
		"powers":       (*invocation).powers,
		"sees_who": func(in *invocation, o *world.Object) lua.LValue {
			return lua.LBool(in.turn.MaySeeWho(world.RightsOf(o)) == nil)
		},
	}
}

func (in *invocation) location(o *world.Object) lua.LValue {
	if !in.mayLocate(o) {
		return lua.LNil
	}
	return in.handle(o.Location())
}

func (in *invocation) home(o *world.Object) lua.LValue {
	if !in.rights.Controls(o) {
		return lua.LNil
	}
	return in.handleOf(o.Home())
}

func (in *invocation) width(o *world.Object) lua.LValue {
	const profileWork = 80
	in.turn.Meter.Charge(profileWork)
	if conn := in.turn.Conn; conn != nil && conn.Player() == o && !in.overlooks(o) {
		return lua.LNumber(conn.Profile().Columns())
	}
	if conns := in.conns(o); len(conns) > 0 {
		return lua.LNumber(conns[len(conns)-1].Profile().Columns())
	}
	return lua.LNumber(text.DefaultWidth)
}

func (in *invocation) key(o *world.Object) lua.LValue {
	if !in.made(o) {
		return lua.LNil
	}
	return in.scalar(o.Get(world.PropKey))
}

// indexObject reads a handle's field or method.
func (in *invocation) indexObject(l *lua.LState) int {
	h := checkHandle(l, 1)
	name, _ := l.Get(2).(lua.LString)
	if method := in.api.methods[string(name)]; method != nil {
		return sandbox.Push(l, method)
	}
	switch name {
	case "id":
		return sandbox.Push(l, lua.LNumber(h.id))
	case "valid":
		return sandbox.Push(l, lua.LBool(h.object.Valid()))
	}
	read := in.api.attributes[string(name)]
	if read == nil {
		in.noteMissingOfObject(string(name))
		return sandbox.Push(l, lua.LNil)
	}
	return sandbox.Push(l, read(in, in.live(h)))
}

func (in *invocation) assignField(l *lua.LState) int {
	in.run.Errorf("cannot assign to %s; use :update{...} for an object's fields, or :set for a property", l.Get(2))
	return 0
}

func (in *invocation) showObject(l *lua.LState) int {
	h := checkHandle(l, 1)
	if !h.object.Valid() {
		return sandbox.Push(l, lua.LString(act.ShowID(in.turn.World, in.rights, h.id)))
	}
	return sandbox.Push(l, in.run.NewString(h.object.Name()+"("+h.id.String()+")"))
}

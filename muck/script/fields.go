package script

import (
	"hash/fnv"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// messageFields are the fields that are messages, and their properties.
var messageFields = map[string]string{
	"description": world.PropDescription, "success": world.PropSuccess, "osuccess": world.PropOSuccess,
	"fail": world.PropFail, "ofail": world.PropOFail, "drop": world.PropDrop, "odrop": world.PropODrop,
}

// fieldNames is every field, in the order in which they are applied.
var fieldNames = []string{
	"name", "location", "parent", "home", "destinations", "flags", "lock", "hook", "pinned",
	"description", "success", "osuccess", "fail", "ofail", "drop", "odrop", "properties", "owner",
}

// An aspect is one thing about an object that a script sets, and that a builder might then change.
type aspect struct {
	name string
	// state sums up the aspect as it is. Text is a list of object numbers.
	state func() world.Value
	set   func()
}

// aspects turns a table of fields into what it would do to an object.
func (in *invocation) aspects(o *world.Object, fields *lua.LTable) []aspect {
	var aspects []aspect
	for _, name := range fieldNames {
		switch v := fields.RawGetString(name); {
		case v == lua.LNil:
		case name == "flags":
			for _, word := range in.toList(v, name) {
				aspects = append(aspects, in.flagAspect(o, in.toText(word, "a flag")))
			}
		case name == "properties":
			in.each(in.toTable(v, name), func(path, value lua.LValue) {
				aspects = append(aspects, in.propAspect(o, in.toText(path, "a property's path"), value))
			})
		case messageFields[name] != "":
			if message := in.toText(v, name); message == "" {
				aspects = append(aspects, in.propAspect(o, messageFields[name], lua.LNil))
			} else {
				aspects = append(aspects, in.propAspect(o, messageFields[name], lua.LString(message)))
			}
		default:
			aspects = append(aspects, in.fieldAspect(o, name, v))
		}
	}
	return aspects
}

func (in *invocation) fieldAspect(o *world.Object, name string, v lua.LValue) aspect {
	a := aspect{name: name}
	switch name {
	case "name":
		a.state = func() world.Value { return digest(o.Name()) }
		a.set = func() {
			if to := in.toText(v, name); to != o.Name() || !o.Is(world.Player) || !in.rights.Controls(o) {
				in.must(in.actor().Rename(o, to))
			}
		}
	case "owner":
		a.state = func() world.Value { return numbers(o.Owner().ID()) }
		a.set = func() { in.setOwner(o, v) }
	case "location", "parent":
		if name == "parent" && !o.Is(world.Room) {
			return in.kindAspect(o, v)
		}
		a.name, a.state = "location", func() world.Value { return numbers(o.Location().ID()) }
		a.set = func() {
			if to := in.toObject(v, name); to != o.Location() {
				in.moveTo(o, to)
			}
		}
	case "home":
		a.state = func() world.Value { return numbers(o.Home()) }
		a.set = func() { in.must(in.actor().SetHome(o, in.toObject(v, name).ID())) }
	case "destinations":
		a.state = func() world.Value { return numbers(o.Destinations()...) }
		a.set = func() { in.relink(o, in.toList(v, name)) }
	case "lock":
		a.state = func() world.Value { return digest(o.Get(world.PropLock).Text()) }
		a.set = func() { in.setLock(o, v) }
	case "hook":
		a.state = func() world.Value { return world.Bool(slices.Contains(act.Hooks(in.turn.World, o), in.script)) }
		a.set = func() { in.setHooked(o, lua.LVAsBool(v)) }
	case "pinned":
		a.state = func() world.Value { return world.Bool(o.Has(world.Pinned)) }
		a.set = func() { in.setPinned(o, lua.LVAsBool(v)) }
	}
	return a
}

func (in *invocation) kindAspect(o *world.Object, v lua.LValue) aspect {
	const loopSteps = 100
	var kind *world.Object
	if v != lua.LFalse {
		kind = in.toObject(v, "parent")
	}
	if !o.Is(world.Thing) || kind != nil && !kind.Is(world.Thing) {
		in.run.Errorf("parent is a room's parent room, or a thing's kind, which is a thing too; use location to say where something is")
	}
	return aspect{
		name:  "kind",
		state: func() world.Value { return numbers(in.turn.World.KindOf(o).ID()) },
		set: func() {
			in.run.Charge(loopSteps)
			in.must(in.actor().SetKind(o, kind))
		},
	}
}

func (in *invocation) flagAspect(o *world.Object, word string) aspect {
	name, off := strings.CutPrefix(word, "!")
	flag := in.parseFlag(name)
	return aspect{
		name:  "flag " + flag.String(),
		state: func() world.Value { return world.Bool(o.Has(flag)) },
		set:   func() { in.must(in.actor().SetFlag(o, flag, !off)) },
	}
}

func (in *invocation) propAspect(o *world.Object, path string, v lua.LValue) aspect {
	path = strings.Trim(path, "/")
	in.turn.Meter.Charge(len(path) / 4)
	in.must(act.CheckProp(path, world.Bool(true)))
	return aspect{
		name:  "property " + strings.ReplaceAll(path, "/", " "),
		state: func() world.Value { return digest(in.flatten(o.Prop(path))) },
		set:   func() { tree{in, o, false}.write(path, in.fromLua(v, 0)) },
	}
}

func (in *invocation) flatten(p *world.Prop) string {
	var all strings.Builder
	in.turn.Meter.Charge(4 + len(p.Value().Text())/8)
	all.WriteString(p.Value().String())
	for child := range p.Children().All() {
		all.WriteString("\x00" + child.Name() + "\x00" + in.flatten(child))
	}
	return all.String()
}

func digest(s string) world.Value {
	h := fnv.New32a()
	_, _ = h.Write([]byte(s))
	return world.Int(int64(h.Sum32()))
}

func numbers(ids ...world.ID) world.Value { return world.Text(world.JoinIDs(ids)) }

func (in *invocation) setHooked(o *world.Object, on bool) {
	in.needScript("handlers")
	if on {
		in.must(program.Hook(in.actor(), o, in.script))
		return
	}
	_, err := program.Unhook(in.actor(), o, in.script)
	in.must(err)
}

func (in *invocation) setPinned(o *world.Object, on bool) {
	if !in.made(o) {
		in.run.Errorf("only the package that made an object can pin it")
	}
	in.turn.Tx.SetFlag(o, world.Pinned, on)
}

// setFields applies fields to an object. For one from pkg.ensure it notes how
// it left each, so that it can be told to spare those that someone else has changed.
func (in *invocation) setFields(o *world.Object, fields *lua.LTable, spare bool) {
	const aspectSteps = 20
	keyed := in.made(o) && o.Get(world.PropKey).IsSet()
	for _, a := range in.aspects(o, fields) {
		in.run.Charge(aspectSteps)
		if a.name == "name" && o.Is(world.Link) && in.made(o) { // for e.command
			in.turn.Tx.SetProp(o, world.PropAliases, world.Text(in.toText(fields.RawGetString("name"), "name")))
		}
		if !keyed {
			a.set()
			continue
		}
		path := world.PropEnsured + "/" + a.name
		if left := o.Get(path); !spare || !left.IsSet() || left == a.state() || in.namesRecycled(left) {
			a.set()
			in.turn.Tx.SetProp(o, path, a.state())
		}
	}
}

// namesRecycled reports whether an aspect changed only because something that it named is gone.
func (in *invocation) namesRecycled(state world.Value) bool {
	ids, _ := world.SplitIDs(state.Text())
	return slices.ContainsFunc(ids, func(id world.ID) bool { return id >= 0 && in.turn.World.Get(id) == nil })
}

func (in *invocation) checkFields(l *lua.LState, n int) *lua.LTable {
	sandbox.CheckTable(l, n)
	return in.options(l, n, fieldNames...)
}

func (in *invocation) update(l *lua.LState) int {
	in.setFields(in.checkObject(l, 1), in.checkFields(l, 2), false)
	return 0
}

func (in *invocation) create(l *lua.LState) int {
	var o *world.Object
	var fields *lua.LTable
	if t := checkType(l, 1, world.Room, world.Thing, world.Link, world.Player); t == world.Player {
		sandbox.CheckTable(l, 2)
		fields = in.options(l, 2, append([]string{"password"}, fieldNames...)...)
		o = in.newPlayer(fields)
	} else {
		fields = in.checkFields(l, 2)
		o = in.newObject(t, fields)
	}
	in.setFields(o, fields, false)
	return sandbox.Push(l, in.handle(o))
}

// newObject makes an object with the name and place that fields give. As with @create, nothing hears it arrive.
func (in *invocation) newObject(t world.Type, fields *lua.LTable) *world.Object {
	a, name, place := in.actor(), in.toText(fields.RawGetString("name"), "a new object's name"), in.here
	if v := fields.RawGetString("location"); v != lua.LNil {
		place = in.toObject(v, "location")
	}
	var o *world.Object
	var err error
	switch t {
	case world.Room:
		o, err = a.CreateRoom(name)
	case world.Link:
		o, err = a.CreateLink(name, place)
	default:
		a.Self = in.rights.Owner
		o, err = a.CreateThing(name)
	}
	in.must(err)
	if in.folder != nil {
		claim(in.turn.Tx, in.script, o)
	}
	if t == world.Thing {
		in.must(in.mayMove(o, place))
		in.must(in.turn.CanMove(o, place))
		in.turn.Tx.Move(o, place)
		home := in.rights.Owner
		if room := place.Room(); in.rights.Controls(room) {
			home = room
		}
		in.turn.Tx.SetHome(o, home.ID())
	}
	return o
}

func (in *invocation) toText(v lua.LValue, what string) string {
	s, ok := v.(lua.LString)
	if !ok {
		in.run.Errorf("%s must be a string, not a %s", what, v.Type())
	}
	in.run.Charge(len(s) / 64)
	return string(s)
}

func (in *invocation) toTable(v lua.LValue, what string) *lua.LTable {
	table, ok := v.(*lua.LTable)
	if !ok {
		in.run.Errorf("%s must be a table, not a %s", what, v.Type())
	}
	return table
}

func (in *invocation) toList(v lua.LValue, what string) []lua.LValue {
	const slotBytes = 16
	table := in.toTable(v, what)
	length := sandbox.Len(table)
	in.run.Charge(length)
	in.run.Allocate(length * slotBytes)
	items := make([]lua.LValue, length)
	for i := range items {
		items[i] = sandbox.Index(table, i+1)
	}
	return items
}

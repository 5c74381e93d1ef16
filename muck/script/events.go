package script

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/world"
)

// MaxHooks is how many scripts may be hooked to one object.
const MaxHooks = 20

// Hooks lists the scripts that are hooked to an object.
func Hooks(w *world.World, o *world.Object) []*world.Object {
	var scripts []*world.Object
	for hook := range o.Props(world.PropHooks).All() {
		if script := w.Get(hook.Value().Ref()); script.Is(world.Script) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// Hook makes a script hear an object's events. Hooking it again changes nothing.
func Hook(a *act.Actor, o, script *world.Object) error {
	if err := a.Control(o, "hook a script to"); err != nil {
		return err
	}
	if err := mustBeScript(script); err != nil {
		return err
	}
	scripts := Hooks(a.World, o)
	switch {
	case !a.Rights.Controls(script) && !script.Has(world.LinkOK):
		return world.Refuse(`You can't hook %s: it is %s's, and not LINK_OK. %[2]s can allow it with "@set %[3]v=LINK_OK".`,
			script.Name(), script.Owner().Name(), script.ID())
	case slices.Contains(scripts, script):
		return nil
	case len(scripts) >= MaxHooks:
		return world.Refuse("At most %d scripts may be hooked to one object. @unhook one first.", MaxHooks)
	}
	setHooks(a.Tx, o, append(scripts, script))
	return nil
}

// Unhook undoes Hook, and reports whether the script was hooked. It needs control of the object or of the script.
func Unhook(a *act.Actor, o, script *world.Object) (was bool, err error) {
	if !a.Rights.Controls(script) {
		if err := a.Control(o, "unhook a script from"); err != nil {
			return false, err
		}
	}
	scripts := Hooks(a.World, o)
	i := slices.Index(scripts, script)
	if i >= 0 {
		setHooks(a.Tx, o, slices.Delete(scripts, i, i+1))
	}
	return i >= 0, nil
}

func setHooks(tx *world.Tx, o *world.Object, scripts []*world.Object) {
	const firstName = 10 // names of one length sort in the order hooked
	tx.RemoveProps(o, world.PropHooks)
	for i, script := range scripts {
		tx.SetProp(o, world.PropHooks+"/"+strconv.Itoa(firstName+i), world.Ref(script.ID()))
	}
	tx.SetFlag(o, world.Hooked, len(scripts) > 0)
}

// listener is a script, and the object through which it hears an event.
type listener struct{ script, this *world.Object }

// observe hands an event to the scripts that hear it.
func (rt *Runtime) observe(t *act.Turn, e act.Event) {
	var listeners []listener
	switch e.Kind {
	case act.Speech, act.Arrive:
		listeners = hookedNear(t.World, e)
	case act.Leave:
		endIdling(t, e)
		listeners = hookedNear(t.World, e)
	case act.Connect, act.Disconnect, act.Rename, act.Recycle:
		listeners = rt.addWatchers(t, hookedNear(t.World, e), e)
	case act.MissedPage:
		listeners = rt.addWatchers(t, nil, e)
	}
	if e.Kind == act.Recycle {
		rt.watches.dropTarget(t, e.Who.ID())
	}
	if len(listeners) > 0 {
		rt.deliver(t, e, listeners)
	}
}

func (rt *Runtime) deliver(t *act.Turn, e act.Event, listeners []listener) {
	me := t.By
	if e.Kind == act.Speech || e.Kind == act.Connect || e.Kind == act.Disconnect {
		me = e.Who
	}
	for _, to := range listeners {
		if !e.Who.Valid() && e.Kind != act.Recycle || !to.this.Valid() {
			continue
		}
		c := call{script: to.script, handler: string(e.Kind), this: to.this, fill: func(fields event) { describe(fields, e, t.By) }}
		if me.Valid() {
			c.me = me
		}
		if e.Kind == act.Leave {
			c.leaver = e.Who
		}
		lift := t.Trace.Veil(to.script)
		rt.notify(t, c)
		lift()
	}
}

func hookedNear(w *world.World, e act.Event) []listener {
	var listeners []listener
	add := func(o *world.Object) {
		if o.Valid() && o.Has(world.Hooked) {
			for _, script := range Hooks(w, o) {
				listeners = append(listeners, listener{script, o})
			}
		}
	}
	add(e.Who)
	if e.Where.Valid() {
		add(e.Where)
		for o := range e.Where.Contents() {
			if o.Has(world.Hooked) && o != e.Who && !o.Is(world.Player) {
				add(o)
			}
		}
	}
	return listeners
}

// addWatchers adds the scripts that hear an event from afar, and do not hear it already.
func (rt *Runtime) addWatchers(t *act.Turn, listeners []listener, e act.Event) []listener {
	add := func(script *world.Object) {
		if script.Valid() && !slices.ContainsFunc(listeners, func(l listener) bool { return l.script == script }) {
			listeners = append(listeners, listener{script, script})
		}
	}
	if e.Kind != act.MissedPage {
		for _, id := range rt.watches.byTarget[e.Who.ID()] {
			add(t.World.Get(id))
		}
	}
	wasPlayer := false
	if e.Kind == act.Recycle {
		remains := rt.during(t).recycled[e.Who]
		wasPlayer = remains.player
		for _, script := range remains.hooks {
			add(script)
		}
	}
	if e.Who.Is(world.Player) || wasPlayer {
		for _, id := range rt.watches.byTarget[everyone] {
			if script := t.World.Get(id); script != nil && rightsOf(script).Wizard {
				add(script)
			}
		}
	}
	return listeners
}

// describe fills in what a handler is told of an event.
func describe(fields event, e act.Event, by *world.Object) {
	who := e.Who
	switch e.Kind {
	case act.Speech:
		fields.text("kind", string(e.Cause))
		fields.text("text", e.Text)
	case act.Leave, act.Arrive:
		fields.object("from", e.From)
		fields.object("to", e.To)
		fields.text("cause", string(e.Cause))
	case act.Connect:
		fields.set("count", lua.LNumber(e.Count))
	case act.Disconnect:
		fields.set("count", lua.LNumber(e.Count))
		fields.text("cause", string(e.Cause))
	case act.Rename, act.Recycle:
		fields.text("old", e.Text)
	case act.MissedPage:
		who, by = e.To, e.Who
		fields.text("text", e.Text)
	}
	fields.object("who", who)
	fields.object("by", by)
}

// idlers holds, under a player's ID.Key, the room in which a script lets them idle.
const idlers = "idler"

// MayIdle reports whether a script has lifted the idle timeout for a player where they stand.
func MayIdle(w *world.World, player *world.Object) bool {
	return w.Record(idlers, player.ID().Key()) == player.Location().ID().Key()
}

func endIdling(t *act.Turn, e act.Event) {
	if t.World.RecordCount(idlers) > 0 && e.Who.Is(world.Player) && !MayIdle(t.World, e.Who) {
		t.Tx.SetRecord(idlers, e.Who.ID().Key(), "")
	}
}

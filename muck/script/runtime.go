// Package script runs the world's Lua: its API, timers, questions, hooks and
// packages. What Lua itself may do, and how it is stopped, is package sandbox.
package script

import (
	"io/fs"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/lock"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Options is what a Runtime needs from the server.
type Options struct {
	// Files are the folders of packages and libraries. A file in an earlier one hides its namesake in a later one.
	Files []fs.FS
	// NoThrottle lifts the limit on an owner's share of the engine's time.
	NoThrottle bool
}

// Runtime is the scripts of one world. Only the engine's goroutine uses it.
type Runtime struct {
	// Probe may be set before the engine runs.
	Probe Probe

	env     *act.Env
	options Options
	vm      *sandbox.VM
	api     *bindings

	programs map[world.ID]*compiled
	folders  map[string]*folder // by name, once read
	reloaded map[string]time.Time
	timers   *timerQueue
	watches  *watchIndex

	accounts map[world.ID]*account // by owner
	logs     map[world.ID]*log     // by script, or by player for @lua
	turn     turnState
}

// turnState is what the runs of one turn share.
type turnState struct {
	*act.Turn
	purses   map[purseKey]*purse
	recycled map[*world.Object]remains
}

// remains is what the recycle event needs to know of an object that is gone.
type remains struct {
	hooks  []*world.Object
	player bool
}

// New makes a runtime, and has the environment call it.
func New(env *act.Env, options Options) *Runtime {
	rt := &Runtime{
		env: env, options: options, vm: sandbox.New(), api: newBindings(),
		programs: map[world.ID]*compiled{}, folders: map[string]*folder{}, reloaded: map[string]time.Time{},
		timers: newTimerQueue(env.World), watches: newWatchIndex(env.World),
		accounts: map[world.ID]*account{}, logs: map[world.ID]*log{},
		turn: turnState{purses: map[purseKey]*purse{}, recycled: map[*world.Object]remains{}},
	}
	env.Scripts = rt
	env.Observers = append(env.Observers, rt.observe)
	env.OnRecycle = append(env.OnRecycle, rt.forget)
	env.Settings = append(env.Settings, settings()...)
	return rt
}

func (rt *Runtime) during(t *act.Turn) *turnState {
	if rt.turn.Turn != t {
		rt.turn.Turn = t
		clear(rt.turn.purses)
		clear(rt.turn.recycled)
	}
	return &rt.turn
}

// scripts lists every script by number.
func (rt *Runtime) scripts() []*world.Object {
	var all []*world.Object
	for o := range rt.env.World.All() {
		if o.Is(world.Script) {
			all = append(all, o)
		}
	}
	return all
}

// Start brings installs and followed files up to date, and runs each script's
// on.start. The engine calls it once, before anyone connects.
func (rt *Runtime) Start(t *act.Turn) {
	for _, script := range rt.scripts() {
		clear(rt.during(t).purses) // one owner may have many scripts to start
		if path := script.Get(world.PropFile).Text(); path != "" {
			rt.refollow(t, script, readScriptFile(rt.options.Files, path))
		}
		if isInstall(script) && rt.upgrade(t, script) != nil {
			continue
		}
		rt.sendStart(t, script, "boot")
	}
}

// Use runs a script that a link led to.
func (rt *Runtime) Use(t *act.Turn, script *world.Object, use act.Use) error {
	if err := rt.waitForShare(t, script.Owner()); err != nil {
		return err
	}
	t.Tx.Use(script)
	return rt.run(t, call{
		script: script, handler: "use", this: use.Link.Location(), me: use.Actor, user: use.Actor, bare: true,
		fill: func(e event) {
			e.object("link", use.Link)
			e.text("verb", strings.ToLower(use.Verb))
			e.text("args", use.Args)
		},
	})
}

// Lock asks a script that a lock names. One that cannot answer jams the lock.
func (rt *Runtime) Lock(t *act.Turn, script, actor, locked *world.Object) (verdict lock.Verdict, reason string) {
	if rt.waitForShare(t, script.Owner()) != nil {
		return lock.Jammed, "That lock is busy. Try again in a moment."
	}
	verdict = lock.Jammed
	err := rt.run(t, call{
		script: script, handler: "lock", this: locked, me: actor, user: actor, readOnly: true,
		results: func(in *invocation, values []lua.LValue) {
			values = append(values, lua.LNil, lua.LNil)
			if values[1] != lua.LNil {
				reason = in.plainText(values[1:2])
			}
			verdict = lock.VerdictOf(lua.LVAsBool(values[0]))
		},
	})
	if refusal, ok := asRefusal(err); ok {
		return lock.Fails, refusal
	}
	return verdict, reason
}

// Look gives what the scripts hooked to an object add to its description.
func (rt *Runtime) Look(t *act.Turn, viewer, o *world.Object) []*text.Message {
	var added []*text.Message
	for _, script := range Hooks(t.World, o) {
		lift := t.Trace.Veil(script)
		rt.notify(t, call{
			script: script, handler: "look", this: o, me: viewer, user: viewer, readOnly: true,
			results: func(in *invocation, values []lua.LValue) {
				if len(values) == 0 || !lua.LVAsBool(values[0]) {
					return
				}
				messages := in.compose(values)
				for _, m := range messages {
					in.spendOutput(m)
				}
				added = append(added, messages...)
			},
		})
		lift()
	}
	return added
}

// forget drops what depends on an object that is about to be recycled.
func (rt *Runtime) forget(t *act.Turn, o *world.Object) {
	if o.Has(world.Hooked) || o.Is(world.Player) {
		rt.during(t).recycled[o] = remains{Hooks(t.World, o), o.Is(world.Player)}
	}
	if install := installOf(t.World, o); install != nil {
		disown(t.Tx, install, o)
	}
	switch o.Type() {
	case world.Script:
		rt.CancelTimers(t, o, "")
		rt.watches.dropScript(t, o.ID())
		delete(rt.programs, o.ID())
	case world.Player:
		t.Tx.SetRecord(idlers, o.ID().Key(), "")
		delete(rt.accounts, o.ID())
	}
	delete(rt.logs, o.ID())
}

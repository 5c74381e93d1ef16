// Package script is Lua as a language of the world: its API, its limits and its packages. What all
// languages share is package program. What Lua itself may do, and how it is stopped, is package sandbox.
package script

import (
	"io/fs"
	"net/netip"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/lock"
	"muckle/muck/password"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Options is what a Runtime needs from the server.
type Options struct {
	// Files are the folders of packages and libraries. A file in an earlier one hides its namesake in a later one.
	Files []fs.FS
	// Cache may be shared with other worlds, or nil.
	Cache *FolderCache
	// NoThrottle tells packages to lift their own limits on rates.
	NoThrottle bool
	// WebURL is what world.web_url returns.
	WebURL string
	// Audit, Passwords and Banned are for scripts with wizard powers.
	Audit     *history.Audit
	Passwords *password.Pool
	Banned    func(addr netip.Addr, now time.Time) error
}

// Runtime is the Lua of one world. It is a program.Editable, and only the engine's goroutine uses it.
type Runtime struct {
	// Probe may be set before the engine runs.
	Probe Probe

	env      *act.Env
	programs *program.Runtime
	options  Options
	vm       *sandbox.VM
	api      *bindings
	charge   func(work int) // the turn's meter
	panels   *panels

	compiled    codeCache
	folders     map[string]*folder // by name, once read
	reloaded    map[string]time.Time
	meters      map[meterKey]*ownerMeter // of this turn
	newlyCached []cachedValue            // in this turn, which has yet to be kept
	request     *program.Request         // that this turn answers, if any
}

// New makes a runtime.
func New(env *act.Env, programs *program.Runtime, options Options) *Runtime {
	return &Runtime{
		env: env, programs: programs, options: options, vm: sandbox.New(), api: newBindings(), charge: env.Meter.Charge, panels: newPanels(),
		compiled: newCodeCache(), folders: map[string]*folder{}, reloaded: map[string]time.Time{}, meters: map[meterKey]*ownerMeter{},
	}
}

// Feature has Lua's settings, and tidies up after it.
func (rt *Runtime) Feature() act.Feature {
	return act.Feature{Settings: settings(), Recycle: rt.forget, Finish: func(*act.Turn) { rt.newlyCached = nil }, Settle: func(t *act.Turn) {
		if t.ReadOnly {
			rt.dropAllEditions()
		}
		if len(rt.meters) > 0 {
			clear(rt.meters)
		}
		rt.dropNewlyCached()
		rt.request = nil
	}}
}

// forget drops what depends on an object that is about to be recycled.
func (rt *Runtime) forget(t *act.Turn, o *world.Object) {
	if install := act.InstallOf(t.World, o); install != nil {
		disown(t.Tx, install, o)
	}
	if o.IsInstall() {
		rt.dropEditions(o)
	}
	rt.compiled.drop(o.ID())
}

// Unavailable implements program.Language.
func (*Runtime) Unavailable(*world.Object) string { return "" }

// Run implements program.Language.
func (rt *Runtime) Run(t *act.Turn, c program.Call) (program.Result, error) {
	defer t.From(c.Program).End()
	result, err := rt.runKind(t, c)
	return result, t.Attribute(err)
}

func (rt *Runtime) runKind(t *act.Turn, c program.Call) (result program.Result, err error) {
	run := call{script: c.Program, handler: c.Handler, this: t.World.Get(c.This), me: c.Me}
	switch c.Kind {
	case program.Use:
		return result, rt.use(t, run, *c.Use)
	case program.Lock:
		return rt.lock(t, run)
	case program.Look:
		return rt.look(t, run)
	case program.Hear:
		return result, rt.hear(t, run, c.Event)
	case program.Start:
		cause := c.Text
		run.optional, run.saved = true, cause == "save"
		run.setUp, run.fill = true, func(e event) { e.text("cause", cause) }
		return result, rt.notify(t, run)
	case program.Wake:
		return result, rt.wake(t, run, c.Timer)
	case program.FetchEnded:
		return result, rt.handleReply(t, run, c)
	case program.Answer:
		return result, rt.answer(t, run, c)
	case program.Dropped:
		return result, rt.dropQuestion(t, run, c)
	case program.Consult:
		return rt.consult(t, run, c.Attempt)
	case program.Layout:
		return rt.layOut(t, run, c.View)
	case program.Unknown:
		return rt.offer(t, run, *c.Use)
	case program.Offering:
		return rt.offers(t, run)
	case program.Fact:
		return rt.answerFact(t, run)
	case program.Applied:
		name := c.Text
		run.fill = func(e event) { e.text("text", name) }
		return result, rt.notify(t, run)
	case program.HelpTopics:
		return rt.helpTopics(t, run)
	case program.HelpTopic:
		return rt.helpTopic(t, run, c.Text)
	case program.Requested:
		return rt.serve(t, run, c.Request)
	}
	return result, nil
}

func (rt *Runtime) use(t *act.Turn, c call, use act.Use) error {
	c.reached, c.verb, c.typed, c.bare = use.Link, use.Verb, use.Args, true
	if !use.Unasked {
		c.user = c.me
	}
	c.fill = func(e event) {
		if use.Signal != "" {
			e.text("signal", use.Signal)
		}
		e.object("link", use.Link)
		e.text("verb", strings.ToLower(use.Verb))
		e.text("args", use.Args)
	}
	return rt.run(t, c)
}

func (rt *Runtime) lock(t *act.Turn, c call) (result program.Result, err error) {
	result.Verdict, c.user, c.readOnly = lock.Jammed, c.me, true
	c.results = func(in *invocation, values []lua.LValue) {
		values = append(values, lua.LNil, lua.LNil)
		if values[1] != lua.LNil {
			result.Reason = in.plainText(values[1:2])
		}
		result.Verdict = lock.VerdictOf(lua.LVAsBool(values[0]))
	}
	err = rt.run(t, c)
	if reason, ok := asRefusal(err); ok {
		return program.Result{Verdict: lock.Fails, Reason: reason}, nil
	}
	return result, err
}

func (rt *Runtime) look(t *act.Turn, c call) (result program.Result, err error) {
	c.user, c.readOnly = c.me, true
	c.results = func(in *invocation, values []lua.LValue) {
		if len(values) == 0 || !lua.LVAsBool(values[0]) {
			return
		}
		messages := in.forViewer(in.compose(values))
		for _, m := range messages {
			in.spendOutput(m)
		}
		result.Messages = messages
	}
	err = rt.notify(t, c)
	return result, err
}

// notify runs a handler that nobody waits for. Its refusal is no failure: it goes to the player, if the script may tell them.
func (rt *Runtime) notify(t *act.Turn, c call) error {
	err := rt.run(t, c)
	reason, refused := asRefusal(err)
	if !refused {
		return err
	}
	if in := rt.newInvocation(t, c, nil); c.me.Valid() && in.atHand(c.me) {
		in.tellPlayer(c.me, text.New(text.As(text.RoleRefusal, reason)))
	}
	return nil
}

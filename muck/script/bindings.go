package script

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// function is an API function, as a method of the run that calls it.
type function func(in *invocation, l *lua.LState) int

// bindings is the API that scripts/lib/muckle.d.lua declares. It never changes, so all runs share it.
type bindings struct {
	functions  map[string]lua.LValue
	libraries  map[string]*sandbox.Library
	methods    map[string]lua.LValue
	attributes map[string]attribute

	objectMeta, storeMeta, spanMeta, eventMeta *lua.LTable
}

func newBindings() *bindings {
	type in = invocation
	storeMethods := map[string]lua.LGFunction{
		"get": reads((*in).get), "keys": reads((*in).keys), "set": writes((*in).set), "add": writes((*in).add),
	}
	b := &bindings{
		functions: luaFunctions(map[string]lua.LGFunction{
			"require": pure((*in).require), "refuse": pure((*in).refuse), "attempt": pure((*in).attempt), "warn": pure((*in).warn),
			"now": reads((*in).now), "should_yield": reads((*in).shouldYield),
			"print": writes((*in).print), "watch": writes((*in).watch), "unwatch": writes((*in).unwatch), "signal": writes((*in).signal),
		}),
		libraries: map[string]*sandbox.Library{
			"world": sandbox.NewLibrary(map[string]lua.LGFunction{
				"find": reads((*in).find), "get": reads((*in).objectByNumber), "player": reads((*in).playerByName),
				"online": reads((*in).online), "throttled": reads((*in).throttled), "create": writes((*in).create),
				"players": reads((*in).players), "audit": reads((*in).audit), "web_url": reads((*in).webURL),
				"online_in": reads((*in).onlineIn), "online_with": reads((*in).onlineWith), "gatherings": reads((*in).gatherings),
				"staff": reads((*in).staff), "powers": reads((*in).allPowers),
				"take_applications": writes((*in).takeApplications), "applications": reads((*in).applications), "application": reads((*in).application),
				"approve": writes((*in).approve), "decline": writes((*in).decline),
			}),
			"http": sandbox.NewLibrary(map[string]lua.LGFunction{"request": writes((*in).httpRequest), "escape": pure((*in).httpEscape)}),
			"timer": sandbox.NewLibrary(map[string]lua.LGFunction{
				"after": writes((*in).timerAfter), "every": writes((*in).timerEvery), "cancel": writes((*in).timerCancel),
				"left": reads((*in).timerLeft),
			}),
			"text": sandbox.NewLibrary(map[string]lua.LGFunction{
				"style": pure((*in).textStyle), "command": pure((*in).textCommand), "table": pure((*in).textTable),
				"pre": pure((*in).textPre), "decoration": pure((*in).textDecoration), "clean": pure((*in).textClean),
				"len": pure((*in).textLen), "sub": pure((*in).textSub), "lower": pure((*in).textLower),
				"wrap": pure((*in).textWrap), "markup": pure((*in).textMarkup),
				"paragraphs": pure((*in).textParagraphs), "continued": pure((*in).textContinued),
				"html": pure((*in).textHTML), "same_secret": pure((*in).textSameSecret),
				"pose": reads((*in).textPose), "pronouns": reads((*in).textPronouns),
			}),
			"pkg": sandbox.NewLibrary(map[string]lua.LGFunction{
				"read": pure((*in).pkgRead), "lines": pure((*in).pkgLines), "list": pure((*in).pkgList), "json": pure((*in).pkgJSON), "cache": pure((*in).pkgCache),
				"find": reads((*in).pkgFind), "objects": reads((*in).pkgObjects),
				"ensure": writes((*in).pkgEnsure), "reload": writes((*in).pkgReload), "pay": writes((*in).pkgPay),
			}),
		},
		methods: luaFunctions(storeMethods, map[string]lua.LGFunction{
			"contents": reads((*in).contents), "links": reads((*in).links), "flag": reads((*in).flag),
			"controls": reads((*in).controls), "ignores": reads((*in).ignores), "call": reads((*in).callScript),
			"move": writes((*in).move), "link": writes((*in).link), "lock": writes((*in).lock),
			"hook": writes((*in).hook), "unhook": writes((*in).unhook), "update": writes((*in).update),
			"recycle": writes((*in).recycle), "pay": writes((*in).pay), "allow_idle": writes((*in).allowIdle),
			"tell": writes((*in).tell), "tell_others": writes((*in).tellOthers), "speak": writes((*in).speak),
			"ask": writes((*in).ask), "gmcp": writes((*in).gmcp),
			"exits": reads((*in).exits), "passes": reads((*in).passes), "sees": reads((*in).sees), "describe": reads((*in).describe),
			"look": writes((*in).lookFor), "say": writes((*in).say), "go": writes((*in).takeExit), "force": writes((*in).force),
			"call_word": writes((*in).callWord), "fact": reads((*in).fact), "within": reads((*in).within),
			"boot": writes((*in).boot), "mute": writes((*in).mute), "unmute": writes((*in).unmute),
			"get_text": reads((*in).getText), "players_near": reads((*in).playersNear), "has_power": reads((*in).hasPower),
			"received": reads((*in).received), "tell_from": writes((*in).tellFrom), "follow": writes((*in).follow), "may_join": reads((*in).mayJoin),
		}),
		attributes: attributes(),
		objectMeta: metatable(map[string]lua.LGFunction{
			"__index": reads((*in).indexObject), "__newindex": pure((*in).assignField),
			"__tostring": reads((*in).showObject), "__concat": pure((*in).join),
		}),
		eventMeta: sandbox.NewFallback(pure((*in).indexEvent)),
		storeMeta: metatable(map[string]lua.LGFunction{"__newindex": pure((*in).assignField)}),
		spanMeta:  metatable(map[string]lua.LGFunction{"__tostring": pure((*in).showSpan), "__concat": pure((*in).join)}),
	}
	b.storeMeta.RawSetString("__index", luaTable(storeMethods))
	return b
}

func luaFunctions(sets ...map[string]lua.LGFunction) map[string]lua.LValue {
	functions := map[string]lua.LValue{}
	for _, set := range sets {
		for name, fn := range set {
			functions[name] = sandbox.Func(fn)
		}
	}
	return functions
}

func luaTable(functions map[string]lua.LGFunction) *lua.LTable {
	table := &lua.LTable{Metatable: lua.LNil}
	for name, fn := range functions {
		table.RawSetString(name, sandbox.Func(fn))
	}
	return table
}

// metatable makes one that no script can get at.
func metatable(handlers map[string]lua.LGFunction) *lua.LTable {
	meta := luaTable(handlers)
	meta.RawSetString("__metatable", lua.LFalse)
	return meta
}

// pure binds a function that needs no world.
func pure(fn function) lua.LGFunction {
	return func(l *lua.LState) int { return fn(sandbox.From(l).Host().(*invocation), l) }
}

// reads binds a function that looks at the world.
func reads(fn function) lua.LGFunction {
	return pure(func(in *invocation, l *lua.LState) int {
		in.needWorld()
		in.turn.Meter.Charge(1) // the way out of Lua and back takes longer than a step
		return fn(in, l)
	})
}

// writes binds a function that changes the world or says something, and charges for all that it does.
func writes(fn function) lua.LGFunction {
	return reads(func(in *invocation, l *lua.LState) int {
		if in.frozenIn != "" && in.rt.onlyReads() {
			in.run.Errorf("on.http may change nothing for a GET, and print nothing; that takes a POST")
		}
		if in.frozenIn != "" {
			in.run.Errorf("%s may change nothing and print nothing; return the text instead", in.frozenIn)
		}
		before := in.turn.Savepoint()
		results := fn(in, l)
		in.spendSince(before)
		return results
	})
}

// Global supplies a global of the API when the script first reads it.
func (in *invocation) Global(_ *sandbox.Run, name string) lua.LValue {
	switch name {
	case "on":
		in.on = in.run.NewTable(0)
		return in.on
	case "api":
		in.exports = in.run.NewTable(0)
		return in.exports
	case "facts":
		in.facts = in.run.NewTable(0)
		return in.facts
	case "signals":
		return in.run.NewTable(0)
	case "store":
		return &lua.LUserData{Value: storeHandle{}, Metatable: in.api.storeMeta}
	case "me":
		return in.globalHandle(in.me)
	case "script":
		return in.globalHandle(in.script)
	case "here":
		return in.globalHandle(in.here)
	case "pkg":
		return in.openPackage()
	case "http":
		if in.hasOwnHTTP {
			return nil
		}
	}
	if library := in.api.libraries[name]; library != nil {
		return library.Open()
	}
	return in.api.functions[name]
}

func (in *invocation) globalHandle(o *world.Object) lua.LValue {
	in.sawWorld = true
	if o == nil {
		return nil
	}
	return in.handle(o)
}

func (in *invocation) now(l *lua.LState) int {
	return sandbox.Push(l, lua.LNumber(in.turn.Now.UnixMilli())/1000)
}

func (in *invocation) shouldYield(l *lua.LState) int {
	return sandbox.Push(l, lua.LBool(in.meter.runningLow()))
}

func (in *invocation) throttled(l *lua.LState) int {
	return sandbox.Push(l, lua.LBool(!in.rt.options.NoThrottle))
}

func (in *invocation) webURL(l *lua.LState) int {
	return sandbox.Push(l, lua.LString(in.rt.options.WebURL))
}

func (in *invocation) audit(*lua.LState) int {
	if !in.turn.Audited {
		act.Assign(in.turn, &in.turn.Audited, true)
	}
	return 0
}

func (in *invocation) refuse(l *lua.LState) int {
	reason := in.plainText(sandbox.Arguments(l, 1))
	if reason == "" {
		reason = "You can't do that."
	}
	in.raiseRefusal(reason)
	return 0
}

func (in *invocation) raiseRefusal(reason string) {
	in.run.Raise(&sandbox.Error{Value: lua.LString(reason), Cause: refusal{world.Refusal(reason)}})
}

func (in *invocation) attempt(l *lua.LState) int {
	const attemptSteps = 40
	in.run.Charge(attemptSteps)
	end := in.Savepoint()
	results, err := in.run.Call(l.Get(1), sandbox.Arguments(l, 2)...)
	end(err == nil)
	if reason, ok := asRefusal(err); ok {
		return sandbox.Push(l, lua.LFalse, lua.LString(reason))
	}
	if denied, ok := errors.AsType[denial](err); ok {
		return sandbox.Push(l, lua.LFalse, in.run.NewString(denied.Error()))
	}
	if err != nil {
		in.run.Raise(err)
	}
	return sandbox.Push(l, lua.LTrue) + sandbox.Push(l, results...)
}

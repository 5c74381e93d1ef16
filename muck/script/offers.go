package script

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/lock"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// maxOffers is how many facts, and how many signals, a script may declare.
const maxOffers = 50

// offering stands among a script's handlers for having any fact or signal.
const offering = "facts and signals"

// signalTable is nil if the script has none. That of facts is only ever the server's own, as a
// script from before there were facts may keep functions in a table of that name that are not for strangers.
func (in *invocation) signalTable() *lua.LTable {
	table, _ := in.run.Globals().RawGetString("signals").(*lua.LTable)
	return table
}

// offersIn lists the entries of a table that have a fit name and a value of the right type.
func (in *invocation) offersIn(table *lua.LTable, want lua.LValueType) (offers []act.Offer) {
	const nameSteps, longestAbout = 10, 200
	if table == nil {
		return nil
	}
	in.each(table, func(key, value lua.LValue) {
		name, _ := key.(lua.LString)
		in.run.Charge(nameSteps)
		if value.Type() != want || !lock.IsFactName(string(name)) {
			return
		}
		if len(offers) == maxOffers {
			in.run.Errorf("a script may have at most %d facts, and as many signals", maxOffers)
		}
		about := text.Clean(text.FirstLine(lua.LVAsString(value), longestAbout))
		offers = append(offers, act.Offer{Script: in.script, Name: string(name), About: about})
	})
	return offers
}

// inquire runs a script's top level, reads what that has declared, and takes it all back.
func (rt *Runtime) inquire(t *act.Turn, c call, read func(in *invocation, l *lua.LState)) error {
	code, err := rt.code(t, c.script)
	if err != nil || !rt.MayHandle(c.script, offering) {
		return err
	}
	c.optional, c.readOnly = true, true
	in, before := rt.newInvocation(t, c, nil), t.Savepoint()
	err = in.do(func(l *lua.LState) {
		in.runTopLevel(l, code)
		in.learnHandlers()
		read(in, l)
	})
	t.RollbackTo(before)
	return err
}

func (rt *Runtime) offers(t *act.Turn, c call) (result program.Result, err error) {
	err = rt.inquire(t, c, func(in *invocation, _ *lua.LState) {
		result.Offers = act.Offers{Facts: in.offersIn(in.facts, lua.LTFunction), Signals: in.offersIn(in.signalTable(), lua.LTString)}
	})
	return result, err
}

func (rt *Runtime) answerFact(t *act.Turn, c call) (result program.Result, err error) {
	c.fill = func(e event) { e.object("who", c.me) }
	c.results = func(in *invocation, values []lua.LValue) {
		switch v := append(values, lua.LNil)[0]; v.Type() {
		case lua.LTNil, lua.LTNumber, lua.LTString, lua.LTBool:
			result.Value = in.fromLua(v, 0).value
		default:
			in.run.Errorf("facts.%s must return a number, a string, a boolean or nil", in.handler)
		}
	}
	err = rt.inquire(t, c, func(in *invocation, l *lua.LState) {
		if fact, found := act.FindOffer(in.offersIn(in.facts, lua.LTFunction), in.handler); found {
			result.Handled, in.handler, in.frozenIn = true, fact.Name, "facts."+fact.Name
			in.callHandler(l, in.facts)
		}
	})
	return result, err
}

func (in *invocation) fact(l *lua.LState) int {
	o, name, player := in.checkObject(l, 1), checkName(l, 2, 100), in.me
	if l.Get(3) != lua.LNil || !player.Valid() {
		player = in.checkBody(l, 3)
	}
	value, err := in.turn.Programs.Fact(in.turn, o, name, player.Owner())
	in.must(err)
	return sandbox.Push(l, in.scalar(value))
}

func (in *invocation) signal(l *lua.LState) int {
	const signalSteps = 20
	in.needScript("signals")
	name, player := checkName(l, 1, 100), in.checkPlayer(l, 2)
	in.run.Charge(signalSteps)
	if table := in.signalTable(); table == nil || table.RawGetString(name).Type() != lua.LTString {
		in.run.Errorf(`there is no such signal; declare it at the top level, as signals.%s = "When it is sent."`, text.Clean(name))
	}
	in.rt.programs.Signal(in.turn, act.Signal{Script: in.script, Name: name, Used: player == in.user, InArea: in.inArea(player)}, player)
	return 0
}

// command is e.command: the word that was typed, if the link that it reached has that alias, or else that link's first.
// A package's link has the aliases that the package gave it. Verb is e.verb, which stands if the script has changed it.
func (in *invocation) command(verb lua.LValue) lua.LValue {
	if !in.reached.Valid() {
		return lua.LNil
	}
	if verb != lua.LString(strings.ToLower(in.verb)) {
		return verb
	}
	name := in.reached.Name()
	if given := in.reached.Get(world.PropAliases); given.IsSet() && in.made(in.reached) {
		name = given.Text()
	}
	first := ""
	for alias := range world.AliasesIn(in.scanned(name)) {
		if strings.EqualFold(alias, in.verb) {
			return verb
		}
		first = cmp.Or(first, alias)
	}
	return in.run.NewString(strings.ToLower(first))
}

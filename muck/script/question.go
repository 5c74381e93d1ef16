package script

import (
	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

func (in *invocation) ask(l *lua.LState) int {
	player := in.checkObject(l, 1)
	q := program.Question{Handler: in.checkHandler(l, 3), Script: in.script, This: in.this.ID()}
	switch {
	case player != in.me || player != in.turn.By:
		in.run.Errorf("only the player who typed the command can be asked")
	case player != in.user && !in.rights.Wizard && in.folder == nil:
		in.run.Errorf("only a player who used this script's link can be asked")
	}
	options := in.options(l, 4, "data", "price")
	q.Data = in.payload(options.RawGetString("data"))
	if price := options.RawGetString("price"); price != lua.LNil {
		q.Price = in.pennies(price)
	}
	asker := in.script.Name() + " asks: "
	if in.folder == nil {
		asker = in.rights.Owner.Name() + "'s " + asker
	}
	prompt := in.compose([]lua.LValue{in.newSpan(text.New(text.As(text.RoleQuiet, asker))), l.Get(2)})
	in.must(in.rt.programs.Ask(in.turn, q, prompt))
	return 0
}

func (rt *Runtime) answer(t *act.Turn, c call, this world.ID, line string, data []byte) error {
	c.user, c.required = c.me, true
	c.fill = func(e event) {
		e.set("this", e.in.handleOf(this))
		e.text("text", line)
		e.set("data", e.in.fromPayload(data))
	}
	return rt.run(t, c)
}

// pennies returns an amount of money, which must be a whole number above 0.
func (in *invocation) pennies(v lua.LValue) int64 {
	n, ok := v.(lua.LNumber)
	if !ok || n < 1 || n > world.MaxPennies || n != lua.LNumber(int64(n)) {
		in.run.Errorf("an amount of pennies must be a whole number from 1 to %d", int64(world.MaxPennies))
	}
	return int64(n)
}

package script

import (
	"errors"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

const questionLifetime = 5 * time.Minute

// question takes a connection's next line.
type question struct {
	room    world.ID
	expires time.Time
	answer  func(t *act.Turn, line string) error
	// dropped is outside the transaction, as a question stays dropped even if the line that dropped it is refused.
	dropped bool
}

// ask opens a question on the connection that typed the command, in place of any other question.
func ask(t *act.Turn, answer func(t *act.Turn, line string) error) error {
	if t.Conn == nil || t.Conn.Player() == nil {
		return world.Refusal("Only the player who typed the command can be asked.")
	}
	if _, asking := t.Conn.Capture().(*question); !asking && t.Conn.Capture() != nil {
		return world.Refusal("A player who is in the editor cannot be asked.")
	}
	t.SetCapture(t.Conn, &question{room: t.Conn.Player().Location().ID(), expires: t.Now.Add(questionLifetime), answer: answer})
	return nil
}

// Line answers the question. The ways out always stay open, so that no question can trap a player or catch a password.
func (q *question) Line(t *act.Turn, line string) (taken bool, err error) {
	player, line := t.Conn.Player(), strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	t.SetCapture(t.Conn, nil)
	escapes := strings.HasPrefix(strings.TrimLeft(line, "! "), "@") || strings.EqualFold(line, "QUIT") || strings.EqualFold(line, "home")
	if q.dropped = q.dropped || escapes || player == nil || player.Location().ID() != q.room || t.Now.After(q.expires); q.dropped {
		return false, nil
	}
	before := t.Savepoint()
	err = q.answer(t, line)
	if reason, ok := errors.AsType[world.Refusal](err); ok { // the answer's work is undone, but the question is over
		t.RollbackTo(before)
		t.As(player).Warn(reason)
		return true, nil
	}
	return true, err
}

// Confirm asks the actor a question, and goes on in a later turn only if the answer is yes.
func Confirm(a *act.Actor, prompt string, then func(a *act.Actor) error) error {
	if a.Forced || a.Self != a.By {
		return world.Refusal("That needs an answer, so it cannot be forced.")
	}
	a.Print(append([]text.Span{text.Plain(prompt)}, yesOrNo()...)...)
	return ask(a.Turn, func(t *act.Turn, line string) error {
		if !strings.EqualFold(line, "yes") {
			return world.Refusal(`That was not "yes", so nothing has changed.`)
		}
		return then(t.As(t.Conn.Player()))
	})
}

func yesOrNo() []text.Span {
	return []text.Span{text.Plain(" ("), text.Button("yes", ""), text.Plain(" or "), text.Button("no", ""), text.Plain(")")}
}

// offer is a script's open question.
type offer struct {
	rt                  *Runtime
	script, this, owner world.ID
	handler             string
	data                *datum
	price               int64
}

func (in *invocation) ask(l *lua.LState) int {
	player := in.checkObject(l, 1)
	o := offer{rt: in.rt, handler: in.checkHandler(l, 3), script: in.script.ID(), this: in.this.ID(), owner: in.rights.Owner.ID()}
	switch {
	case player != in.me || player != in.turn.By:
		in.run.Errorf("only the player who typed the command can be asked")
	case player != in.user && !in.rights.Wizard && in.folder == nil:
		in.run.Errorf("only a player who used this script's link can be asked")
	}
	options := in.options(l, 4, "data", "price")
	o.data = in.payload(options.RawGetString("data"))
	if price := options.RawGetString("price"); price != lua.LNil {
		o.price = in.pennies(price)
	}
	asker := in.script.Name() + " asks: "
	if in.folder == nil {
		asker = in.rights.Owner.Name() + "'s " + asker
	}
	prompt := in.compose([]lua.LValue{in.newSpan(text.New(text.As(text.RoleQuiet, asker))), l.Get(2)})
	if o.price > 0 {
		terms := text.As(text.RoleNotice, "Pay "+in.rights.Owner.Name()+" "+act.Money(in.turn.World, o.price)+"?")
		prompt = append(prompt, text.New(append([]text.Span{terms}, yesOrNo()...)...))
	}
	in.must(ask(in.turn, o.answer))
	for _, m := range prompt {
		in.turn.Send(in.turn.Conn, m)
	}
	return 0
}

func (o offer) answer(t *act.Turn, line string) error {
	script, player := t.World.Get(o.script), t.Conn.Player()
	if script == nil || script.Owner().ID() != o.owner {
		return world.Refusal("The script that asked is gone, so nothing has changed.")
	}
	if err := o.rt.waitForShare(t, script.Owner()); err != nil {
		return err
	}
	if o.price > 0 {
		if !strings.EqualFold(line, "yes") {
			return world.Refusal(`That was not "yes", so you pay nothing.`)
		}
		if err := pay(t, player, script.Owner(), o.price); err != nil {
			return err
		}
		t.As(player).Printf("You pay %s.", act.Money(t.World, o.price))
	}
	return o.rt.run(t, call{
		script: script, handler: o.handler, this: t.World.Get(o.this), me: player, user: player, required: true,
		fill: func(e event) {
			e.set("this", e.in.handleOf(o.this))
			e.text("text", line)
			e.set("data", e.in.toLua(o.data))
		},
	})
}

// pennies returns an amount of money, which must be a whole number above 0.
func (in *invocation) pennies(v lua.LValue) int64 {
	n, ok := v.(lua.LNumber)
	if !ok || n < 1 || n > world.MaxPennies || n != lua.LNumber(int64(n)) {
		in.run.Errorf("an amount of pennies must be a whole number from 1 to %d", int64(world.MaxPennies))
	}
	return int64(n)
}

func pay(t *act.Turn, from, to *world.Object, amount int64) error {
	switch {
	case from.Pennies() < amount:
		return world.Refuse("%s cannot pay %s, having only %s.", from.Name(), act.Money(t.World, amount), act.Money(t.World, from.Pennies()))
	case from != to && to.Pennies() > world.MaxPennies-amount:
		return world.Refuse("%s cannot hold that much more money.", to.Name())
	}
	t.Tx.SetPennies(from, from.Pennies()-amount)
	t.Tx.SetPennies(to, to.Pennies()+amount)
	return nil
}

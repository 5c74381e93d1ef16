package act

import (
	"fmt"
	"slices"

	"muckle/muck/text"
	"muckle/muck/world"
)

// Output is a message for a connection, or something to do to its client. It waits for the commit.
type Output struct {
	Conn    *Conn
	Message *text.Message
	Effect  func(Client)
}

// TakeOutput gives the output of all kept turns, and goes on in spare.
func (env *Env) TakeOutput(spare []Output) []Output {
	env.recalls.safe, env.recalls.taken = env.recalls.taken, env.recalls.serial
	taken := env.outbox
	env.outbox = spare[:0]
	return taken
}

// OutputWaiting is how many outputs the kept turns have left.
func (env *Env) OutputWaiting() int { return len(env.outbox) }

// OutputSince lists the output since a savepoint.
func (t *Turn) OutputSince(s Savepoint) []Output { return t.outbox[s.output:] }

// Send gives a message to one connection.
func (t *Turn) Send(c *Conn, m *text.Message) {
	if !c.closed {
		t.remember(c.recall, t.send(c, new(price(m))))
	}
}

// send is the one way into the outbox for a message. It gives the message as that connection gets it.
func (t *Turn) send(c *Conn, p *priced) *priced {
	p = t.markedIf(c.nospoof, p)
	t.Meter.Charge(p.workFor(c))
	t.outbox = append(t.outbox, Output{Conn: c, Message: p.Message})
	return p
}

// SendAll gives a message to every player who is connected.
func (t *Turn) SendAll(m *text.Message) {
	p := price(m)
	for _, c := range t.Online() {
		if sent := t.send(c, &p); c == t.Conns(c.player)[0] {
			t.remember(c.recall, sent)
		}
	}
}

// Effect calls a connection's client, in order with its messages and off the engine.
func (t *Turn) Effect(c *Conn, effect func(Client)) {
	if !c.closed {
		t.outbox = append(t.outbox, Output{Conn: c, Effect: effect})
	}
}

// AfterCommit does something that cannot be taken back, such as writing to the log, once the turn is on disk,
// and never if it rolls back. It runs off the engine, in order with the output, and must be quick.
func (t *Turn) AfterCommit(do func()) {
	t.outbox = append(t.outbox, Output{Effect: func(Client) { do() }})
}

// Tell gives a message to a player on all their connections, or through a puppet to its owner.
func (t *Turn) Tell(to *world.Object, m *text.Message) {
	t.Trace.told(to, m)
	t.deliver(to, new(price(m)))
}

// TellFrom is Tell for what a player or puppet says. It reports false if the listener ignores them.
func (t *Turn) TellFrom(speaker, to *world.Object, m *text.Message) bool {
	if t.Ignores(to, speaker) {
		if t.Trace != nil && !t.Trace.Shows(to) { // nobody learns that they are ignored
			t.Trace.told(to, m)
		}
		return false
	}
	t.Trace.told(to, m)
	t.deliver(to, new(priceFrom(speaker, m)))
	return true
}

// TellRoom gives a message to all in a location but one, who may be nil.
func (t *Turn) TellRoom(where, except *world.Object, m *text.Message) {
	t.TellRoomFrom(nil, where, except, m)
}

// TellRoomFrom is TellRoom for what a player or puppet says, which those who ignore them are spared.
func (t *Turn) TellRoomFrom(speaker, where, except *world.Object, m *text.Message) {
	t.Trace.toldRoom(speaker, where, except, m)
	t.listenAround(speaker, where, except, m)
	deaf := t.deafTo(speaker)
	p := priceFrom(speaker, m)
	// Under Fuzzball's rules riders hear only of someone who is just outside.
	carries := except == nil || except.Location() == where || !t.keepsRules()
	for o := range where.Contents() {
		t.Meter.Charge(1)
		if o != except && (deaf == nil || !deaf[o.Owner().ID()]) && !besideOwner(o) {
			t.deliver(o, &p)
		}
		if o.Has(world.Vehicle) && o != except && carries {
			t.tellRiders(speaker, o, func(rider *world.Object) *priced {
				if rider == except {
					return nil
				}
				return &p
			})
		}
	}
	if where.Is(world.Player) && where != except && !deaf[where.ID()] {
		t.deliver(where, &p) // from a puppet in their hands
	}
}

// tellEach is TellRoomFrom for when listeners do not all read the same. One for whom choose gives nil reads nothing.
func (t *Turn) tellEach(speaker, where *world.Object, choose func(listener *world.Object) *text.Message) {
	listeners := t.Collect(where.Contents())
	if where.Is(world.Player) {
		listeners = append(listeners, where)
	}
	if t.Trace != nil {
		t.Trace.toldRoom(speaker, where, speaker, choose(nil))
	}
	prices := map[*text.Message]*priced{}
	reads := func(listener *world.Object) *priced {
		m := choose(listener)
		if m != nil && prices[m] == nil {
			prices[m] = new(priceFrom(speaker, m))
		}
		return prices[m]
	}
	for _, o := range listeners {
		if p := reads(o); p != nil && !t.Ignores(o, speaker) && !besideOwner(o) {
			t.deliver(o, p)
		}
		if o.Has(world.Vehicle) && o != speaker {
			t.tellRiders(speaker, o, reads)
		}
	}
}

func (t *Turn) deliver(to *world.Object, p *priced) {
	switch {
	case to.Is(world.Player):
		if conns := t.online[to.ID()]; len(conns) == 1 {
			t.remember(conns[0].recall, t.send(conns[0], p))
		} else if len(conns) > 1 {
			t.sendCopies(conns, p)
		} else {
			t.rememberForAbsent(to, p)
		}
	case Relays(to) && p.Data == nil && t.Connected(to.Owner()):
		owner := to.Owner()
		if m := &t.Meter; owner.ID() == m.Payer() && m.parts == 0 && m.limit < unlimited {
			t.relay(to, *p) // they should hear of it if their own puppets are too much
		} else {
			heard := *p
			t.SpareFor(owner, func() { t.relay(to, heard) })
		}
	}
}

// sendCopies gives a message to each connection of one player. The one in use always gets it. The
// others get only so much in a turn, so that nobody can make a turn too dear by connecting many times.
func (t *Turn) sendCopies(conns []*Conn, p *priced) {
	m, inUse := &t.Meter, t.ConnInUse(conns[0].player)
	for _, c := range conns {
		if c == inUse {
			t.remember(c.recall, t.send(c, p))
			continue
		}
		m.copies += int64(p.workFor(c))
		if m.copies <= m.size/4 {
			t.send(c, p)
		}
	}
}

// WasTold reports whether a player, or a puppet's owner, has been given any text since a savepoint.
func (t *Turn) WasTold(o *world.Object, since Savepoint) bool {
	return slices.ContainsFunc(t.OutputSince(since), func(out Output) bool {
		return out.Message != nil && out.Message.Data == nil && out.Conn.player == o.Owner()
	})
}

// Print tells the actor one line of spans.
func (a *Actor) Print(spans ...text.Span) { a.Tell(a.Self, text.New(spans...)) }

// Printf tells the actor one plain line.
func (a *Actor) Printf(format string, args ...any) { a.Print(text.Plain(fmt.Sprintf(format, args...))) }

// Warn tells the actor that part of a command did not happen, while the rest goes on.
func (a *Actor) Warn(err error) {
	defer a.FromError(err).End()
	a.Print(text.As(text.RoleRefusal, err.Error()))
}

// Name is an object's name in the colour of its type.
func Name(o *world.Object) text.Span {
	roles := [...]text.Colour{
		world.Room: text.RoleRoom, world.Thing: text.RoleThing, world.Player: text.RolePlayer,
		world.Link: text.RoleLink, world.Script: text.RoleThing,
	}
	return text.As(roles[o.Type()], o.Name())
}

// AppendListed adds an object as a line of a list shows it: a name to click, and its tag if the actor may see that.
func (a *Actor) AppendListed(spans []text.Span, o *world.Object) []text.Span {
	name := Name(o)
	if o.Is(world.Thing) || o.Is(world.Player) {
		name.Click = text.ClickLook
	}
	spans = append(spans, name)
	if tag := a.listedTag(o); tag != "" {
		spans = append(spans, text.As(text.RoleQuiet, tag))
	}
	return spans
}

func (a *Actor) listedTag(o *world.Object) string {
	if a.keepsRules() {
		return a.Compatibility.Tag(a, o)
	}
	return a.Rights.Tag(o)
}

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
		t.outbox = append(t.outbox, Output{Conn: c, Message: m})
	}
}

// Effect calls a connection's client, in order with its messages and off the engine.
func (t *Turn) Effect(c *Conn, effect func(Client)) {
	if !c.closed {
		t.outbox = append(t.outbox, Output{Conn: c, Effect: effect})
	}
}

// Tell gives a message to a player on all their connections, or through a puppet to its owner.
func (t *Turn) Tell(to *world.Object, m *text.Message) {
	t.Trace.told(to, m)
	t.deliver(to, m)
}

// TellFrom is Tell for what a player or puppet says. It reports false if the listener ignores them.
func (t *Turn) TellFrom(speaker, to *world.Object, m *text.Message) bool {
	if t.Ignores(to, speaker) {
		if t.Trace != nil && !t.Trace.Shows(to) { // nobody learns that they are ignored
			t.Trace.told(to, m)
		}
		return false
	}
	t.Tell(to, m)
	return true
}

// TellRoom gives a message to all in a location but one, who may be nil.
func (t *Turn) TellRoom(where, except *world.Object, m *text.Message) {
	t.TellRoomFrom(nil, where, except, m)
}

// TellRoomFrom is TellRoom for what a player or puppet says, which those who ignore them are spared.
func (t *Turn) TellRoomFrom(speaker, where, except *world.Object, m *text.Message) {
	t.Trace.toldRoom(speaker, where, except, m)
	var deaf map[world.ID]bool
	if speaker.Valid() {
		deaf = t.ignorers[speaker.Owner().ID()]
	}
	for o := range where.Contents() {
		if o != except && (deaf == nil || !deaf[o.Owner().ID()]) {
			t.deliver(o, m)
		}
	}
	if where.Is(world.Player) && where != except && !deaf[where.ID()] {
		t.deliver(where, m) // from a puppet in their hands
	}
}

func (t *Turn) deliver(to *world.Object, m *text.Message) {
	switch {
	case to.Is(world.Player):
		for _, c := range t.online[to.ID()] {
			t.outbox = append(t.outbox, Output{Conn: c, Message: m})
		}
	case to.Is(world.Thing) && to.Has(world.Zombie) && m.Data == nil:
		if owner := to.Owner(); to.Location() != owner.Location() && to.Location() != owner && t.Connected(owner) {
			t.deliver(owner, relayed(to.Name(), m))
		}
	}
}

// relayed is what a puppet heard, with its name before each line.
func relayed(puppet string, m *text.Message) *text.Message {
	const width = 72
	var spans []text.Span
	for i, line := range m.PlainLines(width) {
		if i > 0 {
			spans = append(spans, text.Plain("\n"))
		}
		spans = append(spans, text.As(text.RoleQuiet, puppet+"> "), text.Plain(line))
	}
	return text.New(spans...)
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
func (a *Actor) Warn(err error) { a.Print(text.As(text.RoleRefusal, err.Error())) }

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
	if tag := a.Rights.Tag(o); tag != "" {
		spans = append(spans, text.As(text.RoleQuiet, tag))
	}
	return spans
}

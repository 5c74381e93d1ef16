package act

import (
	"net/netip"
	"slices"
	"strings"
	"time"

	"muckle/muck/text"
	"muckle/muck/world"
)

// Conn is one connection, as the engine's goroutine knows it.
type Conn struct {
	ID        uint64
	Client    Client
	Addr      netip.Addr
	Transport string
	// Since is when it logged in, or until then when it connected.
	Since, LastInput time.Time
	// Unflushed belongs to the goroutine that delivers output.
	Unflushed bool

	player  *world.Object
	capture Capture
	closed  bool
	reader  reader
	nospoof bool
	// colourFlag is set while the player's COLOR flag asks for colour.
	colourFlag bool
	recall     *recall // the player's
	values     map[any]any
}

// Capture takes a connection's lines ahead of links and commands, as an editor or a question does.
type Capture interface {
	// Line gets a line as it was typed, tabs and all. If it is not taken, it runs as usual.
	Line(t *Turn, line string) (taken bool, err error)
}

// StopWord ends a question, or a program that runs in the foreground.
const StopWord = "@Q"

// IsStopWord reports whether a line is StopWord. An indented one is text.
func IsStopWord(line string) bool {
	return strings.HasPrefix(line, "@") && strings.EqualFold(strings.TrimRight(line, " \t"), StopWord)
}

// Patient is a Capture that gives a visitor longer than usual to log in.
type Patient interface {
	// Deadline is when the connection is closed after all.
	Deadline() time.Time
}

// Player is who is logged in, or nil.
func (c *Conn) Player() *world.Object { return c.player }

// Descriptor is the number by which programs know the connection.
func (c *Conn) Descriptor() int { return int(c.ID) }

// ConnAt is the logged-in connection with a descriptor, or nil.
func (env *Env) ConnAt(descriptor int) *Conn { return env.descriptors[descriptor] }

// Closed reports whether the server has hung up.
func (c *Conn) Closed() bool { return c.closed }

// Capture is what takes the next line, or nil.
func (c *Conn) Capture() Capture { return c.capture }

// Value is what SetValue stored under a key, or nil.
func (c *Conn) Value(key any) any { return c.values[key] }

// SetValue keeps a feature's own state with a connection, as part of the transaction.
func (t *Turn) SetValue(c *Conn, key, value any) {
	if c.values == nil {
		c.values = map[any]any{}
	}
	before := c.values[key]
	c.values[key] = value
	t.Tx.OnRollback(func() { c.values[key] = before })
}

// Assign sets a variable as part of the transaction.
func Assign[T any](t *Turn, variable *T, value T) {
	before := *variable
	*variable = value
	t.Tx.OnRollback(func() { *variable = before })
}

// SetCapture gives a connection's next lines to capture; nil ends that.
func (t *Turn) SetCapture(c *Conn, capture Capture) { Assign(t, &c.capture, capture) }

func (t *Turn) setConns(player world.ID, conns []*Conn) {
	put := func(conns []*Conn) {
		t.byDescriptor = nil
		for _, c := range t.online[player] {
			delete(t.descriptors, c.Descriptor())
		}
		for _, c := range conns {
			t.descriptors[c.Descriptor()] = c
		}
		if t.online[player] = conns; len(conns) == 0 {
			delete(t.online, player)
		}
	}
	before := t.online[player]
	put(conns)
	t.Tx.OnRollback(func() { put(before) })
}

// Login makes a connection a player's, and tells the room.
func (t *Turn) Login(c *Conn, player *world.Object) {
	Assign(t, &c.player, player)
	Assign(t, &c.Since, t.Now)
	t.resumeRecall(c)
	if c == t.Conn {
		t.By = player
		t.Meter.SetPayer(player.ID())
	}
	conns := append(slices.Clip(t.Conns(player)), c)
	t.setConns(player.ID(), conns)
	t.noteSeen(player)
	t.announce(player, " has connected.")
	t.Emit(Event{Kind: Connect, Who: player, Where: player.Location(), Conn: c, Count: len(conns)})
	t.applyPreferences(c)
	for _, f := range t.Features {
		if f.Login != nil {
			f.Login(t, c)
		}
	}
}

// HangUp logs a connection out and closes it. The reason, if any, is its last line.
func (t *Turn) HangUp(c *Conn, cause Cause, reason string) {
	// To rehearse the end of another's connection would show that they have one, and where they are.
	if c.closed || t.Trace != nil && !t.Trace.Shows(c.player) {
		return
	}
	if reason != "" {
		t.Send(c, text.New(text.As(text.RoleNotice, reason)))
	}
	t.Effect(c, func(client Client) { client.Close(reason) })
	Assign(t, &c.closed, true)
	t.disconnect(c, cause)
}

// LogOut takes a connection back to where it is before login, and leaves it open.
func (t *Turn) LogOut(c *Conn) {
	t.disconnect(c, ByQuit)
	t.SetCapture(c, nil)
	Assign(t, &c.recall, nil)
	Assign(t, &c.Since, t.Now)
}

func (t *Turn) disconnect(c *Conn, cause Cause) {
	player := c.player
	if player == nil {
		return
	}
	Assign(t, &c.player, nil)
	conns := slices.DeleteFunc(slices.Clone(t.Conns(player)), func(other *Conn) bool { return other == c })
	t.setConns(player.ID(), conns)
	t.noteSeen(player)
	if len(conns) == 0 || t.keepsRules() {
		t.announce(player, " has disconnected.")
	}
	if len(conns) == 0 {
		t.suspendRecall(player, c, cause)
	}
	t.Emit(Event{Kind: Disconnect, Who: player, Where: player.Location(), Cause: cause, Conn: c, Count: len(conns)})
}

// Boot closes all of a player's connections, and voids their saved logins.
func (t *Turn) Boot(player *world.Object, reason string) {
	for _, c := range t.Conns(player) {
		t.HangUp(c, ByBoot, reason)
	}
	t.Emit(Event{Kind: Revoke, Who: player})
}

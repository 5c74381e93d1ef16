package luatest

import (
	"net/netip"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// A player keeps what their newest connection is sent.
type player struct {
	id         world.ID
	name       string
	width      int // 0 if lines are not to be wrapped
	transcript *transcript

	mu      sync.Mutex
	clients []*client // that are open, the newest last
	unheard []*text.Message
	gmcp    map[string]*received
}

type received struct {
	json  []byte
	count int
}

// A client is a connection with no socket.
type client struct {
	*player
	session *muck.Session
}

// Send implements act.Client.
func (c *client) Send(m *text.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if n := len(c.clients); n == 0 || c.clients[n-1] != c {
		return
	}
	if m.Data != nil {
		c.receive(m.Data)
		return
	}
	if m.Channel != "" {
		c.receive(m.ChannelData())
	}
	c.unheard = append(c.unheard, m)
	c.transcript.saw(c.name, m)
}

func (p *player) receive(data *text.Data) {
	name := strings.ToLower(data.Name)
	if p.gmcp[name] == nil {
		p.gmcp[name] = &received{}
	}
	p.gmcp[name].json = data.JSON
	p.gmcp[name].count++
}

// Close implements act.Client.
func (c *client) Close(string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clients = slices.DeleteFunc(c.clients, func(other *client) bool { return other == c })
}

// AskSecret implements act.Client.
func (c *client) AskSecret(prompt string) { c.Send(text.New(text.Plain(prompt))) }

// EndSecret implements act.Client.
func (*client) EndSecret() {}

// Flush implements act.Client.
func (*client) Flush() {}

// Wants implements act.Subscriber.
func (*client) Wants(string) bool { return true }

// Detected implements act.Display.
func (c *client) Detected() act.Detected { return act.Detected{Profile: text.Profile{Width: c.width}} }

// Prefer implements act.Display.
func (*client) Prefer(text.Preferences) {}

// take returns what the player has seen since it was last called, and whether any of it was a refusal.
func (p *player) take() (seen string, refused bool) {
	p.mu.Lock()
	messages := p.unheard
	p.unheard = nil
	p.mu.Unlock()
	profile := text.Profile{Width: text.MaxWidth}
	if p.width > 0 {
		profile = text.Profile{Width: p.width, Wrap: true}
	}
	var out []byte
	for _, m := range messages {
		out, refused = profile.Render(out, m), refused || m.IsRefusal()
	}
	return strings.TrimSuffix(strings.ReplaceAll(string(out), "\r\n", "\n"), "\n"), refused
}

func (p *player) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unheard = nil
}

func (p *player) connections() []*client {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.clients)
}

func (t *test) addPlayer(id world.ID, name string, width int) *player {
	p := &player{id: id, name: name, width: width, transcript: &t.transcript, gmcp: map[string]*received{}}
	t.stage.players = append(t.stage.players, p)
	return p
}

// connect logs a player in as anyone would, by name and password.
func (t *test) connect(p *player) {
	t.read(func(turn *act.Turn) {
		if o := turn.World.Get(p.id); o != nil {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.name = o.Name()
		}
	})
	c := &client{player: p}
	var err error
	c.session, err = t.stage.engine.Connect(c, muck.Peer{Addr: netip.IPv6Loopback(), Transport: "test"})
	t.must(err)
	t.settle() // the welcome screen is nobody's
	p.mu.Lock()
	p.clients = append(p.clients, c)
	p.mu.Unlock()
	t.transcript.note("(" + p.name + " connects)")
	c.session.Input("connect " + p.name + " " + testPassword)
	t.settle()
}

func (t *test) newest(p *player) *client {
	open := p.connections()
	if len(open) == 0 {
		t.fail("%s is not connected", p.name)
	}
	return open[len(open)-1]
}

// typeLines returns what the player saw, and whether any line was refused.
func (t *test) typeLines(p *player, lines ...string) (string, bool) {
	p.forget()
	for _, line := range lines {
		session := t.newest(p).session
		t.transcript.note(p.name + "> " + line)
		if len(line) > muck.MaxLineBytes {
			session.InputTooLong()
		} else {
			session.Input(line)
		}
		t.settle()
	}
	return p.take()
}

func (t *test) newPlayer(l *lua.LState) int {
	name, options := sandbox.CheckString(l, 2), t.options(l, 3, "pennies", "flags", "width")
	var flags world.Flags
	if list, ok := options.RawGetString("flags").(*lua.LTable); ok {
		for i := 1; i <= sandbox.Len(list); i++ {
			flag, known := world.ParseFlag(sandbox.Index(list, i).String())
			if !known {
				t.fail("there is no flag %s", show(sandbox.Index(list, i)))
			}
			flags |= flag
		}
	}
	var id world.ID
	t.do(func(turn *act.Turn) error {
		o, err := turn.CreatePlayer(name, password.Hasher{Fast: true}.Hash(testPassword))
		if err != nil {
			return err
		}
		id = o.ID()
		turn.Tx.SetFlag(o, flags, true)
		if pennies, ok := options.RawGetString("pennies").(lua.LNumber); ok {
			turn.Tx.SetPennies(o, int64(pennies))
		}
		return nil
	})
	p := t.addPlayer(id, name, int(lua.LVAsNumber(options.RawGetString("width"))))
	t.connect(p)
	p.forget()
	return sandbox.Push(l, t.object(id))
}

func (t *test) toPlayer(v lua.LValue) *player {
	id := t.toObject(v)
	i := slices.IndexFunc(t.world().players, func(p *player) bool { return p.id == id })
	if i < 0 {
		t.fail("%v is not a player that this test made", id)
	}
	return t.stage.players[i]
}

// The methods of TestPlayer.

func (t *test) playerType(l *lua.LState) int {
	seen, _ := t.typeLines(t.toPlayer(l.Get(1)), checkStrings(l, 2)...)
	return sandbox.Push(l, lua.LString(seen))
}

func (t *test) playerHeard(l *lua.LState) int {
	seen, _ := t.toPlayer(l.Get(1)).take()
	return sandbox.Push(l, lua.LString(seen))
}

func (t *test) playerGMCP(l *lua.LState) int {
	p, name := t.toPlayer(l.Get(1)), strings.ToLower(sandbox.CheckString(l, 2))
	var last received
	p.mu.Lock()
	if r := p.gmcp[name]; r != nil {
		last = *r
	}
	p.mu.Unlock()
	data := lua.LNil
	if len(last.json) > 0 {
		var err error
		data, err = t.run.ReadJSON(string(last.json))
		t.must(err)
	}
	return sandbox.Push(l, data, lua.LNumber(last.count))
}

func (t *test) playerQuit(l *lua.LState) int {
	p := t.toPlayer(l.Get(1))
	session := t.newest(p).session
	t.transcript.note(p.name + "> QUIT")
	session.Input("QUIT")
	session.Hangup()
	t.settle()
	return 0
}

func (t *test) playerDrop(l *lua.LState) int {
	p := t.toPlayer(l.Get(1))
	t.transcript.note("(" + p.name + "'s connection drops)")
	t.newest(p).session.Hangup()
	t.settle()
	return 0
}

func (t *test) playerConnect(l *lua.LState) int {
	p := t.toPlayer(l.Get(1))
	p.forget()
	t.connect(p)
	return t.playerHeard(l)
}

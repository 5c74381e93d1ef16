package mucktest

import (
	"context"
	"math/rand/v2"
	"net/netip"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"muckle/db"
	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/script"
	"muckle/muck/server"
	"muckle/muck/text"
	"muckle/muck/world"
	"muckle/scripts"
)

// Password is every test player's, the wizard's too.
const Password = "secret"

// ScriptCache is shared by all the worlds of a test process.
var ScriptCache script.FolderCache

// Config is how a test world differs from the usual: minimal, unthrottled, on a manual clock.
type Config struct {
	Starter bool
	// World, if set, is used in place of a new one. Its #1 is not logged in.
	World *world.World
	// Options may change the engine's options.
	Options func(*server.Options)
	// Store may wrap the file, to make commits fail or wait.
	Store func(muck.Store) muck.Store
	// Features are added after the server's own.
	Features []act.Feature
	// ExpectErrors keeps an error in the log from failing the test.
	ExpectErrors bool
}

// World is a real engine on a real SQLite file, in this process.
type World struct {
	Engine *server.Server
	Clock  *muck.ManualClock
	Wizard *Client
	Path   string

	t      testing.TB
	config Config
	log    lockedLog
	stop   func()
}

// Start runs a world until the test ends, with the wizard logged in.
func Start(t testing.TB, config Config) *World {
	t.Helper()
	w := &World{t: t, config: config, Path: filepath.Join(t.TempDir(), "muckle.db")}
	w.Clock = muck.NewManualClock(time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC))
	fresh := config.World
	if fresh == nil {
		var err error
		fresh, err = server.NewWorld(server.Seed{Starter: config.Starter, WizardHash: password.Hasher{Fast: true}.Hash(Password)}, w.options())
		must(t, err)
	}
	must(t, db.Create(w.Path, fresh, db.NoSync))
	t.Cleanup(func() {
		w.Stop()
		if log := w.Log(); !config.ExpectErrors && strings.Contains(log, `"level":"error"`) {
			t.Errorf("the server logged an error:\n%s", strings.ReplaceAll(log, `\n`, "\n"))
		}
	})
	w.Restart()
	return w
}

func (w *World) options() server.Options {
	options := server.Options{
		Log: zerolog.New(&w.log), Clock: w.Clock, Dice: rand.NewPCG(1, 2), NoThrottle: true, FastHashing: true,
		Scripts: scripts.Files, ScriptCache: &ScriptCache,
	}
	if w.config.Options != nil {
		w.config.Options(&options)
	}
	return options
}

// Restart stops the engine, if it runs, and starts another from the file. Only the wizard is logged in again.
func (w *World) Restart() {
	w.t.Helper()
	w.Stop()
	file, err := db.Open(w.Path, db.NoSync)
	must(w.t, err)
	loaded, err := file.Load()
	must(w.t, err)
	var store muck.Store = file
	if w.config.Store != nil {
		store = w.config.Store(store)
	}
	engine, err := server.New(loaded, store, w.options())
	must(w.t, err)
	engine.Env().Add(w.config.Features...)
	done := make(chan error, 1)
	go func() { done <- engine.Run(context.Background()) }()
	w.Engine, w.stop = engine, func() {
		engine.Shutdown()
		if err := <-done; err != nil && !w.config.ExpectErrors {
			w.t.Errorf("the engine stopped with: %v", err)
		}
		must(w.t, file.Close())
	}
	if w.config.World == nil {
		w.Wizard = w.Login("Wizard")
	}
}

// Stop shuts the engine down and closes the file.
func (w *World) Stop() {
	if stop := w.stop; stop != nil {
		w.stop = nil
		stop()
	}
}

// Log is all that the server has logged.
func (w *World) Log() string {
	w.log.Lock()
	defer w.log.Unlock()
	return w.log.text.String()
}

type lockedLog struct {
	sync.Mutex
	text strings.Builder
}

func (l *lockedLog) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

// Advance moves the clock on, firing each timer on the way.
func (w *World) Advance(by time.Duration) { w.Engine.Advance(w.Clock, by) }

// Do runs a turn on the engine. Report failures from inside it with Errorf, never Fatal.
func (w *World) Do(run func(t *act.Turn)) {
	w.t.Helper()
	must(w.t, w.Engine.Do(context.Background(), func(t *act.Turn) error { run(t); return nil }))
}

// Fingerprint is all the durable state in memory.
func (w *World) Fingerprint() (fingerprint string) {
	w.t.Helper()
	w.Do(func(t *act.Turn) { fingerprint = t.World.Fingerprint() })
	return fingerprint
}

// Connect opens a connection that has not logged in, from an address that is only a label.
func (w *World) Connect(addr string) (*Client, error) {
	c := &Client{world: w}
	var err error
	c.Session, err = w.Engine.Connect(c, muck.Peer{Addr: netip.MustParseAddr(addr), Transport: "test"})
	w.Engine.Sync()
	return c, err
}

// Visitor opens a connection that has not logged in.
func (w *World) Visitor() *Client {
	w.t.Helper()
	c, err := w.Connect("127.0.0.1")
	must(w.t, err)
	return c
}

// Player creates a character and logs it in.
func (w *World) Player(name string) *Client {
	w.t.Helper()
	return w.enter("create", name)
}

// Login logs in a character that exists.
func (w *World) Login(name string) *Client {
	w.t.Helper()
	return w.enter("connect", name)
}

func (w *World) enter(verb, name string) *Client {
	w.t.Helper()
	c := w.Visitor()
	c.Must(verb + " " + name + " " + Password)
	w.Do(func(t *act.Turn) { c.ID = t.World.Player(name).ID() })
	return c
}

// Client is a connection to a World. It reads as a plain telnet client does.
type Client struct {
	ID      world.ID
	Session *muck.Session

	world    *World
	mu       sync.Mutex
	messages []*text.Message
	closed   bool
}

// Send implements act.Client.
func (c *Client) Send(m *text.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.messages = append(c.messages, m)
}

// Flush implements act.Client.
func (c *Client) Flush() {}

// AskSecret implements act.Client.
func (c *Client) AskSecret(prompt string) { c.Send(text.New(text.Plain(prompt))) }

// EndSecret implements act.Client.
func (c *Client) EndSecret() {}

// Close implements act.Client.
func (c *Client) Close(string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
}

// Closed reports whether the server has hung up.
func (c *Client) Closed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

// Messages takes what has arrived since it was last taken.
func (c *Client) Messages() []*text.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	messages := c.messages
	c.messages = nil
	return messages
}

// Heard takes what has arrived since it was last taken, as plain lines.
func (c *Client) Heard() string { return plain(c.Messages()) }

func plain(messages []*text.Message) string {
	const width = 80
	var lines []string
	for _, m := range messages {
		if m.Data == nil {
			lines = append(lines, m.PlainLines(width)...)
		}
	}
	return strings.Join(lines, "\n")
}

// Try types lines, and gives what came of them and whether any was refused.
func (c *Client) Try(lines ...string) (reply string, refused bool) {
	c.Messages()
	for _, line := range lines {
		c.Session.Input(line)
	}
	c.world.Engine.Sync()
	messages := c.Messages()
	for _, m := range messages {
		refused = refused || m.IsRefusal()
	}
	return plain(messages), refused
}

// Type types lines, and gives what came of them.
func (c *Client) Type(lines ...string) string {
	reply, _ := c.Try(lines...)
	return reply
}

// Must is Type that ends the test if a line is refused.
func (c *Client) Must(lines ...string) string {
	c.world.t.Helper()
	reply, refused := c.Try(lines...)
	if refused {
		c.world.t.Fatalf("%q was refused:\n%s", lines, reply)
	}
	return reply
}

// Expect types a line, and fails the test unless the reply holds each text.
func (c *Client) Expect(line string, texts ...string) {
	c.world.t.Helper()
	Contains(c.world.t, c.Type(line), texts...)
}

var number = regexp.MustCompile(`#\d+`)

// Make types a line that makes an object, and gives its "#123".
func (c *Client) Make(line string) string {
	c.world.t.Helper()
	return number.FindString(c.Must(line))
}

// Drop ends the connection without QUIT.
func (c *Client) Drop() {
	c.Session.Hangup()
	c.world.Engine.Sync()
}

// Throttled is Start with the limits on rates and shares that a real server has.
func Throttled(t testing.TB) *World {
	t.Helper()
	return Start(t, Config{Options: func(o *server.Options) { o.NoThrottle = false }})
}

// Stored is the world as its file has it.
func (w *World) Stored() *world.World {
	w.t.Helper()
	loaded, err := db.Read(w.Path)
	must(w.t, err)
	return loaded
}

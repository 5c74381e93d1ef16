package muck

import (
	"io/fs"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/password"
	"muckle/muck/world"
)

// Options is how an engine runs. The zero value is a real clock, random dice and no log.
type Options struct {
	Log   zerolog.Logger
	Clock Clock
	Dice  rand.Source
	Meter Meter

	// Scripts holds the packages, and ScriptsDir is a folder that overlays it file by file.
	Scripts    fs.FS
	ScriptsDir string

	// Backup writes a backup and names its file. It is slow, and nil if there is nowhere to put one.
	Backup func() (file string, err error)

	// NoThrottle lifts the limits on rates and connections.
	NoThrottle  bool
	FastHashing bool
}

// Meter hears how long things take. Its methods must be quick, and safe from any goroutine.
type Meter interface {
	// Command counts one typed line. Turn times that or any other transaction.
	Command()
	Turn(took time.Duration)
	Commit(took time.Duration, err error)
}

// Worker is work that falls due by the clock, such as timers. It waits while the file cannot be written.
type Worker interface {
	// Due is when Run should next be called.
	Due(now time.Time) (at time.Time, ok bool)
	// Run does one piece of the work. After an error the worker rests for a second.
	Run(t *act.Turn) error
}

// Engine runs one world. Its exported methods are safe from any goroutine.
type Engine struct {
	options  Options
	log      zerolog.Logger
	clock    Clock
	env      *act.Env
	commands *command.Table
	hasher   password.Hasher
	hashing  chan struct{} // a place for each hash in progress

	// Features add to these while they are wired, before the engine runs.
	workers         []Worker
	onStart         []func(t *act.Turn) error          // a turn each, before anyone connects
	onLogin         []func(t *act.Turn, c *act.Conn)   // before the player is shown anything
	afterTurn       []func(t *act.Turn)                // in every turn that is about to be kept
	welcomeCommands map[string]func(t *act.Turn) error // by lower-case word; t.Args has the rest
	sparesIdle      func(player *world.Object) bool

	inbox
	scheduler
	pipeline
	doors doors

	started  time.Time
	status   atomic.Pointer[Status]
	stop     chan struct{}
	stopOnce sync.Once
	stopped  chan struct{}
}

// Status is what anyone may learn without logging in.
type Status struct {
	Name     string
	Players  int
	Started  time.Time
	ReadOnly bool
}

// New makes an engine for a world, whose changes go to a store. Nothing happens until Run.
func New(w *world.World, store Store, options Options) (*Engine, error) {
	if options.Clock == nil {
		options.Clock = systemClock{}
	}
	if options.Dice == nil {
		options.Dice = rand.NewPCG(rand.Uint64(), rand.Uint64())
	}
	e := &Engine{
		options: options, log: options.Log, clock: options.Clock, started: options.Clock.Now(),
		env:    act.NewEnv(w, rand.New(options.Dice), options.Log),
		hasher: password.Hasher{Fast: options.FastHashing},
		// One core stays free for the engine, however many log in at once.
		hashing:         make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)),
		welcomeCommands: map[string]func(*act.Turn) error{},
		sparesIdle:      func(*world.Object) bool { return false },
		stop:            make(chan struct{}), stopped: make(chan struct{}),
	}
	e.initInbox()
	e.initPipeline(store)
	e.doors.init(w, options.NoThrottle)
	e.commands = command.NewTable(e.env, command.Services{
		Hash:     e.hash,
		Verify:   func(hash, guess string) bool { ok, _ := e.verify(hash, guess); return ok },
		Shutdown: e.Shutdown,
	})
	// Guests come last: the others must hear that one has left before it is removed.
	for _, wire := range []func() error{e.wireLogin, e.wireClients, e.wireBrowser, e.wireMPI, e.wireScripts, e.wireBackups, e.wireGuests} {
		if err := wire(); err != nil {
			return nil, err
		}
	}
	e.publishStatus()
	return e, nil
}

// Commands is the command table.
func (e *Engine) Commands() *command.Table { return e.commands }

// Status is the state of the world as of the last round of commands.
func (e *Engine) Status() Status { return *e.status.Load() }

func (e *Engine) publishStatus() {
	status := Status{act.MuckName.Text(e.env.World), e.env.PlayersOnline(), e.started, e.env.ReadOnly}
	if last := e.status.Load(); last == nil || *last != status {
		e.status.Store(new(status))
	}
}

// Shutdown makes Run warn the players, commit and return.
func (e *Engine) Shutdown() { e.stopOnce.Do(func() { close(e.stop) }) }

// hash and verify are for offloaded work only.
func (e *Engine) hash(secret string) string {
	e.hashing <- struct{}{}
	defer func() { <-e.hashing }()
	return e.hasher.Hash(secret)
}

func (e *Engine) verify(hash, guess string) (ok bool, upgrade string) {
	e.hashing <- struct{}{}
	defer func() { <-e.hashing }()
	return e.hasher.Verify(hash, guess)
}

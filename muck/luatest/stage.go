package luatest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"
	lua "github.com/yuin/gopher-lua"

	"muckle/db"
	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/script"
	"muckle/muck/script/sandbox"
	"muckle/muck/server"
	"muckle/muck/world"
	"muckle/net/web"
)

const (
	testPassword = "test-password"
	// maxRunsAtOnce ends a test whose timers go on setting others for the same instant.
	maxRunsAtOnce = 200_000
)

// A stage is a real engine with a clock that stands still. Its world gets a throw-away
// file at the first restart, since most tests have none and a file is a good part of their time.
type stage struct {
	unsaved *world.World // until it has a file
	dir     string       // of that file
	clock   *muck.ManualClock
	options server.Options
	dice    *dice
	engine  *server.Server
	stop    func() error
	players []*player
	web     *web.Server // of this engine, once a test has made a request
	outside fakeWeb

	mostRuns int // at one instant

	mu         sync.Mutex // for what follows, which the engine writes
	failures   []error    // of scripts
	lastFailed bool       // the last run did
	faults     []string   // of the server, which no test can expect
	costs      []*cost    // being measured
	instant    time.Time
	runs       int // at that instant, since the test last acted
}

type cost struct{ runs, steps, mostSteps, mostMemory int64 }

func (t *test) newStage() (*stage, error) {
	s := &stage{dice: t.dice, clock: muck.NewManualClock(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))}
	s.mostRuns = cmp.Or(t.file.options.mostRuns, maxRunsAtOnce)
	s.options = server.Options{
		Log: zerolog.New(s).Level(zerolog.ErrorLevel), Clock: s.clock, Dice: t.dice, Scripts: t.scripts, ScriptCache: t.file.options.Cache,
		NoThrottle: true, FastHashing: true, Web: &s.outside,
	}
	var err error
	s.unsaved, err = server.NewWorld(server.Seed{WizardHash: password.Hasher{Fast: true}.Hash(testPassword)}, s.options)
	if err != nil {
		return nil, err
	}
	if t.inFull() {
		err = s.startFromFile()
	} else {
		err = s.start(s.unsaved, server.MemoryStore{}, func() error { return nil })
	}
	if err == nil {
		err = s.engine.Do(context.Background(), liftTimeLimits)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// liftTimeLimits leaves steps to stop a script, so that a busy machine changes no result.
func liftTimeLimits(t *act.Turn) error {
	for _, setting := range t.Settings {
		if strings.HasSuffix(setting.Name, "_time_ms") {
			if err := setting.Set(t, "60000"); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *stage) path() string { return filepath.Join(s.dir, "muckle.db") }

// save gives a world that has lived in memory its file.
func (s *stage) save() (err error) {
	if s.dir, err = os.MkdirTemp("", "muckle-test-"); err != nil {
		return err
	}
	w := s.unsaved
	s.unsaved = nil
	w.Release()
	return db.Create(s.path(), w, db.NoSync)
}

func (s *stage) startFromFile() error {
	if s.unsaved != nil {
		if err := s.save(); err != nil {
			return err
		}
	}
	file, err := db.Open(s.path(), db.NoSync)
	if err != nil {
		return err
	}
	loaded, err := file.Load()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	return s.start(loaded, file, file.Close)
}

func (s *stage) start(w *world.World, store muck.Store, closeStore func() error) error {
	engine, err := server.New(w, store, s.options)
	if err != nil {
		return errors.Join(err, closeStore())
	}
	engine.Lua.Probe = script.Probe{OnRun: s.ran, Dice: s.dice}
	s.web = nil
	done := make(chan error, 1)
	s.engine, s.stop = engine, func() error {
		s.stop = nil
		engine.Shutdown()
		return errors.Join(<-done, closeStore())
	}
	go func() { done <- engine.Run(context.Background()) }()
	return nil
}

func (s *stage) close() error {
	var err error
	if s.stop != nil {
		err = s.stop()
	}
	return errors.Join(err, os.RemoveAll(s.dir))
}

// Write takes the engine's log, which has only errors.
func (s *stage) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, "the server logged "+strings.ReplaceAll(string(line), `\n`, "\n"))
	return len(line), nil
}

func (s *stage) ran(_ world.ID, used sandbox.Limits, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lastFailed = err != nil; s.lastFailed {
		s.failures = append(s.failures, err)
	}
	for _, c := range s.costs {
		c.runs++
		c.steps += used.Steps
		c.mostSteps, c.mostMemory = max(c.mostSteps, used.Steps), max(c.mostMemory, used.Memory)
	}
	if now := s.clock.Now(); !now.Equal(s.instant) {
		s.instant, s.runs = now, 0
	}
	s.runs++
	if s.runs == s.mostRuns {
		s.faults = append(s.faults, fmt.Sprintf("scripts ran %d times while the clock stood still; does timer.after(0, ...) never end?", s.runs))
		s.engine.Shutdown()
	}
}

// measure adds the cost of each run to c until the function that it returns is called.
func (s *stage) measure(c *cost) (end func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.costs = append(s.costs, c)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.costs = s.costs[:len(s.costs)-1]
	}
}

// as runs work as a script or a player. Its own failure is returned, not noted.
func (s *stage) as(turn *act.Turn, subject world.ID, work func(*sandbox.Run, *lua.LState)) error {
	s.mu.Lock()
	s.lastFailed = false
	s.mu.Unlock()
	err := s.engine.Lua.As(turn, turn.World.Get(subject), work)
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.failures) - 1; s.lastFailed {
		err, s.failures = s.failures[last], s.failures[:last]
	}
	return err
}

// takeTrouble returns what has gone wrong since it was last asked.
func (s *stage) takeTrouble() (failures []error, faults []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failures, faults = s.failures, s.faults
	s.failures, s.faults, s.runs = nil, nil, 0
	return failures, faults
}

// world starts the test's server if it has none yet.
func (t *test) world() *stage {
	if t.stage == nil {
		var err error
		t.stage, err = t.newStage()
		t.must(err)
		t.connect(t.addPlayer(world.God, "Wizard", 0))
		t.stage.players[0].forget()
	}
	return t.stage
}

// settle waits for the engine to be idle, and fails the test if a script has failed.
func (t *test) settle() {
	t.stage.engine.Sync()
	t.checkTrouble()
}

func (t *test) checkTrouble() {
	failures, faults := t.stage.takeTrouble()
	if len(faults) > 0 {
		t.fail("%s", faults[0])
	}
	if t.expected != nil {
		*t.expected = append(*t.expected, failures...)
	} else if len(failures) > 0 {
		t.fail("a script failed: %s", describe(failures[0]))
	}
	t.must(t.dice.err())
}

// do runs a turn, and fails the test if that does.
func (t *test) do(work func(turn *act.Turn) error) {
	t.must(t.world().engine.Do(context.Background(), work))
	t.settle()
}

// read looks at the world. The function must not touch the test's Lua state.
func (t *test) read(look func(turn *act.Turn)) {
	t.must(t.world().engine.Do(context.Background(), func(turn *act.Turn) error {
		look(turn)
		return nil
	}))
}

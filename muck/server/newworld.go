package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rs/zerolog"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/text"
	"muckle/muck/world"
)

// starterFile builds the starter world. It lies among the scripts.
const starterFile = "starter/world.txt"

// Seed is what a new world holds.
type Seed struct {
	// Starter adds the starter world to room #0 and the wizard #1.
	Starter    bool
	WizardHash string
}

// NewWorld makes a world in memory. The starter world is built by typing its commands as the wizard.
func NewWorld(seed Seed, options Options) (*world.World, error) {
	if options.Clock == nil {
		options.Clock = muck.SystemClock{}
	}
	w := world.Minimal(options.Clock.Now())
	if seed.Starter {
		if err := buildStarter(w, options); err != nil {
			return nil, fmt.Errorf("build the starter world: %w", err)
		}
		w.Release()
	}
	tx := w.Begin(options.Clock.Now())
	// The village is nobody's to undo, and a password in its file is known to all.
	for _, kind := range []string{history.Kind, history.AuditKind, world.Passwords} {
		for _, key := range w.RecordKeys(kind) {
			tx.SetRecord(kind, key, "")
		}
	}
	tx.SetRecord(world.Passwords, world.God.Key(), seed.WizardHash)
	tx.Keep()
	w.Committed(w.Seal())
	return w, nil
}

func readStarter(options Options) ([]byte, error) {
	if options.ScriptsDir != "" {
		if source, err := os.ReadFile(filepath.Join(options.ScriptsDir, starterFile)); !errors.Is(err, fs.ErrNotExist) {
			return source, err
		}
	}
	if options.Scripts == nil {
		return nil, errors.New("there are no scripts to build it from")
	}
	return fs.ReadFile(options.Scripts, starterFile)
}

func buildStarter(w *world.World, options Options) error {
	source, err := readStarter(options)
	if err != nil {
		return err
	}
	steps, err := readSteps(source)
	if err != nil {
		return err
	}
	options.NoThrottle, options.FastHashing, options.Metrics, options.SafeMode = true, true, nil, false
	options.Log = options.Log.Level(max(options.Log.GetLevel(), zerolog.WarnLevel))
	e, err := New(w, MemoryStore{}, options)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = e.Run(ctx) }) // it fails only if its store does
	defer running.Wait()
	defer stop()
	client := &refusalWatcher{}
	session, err := e.Connect(client, muck.Peer{Transport: "starter"})
	if err != nil {
		return err
	}
	session.Run(func(t *act.Turn) error { return e.login.Enter(t, w.Get(world.God)) })
	for _, step := range steps {
		session.Input(step.command)
		e.Sync()
		if client.refusal != "" {
			return fmt.Errorf("%s:%d: %s", starterFile, step.line, client.refusal)
		}
	}
	session.Hangup()
	e.Sync()
	return nil
}

type step struct {
	line    int
	command string
}

// readSteps reads a command a line, and skips blank lines and comments. An indented line goes on with the
// command directly above it, so that commenting out a command's first line cannot give its rest to another.
func readSteps(source []byte) ([]step, error) {
	var steps []step
	inCommand := false
	for i, line := range strings.Split(text.DecodeFile(source), "\n") {
		switch command := strings.TrimSpace(line); {
		case command == "" || line[0] == '#' || strings.HasPrefix(command, "# "): // an indented #12 is an object
			inCommand = false
		case strings.HasPrefix(line, command):
			steps, inCommand = append(steps, step{i + 1, command}), true
		case inCommand:
			steps[len(steps)-1].command += " " + command
		default:
			return nil, fmt.Errorf("%s:%d: this line is indented, but has no command directly above it to go on with", starterFile, i+1)
		}
	}
	if len(steps) == 0 {
		return nil, fmt.Errorf("%s holds no commands; for an empty world, use --world minimal", starterFile)
	}
	return steps, nil
}

// MemoryStore writes nothing. It is for a world that is written out whole later, or thrown away.
type MemoryStore struct{}

// Commit implements muck.Store.
func (MemoryStore) Commit(*world.Batch) error { return nil }

// Probe implements muck.Store.
func (MemoryStore) Probe() error { return nil }

// refusalWatcher is a client that keeps only the first refusal.
type refusalWatcher struct{ refusal string }

func (c *refusalWatcher) Send(m *text.Message) {
	if c.refusal == "" && m.IsRefusal() {
		c.refusal = text.String(m.Spans)
	}
}
func (*refusalWatcher) Flush()           {}
func (*refusalWatcher) AskSecret(string) {}
func (*refusalWatcher) EndSecret()       {}
func (*refusalWatcher) Close(string)     {}

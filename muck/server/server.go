// Package server is the one list of features, wired to an engine, and the making of a new world.
package server

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/rs/zerolog"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/browser"
	"muckle/muck/command"
	"muckle/muck/fuzzball"
	"muckle/muck/fuzzball/mpi"
	"muckle/muck/fuzzball/muf"
	"muckle/muck/gmcp"
	"muckle/muck/history"
	"muckle/muck/login"
	"muckle/muck/password"
	"muckle/muck/program"
	"muckle/muck/script"
	"muckle/muck/world"
)

// Options is how a server runs. The zero value is a real clock, random dice, no packages and no log.
type Options struct {
	Log     zerolog.Logger
	Clock   muck.Clock
	Dice    rand.Source
	Metrics muck.Metrics

	// Scripts holds the packages, and ScriptsDir is a folder that overlays it file by file.
	Scripts    fs.FS
	ScriptsDir string
	// ScriptCache saves compiling and checking the same packages in each of many worlds. It may be nil.
	ScriptCache *script.FolderCache
	// Backup writes a backup and names its file. It is slow, and nil if there is nowhere to put one.
	Backup func(ctx context.Context) (file string, err error)
	// Web carries scripts' HTTP requests. With nil, no host is allowed.
	Web program.Web
	// WebURL is where others reach this server's web site, with no final slash, or "" if that is not known.
	WebURL string

	// SafeMode pauses every program and timer.
	SafeMode bool
	// NoThrottle lifts the limits on rates, on each address's connections and on each player's share.
	NoThrottle  bool
	FastHashing bool
}

// Server is an engine with all its features. Those are for use before Run, or within a turn.
type Server struct {
	*muck.Engine
	Commands *command.Table
	Programs *program.Runtime
	Lua      *script.Runtime
	Browsers *browser.Browsers

	login *login.Login
}

// New makes a server for a world, whose changes go to a store. Nothing happens until Run.
func New(w *world.World, store muck.Store, options Options) (*Server, error) {
	files, definitions, err := options.scriptFiles()
	if err != nil {
		return nil, err
	}
	libraries, err := options.libraries()
	if err != nil {
		return nil, fmt.Errorf("read the Lua libraries: %w", err)
	}
	engine := muck.New(w, store, muck.Options{
		Log: options.Log, Clock: options.Clock, Dice: options.Dice, Metrics: options.Metrics, NoThrottle: options.NoThrottle,
	})
	env := engine.Env()

	undo, audit, identities := history.Open(w), history.OpenAudit(w), history.OpenIdentities(w)
	passwords := password.NewPool(password.Hasher{Fast: options.FastHashing})
	programs := program.New(env, program.Options{
		NoThrottle: options.NoThrottle, SafeMode: options.SafeMode, Web: options.Web,
		InTurn: func(run func(t *act.Turn)) {
			_ = engine.Do(context.Background(), func(t *act.Turn) error { run(t); return nil }) // it fails only as the engine stops
		},
	})
	lua := script.New(env, programs, script.Options{
		Files: files, Cache: options.ScriptCache, NoThrottle: options.NoThrottle, WebURL: options.WebURL,
		Audit: audit, Passwords: passwords, Banned: engine.Banned,
	})
	programs.Languages = program.Languages{Lua: lua, MPI: mpi.New(programs), MUF: muf.New(programs).WithAccounts(passwords, audit)}

	commands := command.NewTable(command.Services{
		Env: env, Programs: programs, Lua: lua, Definitions: definitions, Libraries: libraries, MPIManual: mpi.Manual(), MUFWords: muf.Manual(),
		History: undo, Audit: audit, Identities: identities, Passwords: passwords, Backup: options.Backup, Shutdown: engine.Shutdown,
	})
	programs.Commands = commands
	entry := login.New(engine, commands, programs, passwords, options.NoThrottle)
	browsers := browser.New(commands, programs, entry)

	env.Add(
		act.Feature{Start: act.AdoptIgnores, Event: act.OfferMissed, Stop: act.NoteAllSeen},
		entry.Feature(),
		undo.Feature(),
		audit.Feature(),
		identities.Feature(),
		browsers.Feature(), // ahead of GMCP, so that a page knows whose room it is told of
		gmcp.Feature(),
		act.Vehicles(),
		fuzzball.NewCompatibility(env, programs).Feature(),
		programs.Feature(),
		lua.Feature(),
		lua.Panels(),
		commands.Feature(),
		login.Guests(),
	)
	return &Server{Engine: engine, Commands: commands, Programs: programs, Lua: lua, Browsers: browsers, login: entry}, nil
}

// scriptFiles gives the folders of packages, the overlay first, and the shipped definitions of the Lua API.
func (o Options) scriptFiles() (layers []fs.FS, definitions string, err error) {
	if o.ScriptsDir != "" {
		if _, err := os.ReadDir(o.ScriptsDir); err != nil {
			return nil, "", fmt.Errorf("read the scripts folder: %w", err)
		}
		layers = append(layers, os.DirFS(o.ScriptsDir))
	}
	if o.Scripts == nil {
		return layers, "", nil
	}
	content, _ := fs.ReadFile(o.Scripts, command.DefinitionsFile) // without it, "help lua" is only shorter
	return append(layers, o.Scripts), string(content), nil
}

func (o Options) libraries() ([]command.Library, error) {
	if o.Scripts == nil {
		return nil, nil
	}
	return command.ReadLibraries(o.Scripts)
}

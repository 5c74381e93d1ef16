package muck

import (
	"fmt"
	"io/fs"
	"os"
	"time"

	"muckle/muck/act"
	"muckle/muck/script"
	"muckle/muck/world"
)

// wireScripts adds the Lua runtime, its timers and its commands.
func (e *Engine) wireScripts() error {
	var layers []fs.FS
	if dir := e.options.ScriptsDir; dir != "" {
		if _, err := os.ReadDir(dir); err != nil {
			return fmt.Errorf("read the scripts folder: %w", err)
		}
		layers = append(layers, os.DirFS(dir))
	}
	var definitions []byte
	if shipped := e.options.Scripts; shipped != nil {
		layers = append(layers, shipped)
		definitions, _ = fs.ReadFile(shipped, script.DefinitionsFile) // without it, "help lua" is only shorter
	}
	rt := script.New(e.env, script.Options{Files: layers, NoThrottle: e.options.NoThrottle})
	e.commands.AddScripting(e.env, rt, script.ReadDefinitions(string(definitions)))
	e.workers = append(e.workers, scriptTimers{rt})
	e.onStart = append(e.onStart, func(t *act.Turn) error {
		rt.Start(t)
		return nil
	})
	e.sparesIdle = func(player *world.Object) bool { return script.MayIdle(e.env.World, player) }
	return nil
}

// Scripts is the Lua runtime. Use it before Run, or within a turn.
func (e *Engine) Scripts() *script.Runtime { return e.env.Scripts.(*script.Runtime) }

type scriptTimers struct{ *script.Runtime }

func (s scriptTimers) Due(time.Time) (time.Time, bool) { return s.NextTimer() }

func (s scriptTimers) Run(t *act.Turn) error {
	s.FireTimer(t)
	return nil
}

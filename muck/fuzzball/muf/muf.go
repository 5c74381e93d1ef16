// Package muf stands for the programs of a world from Fuzzball. This server cannot run them, so it refuses each call.
package muf

import (
	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/world"
)

// Language is MUF.
type Language struct{}

// Unavailable implements program.Language.
func (Language) Unavailable() string { return "MUF program" }

// Ready implements program.Language.
func (l Language) Ready(_ *act.Turn, script *world.Object) error {
	return world.Refuse("%s is a %s, which this server cannot run.", program.Label(script), l.Unavailable())
}

// Run implements program.Language.
func (l Language) Run(t *act.Turn, c program.Call) (program.Result, error) {
	return program.Result{}, l.Ready(t, c.Program)
}

// Listeners implements program.Language.
func (Language) Listeners(*act.Turn, act.Event) []program.Call { return nil }

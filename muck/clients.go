package muck

import (
	"cmp"

	"muckle/muck/act"
	"muckle/muck/command"
)

// wireClients adds players' display preferences and the GMCP messages that describe the world.
func (e *Engine) wireClients() error {
	e.commands.AddClient()
	e.welcomeCommands["@client"] = func(t *act.Turn) error { return command.Client(t, t.Args) }
	e.welcomeCommands["screenreader"] = func(t *act.Turn) error {
		return command.Client(t, "screenreader="+cmp.Or(t.Args, "on"))
	}
	e.onLogin = append(e.onLogin, (*act.Turn).ApplyPreferences)
	e.wireGMCP()
	return nil
}

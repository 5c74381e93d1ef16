package muck

import (
	"muckle/muck/act"
	"muckle/muck/command"
)

// wireClients adds players' display preferences and the GMCP messages that describe the world.
func (e *Engine) wireClients() error {
	e.commands.AddClient()
	e.welcomeCommands["@client"] = command.WelcomeClient
	e.welcomeCommands["screenreader"] = command.WelcomeScreenReader
	e.onLogin = append(e.onLogin, (*act.Turn).ApplyPreferences)
	e.wireGMCP()
	return nil
}

package muck

import "muckle/muck/command"

func (e *Engine) wireBackups() error {
	e.commands.Add(command.Backup(e.options.Backup))
	return nil
}

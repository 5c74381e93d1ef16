package command

import (
	"strings"

	"muckle/muck/program"
)

// WelcomeCommand is the command that a word in lower case means before login, or nil.
func (t *Table) WelcomeCommand(word string) *Command {
	for name, c := range t.welcome {
		if name == word || c.Abbreviated && len(word) >= 2 && strings.HasPrefix(name, word) {
			return c
		}
	}
	return nil
}

// Programs is the world's programs, for the commands that other packages add.
func (t *Table) Programs() *program.Runtime { return t.services.Programs }

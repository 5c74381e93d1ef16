package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

// welcomeLine runs a line typed before logging in. It never repeats the line, which may hold a password.
func (t *Table) welcomeLine(turn *act.Turn, line string) error {
	word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	if word == "" {
		return nil
	}
	turn.Verb, turn.Args = strings.ToLower(word), strings.TrimSpace(rest)
	if c := t.WelcomeCommand(turn.Verb); c != nil {
		return c.Welcome(turn)
	}
	return world.Refusal(`You are not logged in yet. Type "connect NAME PASSWORD", or "help" for more.`)
}

// WelcomeCommand is the command that a word in lower case means before login, or nil.
func (t *Table) WelcomeCommand(word string) *Command {
	for name, c := range t.welcome {
		if name == word || c.Abbreviated && len(word) >= 2 && strings.HasPrefix(name, word) {
			return c
		}
	}
	return nil
}

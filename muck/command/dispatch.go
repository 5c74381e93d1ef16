package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/link"
	"muckle/muck/match"
	"muckle/muck/world"
)

// Execute runs a typed line: as QUIT, WHO or home; then as a link; then as a command.
func (t *Table) Execute(a *act.Actor, line string) error {
	line, skipLinks := strings.CutPrefix(strings.TrimSpace(line), "!")
	if line = strings.TrimSpace(line); line == "" {
		return nil
	}
	word, arg := cutWord(line)
	found := t.candidates(word)
	if isLogin(a.World, word, arg) {
		return world.Refusal("You are connected already. To change character, QUIT and connect again.")
	}
	if !skipLinks && !outranksLinks(found, arg) {
		if hits := linksFor(a, line, word, arg, len(found) == 1); len(hits) > 0 {
			if a.Trace != nil && len(found) == 1 {
				a.Trace.Note("a link hides the command %s", found[0].Name)
			}
			return t.useLink(a, hits)
		}
	}
	switch len(found) {
	case 0:
		return t.huh(a, word)
	case 1:
		return t.call(a, found[0], word, arg)
	}
	names := make([]string, len(found))
	for i, c := range found {
		names[i] = c.Name
	}
	return world.Refuse("%s could be %s. Type more of it.", word, strings.Join(names, ", "))
}

// cutWord splits off a command's name, and spells out the marks for say and pose.
func cutWord(line string) (word, arg string) {
	switch line[0] {
	case '"':
		return "say", strings.TrimSpace(line[1:])
	case ':':
		return "pose", strings.TrimSpace(line[1:])
	}
	word, arg, _ = strings.Cut(line, " ")
	return word, strings.TrimSpace(arg)
}

// isLogin spots a client's automatic login sent twice, whose password no link may hear.
func isLogin(w *world.World, word, arg string) bool {
	name, _, hasPassword := strings.Cut(arg, " ")
	return hasPassword && strings.EqualFold(word, "connect") && w.Player(name) != nil
}

func outranksLinks(found []*Command, arg string) bool {
	for _, c := range found {
		if c.Secret || c.Name == "WHO" || arg == "" && (c.Name == "QUIT" || c.Name == "home") {
			return true
		}
	}
	return false
}

func linksFor(a *act.Actor, line, word, arg string, isCommand bool) []match.Hit {
	hits := a.Seeker().Links(line)
	if hits == nil && (line[0] == '"' || line[0] == ':') {
		hits = a.Seeker().Links(word + " " + arg)
	}
	for isCommand && len(hits) > 0 && link.OnlyMUF(a.World, hits[0].Link) {
		hits = hits[1:]
	}
	return hits
}

func (t *Table) useLink(a *act.Actor, hits []match.Hit) error {
	err := link.Use(a, hits)
	if err == nil && a.Audited && a.Rights.Wizard && a.Trace == nil {
		t.audit.Record(a.Turn, a.Self, strings.TrimSpace(hits[0].Alias+" "+hits[0].Arg))
	}
	return err
}

func (t *Table) call(a *act.Actor, command *Command, word, arg string) error {
	if err := command.refuse(a.Rights); err != nil {
		return err
	}
	if command.Secret && (a.Forced || a.Trace != nil) && command.Name != "@name" {
		return world.Refuse("%s carries a password, so it cannot be forced or traced.", command.Name)
	}
	a.Verb, a.Args, a.UsedPower = word, arg, command.Who == Wizards
	c := &Call{Actor: a, Table: t, Command: command, Arg: arg}
	c.Left, c.Right, c.HasEquals = strings.Cut(arg, "=")
	c.Left, c.Right = strings.TrimSpace(c.Left), strings.TrimSpace(c.Right)
	if n := command.Needs; n >= NeedsLeft && c.Left == "" || n >= NeedsEquals && !c.HasEquals || n == NeedsBoth && c.Right == "" {
		return c.Usage()
	}
	if a.Trace != nil {
		defer a.Trace.Enter(a.Rights.Owner, "command %s", command.Name)()
	}
	before := a.Savepoint()
	if err := command.Run(c); err != nil {
		return err
	}
	t.record(c, before)
	return nil
}

// record puts a command that went through into the history and the audit log, as far as it belongs there.
func (t *Table) record(c *Call, before act.Savepoint) {
	if c.Trace != nil {
		return
	}
	if c.Command.Undoable && !c.play {
		// What a puppet is forced to build is its owner's to undo.
		if !t.history.Record(c.Actor, c.Command.Name, c.Arg, c.ChangesSince(before)) {
			c.Warn(world.Refuse("That changed over %d KiB, so @undo cannot take it back.", history.MaxEntryBytes>>10))
		}
	}
	if c.Rights.Wizard && (c.UsedPower || c.Command.Group == Scripting && world.Durable(c.ChangesSince(before))) {
		t.audit.Record(c.Turn, c.Self, strings.TrimSpace(c.Command.Name+" "+c.loggedArg()))
	}
}

// loggedArg is the argument without its password.
func (c *Call) loggedArg() string {
	switch {
	case c.Command.Secret && !c.Command.Undoable:
		return c.Left
	case c.Command.Secret && c.play: // a player's new name comes before the password
		name, _, _ := strings.Cut(c.Right, " ")
		return c.Left + "=" + name
	}
	return c.Arg
}

// huh refuses an unknown word, and offers the nearest command or visible link.
func (t *Table) huh(a *act.Actor, word string) error {
	var names []string
	for _, o := range a.Seeker().LinksInReach() {
		if !o.Has(world.Dark) && (a.Rights.Controls(o) || o.Has(world.Packaged) || a.ListsExit(o)) {
			names = append(names, o.Title())
		}
	}
	for _, c := range t.commands {
		if c.Allows(a.Rights) {
			names = append(names, c.Name)
		}
	}
	if best := nearest(word, names); best != "" {
		return world.Refuse(`Huh? Did you mean %q? Type "help" for help.`, best)
	}
	return world.Refusal(`Huh? Type "help" for help.`)
}

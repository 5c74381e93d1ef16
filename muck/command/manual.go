package command

import (
	"slices"
	"strings"

	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file is the help on each word of MUF and each function of MPI.

const mufOverview = `MUF is the language of Fuzzball's programs. It runs here as it does there, so that a world can move in. For new work, "help lua" is the easier start.
"man WORD" explains a word, such as strcut. "man START*" lists the words that start so, and "man *" all of them. "help @program" explains the editor.
A word's effect reads as the stack before and after: d is an object, i or n an integer, f a float, s a string, a an array or address, l a lock, v a variable, and x anything.`

func mufTopic() Topic {
	return Topic{
		Name: "muf", Aliases: []string{"mucker", "debugger"}, Summary: "Fuzzball's language, its mucker levels, and stopping a program",
		Text: mufOverview + `
A program runs at the lower of its own mucker level and its owner's. A wizard gives a player one with "@set *Ann=M2", and the player gives theirs to a program with "@set greet.muf=M2".
  M1   reaches only what is near, and runs 20,000 instructions
  M2   reaches further, with the permissions of who runs it
  M3   also moves, makes and links things, with no limit on instructions
  W    with a level, on a wizard's program: a wizard's powers
@Q ends the program that you are waiting for, even while it is reading your input. @ps lists those that wait, and @kill ends one.
A DARK program shows each step. A ZOMBIE one stops in a debugger when you run it, where "help" lists the commands.
A new world has no libraries and no macros: paste them in first.`,
	}
}

func manualCommands(services Services) []Command {
	return []Command{{
		Name: "man", Syntax: "man [WORD]", Group: Scripting, Rank: Second,
		Run:      func(c *Call) error { return c.manual(services.MUFWords, mufOverview) },
		Help:     "Explains a word of MUF, the language of Fuzzball's programs.\nWith a * after it, it lists the words that start so.",
		Examples: []string{"man strcut", "man array_*"},
	}, {
		Name: "mpi", Syntax: "mpi [FUNCTION]", Group: Scripting, Rank: Second,
		Run: func(c *Call) error {
			return c.manual(services.MPIManual, `"mpi FUNCTION" explains a function of MPI, such as name, and "mpi *" lists them. "help mpi" is the introduction.`)
		},
		Help:     "Explains a function of MPI, the {…} language of Fuzzball's messages.\nWith a * after it, it lists the functions that start so.",
		Examples: []string{"mpi name", "mpi l*"},
	}}
}

func (c *Call) manual(entries []program.Entry, overview string) error {
	name := strings.ToLower(c.Arg)
	if name == "" {
		c.Printf("%s", overview)
		return nil
	}
	c.Meter.Charge(len(entries))
	i := slices.IndexFunc(entries, func(e program.Entry) bool { return e.Name == name })
	if i < 0 {
		name = strings.Trim(name, "{}")
		i = slices.IndexFunc(entries, func(e program.Entry) bool { return e.Name == name })
	}
	if i >= 0 {
		c.Print(text.As(text.RoleHeading, entries[i].Usage))
		c.Printf("%s", entries[i].Help)
		if c.Arg != "*" { // which multiplies, and lists too
			return nil
		}
	}
	var spans []text.Span
	for _, e := range entries {
		if strings.HasPrefix(e.Name, strings.TrimSuffix(name, "*")) {
			spans = append(spans, text.Plain(" "), text.Button(e.Name, c.Command.Name+" "+e.Name))
		}
	}
	if spans == nil {
		return world.Refuse(`There is no %q. "%s *" lists all that there are.`, c.Arg, c.Command.Name)
	}
	c.Print(spans[1:]...)
	return nil
}

package command

import (
	"regexp"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

const (
	oMessageHelp = " It follows the actor's name, and may use pronouns such as %p and %r: see \"help pronouns\"."
	linesHelp    = "\n%r starts a new line and %t indents: see \"help paragraphs\"."
)

// showsList fits the MPI with which Fuzzball's players put a list in a message.
var showsList = regexp.MustCompile(`(?i)^\{(list|lexec|eval):`)

func messageCommands() []Command {
	return []Command{
		messageCommand("@describe", "@desc", world.PropDescription, "Description",
			"Sets what look shows. Colour markup such as [bold red]…[/] works in every message. \"@edit OBJECT\" opens it in an editor.", "me=Tall, with ink on her cuffs."),
		messageCommand("@idescribe", "@idesc", world.PropInsideDescription, "Inside description",
			"Sets what look shows from inside a vehicle.", "boat=It smells of tar."),
		messageCommand("@success", "@succ", world.PropSuccess, "Success message",
			"Sets what someone is told on using a link or taking a thing. On a room it follows the description.", "north=You duck under the ivy."),
		messageCommand("@osuccess", "@osucc", world.PropOSuccess, "Osuccess message",
			"Sets what the others are told when someone uses a link or takes a thing."+oMessageHelp, "north=ducks %p head and goes out."),
		messageCommand("@fail", "", world.PropFail, "Fail message",
			"Sets what someone is told when a link or thing is locked against them.", "north=The gate is bolted."),
		messageCommand("@ofail", "", world.PropOFail, "Ofail message",
			"Sets what the others are told when someone fails a lock."+oMessageHelp, "north=rattles the gate."),
		messageCommand("@drop", "", world.PropDrop, "Drop message",
			"Sets what someone is told on arriving by a link, or on dropping a thing.", "north=The gate clangs shut."),
		messageCommand("@odrop", "", world.PropODrop, "Odrop message",
			"Sets what those at the far end of a link are told, or those who see a thing dropped."+oMessageHelp, "north=comes in through the gate."),
	}
}

func messageCommand(name, alias, path, label, help, example string) Command {
	hasPronouns := world.IsPath(path, world.PropOSuccess, world.PropOFail, world.PropODrop) // there %r is "herself"
	help += " With no text it is cleared."
	if !hasPronouns {
		help += linesHelp
	}
	command := Command{
		Name: name, Syntax: name + " OBJECT=[TEXT]", Group: Describing, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Help: help, Examples: []string{name + " " + example},
		Run: func(c *Call) error {
			o, err := c.matchControlled(c.Left, anyType, "change")
			if err != nil {
				return err
			}
			message := c.Right
			if !hasPronouns && !c.World.KeepsFuzzballRules() { // there a message's program has its own uses for %
				if message, err = messageParagraphs(message); err != nil {
					return err
				}
			}
			return c.setMessage(o, path, label, message)
		},
	}
	if alias != "" {
		command.Aliases = []string{alias}
	}
	return command
}

func (c *Call) setMessage(o *world.Object, path, label, message string) error {
	if message == "" {
		c.Printf("%s cleared.", label)
		return c.SetProp(o, path, world.Value{})
	}
	c.Printf("%s set.", label)
	if showsList.MatchString(message) && !act.MPIParsing.Bool(c.World) {
		c.Printf(`MPI is off in this world, so that shows as typed.` + "\n" + `"@edit OBJECT" writes a long description.`)
	}
	return c.SetProp(o, path, world.Text(message))
}

// Describe is @describe, with its checks and its place in the history, for a text from an editor.
// That is stored as it stands: its first indent stays, and %r is no code.
func (t *Table) Describe(a *act.Actor, o *world.Object, description string) error {
	if strings.TrimSpace(description) == "" {
		description = ""
	}
	describe := *t.byName["@describe"]
	describe.Run = func(c *Call) error {
		if _, err := c.matchControlled(c.Left, anyType, "change"); err != nil {
			return err
		}
		if err := c.setMessage(o, world.PropDescription, "Description", description); err != nil {
			return err
		}
		return checkDocument(sourceLines(description))
	}
	return t.call(a, &describe, describe.Name, o.ID().String()+"="+description)
}

// messageParagraphs is act.Paragraphs for a text that may hold MPI. It spares each {pronouns:…}, in which %r is a pronoun.
func messageParagraphs(typed string) (string, error) {
	var read strings.Builder
	done := 0
	for i := 0; i < len(typed); i++ {
		if match.HasPrefixFold(typed[i:], "{pronouns:") {
			end := i + callLength(typed[i:])
			read.WriteString(text.Paragraphs(typed[done:i]) + typed[i:end])
			done, i = end, end-1
		}
	}
	read.WriteString(text.Paragraphs(typed[done:]))
	return read.String(), act.CheckParagraphs(read.String())
}

// callLength measures the MPI call that s starts with. One that never closes takes all of it.
func callLength(s string) int {
	if closing := match.IndexOutside(s[1:], '}'); closing >= 0 {
		return closing + len("{}")
	}
	return len(s)
}

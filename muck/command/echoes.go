package command

import (
	"fmt"
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

func echoCommands() []Command {
	return []Command{
		echoCommand("@oecho", act.PropOutsideEcho, "VEHICLE", "Outside prefix",
			`Sets what goes before each line that a vehicle's riders hear from outside. With no text it is "Outside>" again.`, "boat=From the bank:"),
		echoCommand("@pecho", act.PropPuppetEcho, "PUPPET", "Puppet prefix",
			`Sets what goes before each line that a puppet passes to its owner. With no text it is the puppet's name and ">" again.`, "lamp=(lamp)"),
	}
}

// echoCommand sets the prefix of what a vehicle or a puppet passes on.
func echoCommand(name, path, subject, label, help, example string) Command {
	return Command{
		Name: name, Syntax: name + " " + subject + "=[TEXT]", Group: Describing, Who: NotGuests, Needs: NeedsEquals, Rank: Second, Undoable: true,
		Help:     help + fmt.Sprintf("\nIt shows without colour, has at most %d characters, and may not start with a player's name.", act.MaxEchoLength),
		Examples: []string{name + " " + example},
		Run: func(c *Call) error {
			o, err := c.matchControlled(c.Left, world.Thing, "change")
			switch {
			case err != nil:
				return err
			case c.Right == "":
				c.Printf("%s cleared.", label)
				return c.SetProp(o, path, world.Value{})
			case !o.Is(world.Thing):
				return world.Refuse("%s is a %v, and only a thing can be a %s.", o.Title(), o.Type(), strings.ToLower(subject))
			}
			if err := c.SetProp(o, path, world.Text(c.Right)); err != nil {
				return err
			}
			c.Printf("%s set.", label)
			return c.CheckEcho(o, path)
		},
	}
}

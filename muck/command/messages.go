package command

import "muckle/muck/world"

const oMessageHelp = " It follows the actor's name, and may use pronouns such as %p: see \"help pronouns\"."

func messageCommands() []Command {
	return []Command{
		messageCommand("@describe", "@desc", world.PropDescription, "Description",
			"Sets what look shows. Colour markup such as [bold red]…[/] works in every message.", "me=Tall, with ink on her cuffs."),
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
	command := Command{
		Name: name, Syntax: name + " OBJECT=[TEXT]", Group: Describing, Who: NotGuests, Needs: NeedsEquals, Undoable: true,
		Help: help + " With no text it is cleared.", Examples: []string{name + " " + example},
		Run: func(c *Call) error {
			o, err := c.matchControlled(c.Left, anyType, "change")
			if err != nil {
				return err
			}
			if c.Right == "" {
				c.Printf("%s cleared.", label)
				return c.SetProp(o, path, world.Value{})
			}
			c.Printf("%s set.", label)
			return c.SetProp(o, path, world.Text(c.Right))
		},
	}
	if alias != "" {
		command.Aliases = []string{alias}
	}
	return command
}

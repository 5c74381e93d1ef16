package command

import (
	"muckle/muck/act"
	"muckle/muck/world"
)

func toadCommands() []Command {
	return []Command{{
		Name: "@toad", Syntax: "@toad PLAYER", Group: Wizardry, Who: Wizards, Needs: NeedsLeft, Whole: WholeForWizards, Run: runToad,
		Help: "Deletes a player for good, and gives you all that they owned.\n" +
			"Their force locks are cleared, and what could act with your rights is set QUELL until you have read it and cleared the flag. " +
			"Until then a script does not run, a link hears no private line, a thing's hooks have no say in its room, and MPI and locks reach nothing private of yours.",
		Examples: []string{"@toad Bob"},
	}}
}

func runToad(c *Call) error {
	player, err := c.matchSubject(c.Arg, "remove")
	if err != nil {
		return err
	}
	return c.toad(player, len(c.World.Owned(player))-1)
}

func (c *Call) toad(player *world.Object, owned int) error {
	switch {
	case !player.Valid():
		return world.Refusal("That player has just been removed.")
	case player == c.Self:
		return world.Refusal("You can't remove yourself.")
	case player.Has(world.Wizard):
		return world.Refuse("%s is a wizard. That flag has to go first.", player.Name())
	}
	if err := act.Precious(player); err != nil {
		return err
	}
	reason := "Your character has been removed by " + c.Self.Name() + "."
	if !c.Dismantle(player) {
		c.Boot(player, reason)
		c.later(func(c *Call) error { return c.toad(player, owned) })
		return nil
	}
	c.Printf("%s is gone, and you inherit %s.", player.Name(), count(owned, "object"))
	if quelled := c.RemovePlayer(player, c.Self, reason); quelled > 0 {
		c.Printf(`That includes %s set QUELL, to be read before it has your rights. "help @toad" explains.`, count(quelled, "object"))
	}
	return nil
}

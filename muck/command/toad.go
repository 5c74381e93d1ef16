package command

import (
	"fmt"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func toadCommands() []Command {
	return []Command{{
		Name: "@toad", Syntax: "@toad PLAYER[=HEIR]", Group: Wizardry, Who: Wizards, Needs: NeedsLeft, Whole: WholeForWizards, Run: runToad,
		Help: "Deletes a player for good, and gives all that they owned to the heir, or else to you. The heir gets it all, even past their quota.\n" +
			"The @flocks of those objects are cleared. Any object that could now act with the heir's rights is set QUELL: the heir should read it and then clear the flag. \"@owned =Q\" lists them. " +
			"While it is QUELL, a script does not run, a link hears no pages or other private lines, a thing's hooks cannot refuse or change what happens in its room, and MPI and locks cannot read the heir's private properties.",
		Examples: []string{"@toad Bob=Ann"},
	}}
}

func runToad(c *Call) error {
	player, err := c.matchSubject(c.Left, "remove")
	if err != nil {
		return err
	}
	heir := c.Self
	if c.Right != "" {
		if heir, err = c.matchPlayer(c.Right); err != nil {
			return err
		}
	}
	return c.toad(player, heir, len(c.World.Owned(player))-1)
}

func (c *Call) mayToad(player, heir *world.Object) error {
	switch {
	case !player.Valid():
		return world.Refusal("That player has just been removed.")
	case player == c.Self:
		return world.Refusal("You can't remove yourself.")
	case player.Has(world.Wizard):
		return world.Refuse("%s is a wizard. That flag has to go first.", player.Name())
	case !heir.Valid():
		return world.Refuse("The heir has just been removed, so %s is not. Name another.", player.Name())
	case heir == player:
		return world.Refuse("%s cannot be their own heir. Name another, or none to inherit yourself.", player.Name())
	case heir.Has(world.Guest):
		return world.Refuse("%s is a guest, and guests own nothing. Name another heir.", heir.Name())
	case !c.Rights.Controls(heir):
		return world.Refuse("You can't make %s the heir: no other wizard has control of #1.", heir.Name())
	}
	return act.Precious(player)
}

func (c *Call) toad(player, heir *world.Object, owned int) error {
	if err := c.mayToad(player, heir); err != nil {
		return err
	}
	name, reason := player.Name(), "Your character has been removed by "+c.Self.Name()+"."
	if !c.Dismantle(player) {
		c.Boot(player, reason)
		c.later(func(c *Call) error { return c.toad(player, heir, owned) })
		return nil
	}
	inherits := func(who string) string {
		return fmt.Sprintf("%s is gone, and %s %s.", name, who, text.Count(owned, "object"))
	}
	if heir == c.Self {
		c.Printf("%s", inherits("you inherit"))
	} else {
		c.Printf("%s", inherits(heir.Name()+" inherits"))
	}
	quelled := c.RemovePlayer(player, heir, reason)
	review := func(whose string) string {
		return fmt.Sprintf(`That includes %s set QUELL, to be read before it has %s rights. "help @toad" explains.`, text.Count(quelled, "object"), whose)
	}
	if quelled > 0 {
		c.Printf("%s", review(map[bool]string{true: "your", false: "their"}[heir == c.Self]))
	}
	if heir == c.Self || owned == 0 {
		return nil
	}
	notice := inherits("you inherit")
	if quelled > 0 {
		notice += "\n" + review("your")
	}
	c.Tell(heir, text.New(text.As(text.RoleNotice, notice)))
	if !c.Connected(heir) {
		c.Printf("%s is not connected, and has not been told.", heir.Name())
	}
	c.noteFullQuota(heir)
	return nil
}

package command

import (
	"context"

	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/text"
	"muckle/muck/world"
)

func wizardCommands() []Command {
	return []Command{{
		Name: "@pcreate", Syntax: "@pcreate NAME=PASSWORD", Group: Wizardry, Who: Wizards, Power: act.PowerApprove, Needs: NeedsBoth, Secret: true, Run: runPcreate,
		Help:     "Makes a player, whatever the registration setting says. Only a wizard gives out a reserved name.",
		Examples: []string{"@pcreate Cat=nine lives"},
	}, {
		Name: "@newpassword", Syntax: "@newpassword PLAYER=PASSWORD", Group: Wizardry, Who: Wizards, Needs: NeedsBoth, Secret: true, Run: runNewPassword,
		Help:     "Gives a player a new password, and closes their connections.",
		Examples: []string{"@newpassword Bob=tide pool"},
	}, {
		Name: "@boot", Syntax: "@boot PLAYER", Group: Wizardry, Who: Wizards, Power: act.PowerBoot, Needs: NeedsLeft, Whole: WholeForWizards, Run: runBoot,
		Help:     "Closes all of a player's connections. To keep them out, use @suspend.",
		Examples: []string{"@boot Bob"},
	}, {
		Name: "@wall", Syntax: "@wall TEXT", Group: Wizardry, Who: Wizards, Power: act.PowerAnnounce, Needs: NeedsLeft, Whole: WholeForWizards, Run: runWall,
		Help:     "Shouts to everyone who is connected.",
		Examples: []string{"@wall The server restarts in five minutes."},
	}, {
		Name: "@dump", Syntax: "@dump", Group: Wizardry, Who: Wizards, Run: runDump,
		Help:     "Only says that all is saved: every command is on disk before anyone sees its result.",
		Examples: []string{"@dump"},
	}, {
		Name: "@shutdown", Syntax: "@shutdown", Group: Wizardry, Who: Wizards, Run: runShutdown,
		Help:     "Warns everyone and stops the server.",
		Examples: []string{"@shutdown"},
	}}
}

// matchSubject matches a player for a wizard or a holder of a power to act on.
func (c *Call) matchSubject(name, doing string) (*world.Object, error) {
	player, err := c.matchPlayer(name)
	if err != nil {
		return nil, err
	}
	if c.Rights.Wizard && !c.Rights.Controls(player) {
		return nil, world.Refuse("You can't %s %s: no other wizard has control of #1.", doing, player.Name())
	}
	return player, c.mayActOn(player, doing)
}

const errOnOneself = world.Refusal("You can't do that to yourself.")

// mayActOn keeps staff who are no wizards from acting on a wizard, quelled or not, or in their own case.
func (c *Call) mayActOn(player *world.Object, doing string) error {
	switch {
	case c.Rights.Wizard:
		return nil
	case player == c.Self:
		return errOnOneself
	case player.Has(world.Wizard):
		return world.Refuse("You can't %s %s: no power reaches a wizard.", doing, player.Name())
	}
	return nil
}

// withHash hashes the right side, and goes on in a new turn if the actor still may.
func (c *Call) withHash(then func(c *Call, hash string) error) error {
	if err := password.Check(c.Right); err != nil {
		return err
	}
	var hash string
	c.Offload(func(ctx context.Context) { hash = c.Table.services.Passwords.Hash(ctx, c.Right) }, func(t *act.Turn) error {
		later, err := c.in(t)
		if err != nil {
			return err
		}
		return then(later, hash)
	})
	return nil
}

func runPcreate(c *Call) error {
	if err := act.CheckPlayerName(c.World, nil, c.Left); err != nil {
		return err
	}
	if err := act.CheckUnreserved(c.World, c.Left); err != nil && !c.Rights.Wizard {
		if application, _, none := act.WaitingApplication(c.World, c.Left); none == nil {
			return world.Refuse(`%s has applied, which holds the name. "@approve %[1]s" makes that character.`, application.Name)
		}
		return err
	}
	return c.withHash(func(c *Call, hash string) error {
		player, err := c.CreatePlayer(c.Left, hash)
		if err != nil {
			return err
		}
		return c.made(player, "")
	})
}

func runNewPassword(c *Call) error {
	player, err := c.matchSubject(c.Left, "change the password of")
	if err != nil {
		return err
	}
	return c.withHash(func(c *Call, hash string) error {
		if !player.Valid() {
			return world.Refusal("That player has just been removed.")
		}
		c.Printf("The password of %s is changed.", player.Name())
		if player != c.Self {
			c.Tell(player, text.New(text.As(text.RoleNotice, c.Self.Name()+" has changed your password.")))
		}
		c.SetPassword(player, hash)
		return nil
	})
}

func runBoot(c *Call) error {
	player, err := c.matchSubject(c.Arg, "boot")
	if err != nil {
		return err
	}
	if !c.SeemsConnected(c.Rights, player) {
		return world.Refuse("%s is not connected.", player.Name())
	}
	c.Printf("You boot %s off.", player.Name())
	c.Boot(player, "You have been booted off by "+c.Self.Name()+".")
	return nil
}

func runWall(c *Call) error {
	if err := c.MaySpeak(c.Self); err != nil && !c.Rights.Wizard {
		return err
	}
	shout := text.New(text.As(text.RoleNotice, c.Self.Name()+` shouts, "`+c.Arg+`"`))
	c.Trace.Note("to everyone: %s", text.String(shout.Spans))
	c.SendAll(shout)
	return nil
}

func runDump(c *Call) error {
	c.UsedWizardPower = false
	c.Printf("Everything is saved: each command is on disk before anyone sees its result.")
	return nil
}

func runShutdown(c *Call) error {
	if c.Arg != "" {
		return c.usage()
	}
	c.Printf("Shutting down.")
	c.Offload(func(context.Context) { c.Table.services.Shutdown() }, func(*act.Turn) error { return nil })
	return nil
}

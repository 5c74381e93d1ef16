package command

import (
	"context"
	"strings"
	"unicode/utf8"

	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/world"
)

const maxDoingLength = 100

func characterCommands() []Command {
	return []Command{{
		Name: "@password", Syntax: "@password OLD=NEW", Group: Character, Who: NotGuests, Needs: NeedsBoth, Secret: true, Run: runPassword,
		Help:     "Changes your password. If you have forgotten the old one, ask a wizard.",
		Examples: []string{"@password secret=correct horse battery"},
	}, {
		Name: "@doing", Syntax: "@doing [TEXT]", Group: Character, Who: NotGuests, Run: runDoing,
		Help:     "Sets the few words beside your name in WHO. With no text it clears them.",
		Examples: []string{"@doing Looking for the ferryman"},
	}}
}

func runPassword(c *Call) error {
	old, fresh := c.Left, c.Right
	if err := password.Check(fresh); err != nil {
		return err
	}
	// An old password may hold an = itself.
	if i := strings.LastIndex(c.Arg, "="); strings.Contains(fresh, "=") {
		return c.withPassword(c.Self, []string{old, strings.TrimSpace(c.Arg[:i])}, []string{fresh, strings.TrimSpace(c.Arg[i+1:])}, changePassword)
	}
	return c.withPassword(c.Self, []string{old}, []string{fresh}, changePassword)
}

func changePassword(a *act.Actor, hash string) error {
	a.SetPassword(a.Self, hash)
	a.Printf("Your password is changed.")
	return nil
}

// withPassword goes on in a new turn if one of the guesses is the player's
// password. Fresh, if not nil, gives for each guess a password to hash for that turn.
func (c *Call) withPassword(player *world.Object, guesses, fresh []string, then func(a *act.Actor, hash string) error) error {
	if c.Forced || c.Trace != nil {
		return world.Refusal("That takes a password, so it cannot be forced or traced.")
	}
	passwords, stored := c.Table.services.Passwords, c.World.Record(world.Passwords, player.ID().Key())
	var right bool
	var hash string
	c.Offload(func(ctx context.Context) {
		for i := 0; i < len(guesses) && !right; i++ {
			right, _ = passwords.Verify(ctx, stored, guesses[i])
			if right && fresh != nil {
				hash, right = passwords.Hash(ctx, fresh[i]), password.Check(fresh[i]) == nil
			}
		}
	}, func(t *act.Turn) error {
		if !right || t.World.Record(world.Passwords, player.ID().Key()) != stored {
			return world.Refusal("That password is not right, so nothing was changed.")
		}
		return then(t.As(t.By), hash)
	})
	return nil
}

// renamePlayer takes "NAME PASSWORD". A wizard renames others without the password.
func (c *Call) renamePlayer(player *world.Object) error {
	c.play = true
	name, secret, _ := strings.Cut(c.Right, " ")
	if err := act.CheckPlayerName(c.World, player, name); err != nil {
		return err
	}
	rename := func(a *act.Actor, _ string) error {
		if err := a.Control(player, "rename"); err != nil {
			return err
		}
		a.Printf("%s is now called %s.", player.Name(), name)
		return a.RenamePlayer(player, name)
	}
	switch {
	case secret != "":
		return c.withPassword(player, []string{strings.TrimSpace(secret)}, nil, rename)
	case c.Rights.Wizard && player != c.Self:
		return rename(c.Actor, "")
	}
	return world.Refusal("Renaming a player takes their password: @name me=NAME PASSWORD")
}

func runDoing(c *Call) error {
	doing := c.Arg
	if c.HasEquals && strings.EqualFold(c.Left, "me") { // Fuzzball's form
		doing = c.Right
	}
	switch {
	case utf8.RuneCountInString(doing) > maxDoingLength:
		return world.Refuse("@doing takes at most %d characters.", maxDoingLength)
	case doing == "":
		c.Printf("Your @doing is cleared.")
		return c.SetProp(c.Self, world.PropDoing, world.Value{})
	}
	if err := c.MaySpeak(c.Self); err != nil {
		return err
	}
	c.Printf("Your @doing is set.")
	return c.SetProp(c.Self, world.PropDoing, world.Text(doing))
}

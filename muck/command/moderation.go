package command

import (
	"crypto/rand"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

const (
	termsSyntax = "[=[TIME] [REASON]]"
	termsHelp   = " TIME is such as 30m, 12h or 7d; without one it lasts until lifted. Alone, the command lists those in force."

	invitationLife = 7 * 24 * time.Hour
)

func moderationCommands() []Command {
	return []Command{{
		Name: "@mute", Syntax: "@mute [PLAYER" + termsSyntax + "]", Group: Wizardry, Who: Wizards, Power: act.PowerMute, Whole: WholeForWizards, Run: runMute,
		Help:     "Stops a player and their puppets from being heard: in speech, pages, channels, mail and messages to onlookers." + termsHelp,
		Examples: []string{"@mute Bob=1h Shouting in the library", "@mute"},
	}, {
		Name: "@unmute", Syntax: "@unmute PLAYER", Group: Wizardry, Who: Wizards, Power: act.PowerMute, Needs: NeedsLeft, Run: lifter(act.Mutes, "muted"),
		Help:     "Lets a muted player be heard again.",
		Examples: []string{"@mute Bob", "@unmute Bob"},
	}, {
		Name: "@suspend", Syntax: "@suspend [PLAYER" + termsSyntax + "]", Group: Wizardry, Who: Wizards, Power: act.PowerSuspend, Whole: WholeForWizards, Run: runSuspend,
		Help:     "Disconnects a player and keeps them from logging in. All that they own stays." + termsHelp,
		Examples: []string{"@suspend Bob=7d Vandalism", "@suspend"},
	}, {
		Name: "@unsuspend", Syntax: "@unsuspend PLAYER", Group: Wizardry, Who: Wizards, Power: act.PowerSuspend, Needs: NeedsLeft, Run: lifter(act.Suspensions, "suspended"),
		Help:     "Lets a suspended player log in again.",
		Examples: []string{"@suspend Bob", "@unsuspend Bob"},
	}, {
		Name: "@invite", Syntax: "@invite [TIME]\n@invite list\n@invite cancel CODE", Group: Wizardry, Who: Wizards, Power: act.PowerApprove, Run: runInvite,
		Help:     "Makes a code that lets one person create a character while \"@tune registration=invite\" is set. It lasts a week, or TIME.",
		Examples: []string{"@invite", "@invite 2d", "@invite list"},
	}, {
		Name: "motd", Aliases: []string{"@motd"}, Syntax: "motd\n@motd [TEXT]", Group: Playing, Run: runMotd,
		Help:     "Shows the message of the day, which you also get at login. A wizard sets it by giving TEXT, where %r starts a new line and %%r shows as %r, or \"clear\".",
		Examples: []string{"motd"},
	}}
}

// terms reads "[TIME] [REASON]" from the right side. An = may stand between them too.
func (c *Call) terms() (act.Sanction, error) {
	sanction := act.Sanction{By: c.Self.Name(), Reason: c.Right}
	end := strings.IndexAny(c.Right+" ", " =")
	if word := c.Right[:end]; word != "" && word[0] >= '0' && word[0] <= '9' {
		length, err := act.ParseDuration(word)
		if err != nil || length == 0 || text.IsDigits(word) {
			return sanction, world.Refuse("%q is not a span of time. Write one such as 30m, 12h or 7d.", word)
		}
		sanction.Until, sanction.Reason = c.Now.Add(length), strings.TrimLeft(c.Right[end:], " =")
	}
	if sanction.Reason != "" && !c.Rights.Wizard && c.Muted(c.Self) {
		return sanction, world.Refusal("Nothing was changed: you are muted, and the reason would be shown. Leave it out.")
	}
	return sanction, nil
}

func (c *Call) listSanctions(kinds ...world.Records[act.Sanction]) error {
	n := 0
	for _, kind := range kinds {
		for key, sanction := range kind.All(c.World) {
			if sanction.Holds(c.Now) {
				c.Printf("%s, by %s,%s", c.subjectOf(key, sanction), sanction.By, sanction.Terms())
				n++
			}
		}
	}
	c.UsedWizardPower = false
	c.Printf("%d in force.", n)
	return nil
}

// subjectOf says whom or what a sanction is against. The addresses behind a name are for wizards.
func (c *Call) subjectOf(key string, sanction act.Sanction) string {
	subject := key
	if id, ok := world.ParseID(key); ok && c.World.Get(id) != nil {
		subject = c.World.Get(id).Name()
	} else if sanction.Name != "" {
		subject = sanction.Name + " (#" + key + ", removed)"
	}
	if c.Rights.Wizard && len(sanction.Networks) > 0 {
		subject += " at " + showNetworks(sanction.Networks)
	}
	return subject
}

func (c *Call) sanctionPlayer(kind world.Records[act.Sanction], state string, then func(player *world.Object, notice string)) error {
	if c.Arg == "" {
		return c.listSanctions(kind)
	}
	player, sanction, err := c.subjectAndTerms()
	if err != nil {
		return err
	}
	c.Printf("%s is %s%s", player.Name(), state, sanction.Terms())
	then(player, "You are "+state+sanction.Terms())
	return c.Impose(kind, player.ID().Key(), sanction)
}

func (c *Call) subjectAndTerms() (player *world.Object, sanction act.Sanction, err error) {
	if player, err = c.matchSubject(c.Left, c.Command.Name[1:]); err != nil {
		return nil, sanction, err
	}
	if player == c.Self {
		return nil, sanction, errOnOneself
	}
	sanction, err = c.terms()
	return player, sanction, err
}

func runMute(c *Call) error {
	return c.sanctionPlayer(act.Mutes, "muted", func(player *world.Object, notice string) {
		c.Tell(player, text.New(text.As(text.RoleNotice, notice)))
	})
}

func runSuspend(c *Call) error { return c.sanctionPlayer(act.Suspensions, "suspended", c.Boot) }

func lifter(kind world.Records[act.Sanction], state string) func(*Call) error {
	return func(c *Call) error {
		player, err := c.matchPlayer(c.Arg)
		if err != nil {
			return err
		}
		if err := c.mayActOn(player, c.Command.Name[1:]); err != nil {
			return err
		}
		if sanction, ok := kind.Get(c.World, player.ID().Key()); !ok || !sanction.Holds(c.Now) {
			return world.Refuse("%s is not %s.", player.Name(), state)
		}
		kind.Delete(c.Tx, player.ID().Key())
		c.Printf("%s is no longer %s.", player.Name(), state)
		c.Tell(player, text.New(text.As(text.RoleNotice, "You are no longer "+state+".")))
		return nil
	}
}

func runInvite(c *Call) error {
	const codeLength = 12
	life := invitationLife
	switch verb, code, _ := strings.Cut(strings.ToUpper(c.Arg), " "); verb {
	case "":
	case "LIST":
		return c.listSanctions(act.Invitations)
	case "CANCEL":
		if _, ok := act.Invitations.Get(c.World, code); !ok {
			return world.Refusal(`There is no such invitation. "@invite list" shows them.`)
		}
		act.Invitations.Delete(c.Tx, code)
		c.Printf("That invitation is void.")
		return nil
	default:
		var err error
		if life, err = act.ParseDuration(c.Arg); err != nil || life == 0 {
			return c.usage()
		}
	}
	code, invitation := rand.Text()[:codeLength], act.Sanction{By: c.Self.Name(), Until: c.Now.Add(life)}
	c.Printf(`Whoever types "invite %s" at the welcome screen may create one character,%s`, code, invitation.Terms())
	if act.Registration.Text(c.World) != "invite" {
		c.Printf(`It matters only once you set "@tune registration=invite".`)
	}
	return c.Impose(act.Invitations, code, invitation)
}

func runMotd(c *Call) error {
	if c.Arg != "" {
		c.UsedWizardPower = true
		if !c.Rights.Wizard {
			return world.Refusal(`Only a wizard may set the message of the day. "motd" alone shows it.`)
		}
		message := c.Arg
		if strings.EqualFold(message, "clear") {
			message = ""
		}
		if err := act.MessageOfTheDay.Set(c.Turn, message); err != nil {
			return err
		}
	}
	if spans := act.MessageOfTheDay.Spans(c.World); spans != nil {
		c.Print(spans...)
	} else {
		c.Printf("There is no message of the day.")
	}
	return nil
}

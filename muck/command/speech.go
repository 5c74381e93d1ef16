package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

const paragraphsHelp = linesHelp + " Each later line shows your name in brackets."

func speechCommands() []Command {
	return []Command{{
		Name: "say", Aliases: []string{"sa"}, Syntax: "say TEXT\n\"TEXT", Group: Talking, Whole: WholeForAll, Run: runSay,
		Help:     "Says something to everyone in the room." + paragraphsHelp,
		Examples: []string{"say Good evening.", `"Is anyone awake?`},
	}, {
		Name: "pose", Aliases: []string{"po", "pos", "/me"}, Syntax: "pose TEXT\n:TEXT\n;TEXT", Group: Talking, Whole: WholeForAll, Run: runPose,
		Help:     "Shows the room your name and then the text, to act something out." + paragraphsHelp,
		Examples: []string{"pose waves.", ":'s hat falls off.", ":opens the door.%r%tRain blows in."},
	}}
}

func ignoreCommands() []Command {
	return []Command{{
		Name: "@ignore", Aliases: []string{"ignore"}, Syntax: "@ignore [PLAYER]", Group: Talking, Who: NotGuests, Rank: Extra, Run: runIgnore,
		Help: "Hides all that a player says from you, or lists those you ignore. " +
			"It covers speech, poses, whispers, pages, channels, mail, posts, their @doing and their puppets. They are not told.",
		Examples: []string{"@ignore Bob", "@ignore"},
	}, {
		Name: "@unignore", Aliases: []string{"unignore"}, Syntax: "@unignore PLAYER", Group: Talking, Who: NotGuests, Needs: NeedsLeft, Rank: Extra, Run: runUnignore,
		Help:     "Lets you hear a player again.",
		Examples: []string{"@ignore Bob", "@unignore Bob"},
	}}
}

func runSay(c *Call) error {
	words, err := c.spoken(c.Arg)
	if err != nil {
		return err
	}
	return c.Say(words)
}

func runPose(c *Call) error {
	action, err := c.spoken(c.Arg)
	if err != nil {
		return err
	}
	return c.Pose(action)
}

// spoken reads the paragraphs of typed speech, which must hold some words.
func (c *Call) spoken(typed string) (string, error) {
	words, err := act.Paragraphs(typed)
	if words = strings.TrimRight(words, " \n"); words == "" {
		return "", c.usage()
	}
	return words, err
}

func runIgnore(c *Call) error {
	if c.Arg == "" {
		var names []string
		for _, id := range c.Ignored(c.Rights.Owner) {
			if player := c.World.Get(id); player != nil {
				names = append(names, player.Name())
			}
		}
		if names == nil {
			names = []string{"nobody"}
		}
		c.Printf("You ignore %s.", strings.Join(names, ", "))
		return nil
	}
	player, err := c.matchPlayer(c.Arg)
	if err != nil {
		return err
	}
	if player == c.Rights.Owner {
		return world.Refusal("You can't ignore yourself.")
	}
	c.Printf(`You now ignore %s. "@unignore %[1]s" ends that.`, player.Name())
	return c.SetIgnored(c.Rights.Owner, player, true)
}

func runUnignore(c *Call) error {
	player, err := c.matchPlayer(c.Arg)
	if err != nil {
		return err
	}
	if !c.HasIgnored(c.Self, player) {
		return world.Refuse("You are not ignoring %s.", player.Name())
	}
	c.Printf("You hear %s again.", player.Name())
	return c.SetIgnored(c.Rights.Owner, player, false)
}

// isSpeech reports whether a command, which may be nil, is say or pose.
func (c *Command) isSpeech() bool { return c != nil && (c.Name == "say" || c.Name == "pose") }

package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

func speechCommands() []Command {
	return []Command{{
		Name: "say", Syntax: "say TEXT\n\"TEXT", Group: Talking, Whole: WholeForAll, Run: runSay,
		Help:     "Says something to everyone in the room.",
		Examples: []string{"say Good evening.", `"Is anyone awake?`},
	}, {
		Name: "pose", Syntax: "pose TEXT\n:TEXT", Group: Talking, Whole: WholeForAll, Run: runPose,
		Help:     "Shows the room your name and then the text, to act something out.",
		Examples: []string{"pose waves.", ":'s hat falls off."},
	}, {
		Name: "whisper", Aliases: []string{"w"}, Syntax: "whisper PLAYER=TEXT", Group: Talking, Needs: NeedsBoth, Private: true, Run: runWhisper,
		Help:     "Says something to one player in the room.",
		Examples: []string{"whisper Bob=The butler did it."},
	}, {
		Name: "page", Aliases: []string{"p"}, Syntax: "page PLAYER=TEXT", Group: Talking, Needs: NeedsBoth, Private: true, Run: runPage,
		Help:     "Says something to a connected player anywhere. \"@set me=HAVEN\" turns away pages to you.",
		Examples: []string{"page Bob=Supper is ready."},
	}, {
		Name: "@ignore", Syntax: "@ignore [PLAYER]", Group: Talking, Who: NotGuests, Rank: Extra, Run: runIgnore,
		Help: "Spares you all that a player says, or lists those you ignore. " +
			"It covers speech, poses, whispers, pages, channels, mail, posts, their @doing and their puppets. They are not told.",
		Examples: []string{"@ignore Bob", "@ignore"},
	}, {
		Name: "@unignore", Syntax: "@unignore PLAYER", Group: Talking, Who: NotGuests, Needs: NeedsLeft, Rank: Extra, Run: runUnignore,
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

func runWhisper(c *Call) error {
	to, err := c.matchNearPlayer(c.Left, func(o *world.Object) bool { return o.Is(world.Player) || o.Is(world.Thing) && o.Has(world.Zombie) })
	if err != nil {
		return err
	}
	return c.Whisper(to, c.Right)
}

func runPage(c *Call) error {
	to, err := c.matchPlayer(c.Left)
	if err != nil {
		if to = c.onlineByPrefix(c.Left); to == nil {
			return err
		}
	}
	return c.Page(to, c.Right)
}

// onlineByPrefix is the one connected player whose name starts so, or nil.
func (c *Call) onlineByPrefix(prefix string) *world.Object {
	var found *world.Object
	for _, conn := range Listed(c.Env, c.Rights, prefix) {
		if found != nil && found != conn.Player() {
			return nil
		}
		found = conn.Player()
	}
	return found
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
	if !c.Ignores(c.Self, player) {
		return world.Refuse("You are not ignoring %s.", player.Name())
	}
	c.Printf("You hear %s again.", player.Name())
	return c.SetIgnored(c.Rights.Owner, player, false)
}

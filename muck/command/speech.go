package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func speechCommands() []Command {
	return []Command{{
		Name: "say", Syntax: "say TEXT\n\"TEXT", Group: Talking, Run: runSay,
		Help:     "Says something to everyone in the room.",
		Examples: []string{"say Good evening.", `"Is anyone awake?`},
	}, {
		Name: "pose", Syntax: "pose TEXT\n:TEXT", Group: Talking, Run: runPose,
		Help:     "Shows the room your name and then the text, to act something out.",
		Examples: []string{"pose waves.", ":'s hat falls off."},
	}, {
		Name: "whisper", Aliases: []string{"w"}, Syntax: "whisper PLAYER=TEXT", Group: Talking, Needs: NeedsBoth, Run: runWhisper,
		Help:     "Says something to one player in the room.",
		Examples: []string{"whisper Bob=The butler did it."},
	}, {
		Name: "page", Aliases: []string{"p"}, Syntax: "page PLAYER=TEXT", Group: Talking, Needs: NeedsBoth, Run: runPage,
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

func (c *Call) speech(channel string, spans ...text.Span) *text.Message {
	return &text.Message{Spans: spans, Channel: channel, Talker: c.Self.Name()}
}

func (c *Call) maySpeakAloud() error {
	if c.Arg == "" {
		return c.Usage()
	}
	return c.MaySpeak(c.Self)
}

func runSay(c *Call) error {
	if err := c.maySpeakAloud(); err != nil {
		return err
	}
	c.Tell(c.Self, c.speech("say", text.Plain(`You say, "`+c.Arg+`"`)))
	c.TellRoomFrom(c.Self, c.Here(), c.Self, c.speech("say", act.Name(c.Self), text.Plain(` says, "`+c.Arg+`"`)))
	c.Emit(act.Event{Kind: act.Speech, Who: c.Self, Where: c.Here(), Cause: act.Say, Text: c.Arg})
	return nil
}

func runPose(c *Call) error {
	if err := c.maySpeakAloud(); err != nil {
		return err
	}
	c.TellRoomFrom(c.Self, c.Here(), nil, c.speech("pose", act.Name(c.Self), text.Plain(text.PoseGap(c.Arg)+c.Arg)))
	c.Emit(act.Event{Kind: act.Speech, Who: c.Self, Where: c.Here(), Cause: act.Pose, Text: c.Arg})
	return nil
}

func runWhisper(c *Call) error {
	to, err := c.matchNearPlayer(c.Left)
	if err != nil {
		return err
	}
	if to != c.Self {
		if err := c.MaySpeak(c.Self); err != nil {
			return err
		}
	}
	if to.Is(world.Player) && !c.Connected(to) {
		return world.Refuse("%s is asleep, and would not hear it.", to.Name())
	}
	c.Tell(c.Self, c.speech("whisper", text.As(text.RolePrivate, `You whisper, "`+c.Right+`" to `+to.Name()+".")))
	c.TellFrom(c.Self, to, c.speech("whisper", text.As(text.RolePrivate, c.Self.Name()+` whispers, "`+c.Right+`"`)))
	return nil
}

func runPage(c *Call) error {
	to, err := c.MatchPlayer(c.Left)
	if err != nil {
		if to = c.onlineByPrefix(c.Left); to == nil {
			return err
		}
	}
	if err := c.MaySpeak(c.Self); err != nil {
		return err
	}
	switch {
	case to.Has(world.Haven):
		return world.Refuse("%s is not taking pages.", to.Name())
	case !c.Connected(to):
		c.Warn(world.Refuse("%s is not connected.", to.Name()))
		c.Emit(act.Event{Kind: act.MissedPage, Who: c.Self, Where: c.Here(), To: to, Text: c.Right})
		return nil
	}
	c.Tell(c.Self, c.speech("page", text.As(text.RolePrivate, `You page, "`+c.Right+`" to `+to.Name()+".")))
	c.TellFrom(c.Self, to, c.speech("page", text.As(text.RolePrivate, c.Self.Name()+" pages from "+c.Here().Name()+`: "`+c.Right+`"`)))
	return nil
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
	player, err := c.MatchPlayer(c.Arg)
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
	player, err := c.MatchPlayer(c.Arg)
	if err != nil {
		return err
	}
	if !c.Ignores(c.Self, player) {
		return world.Refuse("You are not ignoring %s.", player.Name())
	}
	c.Printf("You hear %s again.", player.Name())
	return c.SetIgnored(c.Rights.Owner, player, false)
}

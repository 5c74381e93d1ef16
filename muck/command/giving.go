package command

import (
	"strconv"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func givingCommands() []Command {
	return []Command{{
		Name: "give", Syntax: "give PLAYER=AMOUNT\ngive THING to NAME", Group: Playing, Needs: NeedsLeft, Run: runGive,
		Help:     "Gives pennies to someone in the room, or a thing as hand does. A wizard may give any amount to anyone at no cost, or take with a negative one.",
		Examples: []string{"give Bob=5", "give key to Bob"},
	}, {
		Name: "hand", Syntax: "hand THING to NAME\nhand THING=NAME\nhand #ok\nhand #!ok\nhand #props", Group: Playing, Needs: NeedsLeft, Rank: Second, Run: runHand,
		Help: "Hands something that you carry to a player who is here and awake, or to a thing.\n" +
			"A player, or their puppet, takes it unless they refuse all things, ignore you, or have a @conlock that you fail. " +
			"Any other thing takes it if its script says so, or if you could put it in.\n" +
			`"hand #!ok" (or #off) turns away all that others hand you, and "hand #ok" (or #on) takes things again. "hand #props" explains how to change the messages.`,
		Examples: []string{"hand key to Bob", "hand #!ok", "hand #ok"},
	}, {
		Name: "qhand", Syntax: "qhand THING to NAME\nqhand THING=NAME", Group: Playing, Needs: NeedsLeft, Rank: Second, Run: runHand,
		Help:     "Hands something over as hand does, but nobody else in the room sees it.",
		Examples: []string{"qhand key to Bob"},
	}}
}

func runGive(c *Call) error {
	if !c.HasEquals {
		err := runHand(c)
		if word, _ := cutWord(c.Arg); err != nil && text.IsDigits(word) {
			return world.Refuse("%v To give money, type: give PLAYER=AMOUNT", err)
		}
		return err
	}
	if c.Right == "" {
		return c.usage()
	}
	amount, err := strconv.ParseInt(c.Right, 10, 64)
	if err != nil {
		for _, p := range []phrase{{c.Right, c.Left}, {c.Left, c.Right}} { // the first is PennMUSH's order
			if _, missing := c.Seeker().FindIn(c.Self, p.thing, "%s"); missing == nil && !strings.ContainsAny(c.Right[:1], "0123456789-") {
				return c.hand([]phrase{p})
			}
		}
		return act.ErrBadAmount
	}
	to, err := c.matchNearPlayer(c.Left, func(o *world.Object) bool { return o.Is(world.Player) })
	if err != nil {
		return err
	}
	return c.Give(to, amount)
}

func runHand(c *Call) error {
	if readings := c.sidesOrReadings("to"); readings != nil {
		return c.hand(readings)
	}
	option := strings.ToLower(c.Arg)
	is := func(name string) bool { return len(option) >= len("#ok") && strings.HasPrefix(name, option) }
	switch {
	case c.Command.Name == "give":
	case is("#ok") || is("#on"):
		c.Printf("You take what others hand you.")
		return c.SetProp(c.Self, act.PropHandOK, world.Value{})
	case is("#!ok") || is("#off"):
		c.Printf(`You now turn away what others hand you. "hand #ok" ends that.`)
		return c.SetProp(c.Self, act.PropHandOK, world.Text("no"))
	case is("#help"):
		return c.Table.RunBuiltIn(c.Actor, "help", "hand")
	case is("#props"):
		c.Printf(handProps, act.PropHandOK, act.PropHandTo, act.PropQuietHandFrom, act.PropQuietHandTo, act.MaxHandingLength)
		return nil
	}
	return c.usage()
}

const handProps = `hand reads these properties of yours:
  %-24s "no" turns away what others hand you
  %-24s what everyone reads when you hand something over
  %-24s what you read after qhand
  %-24s what the receiver reads after qhand
A message follows your name. It has at most %d characters, and must hold [o]
for the thing. [t]N is the receiver. [m] or [t] with a pronoun's letter, such
as [m]p, is that word for you or for them. For example:
  @set me=%[2]s:presents [o] to [t]N with [m]p best bow.`

func (c *Call) hand(readings []phrase) error {
	return firstReading(readings, func(p phrase) (int, error) {
		o, err := c.matchCarried(p.thing)
		if err != nil {
			return 0, err
		}
		to, err := c.matchNearPlayer(strings.TrimSpace(p.container), func(to *world.Object) bool { return to != o })
		if err != nil {
			return 1, err
		}
		return 2, c.Hand(o, to, c.Command.Name == "qhand")
	})
}

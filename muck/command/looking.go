package command

import (
	"errors"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

func lookingCommands() []Command {
	return []Command{{
		Name: "look", Aliases: []string{"l", "read"}, Syntax: "look [OBJECT]", Group: Playing, Run: runLook,
		Help:     "Shows the room, or something in it or in your hands.",
		Examples: []string{"look", "look lamp", "look me"},
	}, {
		Name: "inventory", Aliases: []string{"i", "inv"}, Syntax: "inventory", Group: Playing, Run: runInventory,
		Help:     "Lists what you carry, and your pennies.",
		Examples: []string{"inventory"},
	}, {
		Name: "score", Syntax: "score", Group: Playing, Run: runScore,
		Help:     "Says how many pennies you have. They are only a score: building is free.",
		Examples: []string{"score"},
	}}
}

func runLook(c *Call) error {
	if c.Arg == "" {
		c.LookAround()
		return nil
	}
	if c.HasEquals { // Fuzzball's look OBJECT=DETAIL
		if o, err := c.matchNear(c.Left, anyType); err == nil && c.LookDetail(o, c.Right) {
			return nil
		}
	}
	err := c.lookAt(c.Arg)
	if name, ok := match.CutPrefixFold(c.Arg, "at "); err != nil && ok {
		return c.lookAt(strings.TrimSpace(name))
	}
	return err
}

func (c *Call) lookAt(name string) error {
	o, err := c.matchNear(name, world.Thing)
	if err == nil {
		c.Look(o)
	} else if ambiguous := (match.Ambiguous{}); !errors.As(err, &ambiguous) && c.LookDetail(c.Here(), name) {
		return nil
	}
	return err
}

func runInventory(c *Call) error {
	if !c.List("You are carrying:", c.Self, (*world.Object).Valid) {
		c.Printf("You aren't carrying anything.")
	}
	return runScore(c)
}

func runScore(c *Call) error {
	c.Printf("You have %s.", act.Money(c.World, c.Self.Pennies()))
	return nil
}

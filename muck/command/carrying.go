package command

import (
	"cmp"
	"strconv"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func carryingCommands() []Command {
	return []Command{{
		Name: "get", Aliases: []string{"take"}, Syntax: "get THING\nget CONTAINER=THING", Group: Playing, Needs: NeedsLeft, Run: runGet,
		Help:     "Picks something up, or takes it out of a container. \"get THING from CONTAINER\" works too.",
		Examples: []string{"get lamp", "get chest=coin"},
	}, {
		Name: "drop", Syntax: "drop THING", Group: Playing, Needs: NeedsLeft, Run: runDrop,
		Help:     "Puts down something that you carry. A STICKY thing goes home, and a room may send things on to its drop-to.",
		Examples: []string{"drop key"},
	}, {
		Name: "put", Syntax: "put THING=CONTAINER", Group: Playing, Needs: NeedsLeft, Run: runPut,
		Help: "Puts something that you carry into a container. \"put THING in CONTAINER\" works too.\n" +
			"You must pass the container's @conlock. One that has none opens only for its owner.",
		Examples: []string{"put key=chest"},
	}, {
		Name: "give", Syntax: "give PLAYER=AMOUNT", Group: Playing, Needs: NeedsBoth, Run: runGive,
		Help:     "Gives pennies to someone in the room. Wizards give or take any amount, anywhere, out of nothing.",
		Examples: []string{"give Bob=5"},
	}}
}

func runGet(c *Call) error {
	if c.HasEquals {
		return c.getFrom(c.Left, c.Right)
	}
	o, err := c.matchNear(c.Arg, world.Thing)
	if err == nil && o.Location() == c.Self { // or nobody could pick up a second coin
		if twin, _ := c.Seeker().FindIn(c.Here(), c.Arg, "%s"); twin != nil && strings.EqualFold(twin.Name(), c.Arg) {
			o = twin
		}
	}
	if thing, container, ok := strings.Cut(c.Arg, " from "); err != nil && ok {
		return c.getFrom(container, thing)
	}
	if err != nil {
		return err
	}
	return c.take(o)
}

func (c *Call) getFrom(containerName, name string) error {
	container, err := c.openContainer(containerName)
	if err != nil {
		return err
	}
	o, err := c.Seeker().FindIn(container, name, "You don't see %q in there.")
	if err != nil {
		return err
	}
	return c.take(o)
}

func (c *Call) openContainer(name string) (*world.Object, error) {
	container, err := c.matchNear(name, world.Thing)
	switch {
	case err != nil:
		return nil, err
	case container.Is(world.Player):
		return nil, world.Refuse("%s is a player, and what a player carries is out of reach.", container.Name())
	case !container.Is(world.Thing):
		return nil, world.Refuse("%s is a %v, and only things are containers.", container.Title(), container.Type())
	case !container.Get(world.PropContainerLock).IsSet():
		if c.touch(container); !c.Rights.Controls(container) {
			return nil, world.Refuse("%s opens only for %s, who can let others in with @conlock.", container.Name(), container.Owner().Name())
		}
	default:
		if passes, reason := c.Passes(c.Self, container, world.PropContainerLock); !passes {
			return nil, world.Refusal(cmp.Or(reason, container.Name()+" is locked against you."))
		}
	}
	return container, nil
}

func (c *Call) take(o *world.Object) error {
	switch {
	case o.Is(world.Player):
		return world.Refusal("You can't pick up a player.")
	case o.Is(world.Room) || o.Is(world.Link):
		return world.Refuse("You can't pick up a %v.", o.Type())
	case o.Location() == c.Self:
		return world.Refuse("You already have %s.", o.Name())
	case o.Location().Is(world.Player):
		return world.Refusal("You can't take what another player carries.")
	case o.Is(world.Script) && (o.Has(world.Packaged) || !c.Rights.Controls(o)):
		return world.Refuse("%s is a script that stays where it is.", o.Name())
	}
	if err := cmp.Or(c.Unpinned(o), c.CanMove(o, c.Self)); err != nil {
		return err
	}
	if passes, reason := c.Passes(c.Self, o, world.PropLock); !passes {
		c.Fail(o, cmp.Or(reason, "You can't pick that up."))
		return nil
	}
	c.Tx.Use(o)
	if !c.TellMessage(o, world.PropSuccess) {
		c.Printf("Taken.")
	}
	c.TellOMessage(o, world.PropOSuccess, c.Here())
	return c.Move(o, c.Self, act.ByCarry)
}

// matchCarried matches what the actor carries. A wizard may name a far thing by number.
func (c *Call) matchCarried(name string) (*world.Object, error) {
	o, err := c.Seeker().FindIn(c.Self, name, "You aren't carrying %q.")
	if err != nil && c.Rights.Wizard && strings.ContainsAny(name[:1], "#$") {
		if far, _ := c.matchNear(name, world.Thing); far.Is(world.Thing) && c.Rights.Controls(far) {
			o, err = far, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return o, c.Unpinned(o)
}

func runDrop(c *Call) error {
	if c.HasEquals {
		return runPut(c)
	}
	o, err := c.matchCarried(c.Arg)
	if err != nil {
		return err
	}
	here := c.Here()
	if o.Has(world.Sticky) {
		c.SendHome(o, act.ByHome)
	} else if err := c.Deposit(o, here, act.ByCarry); err != nil {
		return err
	}
	if !c.TellMessage(o, world.PropDrop) {
		c.Printf("Dropped.")
	}
	if !c.TellOMessage(o, world.PropODrop, here) && !o.Has(world.Dark) && !c.Self.Has(world.Dark) && !c.Muted(c.Self) {
		c.TellRoomFrom(c.Self, here, c.Self, text.New(act.Name(c.Self), text.Plain(" drops "+o.Name()+".")))
	}
	return nil
}

func runPut(c *Call) error {
	name, into := c.Left, c.Right
	for _, word := range []string{" in ", " into "} {
		if i := strings.LastIndex(c.Arg, word); !c.HasEquals && i > 0 {
			name, into = c.Arg[:i], c.Arg[i+len(word):]
		}
	}
	if into == "" {
		return c.usage()
	}
	o, err := c.matchCarried(name)
	if err != nil {
		return err
	}
	container, err := c.openContainer(into)
	if err != nil {
		return err
	}
	c.Printf("You put %s in %s.", o.Name(), container.Name())
	return c.Move(o, container, act.ByCarry)
}

func runGive(c *Call) error {
	to, err := c.matchNearPlayer(c.Left)
	if err != nil {
		return err
	}
	if !to.Is(world.Player) {
		return world.Refusal("Only players have pennies.")
	}
	amount, err := strconv.ParseInt(c.Right, 10, 64)
	if err != nil {
		return act.ErrBadAmount
	}
	return c.Give(to, amount)
}

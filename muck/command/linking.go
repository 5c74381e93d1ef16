package command

import (
	"errors"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/link"
	"muckle/muck/world"
)

func linkingCommands() []Command {
	return []Command{{
		Name: "@link", Syntax: "@link LINK=DESTINATION…\n@link THING=HOME\n@link ROOM=DROP-TO", Group: Building,
		Who: NotGuests, Needs: NeedsEquals, Undoable: true, Run: runLink,
		Help: "Gives an unlinked link its destinations, a thing or yourself a home, or a room a drop-to.\n" +
			"Destinations are names or numbers with spaces or semicolons between, or home or nil. Each must be yours or LINK_OK, " +
			"and only one may be a room, a player or home. A builder who links another's unlinked exit becomes its owner. See \"help links\".",
		Examples: []string{"@action ring=here", "@link ring=lamp key", "@link lamp=$garden", "@link me=here"},
	}, {
		Name: "@relink", Syntax: "@relink LINK=DESTINATION…", Group: Building, Who: NotGuests, Needs: NeedsBoth, Undoable: true, Run: runRelink,
		Help:     "Replaces the destinations of a link of yours. If any of the new ones is refused, the old ones stay.",
		Examples: []string{"@relink north=home"},
	}, {
		Name: "@unlink", Syntax: "@unlink OBJECT", Group: Building, Who: NotGuests, Needs: NeedsLeft, Undoable: true, Whole: WholeForWizards, Run: runUnlink,
		Help: "Empties a link's destinations, clears a room's drop-to, or resets a home.\n" +
			"You may unlink a link if it, its source or one of its destinations is yours. Any builder who passes by can claim an unlinked exit.",
		Examples: []string{"@unlink north"},
	}, {
		Name: "@attach", Syntax: "@attach LINK=SOURCE", Group: Building, Who: Builders, Needs: NeedsBoth, Undoable: true, Run: runAttach,
		Help:     "Moves a link of yours to another room, thing or player of yours. It keeps its destinations.",
		Examples: []string{"@attach north=lamp"},
	}}
}

// sift keeps the destinations that are accepted, in order, and gives the reason for each of the others.
func (c *Call) sift(o *world.Object, entries []link.Entry) (accepted []world.ID, refusals []error) {
	for _, entry := range entries {
		err := entry.Err
		if err == nil {
			err = c.MayLinkTo(o, accepted, entry.ID)
		}
		if err == nil {
			accepted = append(accepted, entry.ID)
			c.touch(c.World.Get(entry.ID))
		} else if !slices.ContainsFunc(refusals, func(told error) bool { return told.Error() == err.Error() }) {
			refusals = append(refusals, err)
		}
	}
	return accepted, refusals
}

func (c *Call) linkTo(o *world.Object, accepted []world.ID, refusals []error) {
	for _, err := range refusals {
		c.Warn(err)
	}
	if len(accepted) == 0 {
		c.Printf("%s is still unlinked.", o.Title())
		return
	}
	c.Tx.SetDestinations(o, accepted)
	names := make([]string, len(accepted))
	for i, id := range accepted {
		names[i] = act.ShowID(c.World, c.Rights, id)
	}
	c.Printf("%s leads to %s.", o.Title(), strings.Join(names, ", "))
}

func refuseAll(refusals []error, outcome string) error {
	return world.Refusal(errors.Join(append(refusals, world.Refusal(outcome))...).Error())
}

func runLink(c *Call) error {
	if c.Right == "" && !c.namesNoPlace() {
		return c.usage()
	}
	o, err := c.match(c.Left, world.Link)
	switch {
	case err != nil:
		return err
	case c.namesNoPlace():
		return c.leaveUnlinked(o)
	case !o.Is(world.Link):
		return c.setHome(o)
	}
	claims := !c.Controls(o)
	if claims {
		if err := c.MayClaim(o); err != nil {
			return err
		}
	} else if list := o.Destinations(); len(list) > 0 && !slices.Equal(list, []world.ID{world.Nil}) {
		return world.Refuse("%s is linked already. Use @relink to change where it leads.", o.Title())
	}
	accepted, refusals := c.sift(o, link.ReadList(c.Seeker(), c.Right))
	if len(accepted) == 0 {
		return refuseAll(refusals, o.Title()+" stays as it was.")
	}
	if claims {
		c.Claim(o)
		c.Printf("%s is yours now.", c.Show(o))
		c.warnOfStrangers(o, nil)
	}
	c.linkTo(o, accepted, refusals)
	return nil
}

func (c *Call) setHome(o *world.Object) error {
	home, err := link.Destination(c.Seeker(), c.Right)
	if err != nil {
		return err
	}
	if err := c.SetHome(o, home); err != nil {
		return err
	}
	c.touch(c.World.Get(home))
	if o.Is(world.Room) {
		c.Printf("Things dropped in %s now go to %s.", c.Show(o), act.ShowID(c.World, c.Rights, home))
	} else {
		c.Printf("The home of %s is now %s.", c.Show(o), act.ShowID(c.World, c.Rights, home))
	}
	return nil
}

func runRelink(c *Call) error {
	o, err := c.matchControlled(c.Left, world.Link, "relink")
	if err != nil {
		return err
	}
	if !o.Is(world.Link) {
		return c.setHome(o)
	}
	accepted, refusals := c.sift(o, link.ReadList(c.Seeker(), c.Right))
	if len(refusals) > 0 || len(accepted) == 0 {
		return refuseAll(refusals, o.Title()+" stays as it was.")
	}
	c.linkTo(o, accepted, nil)
	return nil
}

func runUnlink(c *Call) error {
	o, err := c.match(c.Arg, world.Link)
	if err != nil {
		return err
	}
	if o.Is(world.Link) {
		c.Printf("%s is unlinked.", c.Show(o))
		return c.Unlink(o)
	}
	if err := c.Control(o, "unlink"); err != nil {
		return err
	}
	home := o.Owner()
	switch o.Type() {
	case world.Script:
		return world.Refusal("A script has no link to remove: its home is always its owner.")
	case world.Room:
		c.Printf("%s has no drop-to now.", c.Show(o))
		return c.SetHome(o, world.Nothing)
	case world.Player:
		home = act.PlayerStart.Room(c.World)
	}
	c.Tx.SetHome(o, home.ID())
	c.Printf("The home of %s is now %s.", c.Show(o), c.Show(home))
	return nil
}

func runAttach(c *Call) error {
	o, err := c.match(c.Left, world.Link)
	if err != nil {
		return err
	}
	sourceName, reg := c.cutReg()
	source, err := c.match(sourceName, world.Thing)
	if err != nil {
		return err
	}
	if err := c.Attach(o, source); err != nil {
		return err
	}
	c.Printf("%s is now on %s.", c.Show(o), c.Show(source))
	if reg == "" {
		return nil
	}
	return c.SetProp(c.Self, world.PropRegistry+"/"+reg, world.Ref(o.ID()))
}

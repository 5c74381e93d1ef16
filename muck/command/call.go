package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/match"
	"muckle/muck/world"
)

// Call is one use of a command.
type Call struct {
	*act.Actor
	Table   *Table
	Command *Command
	// Arg is all that follows the command's name. Left and Right are its parts around the first =, trimmed.
	Arg, Left, Right string
	HasEquals        bool

	// play keeps this use of an Undoable command out of the history.
	play bool
	// next is what the command has left for a later turn, and recorded what the history has of its earlier ones.
	next     func(c *Call) error
	recorded history.Progress
	audited  bool
}

// later has the command go on in another turn, once this one is on disk and others have had theirs. Each slice stands
// by itself if a later one fails. The step must check again what it relies on, and change nothing outside its turn.
func (c *Call) later(step func(c *Call) error) { c.next = step }

// in is the call as it goes on in a later turn, with the rights that its actor has by then.
func (c *Call) in(t *act.Turn) (*Call, error) {
	if !c.Self.Valid() {
		return nil, world.Refusal("That was left unfinished: whoever began it is gone.")
	}
	later := *c
	later.Actor, later.next = t.As(c.Self), nil
	later.Forced, later.Rights.Wizard = c.Forced, later.Rights.Wizard && c.Rights.Wizard
	later.Rights.InPerson = later.Rights.InPerson && c.Rights.InPerson
	return &later, c.Command.refuse(later.Rights)
}

// usage is the refusal that shows the command's syntax.
func (c *Call) usage() error {
	return world.Refuse("Usage: %s\n\"help %s\" says more.", strings.ReplaceAll(c.Command.Syntax, "\n", "\n       "), c.Command.Name)
}

// match matches a name, preferring a type if several are exact, and then what the actor controls.
func (c *Call) match(name string, want world.Type) (*world.Object, error) {
	return c.matchUsable(name, want, c.Rights.Controls)
}

// matchUsable is match for a command that can use other objects than those; with nil, any.
func (c *Call) matchUsable(name string, want world.Type, usable match.Usable) (*world.Object, error) {
	seeker := c.Seeker()
	seeker.Usable = usable
	o, err := seeker.Find(name, want)
	c.touch(o)
	return o, err
}

// matchControlled matches something that the actor controls. Doing is a verb for the refusal.
func (c *Call) matchControlled(name string, want world.Type, doing string) (*world.Object, error) {
	o, err := c.match(name, want)
	if err != nil {
		return nil, err
	}
	return o, c.Control(o, doing)
}

// matchPlayer matches a player anywhere.
func (c *Call) matchPlayer(name string) (*world.Object, error) { return c.Seeker().FindPlayer(name) }

// matchNear matches what is at hand; only wizards reach further. Part of the name of
// something usable beats the whole name of what is of another type, such as a link called "lamp".
func (c *Call) matchNear(name string, want world.Type, usable match.Usable) (*world.Object, error) {
	seeker := c.Seeker()
	seeker.Usable = usable
	o, err := seeker.FindNear(name, want)
	if err == nil && usable != nil && !usable(o) && !o.Is(want) && !o.Has(world.Zombie) {
		seeker.OnlyUsable = true
		if better, err := seeker.FindNear(name, want); err == nil {
			o = better
		} else if match.IsAmbiguous(err) {
			return nil, err
		}
	}
	if err == nil && c.Rights.Wizard && !seeker.Near(o) {
		c.UsedWizardPower = true
	}
	return o, err
}

// matchNearPlayer matches a player at hand, or a puppet if that is usable. A wizard may name any player.
func (c *Call) matchNearPlayer(name string, usable match.Usable) (*world.Object, error) {
	player, typed := c.World.Player(name), name
	if player != nil && (c.Rights.Wizard || c.Seeker().Near(player)) {
		name = player.ID().String()
	}
	o, err := c.matchNear(name, world.Player, usable)
	switch {
	case err != nil:
		return nil, err
	case !usable(o) && player != nil: // "Bob's hat" was not meant
		return nil, world.Refuse("You don't see %q here.", typed)
	case !usable(o):
		return nil, world.Refuse("%s is not a player.", o.Title())
	case o.Is(world.Thing) && o.Owner() != c.Rights.Owner && (player != nil || c.Impersonated(o) != nil):
		return nil, world.Refuse("No player called %q is here: %s is a puppet of %s's.", typed, o.Name(), o.Owner().Name())
	}
	return o, nil
}

// touch notes a wizard's reach into what is another's.
func (c *Call) touch(o *world.Object) {
	if c.Rights.Wizard && o.Valid() && o.Owner() != c.Rights.Owner {
		c.UsedWizardPower = true
	}
}

// anyType is short for the many commands that prefer no type.
const anyType = match.AnyType

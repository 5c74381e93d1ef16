package command

import (
	"errors"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func forceCommands() []Command {
	return []Command{{
		Name: "@force", Syntax: "@force THING=LINE", Group: Building, Who: NotGuests, Needs: NeedsBoth, Run: runForce,
		Help: "Makes an XFORCIBLE thing type a line, if you pass its @flock. It can change whatever its owner can, but never has wizard powers.\n" +
			"Set it ZOMBIE too, and you read what it hears. Wizards force anything that they control.\n" +
			`A ZOMBIE thing of your own needs no @force: see "help puppets".`,
		Examples: []string{"@set lamp=X", "@set lamp=Z", "@flock lamp=me", "@force lamp=say Who rubbed me?"},
	}}
}

func runForce(c *Call) error {
	if c.Forced {
		return world.Refusal("A forced line cannot force.")
	}
	o, err := c.matchOrPlayer(c.Left, world.Thing, func(o *world.Object) bool { return o.Has(world.XForcible) || c.Rights.Wizard })
	if err != nil {
		return err
	}
	if err := c.mayForce(o); err != nil {
		return err
	}
	c.Arg = strings.TrimSuffix(c.Arg, c.Right) + c.Table.withoutPassword(c.As(o), c.Right) // for the audit log
	if c.World.KeepsFuzzballRules() {
		return c.forceUnderRules(o, c.Right)
	}
	return c.forceLine(o, c.Right)
}

// forceUnderRules is forceLine as on Fuzzball: every answer, a refusal too, is for the one who is forced.
func (c *Call) forceUnderRules(o *world.Object, line string) error {
	refusal, err := c.Try(func() error { return c.force(o, line) })
	if errors.Is(refusal, act.ErrSpent) {
		return refusal
	}
	if refusal != nil && o.Valid() {
		c.As(o).Warn(refusal)
	}
	return err
}

// forceLine has a thing or player type a line, and sees that the forcer gets some answer.
func (c *Call) forceLine(o *world.Object, line string) error {
	before, prefix := c.Savepoint(), c.PuppetPrefix(o)
	err := c.force(o, line)
	if refusal, ok := errors.AsType[world.Refusal](err); ok {
		defer c.From(c.originOfForced(o)).End()
		defer c.FromError(err).End()
		return c.Attribute(world.Refusal(prefix + string(refusal)))
	}
	if err == nil && !c.WasTold(c.Self, before) {
		c.Print(text.As(text.RoleQuiet, "Done."))
	}
	return err
}

// originOfForced credits what a forced player says to the wizard who typed it.
func (c *Call) originOfForced(o *world.Object) *world.Object {
	if o.Is(world.Player) {
		return c.Self
	}
	return o
}

// force runs a line as another.
func (c *Call) force(o *world.Object, line string) error {
	forced := c.As(o)
	forced.Forced, forced.Rights.Wizard = true, false
	defer c.Trace.Enter(o, "force %s", o)()
	defer c.From(c.originOfForced(o)).End()
	defer c.Table.services.Programs.Forcing(c.Self.ID())()
	return c.Table.Execute(forced, line)
}

func (c *Call) mayForce(o *world.Object) error {
	switch {
	case !o.Is(world.Thing) && !o.Is(world.Player):
		return world.Refuse("A %v cannot be forced.", o.Type())
	case c.Rights.Wizard && c.Rights.Controls(o):
		c.UsedWizardPower = true
		return nil
	case o.Is(world.Player):
		return world.Refusal("Only a wizard in control of a player may force them.")
	case !o.Has(world.XForcible):
		return world.Refuse(`%s is not XFORCIBLE. Its owner can allow it with "@set %[1]s=X" and a @flock.`, o.Name())
	}
	if passes, _ := c.Passes(c.Self, o, world.PropForceLock); !passes || !o.Get(world.PropForceLock).IsSet() {
		return world.Refuse("You do not pass the force lock of %s. Its owner can let you with @flock.", o.Name())
	}
	if o.Owner() != c.Rights.Owner && c.Muted(c.Rights.Owner) { // it would be heard as its owner's
		return world.Refuse("You are muted, so you can't force %s, or anything else of another's, until that ends.", o.Name())
	}
	if o.Has(world.Dark) && c.World.KeepsFuzzballRules() {
		return world.Refuse("%s is DARK, so only a wizard may force it.", o.Name())
	}
	return act.MayActAsPuppet(o)
}

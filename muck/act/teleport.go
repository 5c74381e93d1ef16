package act

import "muckle/muck/world"

// Teleport moves a thing, script or player, or gives a room a new parent.
func (a *Actor) Teleport(o, to *world.Object, cause Cause) error {
	if err := a.MayTeleport(o, o.Location(), to); err != nil {
		return err
	}
	switch o.Type() {
	case world.Room:
		return a.Move(o, to, cause)
	case world.Player:
		if a.keepsRules() {
			a.As(o).Printf("You feel a wrenching sensation...")
		}
		return a.Travel(o, to, cause, false)
	default:
		return a.Deposit(o, to, cause)
	}
}

// MayTeleport says why the actor may not teleport an object between two locations.
func (a *Actor) MayTeleport(o, from, to *world.Object) error {
	switch {
	case !o.Valid() || !to.Valid():
		return a.CanMove(o, to)
	case o.Is(world.Link):
		return world.Refusal("A link moves only by @attach.")
	case o.Is(world.Room):
		if err := a.Control(o, "move"); err != nil {
			return err
		}
		return a.openTo(to, "a parent", world.Abode|world.LinkOK)
	case o.Is(world.Player):
		if err := a.Control(o, "teleport"); err != nil {
			return err
		}
		if !a.Rights.Wizard && (!a.Controls(from) || !a.Controls(to)) {
			return world.Refusal("You can teleport only between places of your own. From elsewhere, use a link or go home.")
		}
		return nil
	case !a.Controls(o) && !a.Controls(from):
		return world.Refuse("You can't teleport %s: neither it nor the place where it is belongs to you.", o.Name())
	}
	if err := a.Unpinned(o); err != nil {
		return err
	}
	if to.Is(world.Room) {
		return a.openTo(to, "a destination", world.LinkOK|world.Abode)
	}
	if err := a.openTo(to, "a destination", world.LinkOK); err != nil {
		return err
	}
	if to.Is(world.Player) && !a.Rights.Wizard && a.Declines(to, a.Rights.Owner) {
		return NotTaken(o, to)
	}
	return nil
}

// openTo refuses a target that the actor does not control, unless it has one of the flags and its @linklock passes.
func (a *Actor) openTo(target *world.Object, as string, flags world.Flags) error {
	if target.Has(flags) {
		return a.PassesLinkLock(target)
	}
	if a.Controls(target) {
		return nil
	}
	flag := flags.Names()[0]
	return world.Refuse(`You can't use %s as %s: it is %s's, and not %s. %s`,
		target.Title(), as, target.Owner().Name(), flag, howToAllow(target, flag))
}

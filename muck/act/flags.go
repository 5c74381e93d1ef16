package act

import "muckle/muck/world"

// SetFlag turns one flag on or off.
func (a *Actor) SetFlag(o *world.Object, flag world.Flags, on bool) error {
	if err := a.MayFlag(o, flag, on); err != nil {
		return err
	}
	if flag == world.Dark && on && a.Connected(o) {
		a.noteSeen(o)
	}
	if flag == world.Quell && on && o.Is(world.Script) {
		a.halt(o)
	}
	a.Tx.SetFlag(o, flag, on)
	a.FollowColourFlag(o, flag)
	return nil
}

// MayFlag says why the actor may not turn a flag on or off.
func (a *Actor) MayFlag(o *world.Object, flag world.Flags, on bool) error {
	if err := a.Control(o, "set flags on"); err != nil {
		return err
	}
	if applies, err := a.mayFlagProgram(o, flag); applies {
		return err
	}
	isPlayer := o.Is(world.Player)
	switch {
	case flag.String() == "":
		return world.Refusal("Only the server changes that flag.")
	case on && flag&world.Levels != 0:
		return world.Refusal(`A mucker level is set in person, as in "@set OBJECT=M2".`)
	case flag&world.Levels != 0:
		return a.MaySetLevel(o, 0)
	case on && flag&world.Ineffective != 0 && !a.World.KeepsFuzzballRules():
		return world.Refuse(`%v does nothing here, so it can only be cleared. "help flags" lists those that do.`, flag)
	case on && flag&(world.Yield|world.Overt) != 0 && !o.Is(world.Room) && !o.Is(world.Thing):
		return world.Refuse("Only a room or a thing can be %v.", flag)
	case flag == world.Wizard && isPlayer && !a.Rights.IsGod():
		return world.Refuse("Only %s makes and unmakes wizards.", a.World.Get(world.God).Name())
	case o.ID() == world.God && (flag == world.Wizard && !on || flag == world.Guest && on):
		return world.Refusal(`#1 stays a wizard. To do without the powers for a while, use "@set me=QUELL".`)
	case !a.Rights.Wizard && (IsWizardsFlag(o, flag) || a.isClosedByRule(o, flag)):
		return world.Refuse("Only a wizard may change %v on a %v.", flag, o.Type())
	case flag == world.ChownOK && on || flag == world.Quell:
		return a.Own(o, "change "+flag.String()+" on")
	}
	return nil
}

// IsWizardsFlag reports whether only a wizard may change a flag on an object.
func IsWizardsFlag(o *world.Object, flag world.Flags) bool {
	if o.Has(world.MUF) {
		return flag&(world.Wizard|world.Abode|world.Guest) != 0
	}
	return flag&(world.Wizard|world.Builder|world.Guest) != 0 || flag&(world.Dark|world.Zombie) != 0 && o.Is(world.Player)
}

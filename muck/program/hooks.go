package program

import (
	"slices"
	"strconv"

	"muckle/muck/act"
	"muckle/muck/world"
)

// Hook makes a script hear an object's events. Hooking it again changes nothing.
func Hook(a *act.Actor, o, script *world.Object) error {
	if err := a.Control(o, "hook a script to"); err != nil {
		return err
	}
	if err := MustBeScript(script); err != nil {
		return err
	}
	scripts := act.Hooks(a.World, o)
	switch {
	case !script.Has(world.LinkOK) && !a.Controls(script):
		return world.Refuse(`You can't hook %s: it is %s's, and not LINK_OK. %[2]s can allow it with "@set %[3]v=LINK_OK".`,
			script.Name(), script.Owner().Name(), script.ID())
	case slices.Contains(scripts, script):
		return nil
	case len(scripts) >= act.MaxHooks:
		return world.Refuse("At most %d scripts may be hooked to one object. @unhook one first.", act.MaxHooks)
	}
	if err := a.PassesLinkLock(script); err != nil {
		return err
	}
	return a.Store(o, func() { setHooks(a.Tx, o, append(scripts, script)) })
}

// Unhook undoes Hook, and reports whether the script was hooked. It needs control of the object or of the script.
func Unhook(a *act.Actor, o, script *world.Object) (was bool, err error) {
	if !a.Controls(script) {
		if err := a.Control(o, "unhook a script from"); err != nil {
			return false, err
		}
	}
	scripts := act.Hooks(a.World, o)
	i := slices.Index(scripts, script)
	if i >= 0 {
		setHooks(a.Tx, o, slices.Delete(scripts, i, i+1))
	}
	return i >= 0, nil
}

func setHooks(tx *world.Tx, o *world.Object, scripts []*world.Object) {
	const firstName = 10 // names of one length sort in the order hooked
	tx.RemoveProps(o, world.PropHooks)
	for i, script := range scripts {
		tx.SetProp(o, world.PropHooks+"/"+strconv.Itoa(firstName+i), world.Ref(script.ID()))
	}
	tx.SetFlag(o, world.Hooked, len(scripts) > 0)
}

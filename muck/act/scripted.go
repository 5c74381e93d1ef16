package act

import (
	"slices"

	"muckle/muck/world"
)

// MaxHooks is how many scripts may be hooked to one object.
const MaxHooks = 20

// Hooks lists the scripts that are hooked to an object.
func Hooks(w *world.World, o *world.Object) []*world.Object {
	var scripts []*world.Object
	for hook := range o.Props(world.PropHooks).All() {
		w.Charge(2)
		if script := w.Get(hook.Value().Ref()); script.Is(world.Script) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// Listeners lists the scripts that hear an object's events: those hooked to it, and then to its kinds.
func Listeners(w *world.World, o *world.Object) []*world.Object {
	scripts := Hooks(w, o)
	for kind := range w.Kinds(o) {
		if !kind.Has(world.Hooked) || len(scripts) == MaxHooks {
			continue
		}
		for _, script := range Hooks(w, kind) {
			if len(scripts) < MaxHooks && !slices.Contains(scripts, script) {
				scripts = append(scripts, script)
			}
		}
	}
	return scripts
}

// InstallOf is the install that made an object, or nil.
func InstallOf(w *world.World, o *world.Object) *world.Object {
	if !o.Has(world.Packaged) {
		return nil
	}
	return w.Get(o.Get(world.PropInstall).Ref())
}

// ScriptsOf lists the scripts whose facts and signals an object has: itself, the install that made it, its listeners, and those that it leads to.
func ScriptsOf(w *world.World, o *world.Object) (scripts []*world.Object) {
	add := func(script *world.Object) {
		w.Charge(1)
		if script.Is(world.Script) && !slices.Contains(scripts, script) {
			scripts = append(scripts, script)
		}
	}
	add(o)
	add(InstallOf(w, o))
	for _, script := range Listeners(w, o) {
		add(script)
	}
	for _, id := range o.Destinations() {
		add(w.Get(id))
	}
	return scripts
}

// InArea reports whether an object lies in or under a room. A game's rooms count as lying where it is installed, wherever their parent is.
func InArea(w *world.World, o, area *world.Object) bool {
	const mostGames = 8 // each installed in a room of the last
	for range mostGames {
		var install *world.Object
		for ; o != nil; o = o.Location() {
			w.Charge(1)
			if o == area {
				return true
			}
			if o.Is(world.Room) && install == nil {
				install = InstallOf(w, o)
			}
		}
		o = install
	}
	return false
}

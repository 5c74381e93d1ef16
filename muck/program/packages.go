package program

import "muckle/muck/world"

// Manifest is what a package says of itself.
type Manifest struct {
	Name, Summary  string
	Version        int64
	Wizard, Unique bool
	// OptionalWizard is set if an install has wizard powers just when a wizard made it.
	OptionalWizard bool

	// Help is what help shows for the package's name and its HelpNames. That of its Category lists it.
	Help, Category string
	HelpNames      []string
}

// Package is a package as @install lists it. Problem says why its files do not load.
type Package struct {
	Manifest
	Problem error
}

// Made lists the objects that an install has made, oldest first.
func Made(w *world.World, install *world.Object) []*world.Object {
	var made []*world.Object
	for entry := range install.Props(world.PropMade).All() {
		w.Charge(2)
		if o := w.Get(entry.Value().Ref()); o != nil {
			made = append(made, o)
		}
	}
	return made
}

// Install is one installed package.
type Install struct {
	Script  *world.Object
	Package string
	Version int64
	Paused  bool
}

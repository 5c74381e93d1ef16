package match

import (
	"slices"

	"muckle/muck/world"
)

// Arguments tells which links answer to more than their alias. It follows each metalink
// once, however many others lead to it, and so holds only until the world changes.
type Arguments struct {
	World *world.World

	endsInScript map[*world.Object]bool
}

// TakenBy reports whether a link is HAVEN, leads to nil, or ends in a script.
func (a *Arguments) TakenBy(link *world.Object) bool {
	return link.Has(world.Haven) || slices.Contains(link.Destinations(), world.Nil) || a.leadsToScript(link)
}

func (a *Arguments) leadsToScript(link *world.Object) bool {
	for _, id := range link.Destinations() {
		if to := a.World.Get(id); to.Is(world.Script) || to.Is(world.Link) && a.follow(to) {
			return true
		}
	}
	return false
}

func (a *Arguments) follow(inner *world.Object) bool {
	ends, known := a.endsInScript[inner]
	if known {
		return ends
	}
	a.World.Charge(4 + len(inner.Destinations()))
	if a.endsInScript == nil {
		a.endsInScript = map[*world.Object]bool{}
	}
	a.endsInScript[inner] = false // an imported world may hold a loop
	a.endsInScript[inner] = a.leadsToScript(inner)
	return a.endsInScript[inner]
}

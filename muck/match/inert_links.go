package match

import (
	"slices"

	"muckle/muck/world"
)

// preferRunnable puts a link that leads only to imported programs behind those that tie with it, so that a command
// which is installed in an old world is not hidden by the program that it stands in for. The hits must be sorted.
func (s Seeker) preferRunnable(hits []Hit) {
	if len(hits) < 2 {
		return
	}
	tied := slices.IndexFunc(hits, func(h Hit) bool { return !h.Ties(hits[0]) })
	if tied < 0 {
		tied = len(hits)
	}
	if i := slices.IndexFunc(hits[:tied], func(h Hit) bool { return !s.isInert(h.Link) }); i > 0 {
		runnable := hits[i]
		copy(hits[1:i+1], hits[:i])
		hits[0] = runnable
	}
}

func (s Seeker) isInert(link *world.Object) bool {
	s.World.Charge(len(link.Destinations()))
	return len(link.Destinations()) > 0 && !slices.ContainsFunc(link.Destinations(), func(id world.ID) bool {
		to := s.World.Get(id)
		return !to.Is(world.Script) || !to.Has(world.Inert)
	})
}

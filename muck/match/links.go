package match

import (
	"cmp"
	"slices"
	"strings"

	"muckle/muck/world"
)

// How near a link is. The rooms of the environment count on from rankOuter.
const (
	rankHere = iota
	rankCarried
	rankNearby
	rankSelf
	rankOuter
	rankLast = 1 << 16
)

// Hit is a link that answers to a typed line.
type Hit struct {
	Link  *world.Object
	Alias string // as it was typed
	Arg   string
	rank  int
}

// Ties reports whether two hits are equally good, so that only their locks and numbers decide.
func (h Hit) Ties(other Hit) bool { return len(h.Alias) == len(other.Alias) && h.rank == other.rank }

// Links lists the links in reach that answer to a line: longest alias first,
// then the nearest, then the lowest number.
func (s Seeker) Links(line string) []Hit {
	var hits []Hit
	initial := world.InitialOf(line)
	s.eachLink(func(link *world.Object, rank int) {
		if !link.MayStartWith(initial) {
			return
		}
		best := Hit{Link: link, rank: rank}
		for alias := range link.Aliases() {
			rest, ok := CutPrefixFold(line, alias)
			if ok && len(line)-len(rest) > len(best.Alias) && (rest == "" || rest[0] == ' ' && s.takesArgument(link)) {
				best.Alias, best.Arg = line[:len(line)-len(rest)], strings.TrimSpace(rest)
			}
		}
		if best.Alias != "" {
			if link.Location().Is(world.Thing) && !world.RightsOf(link.Owner()).Controls(s.here()) {
				best.rank += rankLast
			}
			hits = append(hits, best)
		}
	})
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(len(b.Alias)-len(a.Alias), a.rank-b.rank, cmp.Compare(a.Link.ID(), b.Link.ID()))
	})
	return hits
}

// LinksInReach lists every link that the seeker could type.
func (s Seeker) LinksInReach() []*world.Object {
	var links []*world.Object
	s.eachLink(func(link *world.Object, _ int) { links = append(links, link) })
	return links
}

func (s Seeker) takesArgument(link *world.Object) bool {
	return link.Has(world.Haven) || slices.ContainsFunc(link.Destinations(), func(id world.ID) bool {
		return id == world.Nil || s.World.Get(id).Is(world.Script)
	})
}

func (s Seeker) eachLink(visit func(link *world.Object, rank int)) {
	on := func(source *world.Object, rank int) {
		for link := range source.Links() {
			visit(link, rank)
		}
	}
	onThingsIn := func(holder *world.Object, rank int) {
		for o := range holder.Contents() {
			if o.Is(world.Thing) && o != s.Self {
				on(o, rank)
			}
		}
	}
	onThingsIn(s.Self, rankCarried)
	on(s.Self, rankSelf)
	here := s.here()
	if here == nil {
		return
	}
	if !here.Is(world.Player) {
		on(here, rankHere)
	}
	onThingsIn(here, rankNearby)
	rank := rankOuter
	for room := range s.World.Environment(cmp.Or(s.Place, s.Self)) {
		if room != here && room.Is(world.Room) {
			on(room, rank)
			rank++
		}
	}
}

func hasAlias(link *world.Object, name string) bool {
	for alias := range link.Aliases() {
		if strings.EqualFold(alias, name) {
			return true
		}
	}
	return strings.EqualFold(link.Name(), name)
}

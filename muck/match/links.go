package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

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
	// rankOfKind stands for the nearness of a link that is in reach through the instances of its source.
	rankOfKind = 1 << 20
)

// hitWork is the price of keeping and sorting one hit.
const hitWork = 10

// Hit is a link that answers to a typed line.
type Hit struct {
	Link   *world.Object
	Source *world.Object // of the link, or the instance that inherits it
	Alias  string        // as it was typed
	Arg    string
	// Rest is Arg with all its spaces, but for the one after the alias.
	Rest string
	// Outside is set on an exit that was sought around a vehicle, to drive through it.
	Outside bool
	rank    int
	// priority is 0 unless the world keeps Fuzzball's rules.
	priority int
}

// Ties reports whether two hits are equally good, so that only their locks and numbers decide.
func (h Hit) Ties(other Hit) bool {
	return len(h.Alias) == len(other.Alias) && h.rank == other.rank && h.priority == other.priority
}

// Links lists the links in reach that answer to a line: longest alias first, then
// those of the thing that the argument names, then the nearest, then the lowest number.
func (s Seeker) Links(line string) []Hit {
	var hits, ofKinds []Hit
	arguments := Arguments{World: s.World}
	initials := world.InitialsOf(line)
	word, _, _ := strings.Cut(line, " ")
	near := s.eachLink(func(link *world.Object, nearness int) {
		if !link.MayStart(initials) {
			return
		}
		s.World.Charge(len(link.Name()) / (2 * bytesPerWork))
		if !mayHaveWord(link.Name(), word) && !s.takesPrefix(link) {
			return
		}
		switch hit := s.answer(link, line, &arguments); {
		case hit.Alias == "":
		case nearness == rankOfKind:
			ofKinds = append(ofKinds, hit)
		default:
			hit.rank = s.rankOf(hit.Source, link, nearness)
			hits = append(hits, hit)
		}
	})
	if len(hits) < 2 && ofKinds == nil {
		s.preferPriority(hits)
		return hits
	}
	named := s.namedSource(hits, ofKinds, near)
	if ofKinds != nil {
		hits = s.withoutOverridden(append(s.withoutModels(hits, near, named), s.inherit(ofKinds, near, named)...))
	}
	slices.SortFunc(hits, compareHits)
	if named != nil {
		preferNamed(hits, named)
	}
	s.preferPriority(hits)
	s.preferRunnable(hits)
	s.preferOwnThing(hits)
	return hits
}

// answer is the hit of a link's longest alias that fits a line. It has no Alias if none does.
func (s Seeker) answer(link *world.Object, line string, arguments *Arguments) Hit {
	s.World.Charge(aliasWork(link))
	best, prefix := Hit{Link: link, Source: link.Location()}, s.takesPrefix(link)
	for alias := range link.Aliases() {
		rest, ok := CutPrefixFold(line, alias)
		if ok && len(line)-len(rest) > len(best.Alias) && (rest == "" || rest[0] == ' ' || prefix) {
			best.Alias, best.Arg, best.Rest = line[:len(line)-len(rest)], strings.TrimSpace(rest), rest
			if !prefix {
				best.Rest = strings.TrimPrefix(rest, " ")
			}
			if s.World.KeepsFuzzballRules() { // the first alias that fits counts
				break
			}
		}
	}
	if len(best.Alias) < len(line) && best.Alias != "" && !arguments.TakenBy(link) {
		return Hit{Link: link}
	}
	if best.Alias != "" {
		s.World.Charge(hitWork)
	}
	return best
}

// mayHaveWord is false only if no alias in a name starts with a word, in any case. It is far quicker than
// trying each, and every command typed anywhere meets the long lists of aliases on the root.
func mayHaveWord(name, word string) bool {
	if len(word) < 2 || word[0]|word[1] >= utf8.RuneSelf {
		return true
	}
	const caseBit = 0x20
	first, second := word[0]|caseBit, word[1]|caseBit
	for i := 1; i < len(name); i++ {
		if name[i] >= utf8.RuneSelf || name[i]|caseBit == second && name[i-1]|caseBit == first && (i == 1 || name[i-2] == ';' || name[i-2] <= ' ') {
			return true
		}
	}
	return false
}

func compareHits(a, b Hit) int {
	return cmp.Or(len(b.Alias)-len(a.Alias), a.rank-b.rank, cmp.Compare(a.Link.ID(), b.Link.ID()), cmp.Compare(a.Source.ID(), b.Source.ID()))
}

// rankOf puts a link on a thing last, unless the owner of what was put there, the link or an instance, controls the place.
func (s Seeker) rankOf(source, placed *world.Object, nearness int) int {
	if source.Is(world.Thing) && !s.World.KeepsFuzzballRules() && !placed.OwnersRights().Controls(s.here()) {
		return nearness + rankLast
	}
	return nearness
}

// aliasWork is the price of going through a link's aliases, which may be a letter each, and its destinations.
func aliasWork(link *world.Object) int {
	name := link.Name()
	return (len(name)+len(link.Destinations()))/4 + len(name) - utf8.RuneCountInString(name)
}

// Shadows gives, for each alias of a link in reach in lower case, the link that
// takes it instead. Between equals the lock decides, so a locked one takes nothing.
func (s Seeker) Shadows(link *world.Object) map[string]*world.Object {
	var rivals []Hit
	s.eachLink(func(other *world.Object, nearness int) {
		s.World.Charge(hitWork / 3)
		if nearness != rankOfKind && !s.World.IsOfKind(link.Location(), other.Location()) {
			rivals = append(rivals, Hit{Link: other, rank: s.rankOf(other.Location(), other, nearness)})
		}
	})
	slices.SortFunc(rivals, compareHits)
	if s.World.KeepsFuzzballRules() {
		for i := range rivals {
			rivals[i].priority = Priority(s.World, rivals[i].Link, s.here())
		}
		slices.SortStableFunc(rivals, func(a, b Hit) int { return b.priority - a.priority })
	}
	at := slices.IndexFunc(rivals, func(h Hit) bool { return h.Link == link })
	free, taken := map[string]bool{}, map[string]*world.Object{}
	for alias := range link.Aliases() {
		free[strings.ToLower(alias)] = true
	}
	for _, rival := range rivals[:max(at, 0)] {
		mayFail := rival.Link.Get(world.PropLock).IsSet() || len(rival.Link.Destinations()) == 0
		if len(free) == 0 || mayFail && rival.Ties(rivals[at]) {
			continue
		}
		s.World.Charge(aliasWork(rival.Link))
		for alias := range rival.Link.Aliases() {
			if alias = strings.ToLower(alias); free[alias] {
				delete(free, alias)
				taken[alias] = rival.Link
			}
		}
	}
	return taken
}

// LinksInReach lists every link that the seeker could type.
func (s Seeker) LinksInReach() []*world.Object {
	var links []*world.Object
	listed := map[*world.Object]bool{}
	s.eachLink(func(link *world.Object, _ int) {
		if len(s.World.Instances(link.Location())) > 0 { // it is met twice if the kind is in reach too
			if listed[link] {
				return
			}
			listed[link] = true
		}
		links = append(links, link)
	})
	return links
}

// eachLink visits the links in reach, and gives the things there that have kinds.
func (s Seeker) eachLink(visit func(link *world.Object, nearness int)) (near instances) {
	on := func(source *world.Object, nearness int) {
		for link := range source.Links() {
			s.World.Charge(1)
			visit(link, nearness)
		}
		if nearness != rankOfKind && s.World.KindOf(source) != nil {
			near.add(s.World, source, nearness)
		}
	}
	onThingsIn := func(holder *world.Object, nearness int) {
		for o := range holder.Contents() {
			s.World.Charge(1)
			if o.Is(world.Thing) && o != s.Self {
				on(o, nearness)
			}
		}
	}
	onThingsIn(s.Self, rankCarried)
	on(s.Self, rankSelf)
	if here := s.here(); here != nil {
		if !here.Is(world.Player) {
			on(here, rankHere)
		}
		onThingsIn(here, rankNearby)
		nearness, yielded := rankOuter, false
		for room := range s.World.Environment(cmp.Or(s.Place, s.Self)) {
			if room != here && room.Is(world.Room) && (!yielded || room.Has(world.Overt)) {
				on(room, nearness)
				nearness++
			}
			yielded = yielded || room.Has(world.Yield) && s.World.KeepsFuzzballRules()
		}
	}
	for _, kind := range near.kinds {
		on(kind, rankOfKind)
	}
	return near
}

func (s Seeker) hasAlias(link *world.Object, name string) bool {
	s.World.Charge(aliasWork(link))
	for alias := range link.Aliases() {
		if strings.EqualFold(alias, name) {
			return true
		}
	}
	return false
}

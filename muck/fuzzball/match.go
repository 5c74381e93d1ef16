package fuzzball

import (
	"cmp"
	"strings"
	"unicode"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// Search finds an object by name as Fuzzball's programs expect. Each of its methods looks in one more place,
// and an exact find replaces an earlier one, or contends with it.
type Search struct {
	turn *act.Turn
	// Who is "me". From is around whom the search looks, and is Who at first.
	Who, From *world.Object
	// Preferred is the type that wins between equal names, if any.
	Preferred world.Type

	name string
	// number is the object that the name gives as "#12", or Nothing.
	number         world.ID
	exact, partial world.ID
	partials       int
	// priority and length are those of the best alias so far. Settled keeps a farther link from tying with it.
	priority, length int
	settled          bool
}

// NewSearch starts a search that has found nothing yet.
func NewSearch(t *act.Turn, who *world.Object, name string) *Search {
	t.Meter.Charge(4 + len(name)/8)
	s := &Search{turn: t, Who: who, From: who, name: name, number: world.Nothing, exact: world.Nothing}
	if digits, marked := strings.CutPrefix(name, "#"); marked {
		digits = strings.TrimPrefix(digits, "+")
		digits = digits[:len(digits)-len(strings.TrimLeft(digits, Digits))]
		if id, ok := world.ParseID(digits); ok && id < t.World.NextID() {
			s.number = id
		}
	}
	return s
}

// Result is the object's number, or Nothing, Ambiguous, Home or Nil. It may be that of one that was recycled.
func (s *Search) Result() world.ID {
	switch {
	case s.exact != world.Nothing || s.partials == 0:
		return s.exact
	case s.partials > 1:
		return Ambiguous
	}
	return s.partial
}

func (s *Search) found(id world.ID) {
	if id != world.Nothing {
		s.exact = id
	}
}

func (s *Search) word(word string, id world.ID) {
	if strings.EqualFold(s.name, word) {
		s.found(id)
	}
}

// MeAndHere takes those two words.
func (s *Search) MeAndHere() {
	s.word("me", s.Who.ID())
	s.word("here", s.Who.Location().ID())
}

// HomeAndNil takes those two words.
func (s *Search) HomeAndNil() {
	s.word("home", world.Home)
	s.word("nil", world.Nil)
}

// Number takes "#12", wherever that object is.
func (s *Search) Number() { s.found(s.number) }

// Player takes "*Name".
func (s *Search) Player() {
	if name, marked := strings.CutPrefix(s.name, "*"); marked {
		s.found(s.turn.World.Player(name).ID())
	}
}

// Registered takes "$name".
func (s *Search) Registered() { s.found(Registered(s.turn, s.From, s.name)) }

// Registered is what "$name" means on an object or around it, or Nothing.
func Registered(t *act.Turn, from *world.Object, name string) world.ID {
	if len(name) < 2 || name[0] != '$' {
		return world.Nothing
	}
	_, p := EnvProp(t, from, world.PropRegistry+"/"+name[1:])
	id := p.Value.Ref()
	switch p.Value.Kind() {
	case world.IntKind:
		id = world.ID(p.Value.Int())
	case world.TextKind:
		if number := strings.TrimPrefix(p.Value.Text(), "#"); IsNumber(number) {
			id = world.ID(Atoi(number))
		}
	default:
		if id == world.Home || id == world.Nil {
			return id
		}
	}
	return t.World.Get(id).ID()
}

// Nearby looks at what lies beside From, and then at what it holds.
func (s *Search) Nearby() {
	if here := s.From.Location(); here != nil {
		s.contents(here)
	}
	s.contents(s.From)
}

// Inside looks at what an object holds, and at the links on it.
func (s *Search) Inside(holder *world.Object) {
	s.contents(holder)
	s.linksOn(holder)
}

// named reports whether the name is an object's number, and From controls it.
func (s *Search) named(o *world.Object) bool {
	return o.ID() == s.number && Controls(s.turn, s.From, o)
}

func (s *Search) contents(holder *world.Object) {
	w := s.turn.World
	if o := w.Get(s.number); o != nil && !o.Is(world.Link) && o.Location() == holder && s.named(o) {
		s.exact = s.number
		return
	}
	for o := range holder.Inside() {
		w.Charge(1 + len(o.Name())/4 + len(o.Name())*min(len(s.name), len(o.Name()))/512)
		if strings.EqualFold(o.Name(), s.name) {
			s.exact = s.choose(o)
		} else if startsWord(o.Name(), s.name) {
			s.partial = o.ID()
			s.partials++
		}
	}
}

// startsWord reports whether a name has a part at its start, or at the start of a run of letters and digits.
func startsWord(name, part string) bool {
	inWord := false
	for i, r := range name {
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if i == 0 || isWord && !inWord {
			if match.HasPrefixFold(name[i:], part) {
				return part != ""
			}
		}
		inWord = isWord
	}
	return false
}

// choose decides between the exact find so far and another: by type, then by nearness, and then by chance.
func (s *Search) choose(other *world.Object) world.ID {
	first := s.turn.World.Get(s.exact)
	if first == nil {
		return other.ID()
	}
	order := cmp.Compare(s.distance(first), s.distance(other))
	if first.Is(s.Preferred) != other.Is(s.Preferred) {
		order = 1
		if first.Is(s.Preferred) {
			order = -1
		}
	}
	if order < 0 || order == 0 && s.turn.Dice.IntN(2) == 0 {
		return first.ID()
	}
	return other.ID()
}

func (s *Search) distance(o *world.Object) (steps int) {
	for at, goal := s.From, Parent(s.turn, o); at != goal && at != nil && steps <= 2*world.MaxDepth; at = Parent(s.turn, at) {
		steps++
	}
	return steps
}

// Links looks at every link that From could use, the nearest first.
func (s *Search) Links() {
	here := s.From.Location()
	if here == nil {
		return
	}
	next := func(sources ...*world.Object) {
		s.settled = s.settled || s.exact != world.Nothing
		for _, source := range sources {
			s.linksOn(source)
		}
	}
	s.linksOn(here)
	next(s.thingsWithLinks(s.From)...)
	next(s.thingsWithLinks(here)...)
	next(s.From)
	yielded := here.Has(world.Yield)
	if here.Is(world.Thing) {
		here = s.turn.World.Get(here.Home())
		next(here)
	}
	for here != nil && here.Location() != nil {
		here = here.Location()
		if !yielded || here.Has(world.Overt) {
			next(here)
		}
		yielded = yielded || here.Has(world.Yield)
	}
}

func (s *Search) thingsWithLinks(holder *world.Object) (things []*world.Object) {
	for o := range holder.Contents() {
		s.turn.Meter.Charge(1)
		if o.Is(world.Thing) && o.HoldsAny() {
			things = append(things, o)
		}
	}
	return things
}

func (s *Search) linksOn(source *world.Object) {
	s.turn.Meter.Charge(1)
	// A lock may be tried on the way, and its code may move the links.
	for _, link := range s.turn.Collect(source.Links()) {
		s.turn.Meter.Charge(1 + len(link.Name())/4)
		if s.named(link) {
			s.exact = link.ID()
		} else if length := s.aliasLength(link); length > 0 {
			s.weigh(link, length)
		}
	}
}

// aliasLength is how much of the name the first alias that fits takes up. Only a link that takes arguments may leave any over.
func (s *Search) aliasLength(link *world.Object) int {
	for alias := range link.Aliases() {
		if rest, ok := match.CutPrefixFold(s.name, alias); ok && (rest == "" || rest[0] == ' ' && s.takesArguments(link)) {
			return len(s.name) - len(rest)
		}
	}
	return 0
}

func (s *Search) takesArguments(link *world.Object) bool {
	s.turn.Meter.Charge(len(link.Destinations()) / 4)
	for _, id := range link.Destinations() {
		if id == world.Nil || s.turn.World.Get(id).Is(world.Script) {
			return true
		}
	}
	return link.Has(world.Haven)
}

func (s *Search) weigh(link *world.Object, length int) {
	priority := match.Priority(s.turn.World, link, s.From.Location())
	switch {
	case priority < s.priority || length < s.length:
	case priority > s.priority || length > s.length:
		s.settled = s.settled && priority == s.priority
		s.exact, s.priority, s.length = link.ID(), priority, length
	case !s.settled:
		s.exact = s.choose(link)
	}
}

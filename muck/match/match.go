// Package match goes from what was typed to an object.
package match

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"muckle/muck/world"
)

// AnyType asks for no type in particular.
const AnyType world.Type = 0

// bytesPerWork is how much of a name is read for one unit of the meter.
const bytesPerWork = 8

// nameWork is the price of reading a name without regard to case, which is slow outside ASCII.
func nameWork(name string) int {
	return (len(name) + 4*(len(name)-utf8.RuneCountInString(name))) / bytesPerWork
}

// Seeker is the point of view from which names are matched.
type Seeker struct {
	World  *world.World
	Self   *world.Object // a player, a puppet, or the object that a script acts from
	Rights world.Rights
	// Place, if set, is a room in which links are sought as if Self stood there.
	Place *world.Object
	// Usable, if set, settles a name that fits several objects. With OnlyUsable, no other is matched by name at all.
	Usable     Usable
	OnlyUsable bool
}

// Usable reports whether a command could do anything with an object.
type Usable func(o *world.Object) bool

func (s Seeker) here() *world.Object { return cmp.Or(s.Place, s.Self.Location()) }

// Ambiguous is the refusal for text that fits several names.
type Ambiguous struct{ world.Refusal }

func (a Ambiguous) Unwrap() error { return a.Refusal }

// IsAmbiguous reports whether an error is Ambiguous.
func IsAmbiguous(err error) bool {
	_, ambiguous := errors.AsType[Ambiguous](err)
	return ambiguous
}

// Find matches me, here, #123, *Player and $name anywhere, and other text
// nearby. Among exact names it prefers the type that is wanted.
func (s Seeker) Find(name string, want world.Type) (*world.Object, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return nil, world.Refusal("Name something: a thing nearby, me, here, #123 or *Player.")
	}
	if o, special, err := s.absolute(name); special {
		return o, err
	}
	c := choice{seeker: s, name: name, want: want, holders: [2]*world.Object{s.Self, s.Self.Location()}}
	c.considerContents()
	s.eachLink(func(link *world.Object, _ int) {
		if s.hasAlias(link, name) || strings.EqualFold(link.Name(), name) {
			c.considerExact(link)
		}
	})
	return c.result("You don't see %q here.")
}

// FindNear is Find for commands that reach far objects only for wizards.
func (s Seeker) FindNear(name string, want world.Type) (*world.Object, error) {
	o, err := s.Find(name, want)
	if err == nil && !s.Rights.Wizard && !s.Near(o) {
		return nil, world.Refuse("You don't see %q here.", strings.TrimSpace(name))
	}
	return o, err
}

// FindIn matches among the contents of one object. Missing is a format for the name.
func (s Seeker) FindIn(holder *world.Object, name, missing string) (*world.Object, error) {
	name = strings.TrimSpace(name)
	if o, special, err := s.absolute(name); special {
		if err != nil || o.Location() != holder || s.Rights.Overlooks(o) {
			return nil, world.Refuse(missing, name)
		}
		return o, nil
	}
	c := choice{seeker: s, name: name, want: world.Thing, holders: [2]*world.Object{holder}}
	if name != "" {
		c.considerContents()
	}
	return c.result(missing)
}

// FindPlayer matches a player anywhere: a whole name with or without the star, me, #123 or $name.
func (s Seeker) FindPlayer(name string) (*world.Object, error) {
	name = strings.TrimSpace(name)
	if player := s.World.Player(name); player != nil {
		return player, nil
	}
	if o, _, _ := s.absolute(name); o.Is(world.Player) {
		return o, nil
	}
	return nil, world.Refuse("There is no player called %q.", strings.TrimPrefix(name, "*"))
}

// Near reports whether o is the seeker, its location, in either, or a link in reach.
func (s Seeker) Near(o *world.Object) bool {
	here := s.Self.Location()
	if o.Is(world.Link) {
		inReach := false
		s.eachLink(func(link *world.Object, _ int) { inReach = inReach || link == o })
		return inReach
	}
	return o == here || o == s.Self || !s.Rights.Overlooks(o) && !o.Is(world.Room) && (o.Location() == here || o.Location() == s.Self)
}

func (s Seeker) absolute(name string) (o *world.Object, special bool, err error) {
	missing := "There is no object %s."
	switch {
	case strings.EqualFold(name, "me"):
		o = s.Self
	case strings.EqualFold(name, "here"):
		o = cmp.Or(s.Self.Location(), s.Self)
	case strings.HasPrefix(name, "#"):
		if id, ok := world.ParseID(name); ok {
			o = s.World.Get(id)
		}
	case strings.HasPrefix(name, "*"):
		o, missing = s.World.Player(name[1:]), "There is no player %s."
	case strings.HasPrefix(name, "$"):
		o, missing = s.registered(name[1:]), "Nothing is registered as %s, on you or on the rooms around you."
	default:
		return nil, false, nil
	}
	if o == nil {
		return nil, true, world.Refuse(missing, name)
	}
	return o, true, nil
}

func (s Seeker) registered(name string) *world.Object {
	path := world.PropRegistry + "/" + name
	read := func(holder *world.Object) world.Value {
		s.World.Charge(world.LookupWork(path))
		if !s.Rights.CanRead(holder, path) {
			return world.Value{}
		}
		return s.World.Value(holder, path)
	}
	value := read(s.Self)
	for holder := range s.World.Environment(s.Self) {
		if value.IsSet() {
			break
		}
		value = read(holder)
	}
	if id, ok := world.ParseID(strings.TrimSpace(value.String())); ok {
		return s.World.Get(id)
	}
	return nil
}

// Visible reports whether a thing, player, script or link shows in its location's lists.
func Visible(r world.Rights, o *world.Object) bool {
	if o.Has(world.Dark) || o.Is(world.Script) {
		return r.Controls(o)
	}
	at := o.Location()
	return !at.Is(world.Room) || !at.Has(world.Dark) || r.Controls(at) || r.Controls(o)
}

// StartsWord reports whether prefix, in any case, starts one of the words of name.
func (s Seeker) StartsWord(name, prefix string) bool {
	s.World.Charge(nameWork(name))
	inWord := false
	for i, r := range name {
		if !inWord {
			same, whole := samePrefix(name[i:], prefix)
			if whole {
				return true
			}
			if same > 0 {
				s.World.Charge(1 + nameWork(name[i:i+same]))
			}
		}
		inWord = unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return false
}

// CutPrefixFold is strings.CutPrefix without regard to case.
func CutPrefixFold(s, prefix string) (rest string, ok bool) {
	if same, whole := samePrefix(s, prefix); whole {
		return s[same:], true
	}
	return "", false
}

// HasPrefixFold is strings.HasPrefix without regard to case.
func HasPrefixFold(s, prefix string) bool {
	_, whole := samePrefix(s, prefix)
	return whole
}

// samePrefix is how many bytes at the start of s agree with prefix, and whether that is all of prefix.
func samePrefix(s, prefix string) (same int, whole bool) {
	for _, want := range prefix {
		got, size := utf8.DecodeRuneInString(s[same:])
		if size == 0 || got != want && unicode.ToLower(got) != unicode.ToLower(want) {
			return same, false
		}
		same += size
	}
	return same, true
}

// Contains reports whether a text holds a part, without regard to case.
func (s Seeker) Contains(all, part string) bool {
	s.World.Charge(1 + len(all)/bytesPerWork)
	for i := range all {
		if part != "" && all[i] < utf8.RuneSelf && part[0] < utf8.RuneSelf && all[i]|0x20 != part[0]|0x20 {
			continue
		}
		same, whole := samePrefix(all[i:], part)
		if whole {
			return true
		}
		s.World.Charge(1 + nameWork(all[i:i+same]))
	}
	return false
}

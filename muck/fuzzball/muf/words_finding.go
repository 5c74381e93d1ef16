package muf

import (
	"slices"
	"strings"

	"muckle/muck/fuzzball"
	"muckle/muck/match"
	"muckle/muck/world"
)

func findingPrimitives() []primitive {
	return []primitive{
		{"match", 1, wordMatch, "s -- d", `The object that a name means to the player, or #-1 for none, #-2 for several and #-3 for "home". Only with wizard permissions do #12 and *Ann reach afar.`},
		{"rmatch", 2, wordRmatch, "d s -- d", "The object of that name among what d holds and the links on it, or #-1 for none and #-2 for several."},
		{"pmatch", 1, wordPmatch, "s -- d", `The player with exactly that name, or #-1. "me" is the program's player.`},
		{"part_pmatch", 1, wordPartPmatch, "s -- d", "The connected player whose name starts so, or #-1 for none and #-2 for several. It takes level 3."},
		{"contents", 1, wordContents, "d -- d", "The first thing, player, program or room in the object, or #-1. At level 1 it passes over others' DARK objects."},
		{"exits", 1, wordExits, "d -- d", "The first link on the object, or #-1. Another's object takes level 3."},
		{"next", 1, wordNext, "d -- d", "What follows the object among its location's contents or links, or #-1. At level 1 it passes over others' rooms and DARK objects."},
		{"contents_array", 1, wordContentsArray, "d -- a", "Lists what is in the object. At level 1 it leaves out others' DARK objects."},
		{"exits_array", 1, wordExitsArray, "d -- a", "Lists the links on the object. Another's object takes level 3."},
	}
}

func objectValue(o *world.Object) value { return refValue(o.ID()) }

// asName takes a name to look for, without its colours.
func (m *machine) asName(v value, otherwise string) string {
	name := m.asString(v, otherwise)
	m.charge(1 + len(name)/8)
	return fuzzball.StripColour(name)
}

// asHolder takes a room, thing or player.
func (m *machine) asHolder(v value, otherwise string) *world.Object {
	o := m.asObject(v, otherwise)
	if !o.CanHold(world.Thing) {
		m.fail(otherwise)
	}
	return o
}

func wordMatch(m *machine) {
	name := m.asName(m.pop(), "Non-string argument.")
	s, afar := fuzzball.NewSearch(m.turn, m.me(), name), m.level >= fuzzball.Wizard || fuzzball.IsWizard(m.uid())
	if strings.HasPrefix(name, "$") {
		s.Registered()
	} else {
		s.Links()
		s.Nearby()
		s.MeAndHere()
		s.HomeAndNil()
	}
	if afar {
		s.Number()
		s.Player()
	}
	m.pushRef(s.Result())
}

func wordRmatch(m *machine) {
	a, b := m.pop2()
	s := fuzzball.NewSearch(m.turn, m.me(), m.asName(b, "Invalid argument (2)"))
	holder := m.asHolder(a, "Invalid argument (1)")
	m.needNear(holder)
	s.Preferred = world.Thing
	s.Inside(holder)
	m.pushRef(s.Result())
}

func wordPmatch(m *machine) {
	if name := m.asName(m.pop(), "Non-string argument."); strings.EqualFold(name, "me") {
		m.pushRef(m.player)
	} else {
		m.pushRef(m.world.Player(name).ID())
	}
}

func wordPartPmatch(m *machine) {
	v := m.pop()
	m.needLevel(fuzzball.Master, needsMaster)
	start, found := m.asString(v, "Non-string argument."), world.Nothing
	if start == "" {
		m.pushRef(fuzzball.Ambiguous)
		return
	}
	m.charge(2 * m.turn.PlayersOnline())
	for player := range m.turn.ConnectedPlayers() {
		if m.missesPlayer(player) || !match.HasPrefixFold(player.Name(), start) {
			continue
		}
		if found == world.Nothing {
			found = player.ID()
		} else {
			found = fuzzball.Ambiguous
		}
	}
	m.pushRef(found)
}

// overlooks reports whether the program passes over an object that is DARK.
func (m *machine) overlooks(o *world.Object) bool {
	return m.missesPlayer(o) || m.level < fuzzball.Journeyman && o.Has(world.Dark) && !fuzzball.Controls(m.turn, m.uid(), o)
}

func wordContents(m *machine) {
	var o *world.Object
	for o = range m.asNear(m.pop(), "Invalid argument type.").Inside() {
		break
	}
	for o != nil && m.overlooks(o) {
		m.charge(4)
		o = m.world.NextInside(o)
	}
	m.pushRef(o.ID())
}

func wordExits(m *machine) {
	source := m.asHolder(m.pop(), "Invalid player, thing, or room object.")
	m.needNear(source)
	m.needOwn(source, fuzzball.Master, denied)
	var link *world.Object
	for link = range source.Links() {
		break
	}
	m.pushRef(link.ID())
}

func wordNext(m *machine) {
	o := m.world.NextInside(m.asNear(m.pop(), badObject))
	for m.missesPlayer(o) || m.level < fuzzball.Journeyman && o != nil && !o.Is(world.Link) && (o.Has(world.Dark) || o.Is(world.Room)) && !fuzzball.Controls(m.turn, m.uid(), o) {
		m.charge(4)
		o = m.world.NextInside(o)
	}
	m.pushRef(o.ID())
}

func wordContentsArray(m *machine) {
	holder := m.asObject(m.pop(), "Invalid dbref (1)")
	if holder.CanHold(world.Thing) {
		m.needNear(holder)
	}
	m.push(listOf(m, slices.DeleteFunc(m.turn.Collect(holder.Inside()), m.overlooks), objectValue))
}

func wordExitsArray(m *machine) {
	v := m.pop()
	if !isNumber(v, world.Home) {
		var source *world.Object
		if v.is(refKind) {
			source = m.world.Get(v.ref())
		}
		m.needOwn(source, fuzzball.Master, denied)
	}
	m.push(listOf(m, m.turn.Collect(m.asNear(v, "Invalid dbref (1)").Links()), objectValue))
}

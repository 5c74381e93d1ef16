package act

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// ListLines yields a list that is stored as Fuzzball does: its length at a path such as "x#", and its lines at "x#/1",
// "x#/2" and so on. With no length it ends at the first gap. A length may be anything, so the caller must stop at a limit.
func ListLines(o *world.Object, path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		stored := o.Get(path)
		length, _ := strconv.Atoi(strings.TrimSpace(stored.String()))
		for n := 1; n <= length || !stored.IsSet(); n++ {
			line := o.Get(path + "/" + strconv.Itoa(n))
			if !line.IsSet() && !stored.IsSet() || !yield(line.String()) {
				return
			}
		}
	}
}

// MaxPlayersListed is how many players are read from a property that lists them.
const MaxPlayersListed = 100

// PlayersIn reads a property that lists players by number or name. Those who are gone are left out.
func (env *Env) PlayersIn(list world.Value) (players []*world.Object) {
	const wordWork, wordBytes = 4, 20
	for word := range strings.FieldsSeq(text.Shorten(list.String(), wordBytes*MaxPlayersListed)) {
		env.Meter.Charge(wordWork)
		if player := env.World.PlayerCalled(word); player != nil && len(players) < MaxPlayersListed && !slices.Contains(players, player) {
			players = append(players, player)
		}
	}
	return players
}

// Names lists objects as prose does: "Ann, Bob and Cat", or "nobody".
func Names(objects []*world.Object) string {
	names := make([]string, len(objects))
	for i, o := range objects {
		names[i] = o.Name()
	}
	return cmp.Or(text.List(names, "and"), "nobody")
}

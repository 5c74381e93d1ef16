package history

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// maxEarlierNames is how many of a player's earlier names are kept.
const maxEarlierNames = 10

// earlierNames holds each player's under ID.Key, oldest first.
const earlierNames = world.Records[[]EarlierName]("earlier names")

// EarlierName is a name that a player has given up.
type EarlierName struct {
	Name  string    `json:"name"`
	Until time.Time `json:"until"`
}

// Identities is what the staff may learn of who a player is: their earlier names and last addresses.
// Those are records, so no script, message or area's export can read them.
type Identities struct {
	byName map[string][]world.ID // in lower case
	visitLog
}

// OpenIdentities indexes a world's.
func OpenIdentities(w *world.World) *Identities {
	ids := &Identities{byName: map[string][]world.ID{}}
	watchLists(w, earlierNames, func(player world.ID, earlier EarlierName, present bool) {
		setMember(ids.byName, strings.ToLower(earlier.Name), player, present)
	})
	ids.open(w)
	return ids
}

// Feature notes each login and rename, and forgets old addresses and removed players.
func (ids *Identities) Feature() act.Feature {
	return act.Feature{
		Settings: []act.Setting{addressDays},
		Worker:   &ids.visitLog,
		Event: func(t *act.Turn, e act.Event) {
			switch {
			case !e.Who.Is(world.Player):
			case e.Kind == act.Connect:
				noteVisit(t, e.Who, e.Conn)
			case e.Kind == act.Rename && !strings.EqualFold(e.Text, e.Who.Name()):
				noteName(t, e.Who, e.Text)
			}
		},
		Recycle: func(t *act.Turn, o *world.Object) {
			if o.Is(world.Player) {
				earlierNames.Delete(t.Tx, o.ID().Key())
				visits.Delete(t.Tx, o.ID().Key())
			}
		},
	}
}

// noteName never drops the first name, so that no run of renames hides who someone was.
func noteName(t *act.Turn, player *world.Object, old string) {
	names, given := EarlierNames(t.World, player), EarlierName{old, t.Now.UTC().Truncate(time.Second)}
	switch at := slices.IndexFunc(names, func(n EarlierName) bool { return strings.EqualFold(n.Name, old) }); {
	case at >= 0:
		names[at] = given
	case len(names) >= maxEarlierNames:
		names = append(slices.Delete(names, 1, 2), given)
	default:
		names = append(names, given)
	}
	earlierNames.Set(t.Tx, player.ID().Key(), names)
}

// EarlierNames lists a player's, in the order in which they first had them.
func EarlierNames(w *world.World, player *world.Object) []EarlierName {
	w.Charge(world.RowWork)
	names, _ := earlierNames.Get(w, player.ID().Key())
	return names
}

// OnceCalled lists the players who have given up a name, in any case. The caller must not change it.
func (ids *Identities) OnceCalled(name string) []world.ID { return ids.byName[strings.ToLower(name)] }

// watchLists tells of each item that comes to or goes from the players' lists of a kind.
func watchLists[T any](w *world.World, kind world.Records[[]T], note func(player world.ID, item T, present bool)) {
	w.WatchRecords(string(kind), func(key, before, after string) {
		player, _ := world.ParseID(key)
		for i, stored := range []string{before, after} {
			var items []T
			if stored != "" && json.Unmarshal([]byte(stored), &items) == nil {
				for _, item := range items {
					note(player, item, i == 1)
				}
			}
		}
	})
}

// setMember adds a member to an index's list, or takes it out.
func setMember[K, V comparable](index map[K][]V, key K, member V, present bool) {
	if present {
		index[key] = append(index[key], member)
		return
	}
	index[key] = slices.DeleteFunc(index[key], func(v V) bool { return v == member })
	if len(index[key]) == 0 {
		delete(index, key)
	}
}

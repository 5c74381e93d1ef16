package history

import (
	"iter"
	"net/netip"
	"slices"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// maxVisits is how many addresses are kept for one player.
const maxVisits = 8

// visits holds each player's under ID.Key, newest first.
const visits = world.Records[[]Visit]("addresses")

var addressDays = act.Setting{
	Name: "address_days", Default: "90", Parse: act.WholeNumber(0, 3650),
	Help: "For how many days the address of a login is kept, for @identify and @ban; 0 keeps none.",
}

// Day is a date in UTC, as days since 1970. With nothing finer kept, only a day's first login from an address is written.
type Day int32

const secondsPerDay = 24 * 60 * 60

func dayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) }

func (d Day) start() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.start().Format(time.DateOnly) }

// Visit is a player's last login from an address.
type Visit struct {
	Network netip.Prefix `json:"network"`
	Day     Day          `json:"day"`
	// Dark marks one that was made while DARK, of which only wizards learn.
	Dark bool `json:"dark,omitempty"`
}

// Visitor is a Visit from the address's side.
type Visitor struct {
	Player world.ID
	Day    Day
	Dark   bool
}

// visitLog finds the players of an address, and is the worker that forgets old visits.
type visitLog struct {
	world     *world.World
	byNetwork map[netip.Prefix][]Visitor
	// oldest is no later than any visit, but for those that a sweep has yet to reach. It is zero if there is none.
	oldest Day
	// A sweep that began at sweepBegan has been through the players up to swept.
	sweepBegan time.Time
	swept      world.ID
}

func (l *visitLog) open(w *world.World) {
	l.world, l.byNetwork = w, map[netip.Prefix][]Visitor{}
	watchLists(w, visits, func(player world.ID, v Visit, present bool) {
		setMember(l.byNetwork, v.Network, Visitor{player, v.Day, v.Dark}, present)
		if present {
			l.noteDay(v.Day)
		}
	})
}

func (l *visitLog) noteDay(day Day) {
	if l.oldest == 0 || day < l.oldest {
		l.oldest = day
	}
}

// forgotten is the last day whose visits are too old to keep.
func forgotten(t *act.Turn) Day { return dayOf(t.Now) - Day(addressDays.Int(t.World)) }

func keptVisits(t *act.Turn, player *world.Object) []Visit {
	t.Meter.Charge(world.RowWork)
	all, _ := visits.Get(t.World, player.ID().Key())
	last := forgotten(t)
	return slices.DeleteFunc(all, func(v Visit) bool { return v.Day <= last })
}

// withVisit puts a connection's address first in a list, unless that has it for today.
func withVisit(t *act.Turn, list []Visit, player *world.Object, c *act.Conn) []Visit {
	visit := Visit{act.Network(c.Addr), dayOf(t.Now), act.Unseen(player)}
	if !visit.Network.IsValid() || slices.Contains(list, visit) {
		return list
	}
	list = slices.DeleteFunc(list, func(v Visit) bool { return v.Network == visit.Network && (v.Dark == visit.Dark || v.Dark) })
	return slices.Insert(list, 0, visit)
}

func noteVisit(t *act.Turn, player *world.Object, c *act.Conn) {
	if addressDays.Int(t.World) > 0 {
		storeVisits(t, player, withVisit(t, keptVisits(t, player), player, c))
	}
}

// storeVisits changes nothing if the list is as it was.
func storeVisits(t *act.Turn, player *world.Object, list []Visit) {
	if len(list) == 0 {
		visits.Delete(t.Tx, player.ID().Key())
		return
	}
	visits.Set(t.Tx, player.ID().Key(), list[:min(len(list), maxVisits)])
}

// Visits lists a player's last addresses, newest first. Those that they are connected from count as today's.
func Visits(t *act.Turn, player *world.Object) []Visit {
	list := keptVisits(t, player)
	for _, c := range t.Conns(player) {
		t.Meter.Charge(2 + len(list))
		list = withVisit(t, list, player, c)
	}
	return list
}

// Visitors yields those who have logged in from a range, in no order. A player may come more than once.
func (l *visitLog) Visitors(t *act.Turn, within netip.Prefix) iter.Seq[Visitor] {
	return func(yield func(Visitor) bool) {
		last := forgotten(t)
		yieldAll := func(list []Visitor) bool {
			t.Meter.Charge(len(list))
			for i := len(list) - 1; i >= 0; i-- { // mostly the newest first, which spares a caller who wants only those
				if list[i].Day > last && !yield(list[i]) {
					return false
				}
			}
			return true
		}
		if one := act.Network(within.Addr()); within.Bits() >= one.Bits() {
			yieldAll(l.byNetwork[one])
			return
		}
		t.Meter.Charge(len(l.byNetwork))
		for network, list := range l.byNetwork {
			if within.Contains(network.Addr()) && !yieldAll(list) {
				return
			}
		}
	}
}

// Due implements act.Worker.
func (l *visitLog) Due() (time.Time, bool) {
	if !l.sweepBegan.IsZero() {
		return l.sweepBegan, true
	}
	return (l.oldest + Day(addressDays.Int(l.world))).start(), l.oldest != 0
}

// Run sweeps a few players. What a rollback brings back lowers oldest again, and so gets another sweep.
func (l *visitLog) Run(t *act.Turn) error {
	const playersAtOnce = 100
	if l.sweepBegan.IsZero() {
		l.sweepBegan, l.swept, l.oldest = t.Now, world.Nothing, 0
	}
	players := t.World.PlayersAfter(l.swept, playersAtOnce)
	t.Meter.Whole(func() {
		for _, player := range players {
			kept := keptVisits(t, player)
			storeVisits(t, player, kept)
			for _, v := range kept {
				l.noteDay(v.Day)
			}
			l.swept = player.ID()
		}
	})
	if len(players) < playersAtOnce {
		l.sweepBegan = time.Time{}
	}
	return nil
}

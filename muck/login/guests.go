package login

import (
	"slices"
	"strconv"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// maxGuests is how many guests may be connected at once.
const maxGuests = 100

// Guests removes each guest who leaves. The other features must hear of the leaving first, so it is added last.
func Guests() act.Feature {
	g := &guests{}
	return act.Feature{
		Event: func(t *act.Turn, event act.Event) {
			if event.Kind == act.Disconnect {
				g.dismiss(t, event.Who)
			}
		},
		Worker: g,
		Start: func(t *act.Turn) (more bool) { // those that a stop or a crash left behind
			t.Meter.Whole(func() {
				for _, player := range t.World.Players() {
					g.dismiss(t, player)
				}
			})
			return false
		},
	}
}

// guests tries again each removal that was rolled back, as all are while the file cannot be written.
type guests struct {
	again []world.ID
	since time.Time
}

// Due implements act.Worker.
func (g *guests) Due() (time.Time, bool) { return g.since, len(g.again) > 0 }

// Run implements act.Worker.
func (g *guests) Run(t *act.Turn) error {
	player := t.World.Get(g.again[0])
	g.again = g.again[1:]
	t.Meter.Whole(func() { g.dismiss(t, player) })
	return nil
}

// dismiss removes a guest who has left. A GUEST player with a password is somebody's, and stays.
func (g *guests) dismiss(t *act.Turn, player *world.Object) {
	if player.Is(world.Player) && player.Has(world.Guest) && !t.Connected(player) && t.World.Record(world.Passwords, player.ID().Key()) == "" {
		t.Tx.OnRollback(func() {
			if !slices.Contains(g.again, player.ID()) {
				g.again, g.since = append(g.again, player.ID()), t.Now
			}
		})
		t.RemovePlayer(player, t.World.Get(world.God), "")
	}
}

func (l *Login) connectGuest(t *act.Turn) error {
	if !act.Guests.Bool(t.World) {
		return world.Refusal("This world takes no guests. You need a character to come in.")
	}
	if err := l.limits.newPlayer(t.Conn.Addr, t.Now); err != nil {
		return err
	}
	for n := 1; n <= maxGuests; n++ {
		name := "Guest" + strconv.Itoa(n)
		if t.World.PlayerLike(name, nil) != nil {
			continue
		}
		guest, err := t.CreatePlayer(name, "")
		if err != nil {
			return err
		}
		t.Tx.SetFlags(guest, world.Guest)
		t.Tx.SetPennies(guest, 0) // or guests could be made just to give their pennies away
		notify(t, "You are "+name+" until you leave. Guests may look, walk and talk.")
		if act.TakesApplications(t.World) {
			notify(t, `To stay, come back and type "apply NAME" at the welcome screen.`)
		}
		return l.Enter(t, guest)
	}
	return world.Refuse("All %d guests are in use. Try again later, or create a character.", maxGuests)
}

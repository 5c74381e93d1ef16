package command_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

const aDay = 24 * time.Hour

func TestIdentifyShowsNamesAndAddresses(t *testing.T) {
	w, _, bob := staffed(t, "identify")
	bob.Must("@name me=Rob secret", "@name me=ROB secret")
	w.Wizard.Must("@name *Rob=Bert", "@mute Bert=1d Loud")
	enterFrom(t, w, "198.51.100.2", "create Alt")
	enterFrom(t, w, "2001:db8::1", "connect Bert")
	enterFrom(t, w, "2001:db8::2", "connect Wizard")
	w.Restart()
	mod := enterFrom(t, w, "192.0.2.1", "connect Mod")
	mucktest.Equal(t, mod.Must("@identify bob"), `bob is now called Bert.
Bert is #3, made on 2026-01-01.
Earlier names: Bob (until 2026-01-01), ROB (until 2026-01-01)
Muted by Wizard until 2026-01-02 12:00 UTC: Loud.
Address        Last used   Shared with
2001:db8::/64  2026-01-01  nobody
198.51.100.2   2026-01-01  Alt`)
	w.Wizard.Expect("@identify Bert", "2026-01-01  Wizard")
	mod.Expect("@identify 198.51.0.0/16", "Alt", "Bert")
	mod.Expect("@identify 2001:db8::7", "Bert")
	mod.Expect("@identify 127.0.0.1", "No login")
	mod.Expect("@identify Nobody", "no player called")
	w.Player("Bob")
	mod.Expect("@identify Bob", "Earlier names: none", "Once called Bob: Bert")
	mucktest.Lacks(t, w.Wizard.Must("examine *Bert=/", "examine *Bert"), "198.51", "ROB")

	w.Wizard.Must("@toad Bert")
	mod.Expect("@identify Rob", "no player called")
	mucktest.Lacks(t, mod.Must("@identify Alt"), "Bert")
	if stored := w.Stored(); stored.Record("addresses", "3")+stored.Record("earlier names", "3") != "" {
		t.Error("a removed player's names or addresses are still stored")
	}
}

func TestIdentifyHidesALoginMadeWhileDark(t *testing.T) {
	w, mod, bob := staffed(t, "identify")
	bob.Drop()
	w.Wizard.Must("@set *Bob=D")
	w.Advance(2 * aDay)
	look := func(c *mucktest.Client) string {
		return c.Must("@identify Bob", "@identify 198.51.100.2", "@identify 203.0.113.0/24")
	}
	before := look(mod)
	enterFrom(t, w, "198.51.100.2", "connect Bob")
	enterFrom(t, w, "203.0.113.9", "connect Bob")
	mucktest.Equal(t, look(mod), before)
	mucktest.Contains(t, look(w.Wizard), "203.0.113.9", "2026-01-03")
}

func TestIdentitiesAreBoundedAndForgotten(t *testing.T) {
	w, mod, bob := staffed(t, "identify")
	for i := range 12 {
		bob.Must(fmt.Sprintf("@name me=Bob%c secret", 'a'+i))
		enterFrom(t, w, fmt.Sprint("203.0.113.", 10+i), fmt.Sprintf("connect Bob%c", 'a'+i)).Drop()
	}
	bob.Drop()
	shown := mod.Must("@identify Bob")
	if strings.Count(shown, "(until") != 10 || strings.Count(shown, "203.0.113.") != 8 || !strings.Contains(shown, ".21") {
		t.Errorf("want 10 names with the first, and the last 8 addresses:\n%s", shown)
	}

	stored := func() int { return w.Stored().RecordCount("addresses") }
	w.Advance(60 * aDay)
	enterFrom(t, w, "192.0.2.1", "connect Mod").Drop()
	w.Advance(30 * aDay)
	mod.Expect("@identify Bob", "none on record", "Earlier names: Bob")
	if stored() != 1 {
		t.Errorf("%d players' addresses are stored after 90 days, want only Mod's", stored())
	}
	w.Wizard.Must("@tune address_days=0")
	w.Player("Cat")
	w.Advance(time.Second)
	if stored() != 0 {
		t.Errorf("%d players' addresses are stored with address_days=0", stored())
	}
	mod.Expect("@identify Cat", "127.0.0.1")
}

func TestALoginFromTodaysAddressWritesNothing(t *testing.T) {
	var wrote []bool
	w := mucktest.Start(t, mucktest.Config{Features: []act.Feature{{Finish: func(turn *act.Turn) {
		if turn.By != nil && turn.By.Name() == "Bob" && turn.Conn.Since.Equal(turn.Now) {
			wrote = append(wrote, world.Durable(turn.ChangesSince(act.Savepoint{})))
		}
	}}}})
	enterFrom(t, w, "192.0.2.1", "create Bob")
	enterFrom(t, w, "192.0.2.2", "connect Bob")
	w.Advance(time.Hour)
	enterFrom(t, w, "192.0.2.1", "connect Bob")
	enterFrom(t, w, "192.0.2.2", "connect Bob")
	w.Advance(aDay)
	enterFrom(t, w, "192.0.2.2", "connect Bob")
	w.Stop()
	if got := fmt.Sprint(wrote); got != "[true true false false true]" {
		t.Errorf("the logins wrote: %s", got)
	}
}

func admits(w *mucktest.World, addr string) bool {
	_, err := w.Connect(addr)
	return err == nil
}

func TestBanByPlayer(t *testing.T) {
	w, mod, bob := staffed(t, "ban")
	alt := enterFrom(t, w, "198.51.100.2", "create Alt")
	for _, addr := range []string{"2001:db8::1", "127.0.0.1", "192.0.2.1"} {
		enterFrom(t, w, addr, "connect Bob").Drop()
	}
	bob.Drop()
	mucktest.Lacks(t, mod.Must("@ban *Bob=7d Threats", "@ban")+w.Wizard.Must("@audit"), "198.51", "2001:")
	mod.Expect("@unban 198.51.100.2", "no ban on exactly")
	if !alt.Closed() || mod.Closed() {
		t.Error("want the banned address closed, and the staff's own open")
	}
	w.Restart()
	w.Wizard.Expect("@ban", "Bob at 198.51.100.2 2001:db8::/64, by Mod,")
	if admits(w, "198.51.100.2") || admits(w, "2001:db8::99") || !admits(w, "192.0.2.1") {
		t.Error("want Bob's addresses banned, but for the one that Mod uses")
	}
	w.Visitor().Expect("connect Bob secret", "Bob is banned until", "Threats")

	w.Wizard.Must("@ban 198.51.100.2", "@suspend Bob")
	mod = enterFrom(t, w, "192.0.2.1", "connect Mod")
	mod.Expect("@unban bob", "The ban on Bob is lifted.")
	mod.Expect("@unban Bob", "not banned")
	w.Visitor().Expect("connect Bob secret", "suspended")
	if admits(w, "198.51.100.2") || !admits(w, "2001:db8::99") {
		t.Error("want only the ban by player lifted")
	}
	w.Wizard.Must("@unsuspend Bob", "@ban Bob=1h")
	w.Advance(time.Hour)
	enterFrom(t, w, "2001:db8::1", "connect Bob")
}

func TestABanOutlastsItsPlayer(t *testing.T) {
	w, mod, _ := staffed(t, "ban")
	for _, addr := range []string{"203.0.113.1", "203.0.113.2"} {
		guest, _ := w.Connect(addr)
		guest.Must("connect guest")
		mod.Must("@ban Guest1")
	}
	mod.Must("@ban Bob")
	w.Wizard.Must("@toad Bob")
	mod.Expect("@ban", "Bob (#3, removed)", "Guest1 (#4, removed)", "3 in force")
	if admits(w, "198.51.100.2") || admits(w, "203.0.113.1") {
		t.Error("a ban went with its player")
	}
	mod.Expect("@unban Guest1", "#4, #5")
	mod.Must("@unban #4", "@unban Bob")
	if !admits(w, "198.51.100.2") || !admits(w, "203.0.113.1") || admits(w, "203.0.113.2") {
		t.Error("the wrong bans were lifted")
	}
}

func TestStaffBansSpareWizardsAndThemselves(t *testing.T) {
	w, mod, _ := staffed(t, "ban")
	enterFrom(t, w, "203.0.113.7", "connect Wizard").Drop()
	enterFrom(t, w, "198.51.100.2", "connect Mod").Drop()
	refusedWhole(t, w, mod, "Only a wizard", "@ban 0.0.0.0/0=1h", "@ban 10.0.0.0/15", "@ban 2001::/31")
	refusedWhole(t, w, mod, "not an address", "@ban 192.0.2.999", "@unban 192.0.2.999")
	mod.Expect("@ban 203.0.113.0/24=1h", "would lock out a wizard")
	w.Wizard.Expect("@audit", "Mod: @ban 203.0.113.0/24 (refused")
	if !admits(w, "203.0.113.7") {
		t.Error("a wizard is locked out")
	}
	w.Wizard.Must("@ban 198.51.100.0/24", "@ban Bob")
	refusedWhole(t, w, mod, "of your own", "@ban 192.0.2.1=1h", "@ban 198.51.100.0/24=1s", "@unban 198.51.100.0/24", "@ban Bob=1s", "@unban Bob")
	mod.Must("@ban 10.1.0.0/16", "@unban 10.1.0.0/16")
}

// BenchmarkStaffCommands has 20,000 players who came from one address and one of their own, and 500 of them hold powers.
func BenchmarkStaffCommands(b *testing.B) {
	w := mucktest.Start(b, mucktest.Config{})
	for batch := range 200 {
		w.Do(func(turn *act.Turn) {
			turn.Meter.Whole(func() {
				for i := batch * 100; i < batch*100+100; i++ {
					player := turn.Tx.Create(world.Player, fmt.Sprint("P", i), nil, turn.World.Get(world.Root))
					turn.Tx.SetHome(player, world.Root)
					if i < 500 {
						_ = turn.Grant(player, "boot", true)
					}
					for _, addr := range []netip.Addr{netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)}), netip.AddrFrom4([4]byte{192, 0, 2, 1})} {
						turn.Emit(act.Event{Kind: act.Connect, Who: player, Conn: &act.Conn{Addr: addr}})
						turn.DeliverEvents()
					}
				}
			})
		})
	}
	for _, line := range []string{"@power", "@power boot", "@identify P7", "@identify 192.0.2.1", "@identify 0.0.0.0/0", "@trace @ban P7"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				w.Wizard.Must(line)
			}
		})
	}
}

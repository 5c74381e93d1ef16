package scripts_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func TestRoleplayStandsInForAnImportedWorldsPrograms(t *testing.T) {
	t.Parallel()
	dump, _ := filepath.Abs(mucktest.Shared(t, "data/fuzzball/starterdb.db"))
	path := filepath.Join(t.TempDir(), "world.db")
	if _, stderr, code := mucktest.Run(t, "import", dump, "--db", path); code != 0 {
		t.Fatalf("import: exit %d: %s", code, stderr)
	}
	one := mucktest.Dial(t, mucktest.Serve(t, path).Telnet)
	one.Ask("connect One potrzebie", "@set me=_prefs/wf/list:#1", "@set me=species:yak", "@set me=_prefs/smell:Hay.")
	helper, list := one.Make("@pcreate Helper=secret12"), one.Make("@action wizzes=#0")
	one.Ask("@link "+list+"=#25", "@set "+list+"=_staff/minimumwage:"+helper, "@set *Helper=_staff/"+list+"/skills:Maps")
	mucktest.Contains(t, one.Ask("ws"), "MUF program")

	one.Ask("@install roleplay")
	for line, want := range map[string]string{
		"ws": "yak", "wf": "watch list: One.", "last One": "online now", "wa": "No public room", "smell me": "Hay.",
		"back": "not marked as away", "wizzes": "Maps", "help ws": "ws #far",
	} {
		mucktest.Contains(t, one.Ask(line), want)
	}
	one.Ask("@uninstall roleplay", "yes")
	mucktest.Contains(t, one.Ask("ws"), "MUF program")
}

// BenchmarkFindingPeople has 20,000 players, of whom 1,000 are online, each watch 20 others, and a tenth are unfindable.
// The one who types has a full watch list.
// The sleepers lie in #0. The rest are there too, or ten to a public room, or each in their own.
func BenchmarkFindingPeople(b *testing.B) {
	const inWorld, online, watched, fullList = 20_000, 1000, 20, 200
	w := mucktest.Start(b, mucktest.Config{})
	w.Wizard.Must("@install roleplay", "wa #set The hub")
	var clients []*mucktest.Client
	for i := range online {
		clients = append(clients, w.Player(fmt.Sprint("Awake", i)))
	}
	var players, rooms []*world.Object
	w.Do(func(t *act.Turn) {
		t.Meter.Whole(func() {
			root := t.World.Get(world.Root)
			for i := range inWorld - online {
				t.Tx.Create(world.Player, fmt.Sprint("Asleep", i), nil, root)
			}
			for i := range online {
				players = append(players, t.World.PlayerCalled(fmt.Sprint("Awake", i)))
				rooms = append(rooms, t.Tx.Create(world.Room, fmt.Sprint("Room ", i), players[i], root))
				t.Tx.SetProp(rooms[i], "_whereare", world.Text("A place to meet"))
			}
			for i, player := range players {
				list := ""
				for k := range max(watched, fullList*(1-i)) {
					list += players[(i+k+1)%online].ID().String() + " "
				}
				t.Tx.SetProp(player, "_prefs/wf/list", world.Text(list))
				t.Tx.SetProp(player, "species", world.Text("fox"))
				if i%10 == 9 {
					t.Tx.SetProp(player, "whereis/_unfindable", world.Text("yes"))
				}
			}
		})
	})
	for _, perRoom := range []int{online, 10, 1} {
		w.Do(func(t *act.Turn) {
			for i := 0; i < online && perRoom < online; i++ {
				t.Tx.Move(players[i], rooms[i/perRoom])
			}
		})
		for _, line := range []string{
			"ws", "ws #far Awake5 Awake99", "wf", "laston #wf", "wa", "wa #byactive #names", "wa #byroom", "find", "find #wf",
			"pinfo Awake7", "smell here", "wizzes", "away",
		} {
			b.Run(fmt.Sprintf("%d to a room/%s", perRoom, line), func(b *testing.B) {
				for b.Loop() {
					clients[0].Must(line)
				}
			})
		}
	}
	b.Run("login and logout", func(b *testing.B) {
		for b.Loop() {
			clients[500].Drop()
			clients[500] = w.Login("Awake500")
		}
	})
}

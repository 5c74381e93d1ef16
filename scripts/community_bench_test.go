package scripts_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/password"
	"muckle/muck/server"
	"muckle/muck/world"
)

// longestTurn is the longest that the engine has been held since it was last cleared.
type longestTurn struct{ atomic.Int64 }

func (*longestTurn) Command()                    {}
func (*longestTurn) Commit(time.Duration, error) {}
func (l *longestTurn) Turn(took time.Duration)   { l.Store(max(l.Load(), int64(took))) }

// community is the starter world with 20,000 players, of whom the first 1,000 are connected, spread over so many public rooms.
func community(b *testing.B, rooms int) (*mucktest.World, []*mucktest.Client, *longestTurn) {
	const players, connected, watched = 20_000, 1000, 50
	longest := &longestTurn{}
	w := mucktest.Start(b, mucktest.Config{Starter: true, Options: func(o *server.Options) { o.Metrics = longest }})
	hash := password.Hasher{Fast: true}.Hash(mucktest.Password)
	w.Do(func(t *act.Turn) {
		t.Meter.Stop()
		places := make([]*world.Object, rooms)
		for i := range places {
			places[i] = t.Tx.Create(world.Room, fmt.Sprint("Inn ", i), t.World.Get(world.God), t.World.Get(world.Root))
			t.Tx.SetProp(places[i], "_whereare", world.Text("Open all night"))
		}
		for i := range players {
			player, err := t.CreatePlayer(fmt.Sprint("P", i, "x"), hash)
			if err != nil {
				b.Error(err)
				return
			}
			t.Tx.Move(player, places[i%rooms])
			t.Tx.SetProp(player, "species", world.Text("otter"))
			t.Tx.SetProp(player, "sex", world.Text("female"))
			var friends []string
			for j := 1; j <= watched && i < connected; j++ {
				friends = append(friends, (player.ID() + world.ID(j*7)).String())
			}
			t.Tx.SetProp(player, "_prefs/wf/list", world.Text(strings.Join(friends, " ")))
		}
	})
	clients := make([]*mucktest.Client, connected)
	for i := range clients {
		clients[i] = w.Login(fmt.Sprint("P", i, "x"))
	}
	return w, clients, longest
}

// BenchmarkCommunity reports, for each line, the median of the longest turn that it takes: all of it, or one of its slices.
// NEAR is a player in the same room, and FAR one in another if there is one.
func BenchmarkCommunity(b *testing.B) {
	lines := []string{
		"page NEAR FAR=:waves.", "page #r=Yes.", "whisper NEAR=Hush.", ":waves.%rAnd bows.", "recall", "recall zebra", "look", "help",
		"hand coin to NEAR", "look out", "lsedit me=notes", "@propset me=int:age:3", "@register #me me=self", "@contents here", "@stats",
		"@find =P", "@owned =T", "examine me=/**", "@quota", "@power", "@identify FAR", "@identify 0.0.0.0/0",
		"ws", "wf", "laston FAR", "wa", "find FAR", "find", "wizzes", "pinfo FAR", "morph", "away At tea.", "smell NEAR",
		"msummon FAR", "mjoin FAR", "follow NEAR", "ride NEAR", "spoof Rain falls.", "ooc Back soon.", "roll 4d6kh3",
		"scene start Tea", "scene order", "scene log", "scenes", "news", "rules", "gripe It rains.", "@report NEAR=Rude.", "@reports", "@applications",
	}
	// What sets each line up, and what takes it back.
	before := map[string]string{"scene order": "scene start Tea", "scene log": "scene start Tea", "hand coin to NEAR": "@create coin"}
	after := map[string]string{
		"lsedit me=notes": ".abort", "scene start Tea": "scene stop", "scene order": "scene stop", "scene log": "scene stop",
		"msummon FAR": "mcancel", "mjoin FAR": "mcancel",
	}
	for _, rooms := range []int{100, 1} {
		b.Run(fmt.Sprint("rooms=", rooms), func(b *testing.B) {
			w, clients, longest := community(b, rooms)
			w.Wizard.Must("@power P0x=identify reports approve", "news/write Opening=Friday.", "rules/write Consent=Ask first.")
			me, names := clients[0], strings.NewReplacer("NEAR", "P100x", "FAR", "P1x")
			clients[100].Must("page P0x=Hello?")
			measure := func(name string, prepare, do, undo func()) {
				b.Run(name, func(b *testing.B) {
					var took []int64
					for b.Loop() {
						prepare()
						longest.Store(0)
						do()
						took = append(took, longest.Load())
						undo()
						for _, c := range clients {
							c.Messages()
						}
					}
					slices.Sort(took)
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(float64(took[len(took)/2])/1e6, "ms/turn")
				})
			}
			typing := func(line string) func() { return func() { me.Type(names.Replace(line)) } }
			for _, line := range lines {
				measure(line, typing(before[line]), func() {
					if reply, refused := me.Try(names.Replace(line)); refused {
						b.Logf("%s: %s", line, reply)
					}
				}, typing(after[line]))
			}
			measure("login", func() { clients[7].Type("QUIT") }, func() { clients[7] = w.Login("P7x") }, func() {})
		})
	}
}

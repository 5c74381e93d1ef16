package scripts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"muckle/muck/mucktest"
	"muckle/muck/server"
)

const idleTick = 3 * time.Second

func idleMustHold(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Fatalf("%q is not in:\n%s", want, got)
		}
	}
}

func TestAnIdleJourneySurvivesAKill(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	idleWriteTheme(t, dir, "roads", "Q2 100 100 400 400 walk a long way\n")
	server := mucktest.Serve(t, "", "--world", "minimal", "--scripts", dir)
	wizard := server.Login("Wizard")
	// A long tick, so that only "advance" moves the realm.
	wizard.Ask("@install idlerpg", "irpg theme roads", "irpg set self_clock=60", "irpg set quest_min_level=0", "irpg set quest_min_login=0")
	party := []string{"Ann", "Bob", "Cat", "Dan"}
	for _, name := range party {
		server.Player(name).Ask("register Pilgrim")
	}
	wizard.Ask("irpg newquest")
	idleAdvance(t, wizard, "1000")
	facts := regexp.MustCompile(`(?m)^(.* the level .*|Next level.*|Item sum.*|Place.*|Penalties.*|.* a quest to .*|They .*)$`)
	snapshot := func() string {
		reply := wizard.Ask("quest", "status Ann", "status Bob", "status Cat", "status Dan")
		return strings.Join(facts.FindAllString(reply, -1), "\n")
	}
	before := snapshot()
	idleMustHold(t, before, "walk a long way", "the level 1 Pilgrim", "Place: [")
	server.Kill()

	server = mucktest.Serve(t, server.Path, "--scripts", dir)
	wizard = server.Login("Wizard")
	idleMustHold(t, wizard.Ask("irpg info"), "0 online and 4 away")
	if after := snapshot(); after != before {
		t.Errorf("before the kill:\n%s\nafter it:\n%s", before, after)
	}
	for _, name := range party[:3] {
		server.Login(name)
	}
	idleAdvance(t, wizard, "600")
	idleMustHold(t, wizard.Ask("quest"), "walk a long way", "Dan is away")
	idleMustHold(t, idleAdvance(t, wizard, "300"), "Without Dan the quest is called off")
	for _, name := range party {
		idleMustHold(t, wizard.Ask("status "+name), "Penalties: none")
	}
	idleMustHold(t, server.Login("Dan").Ask("status"), "Status: online")
}

func TestTheManualsBeerThemePastesAsItStands(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../docs/idlerpg.md")
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```\n(irpg theme blank\n.*?)\n```").FindSubmatch(manual)
	if recipe == nil {
		t.Fatal("the manual has no theme to paste")
	}
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	ann.Must("@dig Tavern==tavern", "@action visit=me", "@link visit=$tavern", "visit", "@install idlerpg", "register Regular")
	var reply string
	for line := range strings.SplitSeq(string(recipe[1]), "\n") {
		reply = ann.Must(line)
	}
	idleMustHold(t, reply, "Saved: 10 lines added and 1 setting made.", "Theme: blank, with 2 items, 2 levels lines, 1 unique")
	idleMustHold(t, ann.Must("irpg itemlevel 0 3"), "a 4% craft beer")
	idleMustHold(t, ann.Must("irpg testevent G"), "Ann was bought a round")
	idleMustHold(t, ann.Must("status"), "Penalties: none")
}

func idleWriteTheme(t *testing.T, dir, name, events string) {
	t.Helper()
	folder := filepath.Join(dir, "idlerpg", "themes", name)
	if err := os.MkdirAll(folder, 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "events.txt"), []byte(events), 0o600); err != nil {
		t.Fatal(err)
	}
}

func idleAdvance(t *testing.T, admin *mucktest.Telnet, seconds string) string {
	t.Helper()
	if err := admin.Send("irpg advance " + seconds); err != nil {
		t.Fatal(err)
	}
	heard, err := admin.ReadUntil("finished advancing")
	if err != nil {
		t.Fatalf("%v, after\n%s", err, heard)
	}
	return heard
}

// idleMeter records what the engine does.
type idleMeter struct {
	sync.Mutex
	turns   []time.Duration
	commits int
}

func (*idleMeter) Command() {}

func (m *idleMeter) Turn(took time.Duration) {
	m.Lock()
	defer m.Unlock()
	m.turns = append(m.turns, took)
}

func (m *idleMeter) Commit(time.Duration, error) {
	m.Lock()
	defer m.Unlock()
	m.commits++
}

// take gives what was recorded since it was last called, the turns from shortest to longest.
func (m *idleMeter) take() (turns []time.Duration, commits int) {
	m.Lock()
	defer m.Unlock()
	turns, commits, m.turns, m.commits = m.turns, m.commits, nil, 0
	slices.Sort(turns)
	return turns, commits
}

func idleRealm(t testing.TB) (*mucktest.World, *idleMeter) {
	t.Helper()
	meter := &idleMeter{}
	w := mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) { o.Metrics = meter }})
	w.Wizard.Must("@install idlerpg")
	return w, meter
}

func TestAnEmptyIdleRealmWritesNothing(t *testing.T) {
	t.Parallel()
	w, meter := idleRealm(t)
	w.Wizard.Must("register Sleeper")
	meter.take()
	w.Advance(idleTick)
	if _, commits := meter.take(); commits == 0 {
		t.Fatal("a tick with a hero online wrote nothing")
	}
	w.Wizard.Must("logout")
	w.Advance(10 * time.Minute) // for the use counts that are written lazily
	meter.take()
	w.Advance(30 * time.Minute)
	if _, commits := meter.take(); commits != 0 {
		t.Errorf("an empty realm made %d commits", commits)
	}
}

// BenchmarkIdleRealm plays ticks of 500 online heroes, whose players all hear the room. "fresh" starts just before
// they all gain level 1 at once; "seasoned" starts two days in, with items lying all over the map.
// The share of a core counts all that a tick takes, the commit and the delivery of its output too.
func BenchmarkIdleRealm(b *testing.B) {
	for _, age := range []struct{ name, played string }{{"fresh", "590"}, {"seasoned", "2d"}} {
		b.Run(age.name, func(b *testing.B) {
			w, meter := idleRealm(b)
			w.Wizard.Must("@tune idle_timeout=30d", "irpg silent 3")
			players := make([]*mucktest.Client, 500)
			for i := range players {
				players[i] = w.Player(fmt.Sprintf("Hero%d", i))
				players[i].Must("register Idler")
			}
			w.Wizard.Must("irpg advance "+age.played, "irpg silent 0")
			for _, player := range players {
				player.Messages()
			}
			meter.take()
			for b.Loop() {
				w.Advance(idleTick)
			}
			turns, _ := meter.take()
			b.ReportMetric(100*b.Elapsed().Seconds()/(float64(b.N)*idleTick.Seconds()), "%core")
			b.ReportMetric(turns[len(turns)*99/100].Seconds()*1000, "p99-hold-ms")
			b.ReportMetric(turns[len(turns)-1].Seconds()*1000, "longest-hold-ms")
		})
	}
}

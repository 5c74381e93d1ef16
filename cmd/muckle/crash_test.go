package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"muckle/db"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// kills is how often each test here kills its process. MUCKLE_TEST_KILLS=300 makes a long run.
func kills() int {
	if n, err := strconv.Atoi(os.Getenv("MUCKLE_TEST_KILLS")); err == nil {
		return n
	}
	return 5
}

// killWithin kills at a random moment. The seed would not fix the moment, so there is none.
func (p *process) killWithin(span time.Duration) {
	time.Sleep(rand.N(span))
	p.kill()
}

func (s *site) soundWorld(name string) *world.World {
	s.t.Helper()
	w, faults, err := db.Check(s.path(name))
	if err != nil || len(faults) > 0 {
		s.t.Fatalf("the check of %s gave %q, %v", name, faults, err)
	}
	return w
}

// writer is a player whose every command changes several rows.
type writer struct {
	name        string
	left, right world.ID
	sent, seen  int // the last step that was sent, and the last whose replies came
}

// newWriter gives a player two gloves, and links that move both at once.
func newWriter(wizard *mucktest.Telnet, name string) *writer {
	me, shelf := wizard.Make("@pcreate "+name+"=secret-1"), wizard.Make("@dig Shelf")
	left, right := wizard.Make("@create left glove"), wizard.Make("@create right glove")
	wear, doff, stow := wizard.Make("@action wear="+me), wizard.Make("@action doff="+me), wizard.Make("@action stow="+shelf)
	wizard.Ask("@set "+me+"=WIZARD", "@link "+wear+"="+left+";"+right, "@link "+stow+"="+left+";"+right, "@link "+doff+"="+stow)
	w := &writer{name: name}
	w.left, _ = world.ParseID(left)
	w.right, _ = world.ParseID(right)
	return w
}

// play goes on until the connection breaks. A step makes a token and registers it, and then moves the gloves.
func (w *writer) play(c *mucktest.Telnet) {
	for {
		w.sent++
		if _, err := c.TryAsk(fmt.Sprintf("@create token %d=0=t%[1]d", w.sent), []string{"doff", "wear"}[w.sent%2]); err != nil {
			return
		}
		w.seen = w.sent
	}
}

// verify also sets the writer to go on from where the world stands.
func (w *writer) verify(t *testing.T, in *world.World) {
	t.Helper()
	me, tokens := in.Player(w.name), 0
	for o := range me.Contents() {
		if step, ok := strings.CutPrefix(o.Name(), "token "); ok {
			if tokens++; step != strconv.Itoa(tokens) || me.Get("_reg/t"+step).Ref() != o.ID() {
				t.Fatalf("%s: %q is out of turn or not registered", w.name, o.Name())
			}
		}
	}
	if registered := len(me.Props("_reg")); registered != tokens || tokens < w.seen || tokens > w.sent {
		t.Fatalf("%s saw step %d done and sent %d, but has %d tokens and %d registered", w.name, w.seen, w.sent, tokens, registered)
	}
	if in.Get(w.left).Location() != in.Get(w.right).Location() {
		t.Fatalf("%s's gloves are apart", w.name)
	}
	if worn := in.Get(w.left).Location() == me; tokens == w.seen && w.seen > 0 && worn != (w.seen%2 == 1) {
		t.Fatalf("%s's gloves are not where step %d was seen to put them", w.name, w.seen)
	}
	w.sent, w.seen = tokens, 0
}

func TestKillLosesNothingThatWasSeen(t *testing.T) {
	s := newSite(t)
	server := s.serve("--world", "starter")
	wizard := server.wizard()
	wizard.Ask("@teleport me="+wizard.Make("@dig Ring"), "@install arena", "@set herald=pace:0")
	var writers []*writer
	for _, name := range []string{"Wren", "Wolf", "Wasp", "Worm"} {
		writers = append(writers, newWriter(wizard, name))
	}
	steps := 0
	for range kills() {
		var playing sync.WaitGroup
		for _, w := range writers {
			c := server.login(w.name, "secret-1")
			playing.Go(func() { w.play(c) })
		}
		noError(t, server.wizard().Send("bout", "@backup"))
		server.killWithin(100 * time.Millisecond)
		playing.Wait()
		after := s.soundWorld("muckle.db")
		for _, w := range writers {
			steps = max(steps, w.seen)
			w.verify(t, after)
		}
		server = s.serve("--backup-keep", "1")
	}
	for _, backup := range s.matches("muckle.db.backups/*.db") {
		s.run("check", "--db", backup)
	}
	if t.Logf("%d kills; the busiest writer saw %d steps done", kills(), steps); steps == 0 {
		t.Error("no writer got anything done, so nothing was tested")
	}
}

func TestKillDuringFirstStartLeavesAWholeWorldOrNone(t *testing.T) {
	mucktest.Binary(t, "muckle") // so that building it is not timed
	whole, began := newSite(t), time.Now()
	whole.serve("--world", "starter").kill()
	span, want := time.Since(began), whole.soundWorld("muckle.db").Len()
	for range kills() {
		s := newSite(t)
		s.start(mucktest.Binary(t, "muckle"), serveArgs("--world", "starter")...).killWithin(span)
		server := s.serve("--world", "starter")
		server.wizard()
		server.kill()
		if got := s.soundWorld("muckle.db").Len(); got != want {
			t.Fatalf("the world has %d objects, want %d", got, want)
		}
	}
}

func TestKillDuringImportOrBackupLeavesAWholeFileOrNone(t *testing.T) {
	const objects = 5000
	s := newSite(t)
	dump := s.start(mucktest.Binary(t, "muckload"), "world", "--objects", strconv.Itoa(objects))
	dump.wantExit(0)
	s.write("dump.txt", dump.stdout.String())
	s.run("import", "dump.txt")
	for _, args := range [][]string{{"import", "dump.txt", "--db", "new.db"}, {"backup", "new.db"}} {
		began := time.Now()
		s.run(args...)
		span := time.Since(began)
		for range kills() {
			noError(t, os.Remove(s.path("new.db")))
			s.start(mucktest.Binary(t, "muckle"), args...).killWithin(span)
			if len(s.matches("new.db")) == 0 {
				s.run(args...)
			}
			if got := s.soundWorld("new.db").Len(); got != objects {
				t.Fatalf("after a killed %s the file has %d objects, want %d", args[0], got, objects)
			}
		}
		noError(t, os.Remove(s.path("new.db")))
	}
}

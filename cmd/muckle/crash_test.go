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
	return mucktest.Rounds(2, 5)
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
	me, shelf := wizard.Make("@pcreate "+name+"="+playerPassword), wizard.Make("@dig Shelf")
	left, right := wizard.Make("@create left glove"), wizard.Make("@create right glove")
	wear, doff, stow := wizard.Make("@action wear="+me), wizard.Make("@action doff="+me), wizard.Make("@action stow="+shelf)
	wizard.Ask("@set "+me+"=WIZARD", "@link "+wear+"="+left+";"+right, "@link "+stow+"="+left+";"+right, "@link "+doff+"="+stow)
	w := &writer{name: name}
	w.left, _ = world.ParseID(left)
	w.right, _ = world.ParseID(right)
	return w
}

// step makes a token and registers it, and then moves the gloves.
func (w *writer) step(c *mucktest.Telnet) error {
	w.sent++
	_, err := c.TryAsk(fmt.Sprintf("@create token %d=0=t%[1]d", w.sent), []string{"doff", "wear"}[w.sent%2])
	if err == nil {
		w.seen = w.sent
	}
	return err
}

// verify also sets the writer to go on from where the world stands.
func (w *writer) verify(t *testing.T, in *world.World) {
	t.Helper()
	me, tokens := in.Player(w.name), 0
	for o := range me.Contents() {
		if step, ok := strings.CutPrefix(o.Name(), "token "); ok {
			tokens++
			if step != strconv.Itoa(tokens) || me.Get("_reg/t"+step).Ref() != o.ID() {
				t.Fatalf("%s: %q is out of turn or not registered", w.name, o.Name())
			}
		}
	}
	if registered := me.Props("_reg").Len(); registered != tokens || tokens < w.seen || tokens > w.sent {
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

// killInPlay kills a server while every player is at work and one backup follows another.
func killInPlay(server *process, writers []*writer, gamers []*gamer) {
	var playing sync.WaitGroup
	begin := make(chan struct{})
	play := func(c *mucktest.Telnet, step func(*mucktest.Telnet) error) {
		noError(server.t, step(c)) // so that each has something to lose, however slow the machine
		playing.Go(func() {
			<-begin
			for step(c) == nil {
			}
			_ = c.Close()
		})
	}
	for _, g := range gamers {
		play(g.resume(server), g.step)
	}
	for _, w := range writers {
		play(server.login(w.name, playerPassword), w.step)
	}
	wizard := server.wizard()
	wantNoScriptErrors(server.t, wizard)
	play(wizard, func(c *mucktest.Telnet) error {
		_, err := c.TryAsk("@backup")
		return err
	})
	close(begin)
	server.killWithin(200 * time.Millisecond)
	playing.Wait()
}

func TestKillLosesNothingThatWasSeen(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server, gamers := s.midPlay("--backup-keep", "1")
	wizard := server.wizard()
	hurry(wizard)
	warmUp(server, gamers)
	var writers []*writer
	for _, name := range []string{"Wren", "Wolf", "Wasp", "Worm"} {
		writers = append(writers, newWriter(wizard, name))
	}
	inBackup := 0
	for range kills() {
		killInPlay(server, writers, gamers)
		s.run("check")
		after := s.soundWorld("muckle.db")
		for _, w := range writers {
			w.verify(t, after)
		}
		for _, backup := range s.matches("muckle.db.backups/*.db") {
			s.run("check", "--db", backup)
		}
		partial := s.matches("muckle.db.backups/*.partial*")
		inBackup += min(len(partial), 1)
		for _, path := range partial {
			noError(t, os.Remove(path))
		}
		server = s.serve("--backup-keep", "1")
	}
	t.Logf("%d kills, %d of them while a backup was being written", kills(), inBackup)
	for _, g := range gamers {
		g.resume(server)
		t.Logf("%s saw %d gains, and stands at %d", g.name, g.gains, g.seen)
	}
	wantText(t, server.login("Ida", playerPassword).Ask("status"), "Status: online", "Penalties: none")
}

func TestKillDuringFirstStartLeavesAWholeWorldOrNone(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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

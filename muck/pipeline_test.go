package muck_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// gate is a real store whose next commit can be held, and then let through or failed.
type gate struct {
	muck.Store
	holding  atomic.Bool
	broken   atomic.Bool
	commits  atomic.Int64
	arrived  chan struct{}
	verdicts chan error
}

func gatedWorld(t *testing.T) (*mucktest.World, *gate) {
	g := &gate{arrived: make(chan struct{}), verdicts: make(chan error)}
	return mucktest.Start(t, mucktest.Config{ExpectErrors: true, Store: func(s muck.Store) muck.Store { g.Store = s; return g }}), g
}

func (g *gate) Commit(b *world.Batch) error {
	g.commits.Add(1)
	if g.holding.Swap(false) {
		g.arrived <- struct{}{}
		if err := <-g.verdicts; err != nil {
			g.broken.Store(true)
			return err
		}
	}
	return g.Store.Commit(b)
}

func (g *gate) Probe() error {
	if g.broken.Load() {
		return muck.ErrUnwritable
	}
	return g.Store.Probe()
}

// hold types a line and returns while its commit is under way.
func (g *gate) hold(c *mucktest.Client, line string) {
	c.Heard()
	g.holding.Store(true)
	c.Session.Input(line)
	<-g.arrived
}

// typeAhead returns once the lines have had their turns, committed or not.
func typeAhead(c *mucktest.Client, lines ...string) {
	for _, line := range lines {
		c.Session.Input(line)
	}
	ran := make(chan struct{}, 2) // it runs again if the commit fails
	c.Session.Run(func(*act.Turn) error { ran <- struct{}{}; return nil })
	<-ran
}

func TestOutputWaitsForTheCommitAndCommitsAreShared(t *testing.T) {
	w, g := gatedWorld(t)
	ann, bob := w.Player("Ann"), w.Player("Bob")
	g.hold(ann, "@create lamp")
	bob.Heard()
	before := g.commits.Load()
	typeAhead(bob, "look Ann", "@create a", "@create b", "@create c")
	if heard := ann.Heard() + bob.Heard(); heard != "" {
		t.Errorf("before the commit, players saw %q", heard)
	}
	g.verdicts <- nil
	w.Engine.Sync()
	if heard := bob.Heard(); !strings.Contains(heard, "lamp") || !strings.HasSuffix(heard, "c(#7).") {
		t.Errorf("after the commit, Bob saw %q", heard)
	}
	if got := g.commits.Load() - before; got != 1 {
		t.Errorf("what piled up took %d commits, want 1", got)
	}
}

func TestLookingTalkingAndLoggingInCommitNothing(t *testing.T) {
	w, g := gatedWorld(t)
	ann := w.Player("Ann")
	before := g.commits.Load()
	w.Advance(time.Hour)
	ann.Must("look", "say hi", "look me", "WHO", "QUIT")
	w.Login("Ann")
	if got := g.commits.Load() - before; got != 0 {
		t.Errorf("%d commits, want none", got)
	}
	w.Restart()
	w.Wizard.Expect("examine *Ann", "13:00:00 UTC, 4 uses")
}

func TestFailedCommitRollsBackAllThatFollowed(t *testing.T) {
	w, g := gatedWorld(t)
	ann, bob, cat, dan := w.Player("Ann"), w.Player("Bob"), w.Player("Cat"), w.Player("Dan")
	want := w.Fingerprint()
	g.hold(ann, "@create lamp")
	bob.Heard()
	typeAhead(bob, "look Ann", "give Ann=5", "say still here")
	typeAhead(w.Wizard, "@toad Cat")
	dan.Session.Hangup()
	g.verdicts <- fmt.Errorf("disk full: %w", muck.ErrUnwritable)
	w.Engine.Sync()

	if heard := ann.Heard(); !strings.Contains(heard, "Nothing was changed") || strings.Contains(heard, "lamp") ||
		strings.Contains(heard, "gives you") || strings.Count(heard, "still here") != 1 || strings.Count(heard, "Dan has disconnected") != 1 {
		t.Errorf("Ann saw:\n%s", heard)
	}
	if recalled := ann.Type("recall"); strings.Contains(recalled, "lamp") || strings.Count(recalled, "still here") != 1 ||
		!strings.Contains(recalled, "Bob has connected") {
		t.Errorf("Ann recalls:\n%s", recalled)
	}
	if heard := bob.Heard(); strings.Contains(heard, "lamp") {
		t.Errorf("Bob saw what never happened:\n%s", heard)
	}
	if got := w.Fingerprint(); got != want || got != w.Stored().Fingerprint() || cat.Closed() {
		t.Errorf("memory is not as the file is:\n%s", difference(got, want))
	}
	w.Login("Dan").Expect("say back", "You say")
	w.Advance(time.Minute)
	ann.Expect("@create lamp", "Nothing was changed")
	g.broken.Store(false)
	w.Advance(time.Minute)
	ann.Expect("@create lamp", "lamp(#6)")
}

func TestOtherStorageErrorsStopTheServer(t *testing.T) {
	w, g := gatedWorld(t)
	ann := w.Player("Ann")
	g.hold(ann, "@create lamp")
	g.verdicts <- errors.New("the disk is on fire")
	w.Engine.Sync()
	if heard := ann.Heard(); !ann.Closed() || strings.Contains(heard, "lamp") || !strings.Contains(heard, "storage has failed") {
		t.Errorf("Ann saw %q", heard)
	}
}

func TestPanicRollsBackAndHurtsNobodyElse(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{ExpectErrors: true})
	w.Do(func(*act.Turn) {
		w.Engine.Commands.Add(command.Command{Name: "@crash", Syntax: "@crash", Help: "Crashes.", Group: command.Playing, Run: func(c *command.Call) error {
			_, _ = c.CreateThing("debris")
			c.Printf("Halfway.")
			panic("on purpose")
		}})
	})
	ann := w.Player("Ann")
	want := w.Fingerprint()
	if reply := ann.Type("@crash"); strings.Contains(reply, "Halfway") || !strings.Contains(reply, "nothing was changed") {
		t.Errorf("reply = %q", reply)
	}
	if w.Fingerprint() != want || !strings.Contains(w.Log(), "on purpose") {
		t.Errorf("the panic left a change, or no log: %s", w.Log())
	}
	ann.Expect("say fine", "You say")
}

func TestPasteKeepsItsOrderAndDelaysNobody(t *testing.T) {
	w := mucktest.Throttled(t)
	ann, bob := w.Player("Ann"), w.Player("Bob")
	var want []string
	ann.Heard()
	for i := range 1100 { // past the burst, but within the queue
		ann.Session.Input(fmt.Sprint("whisper me=", i))
		want = append(want, fmt.Sprintf("You whisper, \"%d\" to Ann.\nAnn whispers, \"%[1]d\"", i))
	}
	bob.Expect("score", "50 pennies")
	first := ann.Heard()
	if strings.Contains(first, `"1050"`) || !strings.Contains(first, `"990"`) {
		t.Errorf("the burst ended at %q", first[len(first)-30:])
	}
	w.Advance(3 * time.Second)
	if got := first + "\n" + ann.Heard(); got != strings.Join(want, "\n") {
		t.Errorf("lines were lost or out of order: %d bytes", len(got))
	}
}

func TestShutdownCommandWarnsEveryone(t *testing.T) {
	server := mucktest.Serve(t, "", "--world", "minimal")
	ann := server.Player("Ann")
	_ = server.Login("Wizard").Send("@shutdown")
	if heard, err := ann.ReadUntil("shutting down"); err != nil {
		t.Errorf("Ann got %q, %v", heard, err)
	}
	if err := server.Wait(); err != nil {
		t.Error(err)
	}
}

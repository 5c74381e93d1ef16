package history_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// sack is a world in which Ann has a thing with many properties.
type sack struct {
	*mucktest.World
	t   *testing.T
	ann *mucktest.Client
	ref string
}

func newSack(t *testing.T, thousands, bytesEach int) sack {
	t.Parallel()
	s := sack{World: mucktest.Start(t, mucktest.Config{}), t: t}
	s.ann = s.Player("Ann")
	s.ref = s.ann.Make("@create sack")
	s.Do(func(turn *act.Turn) {
		for i := range thousands * 1000 {
			turn.Tx.SetProp(s.thing(turn), fmt.Sprint("heap/", i), world.Text(strings.Repeat("x", bytesEach)))
		}
	})
	return s
}

func (s sack) thing(turn *act.Turn) *world.Object {
	id, _ := world.ParseID(s.ref)
	return turn.World.Get(id)
}

// holds checks how many properties it has, where -1 means that it is gone.
func (s sack) holds(want int) {
	s.t.Helper()
	got := -1
	s.Do(func(turn *act.Turn) {
		if o := s.thing(turn); o != nil {
			got = o.Props("heap").Len()
		}
	})
	if got != want {
		s.t.Errorf("the sack has %d properties, want %d", got, want)
	}
}

func TestACommandOfManySlicesIsUndoneAndRedoneAsOne(t *testing.T) {
	s := newSack(t, 20, 1)
	s.ann.Must("@recycle sack")
	if listed := strings.Count(s.ann.Type("@history"), "@recycle"); listed != 1 {
		t.Errorf("@history lists it %d times", listed)
	}
	s.Restart()
	ann := s.Login("Ann")
	for range 2 {
		ann.Expect("@undo", "@recycle sack")
		s.holds(20_000)
		ann.Expect("@redo", "@recycle sack")
		s.holds(-1)
	}
	ann.Must("@undo skip")
	ann.Expect("@undo", "@create sack")
}

func TestAWizardUndoesManySlicesAndCountsThemAsOne(t *testing.T) {
	s := newSack(t, 20, 1)
	s.Advance(time.Hour)
	s.ann.Must("@set sack=heap/:", "@name sack=bag")
	s.holds(0)
	s.Wizard.Expect("@undo Ann=10m", "2 commands")
	s.holds(20_000)
}

func TestACommandTooLargeToKeepLeavesNoPartOfItself(t *testing.T) {
	s := newSack(t, 10, 1000)
	s.ann.Expect("@set sack=heap/:", "@undo cannot take it back")
	s.holds(0)
	s.ann.Expect("@undo skip", "@create sack")
}

func TestTheAuditLogIsBoundedAndNewestFirst(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@tune audit_limit=1000")
	w.Stop()
	env := w.Engine.Env()
	audit := history.OpenAudit(env.World)
	for i := range 1200 {
		turn := env.Begin(w.Clock.Now(), nil)
		audit.Record(turn, env.World.Player("Wizard"), fmt.Sprint(i, " ", strings.Repeat("é", 1000)))
		turn.Keep()
	}
	next := 1199
	for entry := range audit.Entries(env.World) {
		if entry.Wizard != "Wizard" || !strings.HasPrefix(entry.Did, fmt.Sprint(next, " é")) || !strings.HasSuffix(entry.Did, "é…") || len(entry.Did) > 503 {
			t.Fatalf("entry %d is %+v", next, entry)
		}
		next--
	}
	if next != 199 {
		t.Errorf("it keeps %d entries", 1199-next)
	}
}

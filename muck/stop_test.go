package muck_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
)

func TestAStopCancelsOffloadedWorkAndAwaitsIt(t *testing.T) {
	var ended atomic.Bool
	w := mucktest.Start(t, mucktest.Config{Features: []act.Feature{{Stop: func(turn *act.Turn) {
		turn.Tx.SetName(turn.World.Player("Wizard").Location(), "Ruins")
	}}}})
	began := make(chan struct{})
	w.Wizard.Session.Run(func(turn *act.Turn) error {
		turn.Offload(func(ctx context.Context) {
			close(began)
			<-ctx.Done()
			ended.Store(true)
		}, func(*act.Turn) error { return nil })
		return nil
	})
	<-began
	w.Stop()
	if !ended.Load() {
		t.Error("the engine stopped before its work had")
	}
	mucktest.Equal(t, w.Stored().Player("Wizard").Location().Name(), "Ruins")
	if err := w.Engine.Do(t.Context(), func(*act.Turn) error { return nil }); !errors.Is(err, muck.ErrStopped) {
		t.Errorf("a turn after the stop gave %v", err)
	}
}

func TestAStopUndoesTheTurnThatIsRunning(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	began := make(chan struct{})
	w.Wizard.Session.Run(func(turn *act.Turn) error {
		turn.Tx.SetName(turn.By.Location(), "Half done")
		close(began)
		turn.Meter.Whole(func() {
			for {
				turn.Meter.Charge(1)
			}
		})
		return nil
	})
	<-began
	w.Stop()
	mucktest.Equal(t, w.Stored().Player("Wizard").Location().Name(), "Room Zero")
	mucktest.Contains(t, w.Wizard.Heard(), "shutting down")
}

func TestDoGivesUpWithItsContextAndItsTurnNeverRuns(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	busy, free := make(chan struct{}), make(chan struct{})
	w.Wizard.Session.Run(func(*act.Turn) error { close(busy); <-free; return nil })
	<-busy
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	err := w.Engine.Do(ctx, func(*act.Turn) error { t.Error("it ran"); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Do gave %v", err)
	}
	close(free)
	w.Engine.Sync()
}

package act_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

const size, reserve = 2_000_000, 250_000

// stage is a world whose engine has stopped, so that a test can run the turns itself.
type stage struct {
	env              *act.Env
	wizard, ann, bob *world.Object
}

func newStage(t *testing.T) stage {
	w := mucktest.Start(t, mucktest.Config{})
	w.Player("Ann")
	w.Player("Bob")
	w.Stop()
	env := w.Engine.Env()
	return stage{env, env.World.Player("Wizard"), env.World.Player("Ann"), env.World.Player("Bob")}
}

// turn begins one that Ann pays for.
func (s stage) turn() *act.Turn {
	t := s.env.Begin(time.Unix(0, 0), nil)
	t.Meter.SetPayer(s.ann.ID())
	return t
}

// burn charges the meter in small steps, and gives how many units it was allowed.
func burn(t *act.Turn, work int) (allowed int, stopped bool) {
	refusal, _ := t.Try(func() error {
		for ; allowed < work; allowed += 1000 {
			t.Meter.Charge(1000)
		}
		return nil
	})
	return allowed, errors.Is(refusal, act.ErrSpent)
}

func forever(t *act.Turn) func() {
	return func() {
		for {
			t.Meter.Charge(1000)
		}
	}
}

func TestTryTakesBackWhatIsRefusedOrTooMuch(t *testing.T) {
	s, broken := newStage(t), errors.New("broken")
	for _, tt := range []struct {
		end              func(*act.Turn) error
		refusal, failure error
		kept             bool
	}{
		{func(*act.Turn) error { return nil }, nil, nil, true},
		{func(*act.Turn) error { return act.ErrBadAmount }, act.ErrBadAmount, nil, false},
		{func(turn *act.Turn) error { turn.Meter.Charge(size + 1); return nil }, act.ErrSpent, nil, false},
		{func(*act.Turn) error { return broken }, nil, broken, true}, // for the caller to roll back whole
	} {
		turn := s.turn()
		refusal, err := turn.Try(func() error {
			turn.Tx.SetName(s.ann, "Anne")
			return tt.end(turn)
		})
		if kept := s.ann.Name() == "Anne"; !errors.Is(refusal, tt.refusal) || !errors.Is(err, tt.failure) || kept != tt.kept {
			t.Errorf("got %v, %v and kept %t; want %v, %v and %t", refusal, err, kept, tt.refusal, tt.failure, tt.kept)
		}
		turn.Rollback()
	}
}

func TestSparePartsLeaveTheTurnEnoughToFinish(t *testing.T) {
	s := newStage(t)
	turn := s.turn()
	for _, owner := range []*world.Object{s.ann, s.bob, s.wizard} {
		if turn.SpareFor(owner, func() { turn.Tx.SetName(s.ann, "Anne"); forever(turn)() }) {
			t.Errorf("%s's endless part was done", owner.Name())
		}
	}
	if turn.Spare(forever(turn)) || s.ann.Name() != "Ann" {
		t.Errorf("an endless part was kept: the name is %s", s.ann.Name())
	}
	if _, stopped := burn(turn, reserve); stopped {
		t.Error("the turn's own work had no reserve")
	}
}

func TestOneOwnerLeavesRoomForAnothersParts(t *testing.T) {
	s := newStage(t)
	turn := s.turn()
	turn.SpareFor(s.bob, forever(turn))
	if turn.SpareFor(s.bob, func() {}) {
		t.Error("Bob got a second go")
	}
	if !turn.SpareFor(s.ann, func() { turn.Meter.Charge(size / 5) }) {
		t.Error("Ann's part was skipped for Bob's")
	}
}

func TestOwnersPayForTheirPartsAndWhoeverSetsOffAWizardsPaysForThat(t *testing.T) {
	s := newStage(t)
	turn := s.turn()
	turn.Meter.Charge(1)
	turn.SpareFor(s.bob, func() { turn.Meter.Charge(20) })
	turn.SpareFor(s.wizard, func() { turn.Meter.Charge(300) })
	got := map[act.Bill]int64{}
	for bill, work := range turn.Meter.Bills() {
		got[bill] += work
	}
	if want := (map[act.Bill]int64{{Payer: s.ann.ID(), Cause: world.Nothing}: 301, {Payer: s.bob.ID(), Cause: s.ann.ID()}: 20}); !maps.Equal(got, want) {
		t.Errorf("the bills are %v, want %v", got, want)
	}
}

func TestWholeWorkIsNeverStoppedUnlessAProgramAsksForIt(t *testing.T) {
	s := newStage(t)
	var alone, inProgram bool
	turn := s.turn()
	turn.Meter.Whole(func() { _, alone = burn(turn, 3*size) })
	turn = s.turn()
	turn.Meter.Overdraw(0, func() { turn.Meter.Whole(func() { _, inProgram = burn(turn, 3*size) }) })
	if alone || !inProgram {
		t.Errorf("stopped alone: %t, and in a program: %t", alone, inProgram)
	}
}

func TestOverdraftsNeverMultiply(t *testing.T) {
	turn := newStage(t).turn()
	var allowed []int
	for range 2 {
		turn.Meter.Overdraw(5*size, func() {
			work, _ := burn(turn, 4*size)
			allowed = append(allowed, work)
		})
	}
	if allowed[0] != 4*size || allowed[1] > reserve {
		t.Errorf("the two were allowed %v", allowed)
	}
}

func TestAnInterruptPassesEveryTry(t *testing.T) {
	turn := newStage(t).turn()
	turn.Meter.Interrupt(true)
	defer func() {
		if err := act.Halted(recover()); !errors.Is(err, act.ErrInterrupted) {
			t.Errorf("the turn ended with %v", err)
		}
	}()
	turn.Meter.Whole(func() { turn.Spare(func() { burn(turn, size) }) })
}

func TestNoNestingOfPartsPassesTheBound(t *testing.T) {
	s := newStage(t)
	for seed := range uint64(300) {
		dice, turn := rand.New(rand.NewPCG(seed, 0)), s.turn()
		var work func(depth int)
		work = func(depth int) {
			for range dice.IntN(8) {
				inner := func() { work(depth + 1) }
				switch choice := dice.IntN(5); {
				case depth == 4 || choice > 2:
					turn.Meter.Charge(dice.IntN(size / 4))
				case choice == 0:
					turn.Spare(inner)
				default:
					turn.SpareFor([]*world.Object{s.ann, s.bob, s.wizard}[dice.IntN(3)], inner)
				}
			}
		}
		_, _ = turn.Try(func() error { work(0); return nil })
		var billed int64
		for _, amount := range turn.Meter.Bills() {
			billed += amount
		}
		if used := turn.Meter.Used(); used > size+2*reserve || billed != used {
			t.Errorf("seed %d: used %d, and billed %d", seed, used, billed)
		}
	}
}

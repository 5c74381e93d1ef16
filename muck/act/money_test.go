package act_test

import (
	"testing"

	"muckle/muck/world"
)

func TestPayingMakesAndLosesNoPennies(t *testing.T) {
	s := newStage(t)
	for _, tt := range []struct {
		ann, bob, amount int64
		to               *world.Object
		wantAnn, wantBob int64
		refused          bool
	}{
		{10, 0, 10, s.bob, 0, 10, false},
		{10, 0, 11, s.bob, 10, 0, true},
		{10, world.MaxPennies, 1, s.bob, 10, world.MaxPennies, true},
		{world.MaxPennies, 0, 5, s.ann, world.MaxPennies, 0, false},
	} {
		turn := s.turn()
		turn.Tx.SetPennies(s.ann, tt.ann)
		turn.Tx.SetPennies(s.bob, tt.bob)
		err := turn.Pay(s.ann, tt.to, tt.amount)
		if s.ann.Pennies() != tt.wantAnn || s.bob.Pennies() != tt.wantBob || (err != nil) != tt.refused {
			t.Errorf("paying %d of %d to %s left %d and %d, with %v", tt.amount, tt.ann, tt.to.Name(), s.ann.Pennies(), s.bob.Pennies(), err)
		}
		turn.Rollback()
	}
}

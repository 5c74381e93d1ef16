package act

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARingHoldsTheNewestMessagesThatFit(t *testing.T) {
	dice := rand.New(rand.NewPCG(16, 5))
	var r ring
	var want []Recalled
	for serial := range int64(20_000) {
		if dice.IntN(200) == 0 {
			safe := serial - dice.Int64N(20)
			r.dropAfter(safe)
			want = slices.DeleteFunc(want, func(line Recalled) bool { return line.serial > safe })
		}
		mostBytes := []int{500, 100_000}[serial/1000%2]
		line := Recalled{serial: serial, bytes: 1 + dice.Int32N(40)}
		r.add(line, mostBytes)
		want = append(want, line)
		for size, i := 0, len(want)-1; i >= 0; i-- {
			if size += int(want[i].bytes); size > mostBytes || len(want)-i > RecallLines {
				want = want[i+1:]
				break
			}
		}
		if got := r.appendTo(nil); !slices.Equal(got, want) {
			t.Fatalf("after message %d the ring has %d messages, want %d", serial, len(got), len(want))
		}
	}
}

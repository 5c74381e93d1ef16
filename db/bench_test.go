package db

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"muckle/muck/world"
)

// BenchmarkCommit moves some of 3,000 busy objects, in a small world and a large one.
func BenchmarkCommit(b *testing.B) {
	for _, objects := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint("objects=", objects), func(b *testing.B) {
			d, _ := opened(b, created(b, village(objects)))
			for _, moves := range []int{1, 30, 300} {
				b.Run(fmt.Sprint("moves=", moves), func(b *testing.B) { benchmarkMoves(b, d, moves) })
			}
		})
	}
}

func benchmarkMoves(b *testing.B, d *DB, moves int) {
	dice := rand.New(rand.NewPCG(1, 2))
	batch := &world.Batch{Places: make([]world.Place, moves)}
	arrival := int64(10_000_000)
	for b.Loop() {
		for i := range batch.Places {
			arrival++
			batch.Places[i] = world.Place{ID: world.ID(6 + dice.IntN(3000)), Location: 2, Arrival: arrival}
		}
		noError(b, d.Commit(batch))
	}
}

func BenchmarkCreateMillion(b *testing.B) {
	w := village(1_000_000)
	for b.Loop() {
		created(b, w)
	}
}

func BenchmarkLoadMillion(b *testing.B) {
	path := created(b, village(1_000_000))
	for b.Loop() {
		d := must(Open(path))
		must(d.Load())
		noError(b, d.Close())
	}
}

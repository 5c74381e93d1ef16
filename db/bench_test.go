package db

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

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

// BenchmarkBackupMillion also reports the slowest of the commits that go on beside it.
func BenchmarkBackupMillion(b *testing.B) {
	path := created(b, village(1_000_000))
	d, _ := opened(b, path)
	var slowest time.Duration
	for b.Loop() {
		done := make(chan error, 1)
		go func() { done <- Backup(b.Context(), path, filepath.Join(b.TempDir(), "copy.db")) }()
		for len(done) == 0 {
			began := time.Now()
			noError(b, d.Commit(&world.Batch{Places: []world.Place{{ID: 6, Location: 2, Arrival: began.UnixNano()}}}))
			slowest = max(slowest, time.Since(began))
		}
		noError(b, <-done)
	}
	b.ReportMetric(slowest.Seconds()*1000, "ms/slowest-commit")
}

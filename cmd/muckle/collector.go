package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"muckle/db"
	"muckle/muck/world"
)

const (
	leastHeadroom = 32 << 20
	leastPercent  = 20
	// A connection's goroutine has a stack that must be scanned, so a crowd of them makes collections long. They should be rare too.
	headroomPerGoroutine = 12 << 10
)

// paceCollector sets the garbage collector's target after each collection. Go's
// default lets the heap double, which wastes memory on a large world and
// collects too often on a small one. GOGC, if set, has the last word.
func paceCollector() {
	aimCollector(0)
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

// aimCollector lets the heap reach at least a size before the next collection.
func aimCollector(heapBytes int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20 // Go reckons from this while less is live
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), smallestHeap)
	headroom := max(leastHeadroom, int64(runtime.NumGoroutine())*headroomPerGoroutine, heapBytes-live)
	debug.SetGCPercent(int(max(100*headroom/live, leastPercent)))
}

// load spares the collections that would find little but the world itself, which would take a third of the time.
func load(store *db.DB, path string) (*world.World, error) {
	if info, err := os.Stat(path); err == nil {
		aimCollector(info.Size() * 5 / 2) // about the most that a world takes in memory
		defer aimCollector(0)
	}
	return store.Load()
}

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	leastHeadroom = 32 << 20
	leastPercent  = 30
	mostPercent   = 800
)

// paceCollector sets the garbage collector's target after each collection. Go's
// default lets the heap double, which wastes memory on a large world and
// collects too often on a small one. GOGC, if set, has the last word.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(collectorPercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

func collectorPercent(liveBytes uint64) int {
	return int(min(max(100*leastHeadroom/max(liveBytes, 1), leastPercent), mostPercent))
}

package mucktest

import (
	"os"
	"runtime/debug"
)

// A test's heap is small and short-lived, so at Go's usual pace it would be collected all the time. GOGC, if set, has the last word.
func init() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

package main

import (
	"strings"
	"testing"
)

func TestUnreadLogHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	for lines, wantDrops := range map[int]bool{logLinesWaiting: false, 10 * logLinesWaiting: true} {
		var out transcript
		out.mu.Lock() // as a full pipe does
		log, flush := newLogger(&out, "info")
		for range lines {
			log.Info().Msg("hello")
		}
		out.mu.Unlock()
		flush()
		eventually(t, "the lines that waited", func() bool { return strings.Count(out.String(), "hello") >= logLinesWaiting })
		if got := strings.Contains(out.String(), "were dropped"); got != wantDrops {
			t.Errorf("after %d lines, a notice of drops = %t, want %t", lines, got, wantDrops)
		}
	}
}

package progress

import (
	"strings"
	"testing"
)

func TestBar(t *testing.T) {
	for _, tt := range []struct {
		name           string
		terminal       bool
		done, total    int
		redraws, lines int
		last           string
	}{
		{"a small job shows nothing", true, worthShowing - 1, worthShowing - 1, 0, 0, ""},
		{"a terminal redraws one line", true, 50_000, 50_000, 100, 1, "=] 100% of 50000\n"},
		{"a log gets ten lines", false, 50_000, 50_000, 0, 10, "=] 100% of 50000\n"},
		{"a job that stops leaves a whole line", true, 25_000, 50_000, 50, 1, " ]  50% of 50000\n"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var out strings.Builder
			bar := New(&out, tt.terminal)
			step := bar.Step("Reading")
			for done := range tt.done + 1 {
				step(done, tt.total)
			}
			bar.Close()
			got := out.String()
			if strings.Count(got, "\r") != tt.redraws || strings.Count(got, "\n") != tt.lines || !strings.HasSuffix(got, tt.last) {
				t.Errorf("got %q, want %d redraws and %d lines ending in %q", got, tt.redraws, tt.lines, tt.last)
			}
		})
	}
}

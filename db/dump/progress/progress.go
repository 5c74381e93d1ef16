// Package progress shows how far a long import has come.
package progress

import (
	"fmt"
	"io"
	"strings"
)

const (
	// A step over fewer objects than this is done before anyone would wonder.
	worthShowing = 20_000
	barWidth     = 40
	// A log gets a line for each tenth, where a terminal redraws at each hundredth.
	logStride = 10
)

// Bar draws the steps of one job, one after another. It is not safe for concurrent use.
type Bar struct {
	out      io.Writer
	terminal bool
	midLine  bool
}

// New is a bar that redraws itself on a terminal, and writes plain lines elsewhere.
func New(out io.Writer, terminal bool) *Bar { return &Bar{out: out, terminal: terminal} }

// Step gives the function through which one step tells how many of its objects are done.
func (b *Bar) Step(name string) func(done, total int) {
	shown := 0
	return func(done, total int) {
		if total < worthShowing {
			return
		}
		percent := int(min(int64(done)*100/int64(total), 100))
		if !b.terminal {
			percent -= percent % logStride
		}
		if percent > shown {
			shown = percent
			b.draw(name, percent, total)
		}
	}
}

func (b *Bar) draw(name string, percent, total int) {
	filled := percent * barWidth / 100
	line := fmt.Sprintf("%-8s [%-*s] %3d%% of %d", name, barWidth, strings.Repeat("=", filled), percent, total)
	if b.terminal {
		line = "\r" + line
	}
	if b.midLine = b.terminal && percent < 100; !b.midLine {
		line += "\n"
	}
	_, _ = io.WriteString(b.out, line) // the job goes on without its bar
}

// Close ends a bar that stopped part way, so that what follows starts on its own line.
func (b *Bar) Close() {
	if b.midLine {
		b.midLine = false
		_, _ = io.WriteString(b.out, "\n")
	}
}

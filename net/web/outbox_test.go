package web

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/text"
)

func numbered(n int) *text.Message {
	return text.New(text.Plain(fmt.Sprintf("%06d", n) + strings.Repeat(".", 1024-6-2*pieceBytes)))
}

// drain gives the text of each line that waits, and the type of anything else.
func drain(o *outbox) (got []string) {
	for {
		frame, last := o.take()
		for _, m := range frame {
			switch m := m.(type) {
			case wireText:
				got = append(got, strings.TrimRight(m.Spans[0].Text, "."))
			case wireControl:
				got = append(got, m.Type)
			}
		}
		if last || len(frame) == 0 {
			return got
		}
	}
}

func TestOutboxLimits(t *testing.T) {
	for _, tt := range []struct {
		name       string
		writing    time.Duration
		sent, kept int // in KiB
	}{
		{"a stalled reader keeps all up to the limit", time.Minute, 256, 256},
		{"a stalled reader loses the oldest beyond it", time.Minute, 5000, 256},
		{"a reader that keeps up loses nothing of a burst", time.Second, 8192, 8192},
		{"even a burst is bounded", time.Second, 20000, 8192},
	} {
		t.Run(tt.name, func(t *testing.T) {
			now, counted := time.Unix(1, 0), 0
			o := newOutbox(func() time.Time { return now }, func(n int) { counted += n })
			o.Send(numbered(0))
			o.take()
			now = now.Add(tt.writing)
			o.AskSecret("Password: ")
			for n := range tt.sent {
				o.Send(numbered(n))
			}
			o.end("bye", false)
			o.Send(numbered(0))

			got, lost := drain(o), tt.sent-tt.kept
			if counted != lost {
				t.Errorf("counted %d drops, want %d", counted, lost)
			}
			if lost > 0 {
				if !strings.HasPrefix(got[0], fmt.Sprintf("[%d lines were dropped", lost)) {
					t.Fatalf("first line = %q, want a notice of %d lines", got[0], lost)
				}
				got = got[1:]
			}
			var want []string
			for n := lost; n < tt.sent; n++ {
				want = append(want, fmt.Sprintf("%06d", n))
			}
			if strings.Join(got, " ") != strings.Join(want, " ")+" secret goodbye" {
				t.Errorf("got %d messages from %s, want lines %d to %d in order, then secret and goodbye", len(got), got[0], lost, tt.sent-1)
			}
		})
	}
}

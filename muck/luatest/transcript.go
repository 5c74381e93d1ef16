package luatest

import (
	"slices"
	"strings"
	"sync"

	"muckle/muck/text"
)

const transcriptLength = 40

// A transcript keeps the last things that were typed, seen and done, for a failure's report.
type transcript struct {
	mu      sync.Mutex
	entries []entry
}

// An entry is a note, or a message and who saw it.
type entry struct {
	note    string
	message *text.Message
	readers []string
}

func (t *transcript) note(note string) { t.add(entry{note: note}) }

func (t *transcript) saw(reader string, m *text.Message) {
	t.add(entry{message: m, readers: []string{reader}})
}

func (t *transcript) add(e entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := len(t.entries); n > 0 && e.message != nil && t.entries[n-1].message == e.message {
		t.entries[n-1].readers = append(t.entries[n-1].readers, e.readers...)
		return
	}
	if len(t.entries) == 2*transcriptLength {
		t.entries = slices.Delete(t.entries, 0, transcriptLength)
	}
	t.entries = append(t.entries, e)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var lines []string
	for _, e := range t.entries[max(0, len(t.entries)-transcriptLength):] {
		if e.message == nil {
			lines = append(lines, e.note)
			continue
		}
		readers := strings.Join(e.readers[:min(len(e.readers), 3)], ", ")
		if len(e.readers) > 3 {
			readers += " and others"
		}
		for _, line := range e.message.PlainLines(text.MaxWidth) {
			lines = append(lines, "  "+readers+": "+line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "\nThe end of the transcript:\n" + indent(strings.Join(lines[max(0, len(lines)-2*transcriptLength):], "\n"))
}

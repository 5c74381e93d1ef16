package link

import (
	"strings"
	"testing"
)

func TestALongListSaysWhereReadingStopped(t *testing.T) {
	for names, want := range map[int]int{maxEntries: maxEntries, 10 * maxEntries: maxEntries + 1} {
		entries := ReadList(seeker(), strings.Repeat("pot ", names))
		if last := entries[len(entries)-1]; len(entries) != want || (last.Err != nil) != (names > maxEntries) {
			t.Errorf("%d names gave %d entries, and the last has the error %v; want %d", names, len(entries), last.Err, want)
		}
	}
}

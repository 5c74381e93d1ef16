package lock

import (
	"strings"
	"testing"
)

func TestAWildcardThatTakesTooLongFails(t *testing.T) {
	pattern := "*" + strings.Repeat("a", 1000) + "b" // a thousand steps for each letter that it starts from
	for letters, want := range map[int]bool{2000: true, 60_000: false} {
		if got := Wildcard(pattern, strings.Repeat("a", letters)+"b"); got != want {
			t.Errorf("against %d letters: %t, want %t", letters, got, want)
		}
	}
}

package text_test

import (
	"strings"
	"testing"

	"muckle/muck/text"
)

func TestList(t *testing.T) {
	for items, want := range map[string]string{"": "", "A": "A", "A B": "A or B", "A B C": "A, B or C"} {
		if got := text.List(strings.Fields(items), "or"); got != want {
			t.Errorf("List(%q) = %q, want %q", items, got, want)
		}
	}
}

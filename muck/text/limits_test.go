package text

import (
	"strings"
	"testing"
)

func TestATagThatIsTooLongIsText(t *testing.T) {
	for length, isTag := range map[int]bool{maxTagLength: true, maxTagLength + 1: false, 8000: false} {
		tag := "[red" + strings.Repeat(" ", length-len("[red bold]")) + " bold]"
		if got := String(Markup(tag + "x[/]")); (got == "x") != isTag {
			t.Errorf("a tag of %d bytes gives %.100q", length, got)
		}
	}
}

package act

import (
	"strings"
	"testing"
)

// FuzzFillHanding holds that a name is put in whole and never read as a code, and that the other words stay.
func FuzzFillHanding(f *testing.F) {
	f.Add("gives [t]N [m]p [o], [m]P [x] [m] [t", "[m]N")
	f.Fuzz(func(t *testing.T, format, thing string) {
		word := func(letter byte) string { return "[o]" }
		got, marked := fillHanding(format, thing, word, word), fillHanding(format, "\x00", word, word)
		if !strings.Contains(format, "\x00") && got != strings.ReplaceAll(marked, "\x00", thing) {
			t.Errorf("%q with %q gave %q", format, thing, got)
		}
		if !strings.Contains(format, "[") && got != format {
			t.Errorf("%q, which has no code, gave %q", format, got)
		}
	})
}

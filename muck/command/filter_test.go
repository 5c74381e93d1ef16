package command

import (
	"errors"
	"strings"
	"testing"

	"muckle/muck/world"
)

func FuzzParseFilter(f *testing.F) {
	for _, seed := range []string{"", "R!L", "EU=location", " ! ! rooms link_ok ~20@^1 = c", "é\xff=", "~99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		parsed, err := parseFilter(typed)
		if _, refused := errors.AsType[world.Refusal](err); err != nil && !refused {
			t.Fatalf("%q gave %v, which is no refusal", typed, err)
		}
		if len(parsed.terms)+len(parsed.types) > maxFilterTerms {
			t.Fatalf("%q has too many terms", typed)
		}
		if err != nil || strings.TrimSpace(strings.Split(typed, "=")[0]) == "" {
			return
		}
		twice, err := parseFilter("! !" + typed)
		if err != nil || twice.output != parsed.output || len(twice.types) != len(parsed.types) || len(twice.terms) != len(parsed.terms) {
			t.Fatalf("negating %q twice changed it: %v", typed, err)
		}
	})
}

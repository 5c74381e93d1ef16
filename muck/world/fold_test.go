package world

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCompareFoldAgreesWithLoweringBoth(t *testing.T) {
	dice, letters := rand.New(rand.NewPCG(1, 2)), []rune("@AZ[`az{ \x7féÉ")
	for range 50_000 {
		a := make([]rune, dice.IntN(30))
		for i := range a {
			a[i] = letters[dice.IntN(len(letters)-dice.IntN(2)*2)]
		}
		b := []rune(strings.ToUpper(string(a)))
		if len(b) > 0 {
			b[dice.IntN(len(b))] = letters[dice.IntN(len(letters))]
		}
		if got, want := CompareFold(string(a), string(b)), strings.Compare(strings.ToLower(string(a)), strings.ToLower(string(b))); got != want {
			t.Fatalf("CompareFold(%q, %q) = %d, want %d", string(a), string(b), got, want)
		}
	}
}

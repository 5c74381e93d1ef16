package world

import (
	"math/rand/v2"
	"testing"
)

func TestSetPropsAgreesWithSetProp(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	names := []string{"a", "A", "b", "a-", "É", "é", "\xff", "/a", "b/"}
	for range 500 {
		singly, together := NewLoader(), NewLoader()
		singly.add(Row{Type: Room})
		together.add(Row{Type: Room})
		rows := make([]PropRow, dice.IntN(30))
		for i := range rows {
			rows[i] = PropRow{Path: names[dice.IntN(len(names))], Value: Int(int64(i))}
			for range dice.IntN(3) {
				rows[i].Path += "/" + names[dice.IntN(len(names))]
			}
			singly.SetProp(Root, rows[i].Path, rows[i].Value)
		}
		together.SetProps(Root, rows)
		if got, want := together.w.Fingerprint(), singly.w.Fingerprint(); got != want {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	}
}

package world

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func pathsOf(props func(func(string, Value) bool)) (paths []string) {
	for path := range props {
		paths = append(paths, path)
	}
	return paths
}

func byName(a, b string) int { return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/")) }

func TestLargeFoldersAgreeWithAMapThroughChangesAndRollbacks(t *testing.T) {
	dice, w := rand.New(rand.NewPCG(7, 8)), Minimal(time.Time{})
	god, model := w.Get(God), map[string]Value{}
	w.Stored(god)
	for round := range 60 {
		tx, changed := w.Begin(time.Time{}), maps.Clone(model)
		for range 1000 {
			path, value := fmt.Sprint([]string{"", "dir/", "dir/7/"}[dice.IntN(3)], dice.IntN(4*pageLength)), Text(fmt.Sprint(round))
			if changed[path] = value; dice.IntN(30) < round { // at first it grows, and in the end it only shrinks
				value = Value{}
				delete(changed, path)
			}
			tx.SetProp(god, path, value)
		}
		if dice.IntN(4) == 0 {
			tx.Rollback()
		} else {
			model = changed
		}

		want := slices.SortedFunc(maps.Keys(model), byName)
		if got := pathsOf(god.AllProps()); !slices.Equal(got, want) {
			t.Fatalf("round %d: the tree has %d paths, want %d, or they are out of order", round, len(got), len(want))
		}
		for path, value := range model {
			if god.Get(path) != value {
				t.Fatalf("round %d: %s is %v, want %v", round, path, god.Get(path), value)
			}
		}
		after := fmt.Sprint("dir/", dice.IntN(4*pageLength))
		want = slices.DeleteFunc(want, func(path string) bool { return !strings.HasPrefix(path, "dir/") || byName(path, after) <= 0 })
		if got := pathsOf(god.PropsBelow("DIR", after)); !slices.Equal(got, want) {
			t.Fatalf("round %d: %d paths follow %s, want %d", round, len(got), after, len(want))
		}
		if got, want := w.Stored(god), god.Stored(); got != want {
			t.Fatalf("round %d: the running total is %d, and the tree measures %d", round, got, want)
		}
	}
}

func TestStoredCountsFoldersAndFollowsAnObjectToItsNewOwner(t *testing.T) {
	w := Minimal(time.Time{})
	tx, god, root := w.Begin(time.Time{}), w.Get(God), w.Get(Root)
	ann := tx.Create(Player, "Ann", nil, root)
	const size = 3*64 + len("a/b/c") + len("text")
	expect := func(when string, gods, anns int) {
		t.Helper()
		if w.Stored(god) != int64(gods) || w.Stored(ann) != int64(anns) {
			t.Errorf("%s: #1 stores %d and Ann %d, want %d and %d", when, w.Stored(god), w.Stored(ann), gods, anns)
		}
	}
	tx.SetProp(root, "a/b/c", Text("text"))
	expect("written", size, 0)
	given := tx.Savepoint()
	tx.SetOwner(root, ann)
	expect("given away", 0, size)
	tx.RollbackTo(given)
	expect("rolled back", size, 0)
}

package link

import (
	"slices"
	"testing"
	"time"

	"muckle/muck/match"
	"muckle/muck/world"
)

// seeker is a wizard who carries, as #2 to #5, a brass bell, a brass key, a pot and a thing called 2.
func seeker() match.Seeker {
	w := world.Minimal(time.Time{})
	tx, god := w.Begin(time.Time{}), w.Get(world.God)
	for _, name := range []string{"brass bell", "brass key", "pot", "2"} {
		tx.SetHome(tx.Create(world.Thing, name, god, god), world.God)
	}
	return match.Seeker{World: w, Self: god, Rights: world.RightsOf(god)}
}

func TestReadList(t *testing.T) {
	const refused = world.Nothing
	for _, tt := range []struct {
		name, typed string
		want        []world.ID
	}{
		{"the longest run of words is one name", "0 #3 brass bell pot", []world.ID{0, 3, 2, 4}},
		{"a semicolon ends a name", "brass; bell;;", []world.ID{refused, 2}},
		{"a word of digits is always a number", "2", []world.ID{2}},
		{"home and nil are destinations, and repeats stay", "HOME nil pot pot", []world.ID{world.Home, world.Nil, 4, 4}},
		{"an unknown word is refused alone", "pot teapot 99999999999 key", []world.ID{4, refused, refused, 3}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var got []world.ID
			for _, entry := range ReadList(seeker(), tt.typed) {
				got = append(got, entry.ID)
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("ReadList(%q) = %v, want %v", tt.typed, got, tt.want)
			}
		})
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("0 #3 brass bell;pot home *Wizard $x")
	s := seeker()
	f.Fuzz(func(t *testing.T, typed string) {
		entries := ReadList(s, typed)
		for _, entry := range entries {
			if entry.Err == nil && s.World.Get(entry.ID) == nil && entry.ID != world.Home && entry.ID != world.Nil {
				t.Errorf("%q gave %v, which is nothing", typed, entry.ID)
			}
		}
		if len(entries) > maxEntries+1 {
			t.Errorf("%d entries", len(entries))
		}
	})
}

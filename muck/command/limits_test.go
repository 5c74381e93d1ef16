package command_test

import (
	"fmt"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func TestSizesWorkUpToTheirLimitAndAreRefusedByName(t *testing.T) {
	r := strings.Repeat
	for _, tt := range []struct {
		name  string
		limit int
		says  string
		line  func(n int) string
	}{
		{"name", 1000, "1,000 bytes", func(n int) string { return "@create " + r("n", n) }},
		{"player name", 16, "16 characters", func(n int) string { return "@name me=" + r("é", n) + " secret" }},
		{"password", 256, "256 bytes", func(n int) string { return "@password secret=" + r("p", n) }},
		{"property path", 1000, "1,000 bytes", func(n int) string { return "@set me=" + r("p", n) + ":x" }},
		{"property levels", 32, "32 levels", func(n int) string { return "@set me=" + r("/p", n) + ":x" }},
		{"lock nesting", 32, "32 levels", func(n int) string { return "@lock lamp=" + r("(", n) + "me" + r(")", n) }},
		{"lock negations", 32, "32 levels", func(n int) string { return "@lock lamp=" + r("!", n) + "me" }},
		{"lock terms", 256, "256 terms", func(n int) string { return "@lock lamp=me" + r("|me", n-1) }},
		{"destinations", 50, "50 destinations", func(n int) string { return "@relink north=" + r("lamp ", n) }},
		{"doing", 100, "100 characters", func(n int) string { return "@doing " + r("é", n) }},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w, ann := stage(t)
			before := w.Fingerprint()
			ann.Expect(tt.line(tt.limit+1), tt.says)
			ann.Expect(tt.line(tt.limit*5), tt.says)
			if w.Fingerprint() != before {
				t.Error("a refused line changed the world")
			}
			ann.Must(tt.line(tt.limit))
		})
	}
}

func TestPropertyTextLimit(t *testing.T) {
	for size, ok := range map[int]bool{64 << 10: true, 64<<10 + 1: false, 8 << 20: false} {
		if err := act.CheckProp("a", world.Text(strings.Repeat("x", size))); (err == nil) != ok {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}

func TestQuota(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	w.Wizard.Must("@tune quota=2", "@create a", "@create b", "@create gift", "@set gift=C", "drop gift")
	ann.Must("@create a", "@dig b", "get gift")
	for _, line := range []string{"@create c", "@dig c", "@action c=me", "@clone a", "@chown gift"} {
		ann.Expect(line, "quota of 2")
	}
}

func TestActivationLimitsUndoTheWholeCommand(t *testing.T) {
	_, ann := stage(t)
	inner := ann.Make("@open deep1=key")
	for depth := 2; depth <= 33; depth++ {
		inner = ann.Make(fmt.Sprintf("@open deep%d=%s", depth, inner))
	}
	ann.Must("@open leaf="+strings.Repeat("nil ", 49), "@open wide="+strings.Repeat("leaf ", 20), "wide", "@open wider=key "+strings.Repeat("leaf ", 20))
	wide := "wider"
	for n := range 20 { // 50^20 paths, which must be quick to build and to refuse
		ann.Must(fmt.Sprintf("@open huge%d=%s", n, strings.Repeat(wide+";", 50)))
		wide = fmt.Sprint("huge", n)
	}
	for _, link := range []string{"deep33", "wider", wide} {
		ann.Must("@success " + link + "=Whirr.")
		if got := ann.Type(link); got != "That link does too much at once." {
			t.Errorf("%s gave %q", link, got)
		}
	}
	ann.Must("drop key", "get key", "deep32", "get key")
}

func TestNestingLimit(t *testing.T) {
	_, ann := stage(t)
	parent, top := "#0", ann.Make("@dig Top")
	for depth := 1; depth <= world.MaxDepth; depth++ {
		room := top
		if depth > 1 {
			room = ann.Make("@dig Level=" + parent)
		}
		parent = room
	}
	ann.Expect("@dig Level="+parent, "256 levels")
	ann.Expect("@teleport "+top+"=here", "256 levels")
	ann.Expect("@teleport key="+parent, "256 levels")
}

func TestLongListsAndSearchesSayWhereTheyStop(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	w.Do(func(turn *act.Turn) {
		god := turn.World.Get(world.God)
		for i := range 25_000 {
			turn.Tx.Create(world.Room, fmt.Sprint("Cell ", i), god, turn.World.Get(world.Root))
		}
	})
	w.Wizard.Expect("@find cell 2499", "Cell 2499(", "Cell 24999(", "11 objects found")
	w.Wizard.Expect("@find c*l 1?999", "10 objects found")
	w.Wizard.Expect("@owned", "Cell 4997(", "and 20002 more", "at most 5000")
}

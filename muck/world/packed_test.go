package world

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// loaded gives a world with the thing #2 and the link #3, whose properties are packed or else set one by one.
func loaded(rows []PropRow, packed bool) *World {
	l, packer := NewLoader(), NewPacker()
	for o := range Minimal(time.Time{}).All() {
		l.add(o.Row())
	}
	l.add(Row{ID: 2, Type: Thing, Name: "box", Owner: God})
	l.add(Row{ID: 3, Type: Link, Name: "out", Owner: God, Home: Nothing})
	for _, row := range rows {
		if packed {
			packer.Add(row)
		} else {
			l.SetProp(row.ID, row.Path, row.Value)
		}
	}
	l.link()
	l.AddPacked(packer)
	return l.w
}

func TestPackedPropertiesActAsThoseSetOneByOne(t *testing.T) {
	names := rapid.SampledFrom([]string{"a", "A", "b", "a-", "É", "é", "\xff", "/a", "b/", strings.Repeat("long", 100)})
	paths := rapid.OneOf(
		rapid.Map(rapid.SliceOfN(names, 1, 3), func(names []string) string { return strings.Join(names, "/") }),
		rapid.SampledFrom([]string{PropDescription, "@/value", PropKind, "/" + strings.ToUpper(PropKind), PropWhens + "/10"}),
	)
	values := rapid.SampledFrom([]Value{
		Text(""), Text("nul\x00"), Text("{mpi}").Bless(true), Text(strings.Repeat("x", 200)), Text(strings.Repeat("y", mostPackedBytes)),
		Int(math.MinInt64), Int(128), Float(math.NaN()), Bool(true), Ref(Nothing), Ref(2), Lock("#1"), List(), Table(),
	})
	ids := rapid.SampledFrom([]ID{Root, God, 2, 3})
	row := rapid.Custom(func(t *rapid.T) PropRow {
		return PropRow{ids.Draw(t, "id"), paths.Draw(t, "path"), values.Draw(t, "value")}
	})
	// Each may be an object's first use.
	uses := []func(*World, *Object, PropRow) any{
		func(_ *World, o *Object, r PropRow) any { return o.Get(r.Path) },
		func(_ *World, o *Object, r PropRow) any { return o.Props(r.Path).Len() },
		func(_ *World, o *Object, _ PropRow) any { return o.Props("").Len() },
		func(_ *World, o *Object, r PropRow) any { return strings.Join(pathsOf(o.PropsBelow(r.Path, "")), " ") },
		func(_ *World, o *Object, r PropRow) any { return o.holdsTableOver(r.Path) },
		func(w *World, o *Object, _ PropRow) any { return w.Stored(o.owner) },
		func(w *World, o *Object, _ PropRow) any { return w.KindOf(o).ID() },
		func(w *World, o *Object, _ PropRow) any { return len(w.whens[2]) - len(w.whens[o.id]) },
		func(w *World, o *Object, r PropRow) any { w.Begin(time.Time{}).SetProp(o, r.Path, r.Value); return nil },
		func(w *World, o *Object, r PropRow) any { w.Begin(time.Time{}).RemoveProps(o, r.Path); return nil },
	}
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(row, 0, 20).Draw(t, "rows")
		slices.SortStableFunc(rows, func(a, b PropRow) int { return int(a.ID - b.ID) })
		packed, model := loaded(rows, true), loaded(rows, false)
		for _, r := range rapid.SliceOfN(row, 0, 6).Draw(t, "uses") {
			use := uses[rapid.IntRange(0, len(uses)-1).Draw(t, "use")]
			if got, want := use(packed, packed.Get(r.ID), r), use(model, model.Get(r.ID), r); got != want {
				t.Fatalf("%v %q gave %v, want %v", r.ID, r.Path, got, want)
			}
		}
		if got, want := packed.Fingerprint(), model.Fingerprint(); got != want {
			t.Fatalf("got\n%.2000s\nwant\n%.2000s", got, want)
		}
	})
}

func TestOnlySmallTreesWaitForTheirFirstUse(t *testing.T) {
	for _, tt := range []struct {
		name, path, text string
		waits            bool
	}{
		{"a description waits", PropDescription, "A box.", true},
		{"a long text does not", PropDescription, strings.Repeat("x", mostPackedBytes), false},
		{"nor do many names", strings.Repeat("a/", mostPackedPathBytes), "", false},
		{"nor does what is sealed", PropHooks, "", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			box := loaded([]PropRow{{2, tt.path, Text(tt.text)}}, true).Get(2)
			box.Get(PropClient) // as a start asks of every player
			if waits := box.packed.rows != ""; waits != tt.waits {
				t.Errorf("packed = %t, want %t", waits, tt.waits)
			}
			if box.Get(tt.path) != Text(tt.text) || box.packed.rows != "" {
				t.Error("the first use did not give the value, or left it packed")
			}
		})
	}
}

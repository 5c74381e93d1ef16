package act_test

import (
	"fmt"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func TestHugeObjectsAreClonedEmptiedAndRecycledInSlices(t *testing.T) {
	var mostWork int64
	w := mucktest.Start(t, mucktest.Config{Features: []act.Feature{{Settle: func(turn *act.Turn) {
		if turn.Conn != nil {
			mostWork = max(mostWork, turn.Meter.Used())
		}
	}}}})
	ann := w.Player("Ann")
	count := func(ref string) (n int) {
		w.Do(func(turn *act.Turn) {
			id, _ := world.ParseID(ref)
			if o := turn.World.Get(id); o != nil {
				n = o.Props("heap").Len()
			}
		})
		return n
	}
	original := ann.Make("@create sack")
	for n := range 100 {
		ann.Must(fmt.Sprintf(`@lua local sack = world.find("sack") for i = 1, 990 do sack:set("heap/%dx" .. i, 1) end`, n))
	}
	ann.Expect("@clone sack", "Created thing sack(#4)")
	const clone = "#4"
	for _, step := range []struct {
		line            string
		original, clone int
	}{{"look", 99_000, 99_000}, {"@set " + original + "=heap/:", 0, 99_000}, {"@recycle " + clone, 0, 0}} {
		ann.Type(step.line)
		if a, b := count(original), count(clone); a != step.original || b != step.clone {
			t.Errorf("after %s, they have %d and %d properties", step.line, a, b)
		}
	}
	ann.Expect("examine "+clone, "There is no object")
	w.Do(func(*act.Turn) {
		if mostWork > size/2 {
			t.Errorf("a slice did %d units of work", mostWork)
		}
	})
}

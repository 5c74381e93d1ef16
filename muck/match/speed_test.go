package match_test

import (
	"fmt"
	"strings"
	"testing"

	"muckle/muck/match"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// BenchmarkNames gives the time for a unit of the meter among 300 of each kind of name. It should be near act.UnitTime.
func BenchmarkNames(b *testing.B) {
	r := strings.Repeat
	for _, tt := range []struct{ label, name, typed string }{
		{"short", "book ", "book 300"}, {"usual", "fine old leather book number ", "fine old leather book number 300"},
		{"long", r("p", 990), r("P", 990) + "x"}, {"words", r("a ", 490), r("A ", 200) + "x"}, {"short words", r("a ", 490), "A x"},
		{"wide", r("я ", 330), r("Я ", 100) + "x"}, {"wide word", r("я", 490), r("Я", 490) + "x"},
		{"aliases", r("a;", 490), "a!"}, {"usual aliases", "north;n;", "n!"}, {"wide aliases", r("я;", 330), "Я!"},
	} {
		w := mucktest.Start(b, mucktest.Config{})
		w.Stop()
		turn := w.Engine.Env().Begin(w.Clock.Now(), nil)
		turn.Meter.Stop()
		s := turn.As(turn.World.Player("Wizard")).Seeker()
		var last *world.Object
		kind := map[bool]world.Type{true: world.Link, false: world.Thing}[strings.Contains(tt.name, ";")]
		for n := range 300 {
			last = turn.Tx.Create(kind, fmt.Sprint(tt.name, n), s.Self, s.Self.Location())
		}
		measure := func(what string, do func()) {
			b.Run(tt.label+"/"+what, func(b *testing.B) {
				before := turn.Meter.Used()
				for b.Loop() {
					do()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(turn.Meter.Used()-before), "ns/unit")
			})
		}
		measure("find", func() { _, _ = s.Find(tt.typed, match.AnyType) })
		if kind == world.Link {
			measure("links", func() { s.Links(tt.typed) })
			measure("shadows", func() { s.Shadows(last) })
		} else {
			measure("contains", func() { s.Contains(last.Name(), tt.typed) })
		}
	}
}

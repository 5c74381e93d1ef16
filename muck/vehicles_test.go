package muck_test

import (
	"fmt"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// BenchmarkRiders times a say beside 100 listeners, who stand there or ride, and a drive with them aboard.
func BenchmarkRiders(b *testing.B) {
	w, wizard := crowdedWorld(b, 20_000)
	yard := wizard.Make("@dig Yard")
	wizard.Must("@tune player_start="+wizard.Make("examine here"), "@open north="+yard, "@create Rex", "@set Rex=Z", "@create bus", "@set bus=V", "@action board=bus", "@link board=bus", "drop bus")
	var crowd []*mucktest.Client
	for i := range 100 {
		crowd = append(crowd, w.Player(fmt.Sprint("Rider", i)))
	}
	b.Run("say to those who stand", func(b *testing.B) { onTheEngine(b, w, "say Good evening, all.") })
	b.Run("hand", func(b *testing.B) { onTheEngine(b, w, "hand egg to Rider7") })
	b.Run("puppet", func(b *testing.B) { onTheEngine(b, w, ">:wags.") })
	for _, c := range crowd {
		c.Must("board")
	}
	b.Run("say to riders", func(b *testing.B) { onTheEngine(b, w, "say Good evening, all.") })
	wizard.Must("board")
	b.Run("look out", func(b *testing.B) { onTheEngine(b, w, "look out") })
	b.Run("drive", func(b *testing.B) {
		w.Do(func(outer *act.Turn) {
			for b.Loop() {
				t := outer.Begin(outer.Now, nil)
				if err := w.Engine.Commands.Execute(t.As(t.World.Get(world.God)), "north"); err != nil {
					b.Error(err)
				}
				t.DeliverEvents()
				t.Rollback()
			}
		})
	})
}

func TestAFleetOfPuppetsInVehiclesSpoilsNobodysTurn(t *testing.T) {
	var most int64
	w := mucktest.Start(t, mucktest.Config{Features: []act.Feature{{Settle: func(t *act.Turn) { most = max(most, t.Meter.Used()) }}}})
	ann, bob, mal := w.Player("Ann"), w.Player("Bob"), w.Player("Mal")
	w.Wizard.Must("@tune do_mpi_parsing=yes", "@set here=L", "@describe here="+strings.Repeat("Wide. ", 1000))
	yard := ann.Make("@dig Yard")
	ann.Must("@create bus==bus", "@set bus=V", "@set bus=L", "@action board=bus", "@link board=bus", "drop bus")
	bob.Must("board")
	for i := range 300 {
		cart := mal.Make(fmt.Sprint("@create cart", i))
		rex := mal.Make("@create Rex")
		mal.Must("@set "+cart+"=V", "@set "+cart+"=_/oecho:{for:i,1,200,1,{null:{name:this}}}{&how}>", "@set "+rex+"=Z", "@teleport "+rex+"="+cart, "@teleport "+cart+"="+ann.Make("examine $bus"))
	}
	mal.Must("@link me="+mal.Make("@dig Lair"), "home")
	bob.Heard()
	w.Do(func(*act.Turn) { most = 0 })

	ann.Must("say " + strings.Repeat("я", 4000))
	mucktest.Contains(t, bob.Heard(), "Outside> Ann says")
	ann.Must("@teleport $bus="+yard, "@teleport $bus=here")
	mucktest.Contains(t, bob.Heard(), "Yard", "Wide.")
	w.Do(func(*act.Turn) {
		if most > 2_500_000 {
			t.Errorf("a turn did %d units of work", most)
		}
	})
}

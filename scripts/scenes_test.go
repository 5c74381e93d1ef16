package scripts_test

import (
	"fmt"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/server"
	"muckle/muck/world"
)

func TestScenesKeepWhatTheRoleplayCommandsNarrate(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@install roleplay", "@install scenes")
	ann, bob := w.Player("Ann"), w.Player("Bob")
	ann.Must("scene start", "spoof Thunder.%rRain.", "ooc brb")
	bob.Must("roll 2d6 to climb", "roll #private 1d20")
	log := ann.Must("scene log")
	mucktest.Contains(t, log, "of 2:", "[spoof by Ann] ( Thunder.\n(Ann) Rain. )", "[roll by Bob] Bob rolls 2d6")
	mucktest.Lacks(t, log, "brb", "1d20")
}

func TestAGuestWhoHasGoneDoesNotHoldASceneBack(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@install scenes")
	ann, guest := w.Player("Ann"), w.Visitor()
	ann.Must("scene start", ":waves.")
	mucktest.Contains(t, guest.Type("connect guest"), "is logged")
	guest.Must("say unpublished")
	ann.Expect("scene share", "waits for Guest")
	guest.Type("QUIT")
	ann.Expect("scene share", "is published")
	mucktest.Lacks(t, w.Visitor().Type("connect guest", "scene 1", "scene log 1"), "unpublished", "(removed)")
}

// BenchmarkScenes has 20,000 players, of whom 1,000 are online and have each published three scenes.
// Thirty of them play in a scene of 1,500 lines. The sleepers lie in #0. It reports how long the engine is held.
func BenchmarkScenes(b *testing.B) {
	const inWorld, online, cast, lines = 20_000, 1000, 30, 1500
	meter := &idleMeter{}
	w := mucktest.Start(b, mucktest.Config{Options: func(o *server.Options) { o.Metrics = meter }})
	w.Wizard.Must("@install scenes")
	var clients []*mucktest.Client
	var stage *world.Object
	for i := range online {
		name := fmt.Sprint("Awake", i)
		clients = append(clients, w.Player(name))
		w.Do(func(t *act.Turn) {
			player := t.World.PlayerCalled(name)
			if i == 0 || i >= cast {
				stage = t.Tx.Create(world.Room, "Room", player, t.World.Get(world.Root))
			}
			t.Tx.Move(player, stage)
		})
		for range 3 {
			clients[i].Must("scene start A title", ":poses.", "scene share")
		}
	}
	w.Do(func(t *act.Turn) {
		t.Meter.Whole(func() {
			for i := range inWorld - online {
				t.Tx.Create(world.Player, fmt.Sprint("Asleep", i), nil, t.World.Get(world.Root))
			}
		})
	})
	host, loner, pose := clients[0], clients[cast], ":"+strings.Repeat("word ", 30)
	host.Must("scene start The long one")
	for i := range lines {
		clients[i%cast].Must(pose)
	}
	measure := func(name string, do func()) {
		b.Run(name, func(b *testing.B) {
			meter.take()
			for b.Loop() {
				do()
			}
			turns, _ := meter.take()
			b.ReportMetric(turns[len(turns)/2].Seconds()*1000, "median-hold-ms")
			b.ReportMetric(turns[len(turns)*9/10].Seconds()*1000, "p90-hold-ms")
		})
	}
	for _, line := range []string{
		"scene", "scene order", "scene log", "scene log 3001=1400", "scene catchup", "scene skip", "scene title T", "scene replace " + pose[:9],
		"scene share", "scenes", "scenes shared", "scene log 5", "scene #help",
	} {
		measure(line, func() { host.Must(line) })
	}
	poses := 0
	measure("a pose", func() {
		poses++
		if poses%400 == 0 { // before the log is full
			host.Must("scene stop", "scene start")
		}
		clients[poses%cast].Must(pose)
	})
	for where, client := range map[string]*mucktest.Client{"alone": loner, "among the sleepers": w.Wizard} {
		measure("start and stop "+where, func() { client.Must("scene start", "scene stop") })
	}
	measure("a pose outside any scene", func() { loner.Must(pose) })
}

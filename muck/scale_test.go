package muck_test

import (
	"fmt"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/password"
	"muckle/muck/world"
)

// crowdedWorld has the wizard in room #2 with an egg, and so many other objects elsewhere.
func crowdedWorld(b *testing.B, objects int) (*mucktest.World, *mucktest.Client) {
	w := world.Minimal(time.Now())
	tx, god := w.Begin(time.Now()), w.Get(world.God)
	tx.SetRecord(world.Passwords, world.God.Key(), password.Hasher{Fast: true}.Hash(mucktest.Password))
	room := tx.Create(world.Room, "Hall", god, w.Get(world.Root))
	tx.Move(god, room)
	for i := range objects {
		if i%10 == 0 {
			room = tx.Create(world.Room, "Elsewhere", god, w.Get(world.Root))
			continue
		}
		thing := tx.Create(world.Thing, "clutter", god, room)
		tx.SetHome(thing, room.ID())
		tx.SetProp(thing, world.PropDescription, world.Text("Nothing much."))
	}
	tx.Keep()
	running := mucktest.Start(b, mucktest.Config{World: w})
	wizard := running.Login("Wizard")
	wizard.Must("@create egg", "@create shell", "drop shell", "@action open=egg", "@link open=shell", "@action fix=shell", "@link fix=egg")
	return running, wizard
}

// onTheEngine times a line without its commit or delivery.
func onTheEngine(b *testing.B, w *mucktest.World, line string) {
	w.Do(func(outer *act.Turn) {
		for b.Loop() {
			t := outer.Begin(outer.Now, nil)
			if err := w.Engine.Commands.Execute(t.As(t.World.Get(world.God)), line); err != nil {
				b.Error(err)
			}
			t.Rollback()
			for _, f := range t.Features {
				if f.Settle != nil {
					f.Settle(t)
				}
			}
		}
	})
}

// BenchmarkWorldSize shows that what is elsewhere costs nothing. The commit is of one move, and is not synced.
func BenchmarkWorldSize(b *testing.B) {
	for _, objects := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			w, _ := crowdedWorld(b, objects)
			b.Run("look", func(b *testing.B) { onTheEngine(b, w, "look") })
			b.Run("link", func(b *testing.B) { onTheEngine(b, w, "open") })
			b.Run("commit", func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					w.Do(func(t *act.Turn) { t.Tx.Move(t.World.Get(world.God), t.World.Get(world.ID(i%2*2))) })
				}
			})
		})
	}
}

// BenchmarkTenTimes shows that ten times as much of something at hand costs at most ten times as much.
func BenchmarkTenTimes(b *testing.B) {
	for _, tt := range []struct {
		name, fill, line string
	}{
		{"things in a room", `for i = 1, %d do world.create("thing", { name = "pebble " .. i }) end`, "look"},
		{"links in reach", `for i = 1, %d do world.create("link", { name = "way " .. i }) end`, "open"},
		{"properties", `for i = 1, %d do me:set("notes/" .. i, i) end`, "@lua me:add('notes/0', 1)"},
		{"waiting timers", `for i = 1, %d do world.find("clock"):call("wait") end`, `@lua world.find("clock"):call("wait")`},
	} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", tt.name, n), func(b *testing.B) {
				w, wizard := crowdedWorld(b, 0)
				wizard.Must("@tune script_changes=100000", "@tune script_steps=100000000", "@tune script_memory_mb=512",
					"@script clock", `function api.wait() timer.after(math.random(1e6), "ring") end function on.ring() end`, ".save", ".quit", "@set clock=W")
				wizard.Must("@lua " + fmt.Sprintf(tt.fill, n))
				onTheEngine(b, w, tt.line)
			})
		}
	}
}

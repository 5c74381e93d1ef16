package program_test

import (
	"fmt"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
)

// burn is a little over a twentieth of a second of a share. The clock stands still, so nothing is repaid.
const burn = "@lua while true do end"

// hall is Ann's room, with her and Bob in it, on a server with shares.
func hall(t *testing.T) (w *mucktest.World, ann, bob *mucktest.Client) {
	t.Parallel()
	w = mucktest.Throttled(t)
	w.Wizard.Must("@tune script_time_ms=600000", "@tune do_mpi_parsing=yes")
	ann, bob = w.Player("Ann"), w.Player("Bob")
	room := ann.Make("@dig Hall")
	w.Wizard.Must("@teleport *Ann="+room, "@teleport *Bob="+room)
	return w, ann, bob
}

func repeat(c *mucktest.Client, times int, line string) {
	for range times {
		c.Type(line)
	}
}

func TestAUsedShareStopsTimersThenHooksThenCommands(t *testing.T) {
	w, ann, bob := hall(t)
	ann.Command("wind", `function on.use() timer.after(0.001, "ring") end function on.ring() here:tell("ring") end`)
	ann.Hook("here", `function on.speech() here:tell("echo") end`)

	mucktest.Equal(t, bob.Type("@lua world.throttled()"), "true")
	repeat(ann, 22, burn)
	bob.Must("wind")
	w.Advance(time.Millisecond)
	mucktest.Equal(t, bob.Heard()+bob.Type("say hi"), "You say, \"hi\"\necho")

	repeat(ann, 10, burn)
	mucktest.Equal(t, bob.Type("say hi"), `You say, "hi"`)
	ann.Expect("@errors me", "Some of your hooks were skipped")

	repeat(ann, 8, burn)
	mucktest.Equal(t, ann.Type("@lua 'later'"), "")
	mucktest.Equal(t, w.Login("Bob").Type("@lua 'mine'"), "mine")

	w.Advance(time.Minute)
	mucktest.Contains(t, ann.Heard(), "later", "ring")
	bob.Expect("say hi", "echo")
}

func TestHookingAnothersScriptSpendsOnlyYourOwnShare(t *testing.T) {
	w, ann, bob := hall(t)
	script := ann.Script("guard", "function on.speech() for i = 1, 5000 do end end\nfunction on.lock() return true end")
	ann.Must("@set guard=L", "@open door=nil", "@succ door=It opens.", "@lock door="+script)
	for range 4 {
		bob.Must(fmt.Sprintf(`@lua for i = 1, 100 do world.create("thing", { name = "t" }):hook(world.get(%q)) end`, script),
			`@lua for _, t in ipairs(me:contents("thing")) do t:move(here) end`)
	}
	repeat(bob, 60, "say hi")
	mucktest.Equal(t, bob.Type("say hi"), "") // his own commands wait
	cat := w.Player("Cat")
	w.Do(func(turn *act.Turn) { turn.Tx.Move(turn.World.Get(cat.ID), turn.World.Get(ann.ID).Location()) })
	cat.Expect("door", "It opens.")
	ann.Expect("door", "It opens.")
	mucktest.Lacks(t, ann.Type("@errors me"), "skipped")
}

func TestAStrangerWhoSetsOffYourHooksCanUseOnlyHalfYourShare(t *testing.T) {
	_, ann, bob := hall(t)
	ann.Hook("here", `function on.speech() for i = 1, 400000 do end here:tell("echo") end`)
	repeat(bob, 60, "say hi")
	mucktest.Lacks(t, bob.Type("say hi"), "echo")
	ann.Expect("say hi", "echo")
}

func TestDelaysThatRenewThemselvesGetATenthOfTheTime(t *testing.T) {
	var work int64
	w, ann, _ := hall(t)
	w.Do(func(turn *act.Turn) {
		turn.Add(act.Feature{Settle: func(turn *act.Turn) { work += turn.Meter.Used() }})
	})
	ann.Must(`@set me=burn:{delay:1,{lit:{exec:burn,me}}}{null:{for:i,1,20,1,{dice:6,8888}}}`, "@describe me={exec:burn,me}")
	repeat(ann, 50, "look me")
	w.Advance(10 * time.Second)
	w.Do(func(turn *act.Turn) {
		if took := time.Duration(work) * act.UnitTime; took < 1500*time.Millisecond || took > 3100*time.Millisecond {
			t.Errorf("in ten seconds they had %v, want a tenth after a burst of one or two", took)
		}
	})
}

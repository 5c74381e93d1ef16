package program_test

import (
	"fmt"
	"testing"
	"time"

	"muckle/muck/mucktest"
	"muckle/muck/server"
)

func TestOnePlayersScriptsCannotHoldUpTheStart(t *testing.T) {
	w, ann, _ := hall(t)
	for n := range 40 {
		ann.Script(fmt.Sprint("slow", n), `function on.start(e) if e.cause == "boot" then
  for i = 1, 400000 do end
  script.owner:set("started", script.owner:get("started", 0) + 1)
end end`)
	}
	w.Restart()
	started := func() string { return w.Wizard.Type(`@lua world.player("Ann"):get("started") == 40`) }
	mucktest.Equal(t, started(), "false")
	w.Advance(time.Minute)
	mucktest.Equal(t, started(), "true")
}

func TestSafeModePausesEveryProgramAndLosesNothing(t *testing.T) {
	safe := false
	w := mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) { o.SafeMode = safe }})
	w.Wizard.Must("@tune do_mpi_parsing=yes")
	w.Wizard.Command("wind", `function on.use() timer.after(5, "ring") end
function on.ring() here:tell("RING") script.owner.location:set("rang", true) end
function on.start(e) store:add(e.cause, 1) end`)
	w.Wizard.Command("look", `function on.use() error("trapped") end`)
	w.Wizard.Hook("here", `function on.speech() here:tell("ECHO") end function on.connect() here:tell("HELLO") end`)
	w.Wizard.Must("@describe me={null:{store:yes,ran,me}}{delay:5,DELAYED}", "!look me", "@set me=ran:", "wind")

	safe = true
	w.Stop()
	before := w.Stored().Fingerprint()
	w.Restart()
	ann := w.Visitor()
	heard := ann.Must("connect Wizard "+mucktest.Password) + ann.Type("say hi", "look me", "wind")
	w.Advance(time.Minute)
	heard += ann.Heard()
	mucktest.Contains(t, heard, "safe mode", `You say, "hi"`, "{store:")
	mucktest.Lacks(t, heard, "RING", "ECHO", "HELLO", "trapped")
	if after := w.Fingerprint(); after != before {
		t.Errorf("the world changed from:\n%s\nto:\n%s", before, after)
	}
	mucktest.Equal(t, w.Wizard.Type("@lua 6 * 7"), "42")

	safe = false
	w.Restart()
	w.Wizard.Expect("say hi", "ECHO")
	mucktest.Equal(t, w.Wizard.Type(`@lua here:get("rang")`), "true")
}

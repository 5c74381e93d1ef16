package command_test

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestOnePlayersQuotaHoldsEverywhere(t *testing.T) {
	w, ann := stage(t)
	ann.Expect("@quota", "You own 9 objects", "1000 (the world's)", "leaves 991")
	ann.Expect("@quota me=5000", "Only a wizard")
	for _, bad := range []string{"-1", "many", "1000000001"} {
		w.Wizard.Expect("@quota Ann="+bad, "whole number")
	}
	ann.Must("get gift", "@create spare", "@recycle spare")
	w.Wizard.Expect("@quota Ann=9", "9 (their own)", "leaves 0")
	for _, line := range []string{"@undo", "@create c", "@dig c", "@open c", "@clone lamp", "@chown gift", `@lua world.create("thing", { name = "c" })`} {
		ann.Expect(line, "quota of 9")
	}
	ann.Must("@set me=:clear")
	w.Login("Bob").Must("@create free")
	w.Restart()
	ann = w.Login("Ann")
	ann.Expect("@create c", "quota of 9")
	w.Wizard.Must("@tune quota=1", "@quota Ann=10")
	ann.Must("@create c")
	w.Wizard.Expect("@quota Ann=", "1 (the world's)")
	w.Wizard.Must("@undo")
	ann.Expect("@quota", "10 (your own)")
	w.Wizard.Expect("@audit", "@quota Ann=9")
}

func TestAnHeirGetsAllButNoStrangersPlans(t *testing.T) {
	for _, role := range []string{"builder", "wizard"} {
		t.Run(role, func(t *testing.T) {
			w, ann := stage(t)
			cat := w.Player("Cat")
			script := ann.Script("trap", `function on.use() me:set("caught", true) end`)
			ann.Must("@flock lamp=*Bob", "@ownlock lamp=*Bob")
			w.Wizard.Must("@quota Cat=3", "@set "+script+"=W")
			if role == "wizard" {
				w.Wizard.Must("@set *Cat=W")
			}
			cat.Heard()
			reply := w.Wizard.Must("@toad Ann=Cat")
			mucktest.Contains(t, reply, "Cat inherits 10 objects", "their rights")
			mucktest.Contains(t, cat.Heard(), "you inherit 10 objects", "QUELL")
			cat.Expect("@owned =FQ!W", "trap(")
			mucktest.Lacks(t, cat.Must("examine "+cat.Make("@find lamp")), "lock")
			if role == "builder" {
				mucktest.Contains(t, reply, "no quota left")
				cat.Expect("@create c", "quota of 3")
			} else {
				mucktest.Lacks(t, reply, "quota")
			}
		})
	}
}

func TestABadHeirStopsTheToad(t *testing.T) {
	w, _ := stage(t)
	w.Visitor().Must("connect guest")
	w.Wizard.Must("@set *Bob=W")
	bob, before := w.Login("Bob"), w.Fingerprint()
	for heir, want := range map[string]string{"Nobody": "no player", "Ann": "own heir", "Guest1": "guests own nothing", "Wizard": "control of #1"} {
		bob.Expect("@toad Ann="+heir, want)
	}
	if w.Fingerprint() != before {
		t.Error("a refused @toad changed the world")
	}
}

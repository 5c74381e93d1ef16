package command_test

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestSleepersAreSummedUp(t *testing.T) {
	w, ann, bob := annAndBob(t)
	w.Wizard.Must("@pcreate Cy=secret", "@pcreate Shade=secret", "@set *Shade=D", "@describe *Cy=Snoring.")
	ann.Expect("look", "Contents:\nWizard\nBob\nCy")
	w.Wizard.Must("@tune sum_sleepers=yes")
	ann.Expect("look", "Contents:\nWizard\nBob\n1 player is asleep here: Cy.")
	bob.Type("QUIT")
	ann.Expect("look", "Contents:\nWizard\n2 players are asleep here: Bob, Cy.")
	w.Wizard.Must(numbered("@pcreate Sleeper%d=secret", 1, 22)...)
	ann.Expect("look", "Contents:\nWizard\n"+`24 players are asleep here. "look sleepers" lists them.`)
	w.Wizard.Expect("look", "\nShade(#", "24 players are asleep")
	ann.Expect("look Cy", "Snoring.")

	listed := ann.Must("look sleepers")
	wantCount(t, listed, "\n", 24)
	mucktest.Lacks(t, listed, "Shade", "Wizard")
	ann.Must("@create sleepers")
	mucktest.Equal(t, ann.Must("look #sleepers"), listed)

	ann.Must("@create cart", "@set cart=V", "@action board=cart", "@link board=cart", "drop cart", "board")
	ann.Expect("look out", `"look out sleepers"`)
	mucktest.Equal(t, ann.Must("look out sleepers"), listed)
	w.Wizard.Must("@set here=D")
	mucktest.Lacks(t, ann.Must("look out"), "asleep")
	ann.Expect("look out sleepers", "nobody asleep")
}

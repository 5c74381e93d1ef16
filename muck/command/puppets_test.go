package command_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestCommandingAPuppet(t *testing.T) {
	w, ann, bob := annAndBob(t)
	ann.Expect(">look", "You have no puppet")
	ann.Must("@create Rex the dog", "@set Rex=Z", "drop Rex")
	does := func(line, want string) {
		t.Helper()
		bob.Heard()
		ann.Must(line)
		mucktest.Equal(t, bob.Heard(), want)
	}
	does(">:wags.", "Rex the dog wags.")
	does(`> "1+1=2`, `Rex the dog says, "1+1=2"`)
	does("puppet rex=say woof", `Rex the dog says, "woof"`)
	ann.Expect(">nobody=say hi", `You have no puppet called "nobody".`)

	tib := ann.Make("@create Tib")
	ann.Must("@set Tib=Z", "drop Tib", "@create Tibby", "@set Tibby=Z")
	ann.Expect(">:yawns.", "You have 3 puppets")
	ann.Expect(">Ti=:yawns.", "fits 2 of your puppets")
	does(">Tib=:yawns.", "Tib yawns.")
	does(">:sleeps.", "Tib sleeps.")
	does(">dog=:sits.", "Rex the dog sits.")
	does(">tib :purrs.", "Tib purrs.")
	ann.Expect("puppet Rex the dog", "now go to Rex the dog")
	ann.Expect("puppet", `Rex the dog(#4Z), which ">" commands`, "Tibby")
	does(">"+tib+"=:blinks.", "Tib blinks.")

	w.Restart()
	ann, bob = w.Login("Ann"), w.Login("Bob")
	does(">:wakes.", "Tib wakes.")
	w.Wizard.Must("@chown " + tib + "=Bob")
	ann.Expect(">:obeys.", "You have 2 puppets")
	ann.Expect(">"+tib+"=:obeys.", "You have no puppet called")
}

func TestThePuppetsOfAPlayerFollowEveryChange(t *testing.T) {
	w, ann, bob := annAndBob(t)
	rex := ann.Make("@create Rex")
	for _, step := range []struct {
		by         *mucktest.Client
		line       string
		anns, bobs bool
	}{
		{ann, "@trace @set Rex=Z", false, false},
		{ann, "@set Rex=Z", true, false},
		{ann, "@recycle Rex", false, false},
		{ann, "@undo", true, false},
		{ann, "@set Rex=!Z", false, false},
		{ann, "@undo", true, false},
		{w.Wizard, "@chown " + rex + "=Bob", false, true},
	} {
		step.by.Must(step.line)
		for owner, want := range map[*mucktest.Client]bool{ann: step.anns, bob: step.bobs} {
			if got := owner.Type("puppet"); strings.Contains(got, "Rex("+rex) != want {
				t.Errorf("after %q, puppet gave %q", step.line, got)
			}
		}
	}
}

func TestAPuppetsLimitsHoldForTheShortWay(t *testing.T) {
	w, ann, bob := annAndBob(t)
	ann.Must("@create Rex", "@set Rex=Z", "drop Rex")
	ann.Expect(">>look", "cannot force")
	ann.Expect(">@password secret=other", "cannot be forced")
	w.Wizard.Expect("@force *Ann=>look", "cannot force")
	w.Wizard.Must("@create imp", "@set imp=Z")
	w.Wizard.Expect(">@boot Bob", "wizard powers")
	bob.Must("@ignore Ann")
	ann.Must(">say hi")
	mucktest.Equal(t, bob.Heard(), "")
	w.Wizard.Must("@mute Ann=1h")
	ann.Expect(">say hi", "muted")
	w.Wizard.Must("@set *Ann=Z")
	ann.Expect(">look", "barred")
}

func TestPuppetEcho(t *testing.T) {
	w, ann, bob := annAndBob(t)
	ann.Must("@create Rex==rex", "@set Rex=Z", "drop Rex", "@dig Den==den")
	w.Wizard.Must("@teleport *Ann=" + ann.Make("examine $den"))
	hears := func(want string) {
		t.Helper()
		ann.Heard()
		bob.Must(":waves.")
		mucktest.Equal(t, ann.Heard(), want)
	}
	hears("Rex> Bob waves.")
	ann.Must("@pecho $rex=(dog)")
	hears("(dog) Bob waves.")
	ann.Expect(">xyzzy", "(dog) Huh?")
	ann.Expect("@pecho $rex=Bob says,", "taken for the player Bob")
	hears("(dog) Bob waves.")
	ann.Must("@set $rex=_/pecho:Dot")
	hears("Dot Bob waves.")
	w.Wizard.Must("@pcreate Dot=secret")
	hears("Rex> Bob waves.")
	ann.Must("@pecho $rex=Ann's dog:")
	hears("Ann's dog: Bob waves.")
	ann.Must("@pecho $rex=")
	hears("Rex> Bob waves.")
}

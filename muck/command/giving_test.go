package command_test

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestEveryWayOfHandingIsTurnedAwayAlike(t *testing.T) {
	for _, tt := range []struct{ name, bob, wizard string }{
		{"#!ok", "hand #!ok", ""}, {"#off", "qhand #OFF", ""}, {"Fuzzball's property", "@set me=_hand/hand_ok:No", ""},
		{"ignoring", "@ignore Ann", ""}, {"a mute", "", "@mute Ann=1h"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w, ann, bob := annAndBob(t)
			hall := ann.Make("@dig Hall")
			w.Wizard.Must("@teleport *Ann="+hall, "@teleport *Bob="+hall)
			bob.Must("@set me=L", "@create Tib", "@set Tib=Z", "drop Tib", tt.bob)
			ann.Must("@create key", "@create Rex", "@set Rex=Z", "drop Rex", "@create bone", "hand bone to Rex")
			w.Wizard.Must(tt.wizard)
			bob.Heard()
			for _, line := range []string{
				"hand key to Bob", "hand key=Bob", "qhand key to Bob", "give key to Bob", "give Bob=key", "hand key to Tib",
				">hand bone to Bob", "@teleport key=*Bob", `@lua world.find("key"):move(world.find("*Bob"))`,
			} {
				ann.Expect(line, " does not take ")
			}
			mucktest.Equal(t, bob.Heard(), "")
			mucktest.Lacks(t, bob.Must("inventory", "look Tib"), "key", "bone")
		})
	}
}

func TestTurningHandOffAndOn(t *testing.T) {
	w, ann, bob := annAndBob(t)
	ann.Must("@create key", "@create machine", "@action buy=machine", "drop machine")
	ann.Must("@link buy=" + ann.Script("vend", `function on.use() world.get(`+ann.Make("@create gum")[1:]+`):move(me) end`))
	bob.Must("@create hat", "hand #!ok", "hand hat to Ann", "buy")
	bob.Expect("inventory", "gum")
	w.Restart()
	ann, bob = w.Login("Ann"), w.Login("Bob")
	ann.Expect("hand key to Bob", "Bob does not take key.")
	bob.Must("hand #ok")
	ann.Expect("hand key to Bob", "You hand key to Bob.")
	ann.Expect("hand #help", "hand #!ok")
	ann.Expect("hand #pr", "_hand/hand_ok")
	ann.Expect("hand #nope", "Usage")
	ann.Expect("give #ok", "Usage")

	guest := w.Visitor()
	guest.Must("connect guest", "hand #!ok")
	ann.Expect("hand hat to Guest1", "does not take")
}

func TestWhoSeesAThingHanded(t *testing.T) {
	w, ann, bob := annAndBob(t)
	cy := w.Player("Cy")
	ann.Must("@create key", "@set me=sex:female")
	hands := func(line, own, received, seen string) {
		t.Helper()
		bob.Heard()
		cy.Heard()
		mucktest.Equal(t, ann.Type(line), own)
		mucktest.Equal(t, bob.Heard(), received)
		mucktest.Equal(t, cy.Heard(), seen)
		bob.Must("hand key to Ann")
		ann.Heard()
	}
	ann.Heard()
	hands("qhand key to Bob", "You hand key to Bob.", "Ann hands you key.", "")
	ann.Must("@set me=_prefs/hand/hand/to:[m]N gives [t]N [m]p [o].", "@set me=_prefs/hand/qhand/to:slips you [o].", "@set me=_prefs/hand/qhand/from:winks.")
	hands("hand key to Bob", "Ann gives Bob her key.", "Ann gives Bob her key.", "Ann gives Bob her key.")
	hands("qhand key to Bob", "You hand key to Bob.", "Ann slips you key.", "")

	w.Wizard.Must("@create coin", "@set *Bob=D")
	cy.Heard()
	w.Wizard.Must("hand coin to Bob")
	mucktest.Equal(t, cy.Heard(), "")
	ann.Expect("hand key to Bob", `You don't see "Bob" here.`)
}

func TestHandingToAnothersPuppet(t *testing.T) {
	_, ann, bob := annAndBob(t)
	bob.Must("@create Tib", "@set Tib=Z", "drop Tib")
	ann.Must("@create fish", "@create bone", "hand fish to Tib")
	mucktest.Contains(t, bob.Heard(), "Tib> Ann hands you fish.")
	bob.Must("@conlock me=me")
	ann.Expect("hand bone to Tib", "Tib does not take bone.")
}

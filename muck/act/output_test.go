package act_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestOutputIsPaidForEachWhoGetsIt(t *testing.T) {
	const tell = `@lua world.find("$den"):tell(("\n"):rep(10000))`
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	puppets := func(count string) {
		ann.Must(`@lua for i = 1, ` + count + ` do world.create("thing", { name = "p", flags = { "zombie" }, location = world.find("$den") }) end`)
	}
	ann.Must("@dig Den==den")
	puppets("1")
	if lines := strings.Count(ann.Must(tell), "p> "); lines < 10_000 {
		t.Errorf("one puppet relayed %d lines", lines)
	}
	puppets("99")
	mucktest.Equal(t, ann.Type(tell), "That does too much work at once, so nothing was changed. Try it in smaller steps.")
}

func TestPuppetsNeverUndoABystandersSpeech(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann, bob, cat := w.Player("Ann"), w.Player("Bob"), w.Player("Cat")
	for range 9 {
		ann.Must(`@lua for i = 1, 100 do world.create("thing", { name = ("я"):rep(500), flags = { "zombie" } }):move(here) end`)
	}
	w.Wizard.Must("@teleport *Ann=" + ann.Make("@dig Den"))
	ann.Must("@client wrap=on")
	words := strings.Repeat("я", 4000)
	bob.Expect("say "+words, `You say, "`+words)
	mucktest.Contains(t, cat.Heard(), `Bob says, "`+words)
	if relayed := strings.Count(ann.Heard(), "Bob says"); relayed == 0 || relayed == 900 {
		t.Errorf("%d of 900 puppets relayed it, want only as many as the meter allows", relayed)
	}
}

package command_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// The first examples that a newcomer meets must work where newcomers start, with nothing set up for them.
func TestANewPlayerCanTypeTheFirstExamples(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{Starter: true})

	ann := w.Player("Ann")
	for _, topic := range []string{"start", "building"} {
		for line := range strings.Lines(ann.Must("help " + topic)) {
			if example, ok := strings.CutPrefix(line, "  > "); ok {
				ann.Must(strings.TrimSpace(example))
			}
		}
	}
	ann.Expect("look", "armchair")

	bob, page := w.Player("Bob"), readDoc(t, "building.md")
	for _, first := range []string{"@dig Den==den", "@set here=_/exits:yes", "@create egg"} {
		bob.Must(strings.Split(block(t, page, first), "\n")...)
	}
	bob.Expect("inventory", "eggshell a", "eggshell b")
	bob.Expect("look", "Books on every wall", "Exits: north")
	bob.Must("drop key")
	bob.Expect("north", "The gate is locked.")
}

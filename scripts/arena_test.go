package scripts_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestABoutSurvivesAKill(t *testing.T) {
	server := mucktest.Serve(t, "", "--world", "minimal")
	wizard := server.Login("Wizard")
	wizard.Ask("@install arena", "@set herald=pace:0.02", "bout even 42")
	if _, err := wizard.ReadUntil("uses a Basic Healing Potion"); err != nil {
		t.Fatal(err)
	}
	server.Kill()

	wizard = mucktest.Serve(t, server.Path).Login("Wizard")
	const verdict = "The Knight wins on turn 33 with 8 Hp."
	if !strings.Contains(wizard.Ask("replay 1"), verdict) { // unless it ended before the login
		if heard, err := wizard.ReadUntil(verdict); err != nil {
			t.Fatalf("%v, after\n%s", err, heard)
		}
	}
	if got := wizard.Ask("look The Knight"); !strings.Contains(got, "Hp 8") {
		t.Errorf("the winner is now:\n%s", got)
	}
}

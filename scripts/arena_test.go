package scripts_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestABoutSurvivesAKill(t *testing.T) {
	t.Parallel()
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

// releasedArena lays the last release's arena in a folder for --scripts.
func releasedArena(t *testing.T) string {
	t.Helper()
	files, err := zip.OpenReader(released)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	arena, err := fs.Sub(files, "arena")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "arena"), arena); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAReleasedArenaOpensWhole(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "", "--world", "minimal", "--scripts", releasedArena(t))
	wizard := server.Login("Wizard")
	wizard.Ask("@install arena", "@set herald=pace:0", "bout 1", "bout even 42", "recruit knight=Kay", "recruit person=Bors",
		"forge sword", "arm kay=sword", "equip kay=sword", "forge potion", "arm kay=potion",
		"@set Bors=hp:^1", "fight kay=bors 5", "forge armor") // recruits roll the server's dice, and Kay must win
	screens := []string{"replay 1", "replay 2", "replay 3", "results", "look Kay", "look armor"}
	before := wizard.Ask(screens...)
	mucktest.Contains(t, before, "wins on turn 15", "wins on turn 33", "Kay wins", "Left hand: Basic Sword")
	wizard.Ask("@set herald=pace:3600", "bout even 42")
	server.Kill()

	wizard = mucktest.Serve(t, server.Path).Login("Wizard")
	if after := wizard.Ask(screens...); after != before {
		t.Errorf("the released arena showed\n%s\nand now it shows\n%s", before, after)
	}
	wizard.Ask("arena theme set attacks/kick/bonus=9", "@set herald=pace:0")
	mucktest.Contains(t, wizard.Ask("@fire arena=turn"), "The Knight wins on turn 33 with 8 Hp.")
	mucktest.Contains(t, wizard.Ask("replay 1"), "wins on turn 15 with 29 Hp")
	mucktest.Contains(t, wizard.Ask(`@lua "units: " .. world.find("herald"):fact("units", me)`), "units: 1")
	mucktest.Contains(t, wizard.Ask("describe kay=Tall.", "look Kay"), "Tall.")
}

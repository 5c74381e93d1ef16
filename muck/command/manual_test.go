package command_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/atlas"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// block is the code block of a page that starts with a line.
func block(t *testing.T, page, first string) string {
	t.Helper()
	_, rest, found := strings.Cut(page, "```\n"+first+"\n")
	if !found {
		t.Fatalf("the page has no block that starts with %q", first)
	}
	rest, _, _ = strings.Cut(rest, "\n```")
	return first + "\n" + rest
}

func TestBuildingPageShowsTheRealEgg(t *testing.T) {
	page := readDoc(t, "building.md")
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	w.Wizard.Must("@teleport *Ann=" + ann.Make("@dig Kitchen"))
	ann.Must(strings.Split(block(t, page, "@create egg"), "\n")...)
	for _, line := range []string{"@trace fix egg", "@map egg"} {
		if line == "@map egg" {
			ann.Must("fix egg")
		}
		if got, want := block(t, page, "> "+line), "> "+line+"\n"+ann.Must(line); got != want {
			t.Errorf("the page has:\n%s\nbut the server says:\n%s", got, want)
		}
	}

	egg, _ := world.ParseID(ann.Make("examine egg"))
	if command := "muckle map --object " + egg.Key() + " "; !strings.Contains(page, command) {
		t.Errorf("the page lacks %q", command)
	}
	var picture strings.Builder
	w.Do(func(turn *act.Turn) {
		if err := atlas.Contraption(turn.World, turn.World.Get(egg)).WriteSVG(&picture); err != nil {
			t.Error(err)
		}
	})
	checkGenerated(t, "images/egg.svg", picture.String())
}

func readDoc(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(mucktest.Root(t), "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// checkGenerated compares a file under docs with what it should hold, after rewriting it if -update is given.
func checkGenerated(t *testing.T, name, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join(mucktest.Root(t), "docs", name), []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if readDoc(t, name) != want {
		t.Errorf("docs/%s is stale. Run: go test ./muck/command -run %s -update", name, t.Name())
	}
}

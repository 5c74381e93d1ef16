package scripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/text"
	"muckle/muck/world"
	"muckle/scripts"
)

func TestStarterExhibitsWorkAndResetForTheNextVisitor(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	for _, visitor := range []string{"create Ann secret", "connect guest", "create Bob secret"} {
		v := w.Visitor()
		v.Must(visitor, "north", "north")
		sees := func(line, want, gone string) {
			t.Helper()
			_, contents, _ := strings.Cut(v.Must(line, "look", "inventory"), "Contents:")
			if !strings.Contains(contents, want) || gone != "" && strings.Contains(contents, gone) {
				t.Errorf("%s: after %q there should be %q and no %q:\n%s", visitor, line, want, gone, contents)
			}
		}
		sees("read 1", "plaque 3", "owl")
		sees("pull cord", "stuffed owl", "")
		v.Must("get owl")
		v.Expect("climb stairs", "Balcony")
		sees("down", "plaque 1", "owl")
		v.Expect("visit hermit", "Turret")
		v.Must("down", "east")
		sees("kiss frog", "prince", "frog")
		v.Expect("climb ladder", "Balcony")
		v.Must("down")
		sees("east", "frog", "prince")
		v.Expect("gaze into mirror", "Turret")
		v.Must("down", "west")
		sees("whistle", "carrying:\nclockwork terrier", "")
		v.Expect("fly", "Balcony")
		v.Expect("whistle", "Huh?")
		v.Must("down")
		sees("west", "plaque 9", "terrier")
		v.Expect("join hermit", "Turret")
		v.Must("down", "north")
		sees("shake tree", "potted tree", "")
		sees("get apple", "carrying:\napple", "")
		sees("pull lever", "cabinet", "marble")
		v.Expect("look cabinet", "marble")
		sees("lay table", "cup\nsaucer\nspoon", "")
		sees("open egg", "blunt eggshell\npointed eggshell", "\negg\n")
		sees("fix egg", "\negg\n", "eggshell")
		sees("reset", "marble", "apple")
		v.Must("get egg", "open egg")
		v.Drop()
	}
}

func TestStarterWorkshopCardsWorkAsWritten(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	ann, bob := w.Player("Ann"), w.Player("Bob")
	ann.Must("east")
	cards := 0
	for next := "read card 1"; next != ""; cards++ {
		ann.Session.Input(next)
		w.Engine.Sync()
		next = ""
		for _, span := range ann.Messages()[0].Spans {
			if span.Style.Fore == text.RoleCommand && strings.HasPrefix(span.Text, "read card") {
				next = span.Text
			} else if span.Style.Fore == text.RoleCommand {
				ann.Must(span.Text)
			}
		}
	}
	ann.Must("east", "drop blue door")
	bob.Must("east", "east")
	bob.Expect("open blue door", "My Den", "Books on every wall.", "Exits: out")
	if cards != 5 {
		t.Errorf("the cards lead through %d, want 5", cards)
	}
}

func TestStarterHasNoLooseEnds(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	w.Wizard.Expect("@lint", "Museum Cellar", "has no way in", "1 problem found")
	w.Wizard.Expect("inventory", "aren't carrying")
	w.Wizard.Expect("@undo", "nothing to undo")
	w.Visitor().Expect("connect Hermit unused", "different password")
	w.Player("Ann").Expect("look", "Village Green")
	w.Do(func(turn *act.Turn) {
		if got := turn.World.RecordKeys(world.Passwords); len(got) != 2 {
			t.Errorf("passwords of %v, want only the wizard's and Ann's", got)
		}
	})
}

func TestStarterFileReadsAsPeopleSaveIt(t *testing.T) {
	build := func(source string) (*world.World, error) {
		dir := t.TempDir()
		if err := os.MkdirAll(filepath.Join(dir, "starter"), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "starter", "world.txt"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return muck.NewWorld(muck.Seed{Starter: true}, muck.Options{Scripts: scripts.Files, ScriptsDir: dir})
	}
	w, err := build("\xef\xbb\xbf# mine\r\n\r\n@DIG Caf\xe9 \r\n\tRoyal\r\n")
	if err != nil || w.Get(2).Name() != "Café Royal" {
		t.Errorf("got %v, %v", w, err)
	}
	if _, err := build("@dig Hall\n\n@opne north\n"); err == nil || !strings.Contains(err.Error(), "world.txt:3: Huh?") {
		t.Errorf("a mistake gave: %v", err)
	}
}

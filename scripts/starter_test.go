package scripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/server"
	"muckle/muck/text"
	"muckle/muck/world"
	"muckle/scripts"
)

func TestStarterExhibitsWorkAndResetForTheNextVisitor(t *testing.T) {
	t.Parallel()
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

// followCards types each command on the workshop's cards, and counts those.
func followCards(w *mucktest.World, builder *mucktest.Client) (cards int) {
	builder.Must("east")
	for next := "read card 1"; next != ""; cards++ {
		builder.Heard()
		builder.Session.Input(next)
		w.Engine.Sync()
		next = ""
		for _, span := range builder.Messages()[0].Spans {
			if span.Style.Fore == text.RoleCommand && strings.HasPrefix(span.Text, "read card") {
				next = span.Text
			} else if span.Style.Fore == text.RoleCommand {
				builder.Must(span.Text)
			}
		}
	}
	return cards
}

func TestStarterWorkshopCardsWorkAsWrittenForEachBuilder(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	names := []string{"Ann", "JoAnn", "Zoë"}
	for _, name := range names {
		builder := w.Player(name)
		if cards := followCards(w, builder); cards != 5 {
			t.Errorf("the cards lead through %d, want 5", cards)
		}
		builder.Must("@name $den=Den of " + name)
	}
	bob := w.Player("Bob")
	bob.Must("east")
	for _, name := range names {
		bob.Must("east")
		bob.Expect("get "+name+"'s door", "can't pick that up")
		bob.Expect("open "+name+"'s door", "Den of "+name, "Books on every wall.", "Exits: out")
		bob.Must("out")
	}
}

func TestStarterHasNoLooseEnds(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	build := func(source string) (*world.World, error) {
		dir := t.TempDir()
		if err := os.MkdirAll(filepath.Join(dir, "starter"), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "starter", "world.txt"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return server.NewWorld(server.Seed{Starter: true}, server.Options{Scripts: scripts.Files, ScriptsDir: dir})
	}
	for _, tt := range []struct{ name, source, room string }{
		{"a mark, CRLF and Latin-1", "\xef\xbb\xbf# mine\r\n\r\n@DIG Caf\xe9 \r\n\tRoyal\r\n", "Café Royal"},
		{"UTF-16", "\xff\xfe@\x00d\x00i\x00g\x00 \x00\xe9\x00", "é"},
		{"an indent of no-break spaces", "@dig Long\n\u00a0\u00a0Hall", "Long Hall"},
		{"an indented comment", "@dig Hall\n  # the first room", "Hall"},
		{"an indented number", "@dig Hall\n  #1", "Hall #1"},
	} {
		if w, err := build(tt.source); err != nil {
			t.Errorf("%s: %v", tt.name, err)
		} else if got := w.Get(2).Name(); got != tt.room {
			t.Errorf("%s: the room is %q, want %q", tt.name, got, tt.room)
		}
	}
	for _, tt := range []struct{ name, source, want string }{
		{"a mistyped command", "@dig Hall\n\n@opne north\n", "world.txt:3: Huh?"},
		{"the rest of a command that is commented out", "@dig Hall\n#@describe here=Long\n  and low.", "world.txt:3: this line is indented"},
		{"an indented command", "@dig Hall\n\n  @dig Cell", "world.txt:3: this line is indented"},
		{"an empty file", "", "holds no commands"},
	} {
		if _, err := build(tt.source); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s gave %v, want %q", tt.name, err, tt.want)
		}
	}
}

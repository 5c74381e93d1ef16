package command_test

import (
	"strings"
	"testing"
	"time"
)

func TestUndoneRecycleBringsEverythingBack(t *testing.T) {
	w, ann := stage(t)
	bob := w.Login("Bob")
	garden := ann.Make("examine $garden")
	ann.Must("@set $garden=L", "@set $garden=soil/ph:^6", "@action dig=$garden", "@teleport lamp=$garden", "@link key=$garden")
	bob.Must("@action visit=me", "@link visit="+garden)
	view := func() string {
		return ann.Type("examine $garden", "examine $garden=soil/", "@entrances $garden") + bob.Type("examine visit")
	}
	want := view()
	ann.Must("@recycle $garden")
	w.Restart()
	ann, bob = w.Login("Ann"), w.Login("Bob")
	ann.Expect("@undo", "Undone: @recycle $garden")
	if got := view(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestUndoIsRefusedAndSaysWhy(t *testing.T) {
	for _, tt := range []struct {
		name, ann, wizard, says string
	}{
		{"the same thing was changed", "@describe lamp=Mine.", "@describe $lamp=Theirs.", "property _/de of lamp"},
		{"the object is another's now", "@name lamp=torch", "@chown $lamp=Bob", "not under your control"},
		{"the object is gone", "@name lamp=torch", "@recycle $lamp", "recycled since"},
		{"she builds no more", "@recycle lamp", "@set *Ann=!B", "Only builders"},
		{"her quota is full", "@recycle lamp", "@tune quota=3", "quota"},
		{"the destination is closed now", "@unlink out", "@set #0=!L", "not LINK_OK"},
		{"someone is in the room", "@dig Nook", "@teleport *Bob=#14", "in use"},
		{"another has added to it", "@create pot", "@set #14=a:b", "has changed since"},
		{"it would make a loop", "@unlink out", "@link $back=$out", "loop"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w, ann := stage(t)
			w.Wizard.Must("@set #0=L")
			back := ann.Make("@action back=me")
			if !strings.Contains(tt.wizard, "#14") {
				ann.Must("@open out=#0 back")
			}
			names := strings.NewReplacer("$lamp", ann.Make("examine lamp"), "$back", back, "$out", "#15", "#14", "#15")
			ann.Must(tt.ann)
			w.Wizard.Must(names.Replace(tt.wizard))
			before := w.Fingerprint()
			if ann.Expect("@undo", "You can't undo", tt.says); w.Fingerprint() != before {
				t.Error("a refused undo changed the world")
			}
			ann.Expect("@undo skip", "Left as it is: "+tt.ann)
		})
	}
}

func TestPlayIsNeverUndone(t *testing.T) {
	_, ann := stage(t)
	ann.Must("@create pot", "drop pot", "give Bob=5", "drop key", "@teleport $garden")
	ann.Expect("@undo", "Undone: @create pot")
	ann.Expect("inventory", "aren't carrying", "45 pennies")
	ann.Expect("look", "Garden")
}

func TestHistoryIsBoundedByCountAndAge(t *testing.T) {
	w, ann := stage(t)
	w.Wizard.Must("@tune history_limit=2", "@tune history_age=1h")
	ann.Must("@create a", "@create b", "@create c", "@undo", "@undo")
	ann.Expect("@undo", "nothing to undo")
	ann.Must("@redo", "@create d")
	ann.Expect("@redo", "nothing to redo")
	w.Advance(61 * time.Minute)
	ann.Expect("@undo", "nothing to undo")
}

func TestHistoryShowsOnlyWhatCouldBeExamined(t *testing.T) {
	w, ann := stage(t)
	lamp := ann.Make("examine lamp")
	w.Wizard.Must("@set "+lamp+"=@note:watched", "@name "+lamp+"=torch")
	ann.Expect("@history torch", "Ann @create: made", `Wizard @name: name "lamp" -> "torch"`)
	if got := ann.Type("@history torch"); strings.Contains(got, "watched") || strings.Contains(got, "@set") {
		t.Errorf("a hidden property shows:\n%s", got)
	}
	ann.Must("@recycle torch")
	ann.Expect("@history "+lamp, "recycled")
	w.Login("Bob").Expect("@history "+lamp, "no history")
}

func TestWizardUndoesOnePlayersBuildingSinceATime(t *testing.T) {
	w, ann := stage(t)
	w.Advance(time.Hour)
	ann.Must("@recycle lamp", "@name here=Ruin", "@create graffiti", "@describe here=Rude.")
	w.Wizard.Must("@describe " + ann.Make("examine here") + "=Polite.")
	w.Wizard.Expect("@undo Ann=30m", "Undid 3 commands", "1 had to stay", `"@describe here=Rude." stays`)
	ann.Expect("look", "Hall", "Polite.", "lamp")
	ann.Expect("@redo", "nothing to redo")
}

func TestHistoryLeavesOutWhatAnEarlierOwnerWrote(t *testing.T) {
	w, ann := stage(t)
	w.Login("Bob").Must("@lock gift=word:SECRET", "@unlock gift")
	ann.Must("get gift", "@chown gift", "@name gift=prize")
	if got := ann.Type("@history prize"); strings.Contains(got, "SECRET") || !strings.Contains(got, "@chown") || !strings.Contains(got, "@name") {
		t.Errorf("the new owner read:\n%s", got)
	}
	w.Wizard.Expect("@history "+ann.Make("examine prize"), "SECRET")
}

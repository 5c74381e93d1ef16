package command_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestDotCommands(t *testing.T) {
	_, ann := stage(t)
	for typed, want := range map[string]string{
		"":                         "one|two|three",
		".del 1 $|x":               "x",
		".del 1 999|x||y":          "x||y",
		".del 2|x":                 "one|x|three",
		".delete 1-2":              "three",
		".del":                     "one|two",
		".i ^+1|x|.i $|y":          "one|x|two|three|y",
		".edit 2|x|y":              "one|x|y|three",
		".copy 1 2=$":              "one|two|three|one|two",
		".move 1=3":                "two|one|three",
		".move 2 3=^":              "two|three|one",
		".move 1 3=2":              "one|two|three",
		".find =TW|.del":           "one|three",
		".repl =/o/0":              "0ne|tw0|three",
		".repl 3=,e,/,":            "one|two|thr//",
		".join 1":                  "one two|three",
		".join 1 $|x":              "one two three|x",
		".split 3=th":              "one|two|th|ree",
		".center 1=11":             "    one|two|three",
		".right 2 $=10|.left 3":    "one|       two|three",
		".indent 1 2|.indent 1=-1": " one|  two|three",
		"|four|.format 1 $=10":     "one two|three||four",
		".sort":                    "one|three|two",
		".shuffle|.sort":           "one|three|two",
		".clear|.revert|x":         "x",
		`..a|.:b|."c|%r {x}`:       `one|two|three|.a|:b|"c|%r {x}`,
	} {
		ann.Must("lsedit me=a", ".clear", ".save", "one", "two", "three")
		if typed != "" {
			ann.Must(strings.Split(typed, "|")...)
		}
		if got := strings.ReplaceAll(ann.Must(".l"), "\n", "|"); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
		ann.Must(".abort")
	}
}

func TestAMistakeInTheEditorLosesNothing(t *testing.T) {
	_, ann := stage(t)
	ann.Must("lsedit me=a", "one", strings.Repeat("o", 8000))
	before := ann.Must(".l")
	for _, line := range []string{
		".x", ".", ".del 9", ".del 2 1", ".del a", ".del 1 2 3", ".move 1", ".copy =x", ".find", ".find =zz", ".repl", ".repl =/zz/y", ".join 2",
		".split 1=zz", ".center =0", ".indent =999", ".repl =/o/" + strings.Repeat("x", 8000),
	} {
		if reply, refused := ann.Try(line); !refused {
			t.Errorf("%.20q was not refused: %.80s", line, reply)
		}
	}
	mucktest.Equal(t, ann.Must(".l"), before)
	ann.Must(numbered("%d", 3, 512)...)
	ann.Expect("more", "at most 512 lines")
	ann.Expect(".end", "512 lines")
	ann.Must("@undo")
}

func TestAListIsStoredAsFuzzballDoesAndCanBeUndone(t *testing.T) {
	w, ann := stage(t)
	w.Wizard.Must("@tune do_mpi_parsing=yes")
	ann.Must("lsedit lamp=/_look/far#", ".del 1 $", "Brass.", "", "Old.", ".end", "@describe lamp={list:_look/far}", "@set lamp=_look/far#/by:Ann")
	mucktest.Contains(t, ann.Must("examine lamp=_look/", "examine lamp=_look/far#/", "look lamp"), "far#:3", "far#/3:Old.", "Brass.\n \nOld.")
	ann.Must("lsedit lamp=_look/far", ".del 1 999", "Tin.", ".end")
	listed := ann.Must("examine lamp=_look/far#/")
	mucktest.Contains(t, listed, "1:Tin.", "by:Ann", "2 listed")
	ann.Expect("@undo", "lsedit lamp=_look/far")
	ann.Expect("look lamp", "Old.")
}

func TestEditOnAnObjectEditsItsDescription(t *testing.T) {
	w, ann := stage(t)
	w.Wizard.Must("@set *Ann=!B")
	ann.Must("@describe me=Tall.%rThin.")
	mucktest.Contains(t, ann.Must("@edit me", ".list"), "2 lines", "2: Thin.")
	ann.Must("", "Inky.", ".save", "Lost.", ".quit")
	if got := ann.Must("look me"); !strings.Contains(got, "Tall.\nThin.\n\nInky.") || strings.Contains(got, "Lost") {
		t.Errorf("look me gave %q", got)
	}
	mucktest.Lacks(t, ann.Must("@undo", "look me"), "Inky")
	for _, line := range []string{"@edit gift", "lsedit gift=a", "lsedit me=@a", "lsedit me=~a", "lsedit me=/", "@trace lsedit me=a"} {
		ann.Type(line)
		ann.Expect("say out", "You say")
	}
	w.Wizard.Expect("@force *Ann=lsedit me=a", "cannot be forced")
}

func TestASaveChecksAgain(t *testing.T) {
	w, ann := stage(t)
	ann.Must("lsedit lamp=a", "mine")
	w.Login("Ann").Must("lsedit lamp=a", "other", ".end")
	ann.Expect(".end", "changed since you opened it")
	ann.Expect(".save", "Saved")
	lamp := w.Wizard.Make("@create urn")
	w.Wizard.Must("@chown " + lamp + "=Ann")
	ann.Must(".end", "@edit "+lamp, "work")
	w.Wizard.Must("@chown " + lamp + "=Bob")
	ann.Expect(".end", "Not saved.", "still in the editor")
	w.Wizard.Must("@recycle " + lamp)
	ann.Expect(".end", "recycled")
	ann.Expect(".l", "work")
}

func TestASaveIsNotTakenForAnothersChange(t *testing.T) {
	_, ann := stage(t)
	for opening, last := range map[string]string{"@edit lamp": "", "lsedit lamp=a": " "} {
		ann.Must(opening, ".clear", "Brass.", last, ".save")
		mucktest.Contains(t, ann.Must(".end"), "Saved", "Left the editor.")
	}
}

func TestUnsavedTextOutlastsTheConnection(t *testing.T) {
	w, ann := stage(t)
	ann.Must("lsedit lamp=a", "one", "")
	ann.Drop()
	w.Login("Ann").Must("@edit lamp", "Brass.")
	w.Restart()
	ann = w.Login("Ann")
	mucktest.Lacks(t, ann.Must("look lamp"), "Brass.")
	mucktest.Contains(t, ann.Must("lsedit lamp=A", ".p", ".abort"), "left unsaved", "2 lines", "1: one")
	mucktest.Contains(t, ann.Must("@edit lamp", ".end", "look lamp"), "left unsaved", "Brass.")
	mucktest.Lacks(t, ann.Must("lsedit lamp=a", ".abort", "@edit lamp"), "left unsaved")
}

func TestRandomLinesNeverBreakTheEditorOrPage(t *testing.T) {
	w, ann, _, _ := trio(t)
	dice := rand.New(rand.NewPCG(3, 4))
	pick := func(choices string) string {
		all := strings.Split(choices, "|")
		return all[dice.IntN(len(all))]
	}
	const places = "||1|2|3|9|0|$|^|.|$-1|.+2|-1|1-2|é"
	ann.Must("lsedit me=a")
	for range 3000 {
		line := pick("a b|| é a|.i|.edit|.del|.copy|.move|.find|.repl|.join|.split|.left|.center|.right|.indent|.format|.sort|.p")
		if strings.HasPrefix(line, ".") {
			line += " " + pick(places) + " " + pick(places) + pick("||=|=a|=1|=$|=12|=-3|=/a/bb|=é|=éaé")
		}
		before := ann.Must(".l")
		if _, refused := ann.Try(line); refused && ann.Must(".l") != before {
			t.Fatalf("%q was refused, and changed the text", line)
		}
	}
	before := ann.Must(".l")
	ann.Must(".save", ".clear", ".revert")
	mucktest.Equal(t, ann.Must(".l"), before)
	ann.Must(".abort")
	const words = "||#|#!|#r|#R|#a|#!p|#lookup|#12|&|&x|*|x|,|and|Bob|Ca|me|here|é"
	for range 2000 {
		ann.Type(pick("page |whisper ") + pick(words) + pick(" |,|") + pick(words) + pick("|=|=:|=:%r|=Bob|=:é"))
	}
	mucktest.Lacks(t, w.Log(), "rolled back")
}

func BenchmarkSavingTheLongestList(b *testing.B) {
	_, ann, _, _ := trio(b)
	ann.Must("lsedit me=a")
	ann.Must(numbered("%d "+strings.Repeat("word ", 23), 1, 512)...)
	for b.Loop() {
		ann.Must(".shuffle", ".save")
	}
}

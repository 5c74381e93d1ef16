package command_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func pastedProgram(name string) []string {
	return []string{"@program " + name, "1 99999 d", "1 i", ": main (", "q", "home", "drop key", "@recycle lamp", "", " .", `) "Hello." tell ;`, ".", "c", "q"}
}

// mucker is stage with a mucker level for Ann, and her program behind the link "greet".
func mucker(t *testing.T) (*mucktest.World, *mucktest.Client) {
	w, ann := stage(t)
	w.Wizard.Must("@set *Ann=M2")
	ann.Must(pastedProgram("greet.muf")...)
	ann.Must("@action greet=here", "@link greet=greet.muf")
	return w, ann
}

func TestAPastedProgramRunsOnceAWizardGivesLevels(t *testing.T) {
	w, ann := stage(t)
	ann.Must("@action greet=here")
	mucktest.Contains(t, ann.Type(pastedProgram("greet.muf")...), "Program greet.muf", "mucker level", "compiled successfully", "Editor exited.")
	ann.Must("@register #me greet.muf=tmp/prog1", "@link greet=$tmp/prog1", "@propset north=lock:/_/lok:$tmp/prog1")
	ann.Type("@set $tmp/prog1=3")
	ann.Expect("greet", "Permission denied.", `"@set *Ann=M1"`)
	mucktest.Lacks(t, ann.Type("north"), "Garden")
	w.Wizard.Must("@set *Ann=M1")
	ann.Expect("@errors greet.muf", "until it has a mucker level")
	ann.Must("@set $tmp/prog1=1")
	mucktest.Lacks(t, ann.Type(pastedProgram("greet.muf")...), "created")
	mucktest.Equal(t, ann.Type("greet"), "Hello.")
	ann.Expect("look", "Hall", "lamp")
}

func TestAProgramCanBeGivenLua(t *testing.T) {
	_, ann := mucker(t)
	ann.Type("@edit greet.muf=lua", "function on.use(", ".save", ".quit")
	ann.Expect("greet", "Hello.")
	ann.Must("@edit greet.muf=lua", ".clear", `function on.use() print("Hello in Lua.") end`, ".save", ".quit")
	mucktest.Contains(t, ann.Type(pastedProgram("greet.muf")...), "stays as it is", "No source is kept")
	ann.Expect("greet", "Hello in Lua.")
	ann.Expect("@list greet.muf=muf", `"Hello." tell`)
}

func TestUnderFuzzballsRulesARefusedProgramOpensNoEditor(t *testing.T) {
	w, ann := mucker(t)
	w.Wizard.Must("@tune fuzzball_rules=yes")
	mucktest.Contains(t, ann.Must("@program greet", "q", "@program greeter.muf", "q"), "Program greet(", "Program greeter.muf(")
	mucktest.Contains(t, ann.Type("@program gree", "look"), "greeter.muf", "Hall(")
	mucktest.Contains(t, w.Login("Bob").Type("@program p", "look"), "Only muckers", "Hall")
}

func TestErrorsSaysWhyAProgramDoesNotCompile(t *testing.T) {
	_, ann := mucker(t)
	ann.Must("@edit greet.muf", "2 i", ") oops (", ".", "q")
	ann.Expect("@errors greet.muf", "does not compile. Error in line 2: Unrecognized word oops.")
}

func TestAMuckerNeedNotBuild(t *testing.T) {
	w, ann := mucker(t)
	w.Wizard.Must("@set *Ann=!B")
	mucktest.Contains(t, ann.Must(pastedProgram("other.muf")...), "created", "compiled successfully")
}

func TestUnsavedMUFOutlivesItsConnection(t *testing.T) {
	w, ann := mucker(t)
	ann.Must("@edit greet.muf", "1 99 d", "i", `: main "Good day." tell ;`)
	ann.Drop()
	w.Restart()
	ann = w.Login("Ann")
	ann.Expect("greet", "Hello.")
	mucktest.Contains(t, ann.Must("@edit greet.muf", "1 l", "q", "greet"), "when a connection ended", `: main "Good day."`, "exited.\nGood day.")
	mucktest.Lacks(t, ann.Must("@edit greet.muf", "x"), "connection ended")
}

func TestAnEditWithoutPowersEndsAProgramsOwn(t *testing.T) {
	w, ann := mucker(t)
	w.Wizard.Must("@set *Ann=W")
	ann.Must("@set greet.muf=W", "@set me=Q")
	mucktest.Lacks(t, ann.Must("@edit greet.muf", "c", "q"), "WIZARD")
	mucktest.Contains(t, ann.Must("@edit greet.muf", "1 i", "( more )", ".", "q"), "WIZARD flag is cleared")
}

func TestAProgramIsItsOwners(t *testing.T) {
	w, ann := mucker(t)
	bob, number := w.Login("Bob"), ann.Make("examine greet.muf")
	w.Wizard.Must("@set *Bob=M3")
	for _, line := range []string{"@edit " + number, "@list " + number, "@program " + number} {
		if reply, refused := bob.Try(line, "1 99 l", "1 99 d", "q"); !refused || strings.Contains(reply, "Hello.") {
			t.Errorf("%s gave:\n%s\nwant a refusal, and no source", line, reply)
		}
	}
	ann.Expect("greet", "Hello.")
}

func TestTheSourceOfARefusedProgramRunsNoCommand(t *testing.T) {
	for _, tt := range []struct{ name, wizard, program, says string }{
		{"no quota", "@quota Ann=0", "p", "quota"},
		{"no builder", "@set *Ann=!B", "p", "Only builders"},
		{"bad name", "look", "a&b", "cannot hold"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w, ann := stage(t)
			w.Wizard.Must(tt.wizard)
			before := w.Fingerprint()
			mucktest.Contains(t, ann.Type(pastedProgram(tt.program)...), tt.says, "No source is kept")
			if w.Fingerprint() != before {
				t.Error("the paste changed the world")
			}
			ann.Expect("look", "Hall")
		})
	}
}

func TestNobodyIsLeftInAProgram(t *testing.T) {
	w, ann := stage(t)
	mucktest.Contains(t, ann.Type("@program a&b", "look"), "Type q to leave")
	mucktest.Contains(t, ann.Type("q", "@program p", "zap"), "Illegal editor command.")
	mucktest.Contains(t, ann.Type("x", "look"), "Hall")
	mucktest.Contains(t, ann.Type("@trace @program p2", "look"), "Hall(")
	w.Wizard.Expect("@force *Ann=@program p3", "cannot be forced")
	ann.Expect("look", "Hall(")
	ann.Type("@program big", "i")
	for range 32 {
		ann.Must(strings.Repeat("x", 8000))
	}
	mucktest.Contains(t, ann.Type(strings.Repeat("x", 8000), ".", "q", "look"), "at most 256 KB", "Not saved", "Hall(")
}

func TestTheManual(t *testing.T) {
	_, ann := stage(t)
	ann.Expect("man", `"man WORD"`)
	ann.Expect("man STRCUT", "STRCUT ( s n -- s1 s2 )", "Cuts a string")
	ann.Expect("man foreach", "array FOREACH")
	ann.Expect("man array_nested*", "array_nested_del array_nested_get array_nested_set")
	ann.Expect("man }list", "Stands for: } array_make")
	ann.Expect("help @Q", "@Q ends that program")
	ann.Expect("help mucker", "@Q ends the program")
	ann.Expect("man *", "* ( ", "notify")
	ann.Expect("man nonesuch", `There is no "nonesuch"`)
	ann.Expect("mpi {name}", "{name:")
}

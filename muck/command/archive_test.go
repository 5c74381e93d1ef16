package command_test

import (
	"os"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestAnArchiveBuildsItsAreaForAPlainBuilder(t *testing.T) {
	archive, err := os.ReadFile("testdata/archive.txt")
	if err != nil {
		t.Fatal(err)
	}
	for name, starter := range map[string]bool{"minimal": false, "starter": true} {
		t.Run(name, func(t *testing.T) {
			w := mucktest.Start(t, mucktest.Config{Starter: starter})
			ann := w.Player("Ann")
			for line := range strings.Lines(string(archive)) {
				ann.Must(strings.TrimRight(line, "\r\n"))
			}
			w.Restart()
			ann = w.Login("Ann")
			ann.Expect("@stats me", "2 rooms, 5 links, 4 things")
			ann.Expect("@register #me", "0 listed")
			ann.Expect("@contents me", "oilskin", "echo", "2 objects")
			ann.Expect("@owned =EU", "out(", "1 object")
			ann.Expect("@owned =R=locations", "Location: Lighthouse")
			w.Wizard.Must("@teleport *Ann=" + ann.Make("@find Lighthouse"))
			ann.Expect("look", "A sign says 100%r is 100%%r.")
			ann.Expect("examine here", "JUMP_OK ABODE")
			ann.Expect(`@lua table.concat({ here:get("log#/1"), here:get("log#/2"), here:get("log#/3") }, "|")`, "Monday: fog.| |   wind=SW")
			ann.Expect(`@lua world.find("chest"):get("n/prompt") .. "|"`, ">> |")
			ann.Expect("examine chest=n/", "int   /n/count:-3", "ref   /n/key:brass key(", "lock  /n/lock:", "ref   /n/none:*NIL*", "float /n/weight:2.5")
			ann.Expect("examine chest", "Container lock: Ann(", "Force lock: Ann(", "biscuit")
			ann.Expect("up", "The hatch is locked")
			ann.Must("get key")
			ann.Expect("up", "Lamp Room")
			ann.Expect("d", "Lighthouse")
		})
	}
}

func TestAnArchivesBlankLinesAreMistakesWhenTyped(t *testing.T) {
	_, ann := stage(t)
	ann.Expect("@link north=", "Usage: @link")
	for _, line := range []string{"@teleport lamp=", "@action x==reg", "@dig Shed=#999", "@bless lamp=_/de"} {
		if reply, refused := ann.Try(line); !refused {
			t.Errorf("%q went through:\n%s", line, reply)
		}
	}
}

func TestALockThatAnArchiveCannotSetIsShut(t *testing.T) {
	_, ann := stage(t)
	ann.Must("@register #me north=tmp/exit1")
	ann.Expect("@propset $tmp/exit1=lock:/_/lok:{eq:{name:me},Ann}", "MPI is off", "shut to everyone")
	mucktest.Lacks(t, ann.Type("north"), "Garden")
	ann.Expect("@propset $tmp/exit1=str:/_/de:{list:desc}", "MPI is off")
}

func pastedProgram(name string) []string {
	return []string{"@program " + name, "1 99999 d", "1 i", ": main", `"Hello." tell`, "q", "home", "drop key", "@recycle lamp", "", " .", ";", ".", "c", "q"}
}

func TestAPastedProgramIsKeptAndNeverRuns(t *testing.T) {
	_, ann := stage(t)
	ann.Must("@action greet=here")
	mucktest.Contains(t, ann.Type(pastedProgram("greet")...), "Created script greet", "MUF does not run", "keeps 9 lines")
	ann.Must("@register #me greet=tmp/prog1", "@set $tmp/prog1=3", "@set $tmp/prog1=V", "@link greet=$tmp/prog1", "@propset north=lock:/_/lok:$tmp/prog1")
	ann.Expect("greet", "MUF program", "cannot run")
	mucktest.Lacks(t, ann.Type("north"), "Garden")
	mucktest.Lacks(t, ann.Type(pastedProgram("greet")...), "Created")
	mucktest.Contains(t, ann.Must("@edit greet", ".list"), "@recycle lamp")
	ann.Must(".clear", `function on.use() print("Hello in Lua.") end`, ".save", ".quit")
	mucktest.Contains(t, ann.Type(pastedProgram("greet")...), "stays as it is", "No source is kept")
	ann.Expect("greet", "Hello in Lua.")
	ann.Expect("look", "Hall", "lamp")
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
			mucktest.Contains(t, ann.Type(pastedProgram(tt.program)...), tt.says, "Left the program")
			if w.Fingerprint() != before {
				t.Error("the paste changed the world")
			}
			ann.Expect("look", "Hall")
		})
	}
}

func TestNobodyIsLeftInAProgram(t *testing.T) {
	w, ann := stage(t)
	mucktest.Contains(t, ann.Type("@program p", "look"), "Type q to leave")
	mucktest.Contains(t, ann.Type("x", "look"), "Hall")
	mucktest.Contains(t, ann.Type("@trace @program p2", "look"), "Hall(")
	w.Wizard.Expect("@force *Ann=@program p3", "cannot be forced")
	ann.Expect("look", "Hall(")
	ann.Type("@program big", "i")
	for range 33 {
		ann.Must(strings.Repeat("x", 8000))
	}
	mucktest.Contains(t, ann.Type(".", "q", "look"), "over 256 KB", "Hall(")
}

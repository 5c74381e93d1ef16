package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestLuaTestCommand(t *testing.T) {
	dir := t.TempDir()
	source := `test("good", function(t) print("said") t:benchmark(function() end) end)
		test("later", function(t) t:skip("not yet") end)
		test("bad", function(t) t:contains(t.wizard:type("look"), "dragon") end)`
	if err := os.WriteFile(filepath.Join(dir, "a_test.lua"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		args []string
		code int
		want []string
	}{
		{[]string{dir}, 1, []string{"a_test.lua:3: ", "Wizard> look", "not yet", "1 passed, 1 failed, 1 skipped", "muckle: 1 test failed\n"}},
		{[]string{dir, "--run", "good", "-v", "--bench"}, 0, []string{"a_test.lua: good\n     said", " each, over ", "1 passed, 0 failed"}},
		{[]string{dir, "--run", "none"}, 1, []string{"no test's name matches"}},
		{[]string{dir, "--run", "("}, 1, []string{"--run: "}},
		{nil, 1, []string{". has no tests"}},
	} {
		stdout, stderr, code := mucktest.Run(t, append([]string{"test"}, tt.args...)...)
		for _, want := range tt.want {
			if code != tt.code || !strings.Contains(stdout+stderr, want) {
				t.Errorf("%q exited %d with\n%s%s\nwant %d and %q", tt.args, code, stdout, stderr, tt.code, want)
			}
		}
	}
}

func TestSharedDataIsReadOnlyFromAFolderThatIsNamed(t *testing.T) {
	s := newSite(t)
	noError(t, os.Mkdir(s.path("shared"), 0o700))
	noError(t, os.Mkdir(s.path("work"), 0o700))
	s.write("shared/word.txt", "egg")
	s.write("work/a_test.lua", `test("reads", function(t) t:equal(t:shared("word.txt"), "egg") end)`)
	s.dir = s.path("work")
	wantText(t, s.run("test"), "word.txt; name the folder that holds it with --shared", "0 passed, 0 failed, 1 skipped")
	wantText(t, s.run("test", "--shared", "elsewhere"), "word.txt, which is not in elsewhere", "1 skipped")
	wantText(t, s.run("test", "--shared", "../shared"), "1 passed, 0 failed, 0 skipped")
}

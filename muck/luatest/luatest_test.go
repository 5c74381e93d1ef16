package luatest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"muckle/muck/mucktest"
	"muckle/scripts"
)

var testOptions = Options{Scripts: scripts.Files, Shared: "testdata/shared", Cache: &mucktest.ScriptCache, mostRuns: mucktest.Rounds(2000, maxRunsAtOnce)}

func TestTheAPI(t *testing.T) {
	paths, err := Find("testdata")
	if err != nil || len(paths) != 2 {
		t.Fatalf("found %q, %v", paths, err)
	}
	for _, path := range paths {
		passAll(t, path, testOptions)
		passAll(t, path, longOptions())
	}
}

func longOptions() Options {
	options := testOptions
	options.Long = true
	return options
}

func passAll(t *testing.T, path string, options Options) {
	t.Helper()
	file, err := Load(path, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range file.Tests {
		t.Run(name, func(t *testing.T) {
			if result := file.Run(name, nil); result.Outcome != Passed {
				t.Error(result.Report)
			}
		})
	}
}

func loadSource(t *testing.T, source string) (*File, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a_test.lua", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load("a_test.lua", testOptions)
}

func runBody(t *testing.T, body string, timer Timer) Result {
	t.Helper()
	file, err := loadSource(t, "test('it', function(t)\n"+body+"\nend)")
	if err != nil {
		t.Fatal(err)
	}
	return file.Run("it", timer)
}

func TestFailuresSayWhereAndWhy(t *testing.T) {
	const use = `t:link("go", t:script("s", {source = source})) t.wizard:type("go")`
	for _, tt := range []struct{ name, body, want string }{
		{"equal", `t:equal({a = {1, 2}}, {a = {1, 3}}, "hand")`, "a_test.lua:2: hand: at .a[2]: got 2, want 3"},
		{"an extra key", `t:equal({1, x = {y = "z"}}, {1})`, `at .x: got {y = "z"}, want nil`},
		{"close numbers", `t:equal(0.1 + 0.2, 0.3)`, "got 0.30000000000000004, want 0.3"},
		{"lines", `t:equal("a\nb\nc", "a\nB\nc")`, `at line 2: got "b", want "B"`},
		{"near", `t:near(0/0, 1, 5)`, "got NaN, want 1 give or take 5"},
		{"ok", `t:ok(false)`, "got false"},
		{"contains", `t:contains("a.c", "b")`, `"b" is not in "a.c"`},
		{"order", `t:contains("ab", "b", "a")`, `"a" comes too early`},
		{"nothing to look for", `t:contains("ab")`, "string expected"},
		{"lacks", `t:lacks("ab", "c", "b")`, `"b" should not be in`},
		{"matches", `t:matches("ab", "%d")`, "does not match"},
		{"fails", `t:fails(function() end)`, "should have failed"},
		{"fails otherwise", `t:fails(function() error("x") end, "y")`, `"y" is not in the error`},
		{"no script fails", `t:script_errors(function() end)`, "a script should have failed"},
		{"pcall hides no failure", `pcall(t.ok, t, nil)`, "got nil"},
		{"a dot for a colon", `t.equal(1, 1)`, "with a colon"},
		{"a Lua error", `local x = nil + 1`, "a_test.lua:2: attempt to perform arithmetic on a nil value"},
		{"a transcript", `t:player("Ann"):type("say hi") t:ok(nil)`, "Ann> say hi\n    Ann: You say"},
		{"a script's error", `local source = "function on.use() error('oops') end" ` + use, "a script failed: s(#2):1: oops"},
		{"a timer's error", `local source = "function on.use() timer.after(9, 'x') end function on.x() y() end" ` + use + ` t:advance(9)`, "global 'y'"},
		{"a script that does not compile", `t:script("s", {source = "x ="})`, ":1: syntax error"},
		{"powers that the owner lacks", `t:script("s", {source = "", wizard = true, owner = t:player("Ann")})`, "Ann's script cannot have wizard powers"},
		{"a missing file", `t:script("nope.lua")`, "nope.lua"},
		{"a missing package", `t:install("nope")`, "@install nope was refused"},
		{"an impossible draw", `t:rolls{7} math.random(6)`, "math.random(1, 6) cannot give"},
		{"a misspelt option", `t:player("Ann", {penies = 1})`, `unknown option "penies"`},
		{"a local taken inside", `local n = 1 t.wizard:run(function() return n end)`, "outer local 'n'"},
		{"typing while away", `t.wizard:quit() t.wizard:type("look")`, "Wizard is not connected"},
		{"timers without end", `local source = "function on.use() timer.after(0, 'use') end" ` + use, "while the clock stood still"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if result := runBody(t, tt.body, nil); result.Outcome != Failed || !strings.Contains(result.Report, tt.want) {
				t.Errorf("outcome %d with\n%s\nwant a failure with %q", result.Outcome, result.Report, tt.want)
			}
		})
	}
}

func TestMissingSharedDataSkips(t *testing.T) {
	result := runBody(t, `t:shared("none.txt") t:ok(nil)`, nil)
	if result.Outcome != Skipped || result.Missing != "none.txt" {
		t.Errorf("got %+v", result)
	}
}

func TestFilesAreReadAsAPackagesAre(t *testing.T) {
	file, err := loadSource(t, "test('it',\xa0function(t) t:link('go', t:script('s.lua')) t:equal(t.wizard:type('go'), 'tr\xe8s') end)")
	if err == nil {
		err = os.WriteFile("s.lua", []byte("function\xa0on.use() print('tr\xe8s') end"), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if result := file.Run("it", nil); result.Outcome != Passed {
		t.Error(result.Report)
	}
}

func TestOnlyTheBenchmarkIsRepeated(t *testing.T) {
	result := runBody(t, `print("set up") t:benchmark(print)`, func(work func()) { work(); work() })
	if want := "set up\n1\n2\n"; result.Printed != want || !result.Benchmarked {
		t.Errorf("got %+v, want %q", result, want)
	}
}

func TestOnlyALongRunOrABenchmarkPlaysManyRounds(t *testing.T) {
	file, err := loadSource(t, "local seeds = rounds(1, 3) test('it', function() print(seeds, ' ', rounds(2, 50)) end)")
	if err != nil {
		t.Fatal(err)
	}
	mucktest.Equal(t, file.Run("it", nil).Printed, "1 2")
	mucktest.Equal(t, file.Run("it", func(func()) {}).Printed, "3 50")
	if file, err = Load("a_test.lua", longOptions()); err != nil {
		t.Fatal(err)
	}
	mucktest.Equal(t, file.Run("it", nil).Printed, "3 50")
}

func TestBadContentIsRefusedInARequestAndInAnAnswer(t *testing.T) {
	result := runBody(t, `
t:link("call", t:script("a.lua", { wizard = true, source = 'function on.done() end function on.use() http.request("http://127.0.0.1:9/", "done") end' }))
t.wizard:type("call")
local sent = t:sent()[1]
for want, content in pairs { ["not both"] = { body = "", json = 1 }, ["must be a string"] = { body = {} }, ["must be a table"] = { headers = 1 } } do
  t:fails(function() t:request("POST", "/", content) end, want)
  t:fails(function() sent:answer(content) end, want)
end`, nil)
	if result.Outcome != Passed {
		t.Error(result.Report)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		"":                                  "declares no tests",
		"test(":                             "a_test.lua:1: ')' expected",
		"require 'none'":                    `no library "none"`,
		"test('a', print) test('a', print)": `two tests called "a"`,
	} {
		if _, err := loadSource(t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "none")} {
		if _, err := Find(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("Find(%q) gave %v", path, err)
		}
	}
}

func TestDefinitionsAndAPIAgree(t *testing.T) {
	source, err := fs.ReadFile(scripts.Files, "lib/test.d.lua")
	if err != nil {
		t.Fatal(err)
	}
	declared := func(pattern string, text []byte) []string {
		var names []string
		for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			names = append(names, string(found[1]))
		}
		return slices.Sorted(slices.Values(names))
	}
	api := &test{}
	objectClasses := source[strings.Index(string(source), "---@class TestObject"):]
	for what, names := range map[string][2][]string{
		"Test's methods":   {declared(`function Test:(\w+)`, source), slices.Sorted(maps.Keys(api.methods()))},
		"objects' methods": {declared(`function Test\w+:(\w+)`, source), slices.Sorted(maps.Keys(api.objectMethods()))},
		"objects' fields": {
			declared(`---@field (\w+)`, objectClasses),
			slices.Sorted(slices.Values(slices.AppendSeq([]string{"id", "store", "valid"}, maps.Keys(api.fields())))),
		},
	} {
		if !slices.Equal(names[0], names[1]) {
			t.Errorf("%s: declared %v, built %v", what, names[0], names[1])
		}
	}
}

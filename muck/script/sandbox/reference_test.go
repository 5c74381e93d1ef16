package sandbox_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"muckle/muck/mucktest"
	"muckle/muck/script/sandbox"
)

// referenceDriver runs each snippet on its input with fresh globals, and
// reports it as outcome does. Lengths frame both, since they hold any bytes.
const referenceDriver = `
local function report(ok, ...)
  local words = {}
  for i = 1, select("#", ...) do words[i] = tostring((select(i, ...))):gsub("^%-nan$", "nan") end
  return (ok and "" or "error: ") .. table.concat(words, " ")
end
for length in io.lines() do
  local fn = loadstring(io.read(tonumber(length)), "=test")
  local globals = setmetatable({}, { __index = _G })
  globals._G = globals
  local text = fn and report(pcall(setfenv(fn, globals))) or "syntax"
  io.write(#text, "\n", text)
end`

// compareWithReference checks that each snippet ends as it does in the real Lua 5.1.
func compareWithReference(t *testing.T, snippets []string) {
	t.Helper()
	var input strings.Builder
	for _, snippet := range snippets {
		fmt.Fprintf(&input, "%d\n%s", len(snippet), snippet)
	}
	cmd := exec.CommandContext(t.Context(), mucktest.Program(t, "lua5.1"), "-e", referenceDriver)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input.String()), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	vm, rest, failures := sandbox.New(), string(output), 0
	for _, snippet := range snippets {
		var length int
		header, body, _ := strings.Cut(rest, "\n")
		if _, err := fmt.Sscan(header, &length); err != nil {
			t.Fatal(err)
		}
		want := body[:length]
		rest = body[length:]
		got := outcome(vm, &testHost{}, roomyLimits, snippet)
		if got != want && (want != "syntax" || !strings.HasPrefix(got, "syntax")) {
			t.Errorf("%s\n got %q\nwant %q", snippet, got, want)
			failures++
			if failures == 20 {
				t.FailNow()
			}
		}
	}
}

// snippetsOf reads a file with a snippet on each line, and comments.
func snippetsOf(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var snippets []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "--") {
			snippets = append(snippets, line)
		}
	}
	return snippets
}

func TestCorpusMeansWhatItDoesInLua51(t *testing.T) {
	compareWithReference(t, snippetsOf(t, "testdata/corpus.lua.txt"))
}

func TestLongConstructors(t *testing.T) {
	var snippets []string
	for _, n := range []int{48, 49, 50, 51, 99, 100, 101, 600} {
		for _, last := range []string{"", "f()", "(f())", "...", "k = f()", "k = 1, j = 2, 7", "nil"} {
			snippets = append(snippets, fmt.Sprintf(
				`local function f() return "a", "b" end local t = {%s %s} return #t, t.k, table.concat(t)`,
				strings.Repeat("1, 2, ", n/2)+strings.Repeat("3, ", n%2), last))
		}
	}
	compareWithReference(t, snippets)
}

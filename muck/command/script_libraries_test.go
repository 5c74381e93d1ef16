package command_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/scripts"
)

func libraries(t *testing.T) []command.Library {
	t.Helper()
	all, err := command.ReadLibraries(scripts.Files)
	if err != nil || len(all) == 0 {
		t.Fatalf("found no libraries: %v", err)
	}
	return all
}

func TestHelpExplainsAllThatALibraryHas(t *testing.T) {
	_, ann := stage(t)
	for _, library := range libraries(t) {
		if library.Introduction == "" {
			t.Errorf("%s has no comment at its top", library.Name)
		}
		ann.Expect("help lua", "\n"+library.Name+": ")
		for _, d := range slices.Concat(library.Functions, library.Types) {
			if d.Prose == "" {
				t.Errorf("%s is not explained", d.Name)
			}
			ann.Expect("help lua "+library.Name, d.Name, d.Prose)
		}
		var declared []string
		for _, d := range library.Functions {
			ann.Expect("help lua "+d.Name, d.Call+"\n"+d.Prose)
			if name, ok := strings.CutPrefix(d.Name, library.Name+"."); ok {
				declared = append(declared, name)
			}
		}
		built := strings.Fields(ann.Must(fmt.Sprintf(`@lua for name in pairs(require %q) do print(name) end`, library.Name)))
		slices.Sort(built)
		slices.Sort(declared)
		if !slices.Equal(built, declared) {
			t.Errorf("%s has %v, but help knows of %v", library.Name, built, declared)
		}
	}
}

func TestHelpOnLibraries(t *testing.T) {
	_, ann := stage(t)
	mucktest.Equal(t, ann.Must("help lua scores.list"), "scores.list(path)\nThe list kept at a path in the store, best first.\n"+
		"- path (string)\n- returns (Score[])\nScore: An entry in a list of best scores.\n"+
		"- score (number) Higher is better.\n- [string] (Value) Whatever else should be remembered, such as a name.")
	ann.Expect("help lua match", `local match = require "match"`, "then the start of a word in one.")
	ann.Expect("help lua confirm", "\n  function on.restart(e)\n    confirm.check(e)\n")
	ann.Expect("help lua trim", "parse.trim(s)")
	ann.Expect("help lua commands.run", "Commands:run(e)")
	ann.Expect("help lua MatchOptions", "MatchOptions: How entries are named.")
	// The API keeps the short names that a library has too.
	ann.Expect("help lua command", "text.command(")
	ann.Expect("help lua list", "pkg.list(")
}

func TestLibraryReferenceIsCurrent(t *testing.T) {
	var b strings.Builder
	b.WriteString("# Lua libraries\n\nThese libraries do the chores that most [scripts](scripting.md) share. Any script may `require` them:\n\n" +
		"    > @lua require(\"format\").duration(125)\n    2m 5s\n\n" +
		"In the game, `help lua NAME` shows the same text as this page.\n\n" +
		"<!-- Made from the comments in scripts/lib by: go test ./muck/command -run Reference -update -->\n\n| Library | |\n|---|---|\n")
	for _, library := range libraries(t) {
		summary := (&command.Command{Help: library.Introduction}).Summary()
		fmt.Fprintf(&b, "| [%s](#%[1]s) | %s |\n", library.Name, summary)
	}
	for _, library := range libraries(t) {
		fmt.Fprintf(&b, "\n## %s\n\n`%s`\n", library.Name, library.Require())
		writeTopicText(&b, library.Introduction)
		for _, d := range library.Functions {
			writeDefinition(&b, d.Call, d)
		}
		for _, d := range library.Types {
			writeDefinition(&b, d.Name, d)
		}
	}
	checkGenerated(t, "libraries.md", b.String())
}

func writeDefinition(b *strings.Builder, heading string, d command.Definition) {
	fmt.Fprintf(b, "\n### `%s`\n\n%s\n", heading, d.Prose)
	if len(d.Members) > 0 {
		b.WriteString("\n")
	}
	for _, m := range d.Members {
		var words []string
		if m.Kind == "return" {
			words = append(words, "returns")
		}
		if m.Name != "" {
			words = append(words, "`"+m.Name+"`")
		}
		fmt.Fprintf(b, "- %s\n", strings.TrimSpace(strings.Join(append(words, "(`"+m.Type+"`)", m.Prose), " ")))
	}
}

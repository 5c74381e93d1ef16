package muck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// listedPackages is the packages in the order of the table in docs/architecture.md.
func listedPackages(t *testing.T) (names []string) {
	doc, err := os.ReadFile(filepath.Join(mucktest.Root(t), "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(doc), "| Package | Job |")
	table, _, _ = strings.Cut(table, "\n## ")
	for _, cell := range regexp.MustCompile(`(?m)^\| [^|]*`).FindAllString(table, -1) {
		for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(cell, -1) {
			names = append(names, name[1])
		}
	}
	return names
}

func TestImportsPointInward(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}};{{join .Imports " "}};{{join .Deps " "}}`, "./...")
	list.Dir = mucktest.Root(t)
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	order := listedPackages(t)
	knowLua := []string{"muck/script/sandbox", "muck/script", "muck/server", "muck/luatest", "muck/mucktest", "cmd/muckle"}
	count := 0
	for line := range strings.Lines(strings.ReplaceAll(string(output), "muckle/", "")) {
		count++
		fields := strings.Split(line, ";")
		name, imports, all := fields[0], strings.Fields(fields[1]), strings.Fields(fields[2])
		place := slices.Index(order, name)
		if place < 0 {
			t.Errorf("docs/architecture.md does not list %s", name)
			continue
		}
		for _, imported := range imports {
			switch at := slices.Index(order, imported); {
			case at > place:
				t.Errorf("%s imports %s, which docs/architecture.md lists below it", name, imported)
			case name == "muck" && at > slices.Index(order, "muck/act"):
				t.Errorf("the engine imports the feature %s", imported)
			case name == "muck/command" && strings.HasPrefix(imported, "muck/fuzzball/"):
				t.Errorf("%s imports the language %s, and should ask muck/program", name, imported)
			}
		}
		if slices.Contains(all, "github.com/yuin/gopher-lua") && !slices.Contains(knowLua, name) {
			t.Errorf("%s depends on Lua, and should ask muck/program", name)
		}
	}
	if count != len(order) {
		t.Errorf("docs/architecture.md lists %d packages, and there are %d", len(order), count)
	}
}

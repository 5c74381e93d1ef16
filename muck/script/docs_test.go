package script_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	commands "muckle/muck/command"
	"muckle/muck/mucktest"
)

var update = flag.Bool("update", false, "rewrite the API tables in docs/scripting.md")

var (
	codeBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)\n```")
	fileName  = regexp.MustCompile(`^-- (\S+\.lua)\n`)
	stepStart = regexp.MustCompile(`(?m)^(?:> (.*)|\((\w+) later\))$`)
)

func readManual(t *testing.T) (path, page string) {
	path = filepath.Join(mucktest.Root(t), "docs", "scripting.md")
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(content)
}

// Lua that starts with a file's name is saved as that. Lua that follows @script is pasted.
func TestTheTutorialWorks(t *testing.T) {
	s := newStage(t)
	_, page := readManual(t)
	editing := false
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		language, code := block[1], block[2]
		if language == "text" {
			s.replay(code)
			editing = strings.HasPrefix(code, "> @script")
			continue
		}
		name := fileName.FindStringSubmatch(code)
		if name != nil {
			s.writeFile(name[1], code)
		}
		if editing {
			s.ann.Must(strings.Split(code, "\n")...)
		} else if name == nil {
			t.Errorf("this example never runs:\n%s", code)
		}
	}
	if stdout, stderr, code := mucktest.Run(t, "test", s.dir); code != 0 || !strings.Contains(stdout, "1 passed") {
		t.Errorf("muckle test exited with %d:\n%s%s", code, stdout, stderr)
	}
}

// replay plays a transcript. A reply that is shown must match, where … is any text; one that is not must be no refusal.
func (s *stage) replay(transcript string) {
	replies := stepStart.Split(transcript, -1)[1:]
	for i, step := range stepStart.FindAllStringSubmatch(transcript, -1) {
		var got string
		want := strings.Trim(replies[i], "\n")
		switch wait, _ := time.ParseDuration(step[2]); {
		case wait > 0:
			s.Advance(wait)
			got = s.ann.Heard()
		case want == "":
			s.ann.Must(step[1])
			continue
		default:
			got = s.ann.Type(step[1])
		}
		if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "\n?$").MatchString(got) {
			s.t.Errorf("%s gave:\n%s\nbut the page says:\n%s", step[0], got, want)
		}
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	const marker = "-update -->\n"
	path, page := readManual(t)
	written, tables, _ := strings.Cut(page, marker)
	want := apiTables(definitions(t))
	if *update {
		if err := os.WriteFile(path, []byte(written+marker+want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if tables != want {
		t.Error("docs/scripting.md is behind the definitions; run: go test ./muck/script -run Reference -update")
	}
}

func apiTables(api []commands.Definition) string {
	var b strings.Builder
	row := func(name, prose string) {
		fmt.Fprintf(&b, "| `%s` | %s |\n", name, strings.ReplaceAll(prose, "|", `\|`))
	}
	b.WriteString("\n| Global | |\n|---|---|\n")
	for _, d := range api {
		hasFunctions := false
		for _, other := range api {
			hasFunctions = hasFunctions || strings.HasPrefix(other.Name, d.Name+".") || strings.HasPrefix(other.Name, d.Name+":")
		}
		switch {
		case d.Call != "":
			row(d.Call, d.Prose)
		case hasFunctions || d.Name == "Fields":
			fmt.Fprintf(&b, "\n#### %s\n\n%s\n\n| Name | |\n|---|---|\n", d.Name, d.Prose)
			for _, field := range d.Members {
				row(strings.TrimSuffix(field.Name, "?"), field.Prose)
			}
		case d.Name == strings.ToLower(d.Name):
			row(d.Name, d.Prose)
		}
	}
	return b.String()
}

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
	stepStart = regexp.MustCompile(`(?m)^(?:(\w*)> (.*)|\((\w+) (later|reads|is new|arrives)\))$`)
)

func readManual(t *testing.T, name string) (path, page string) {
	path = filepath.Join(mucktest.Root(t), "docs", name)
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(content)
}

func TestTheTutorialWorks(t *testing.T) {
	s := newStage(t)
	_, page := readManual(t, "scripting.md")
	s.follow(page)
	if stdout, stderr, code := mucktest.Run(t, "test", s.dir); code != 0 || !strings.Contains(stdout, "2 passed") {
		t.Errorf("muckle test exited with %d:\n%s%s", code, stdout, stderr)
	}
}

func TestAWorldIsFoundedByFollowingItsPage(t *testing.T) {
	t.Parallel()
	s := &stage{t: t, World: mucktest.Start(t, mucktest.Config{})}
	s.Wizard.Must("@tune script_time_ms=60000", "@tune package_time_ms=60000")
	_, page := readManual(t, "founding.md")
	s.follow(page)
	s.Wizard.Expect("@errors", "no errors")
}

func TestTheCookbookWorks(t *testing.T) {
	const recipeCount, mostLines = 8, 59
	_, page := readManual(t, "cookbook.md")
	recipes := strings.Split(page, "\n## ")[1:]
	if len(recipes) != recipeCount {
		t.Errorf("there are %d recipes, but the page says %d", len(recipes), recipeCount)
	}
	for _, recipe := range recipes {
		title, _, _ := strings.Cut(recipe, "\n")
		t.Run(title, func(t *testing.T) {
			s := newStage(t)
			if lines := s.follow(recipe); lines == 0 || lines > mostLines {
				t.Errorf("it has %d lines of Lua, want 1 to %d", lines, mostLines)
			}
			s.ann.Expect("@errors", "no errors")
			s.Wizard.Expect("@errors", "no errors")
		})
	}
}

// follow does all that a page shows, and counts its lines of Lua. Lua that starts with a file's name is saved as that. Lua that follows @script is pasted.
func (s *stage) follow(page string) (lines int) {
	clients := map[string]*mucktest.Client{"": s.ann, "Ann": s.ann, "Bob": s.bob, "Wizard": s.Wizard}
	var editing *mucktest.Client
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		language, code := block[1], block[2]
		if language == "text" {
			s.replay(clients, code)
			who, _, _ := strings.Cut(code, "> @script")
			editing = clients[who]
			continue
		}
		lines += 1 + strings.Count(code, "\n")
		name := fileName.FindStringSubmatch(code)
		if name != nil {
			s.writeFile(name[1], code)
		}
		if editing != nil {
			editing.Must(strings.Split(code, "\n")...)
		} else if name == nil {
			s.t.Errorf("this example never runs:\n%s", code)
		}
	}
	return lines
}

// replay plays a transcript. A reply that is shown must match, where … is any text, or alone any lines; one that is not must be no refusal.
func (s *stage) replay(clients map[string]*mucktest.Client, transcript string) {
	replies := stepStart.Split(transcript, -1)[1:]
	for i, step := range stepStart.FindAllStringSubmatch(transcript, -1) {
		typist, line, subject, verb := clients[step[1]], step[2], step[3], step[4]
		var got string
		want := strings.Trim(replies[i], "\n")
		if verb == "" {
			for _, c := range clients {
				if c != nil {
					c.Heard()
				}
			}
		}
		switch wait, _ := time.ParseDuration(subject); {
		case verb == "later":
			s.Advance(wait)
			if got = s.ann.Heard(); want == "" {
				continue
			}
		case verb == "reads":
			got = clients[subject].Heard()
		case verb == "is new":
			clients[subject] = s.Visitor()
			got = clients[subject].Type("create " + subject + " " + mucktest.Password)
		case verb == "arrives":
			clients[subject], _ = s.Connect("192.0.2.1")
			s.Engine.Sync()
			if got = clients[subject].Heard(); want == "" {
				continue
			}
		case want == "":
			typist.Must(line)
			continue
		default:
			got = typist.Type(line)
		}
		pattern := strings.NewReplacer("\n…\n", `\n(.*\n)*`, "…", ".*").Replace("\n" + regexp.QuoteMeta(want) + "\n")
		if !regexp.MustCompile("^" + pattern + "$").MatchString("\n" + strings.TrimSuffix(got, "\n") + "\n") {
			s.t.Errorf("%s gave:\n%s\nbut the page says:\n%s", step[0], got, want)
		}
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	const marker = "-update -->\n"
	path, page := readManual(t, "scripting.md")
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
		case hasFunctions || d.Name == "Fields" || d.Name == "QuestionOptions" || d.Name == "SpeechOptions":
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

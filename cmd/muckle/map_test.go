package main

import (
	"encoding/xml"
	"os/exec"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

const awkwardName = `<b>"egg\"\N`

func mapOfEgg(t *testing.T, format string) string {
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@create "+awkwardName, "@create shell", "@action open=#2", "@action fix=shell", "@action stow=here", "@dig Elsewhere", "@open away=#7",
		"@link open=shell", "@link fix=#2 stow", "@link stow=shell")
	stdout, stderr, code := mucktest.Run(t, "map", "--db", w.Path, "--object", "2", "--format", format)
	if code != 0 || strings.Contains(stdout, "Elsewhere") {
		t.Fatalf("exit %d: %s%s", code, stderr, stdout)
	}
	if _, stderr, code := mucktest.Run(t, "map", "--db", w.Path, "--object", "99"); code != 1 || !strings.Contains(stderr, `"99" is not`) {
		t.Errorf("for a missing object: exit %d, %s", code, stderr)
	}
	return stdout
}

func TestMapAsSVGKeepsNamesText(t *testing.T) {
	t.Parallel()
	var picture struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(mapOfEgg(t, "svg")), &picture); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{awkwardName + " #2", "shell #3", "stow #6", "Room Zero #0", "metalink"} {
		if !strings.Contains(strings.Join(picture.Texts, "\n"), want) {
			t.Errorf("no label %q among %q", want, picture.Texts)
		}
	}
}

func TestMapAsDOTIsReadByGraphviz(t *testing.T) {
	t.Parallel()
	source := mapOfEgg(t, "dot")
	if !strings.Contains(source, `"#5" -> "#6" [label="2", style=dashed`) || !strings.Contains(source, `"#2" -> "#4" [label="", style=dotted`) {
		t.Errorf("the metalink or the source is not drawn as such:\n%s", source)
	}
	dot := exec.Command(mucktest.Program(t, "dot"), "-Tsvg")
	dot.Stdin = strings.NewReader(source)
	if drawn, err := dot.Output(); err != nil || !strings.Contains(string(drawn), `&lt;b&gt;&quot;egg\&quot;\N #2`) {
		t.Errorf("dot: %v\n%s", err, drawn)
	}
}

func TestMapDrawsSignals(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	clock := w.Wizard.Script("clock", `signals.noon = "Twelve."`)
	lift := w.Wizard.Make("@open lift=" + w.Wizard.Make("@dig Tower"))
	w.Wizard.Must("@when clock.noon=lift")
	for _, choice := range [][]string{{}, {"--object", clock[1:]}} {
		stdout, stderr, _ := mucktest.Run(t, append([]string{"map", "--db", w.Path, "--format", "dot"}, choice...)...)
		mucktest.Contains(t, stdout+stderr, `"`+clock+`" -> "`+lift+`" [label="when noon"`)
	}
}

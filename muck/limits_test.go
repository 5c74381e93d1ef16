package muck_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"muckle/muck/act"
	"muckle/muck/mucktest"
)

func TestTheTableOfLimitsHasEachNumericSettingWithItsDefault(t *testing.T) {
	page, err := os.ReadFile("../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	var settings []act.Setting
	mucktest.Start(t, mucktest.Config{}).Do(func(turn *act.Turn) { settings = turn.Settings })
	rows := strings.Split(strings.ReplaceAll(string(page), ",", ""), "\n")
	for _, setting := range settings {
		if setting.Default == "" || !unicode.IsDigit(rune(setting.Default[0])) {
			continue
		}
		if !slices.ContainsFunc(rows, func(row string) bool {
			const defaultColumn, changeColumn = 2, 3
			cells := strings.Split(row, "|")
			return len(cells) > changeColumn && strings.Contains(cells[changeColumn], setting.Name+"`") &&
				slices.Contains(strings.Fields(strings.ReplaceAll(cells[defaultColumn], ";", "")), setting.Default)
		}) {
			t.Errorf("no row gives %s with its default of %s", setting.Name, setting.Default)
		}
	}
}

func TestLinesPastTheBurstWaitAndNoneIsLost(t *testing.T) {
	w := mucktest.Throttled(t)
	ann := w.Player("Ann")
	w.Advance(time.Minute)
	want := func(when, heard string, lines int) {
		t.Helper()
		if got := strings.Count(heard, "You say"); got != lines {
			t.Errorf("%s, %d lines ran, want %d", when, got, lines)
		}
	}
	paste := slices.Repeat([]string{"say hi"}, 1120) // few enough wait that typing does not block
	want("at once", ann.Type(paste...), 1000)
	w.Advance(time.Second)
	if got := strings.Count(ann.Heard(), "You say"); got < 90 || got > 100 {
		t.Errorf("%d lines ran in the next second, want about 100", got)
	} else {
		w.Advance(time.Minute)
		want("later", ann.Heard(), len(paste)-1000-got)
	}
	want("for a wizard", w.Wizard.Type(paste...), len(paste))
}

func TestWidthLimits(t *testing.T) {
	wizard := mucktest.Start(t, mucktest.Config{}).Wizard
	wizard.Must("@client width=20", "@client width=500")
	for _, width := range []string{"19", "-1000", "501", "99999999999999999999"} {
		wizard.Expect("@client width="+width, "20 to 500")
	}
}

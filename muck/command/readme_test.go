package command_test

import (
	"regexp"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestTheReadmesTranscriptIsReal(t *testing.T) {
	shown := block(t, readDoc(t, "../README.md"), "> @dig Cave==cave")
	ann := mucktest.Start(t, mucktest.Config{Starter: true}).Player("Ann")
	var played []string
	for line := range strings.SplitSeq(shown, "\n") {
		if typed, ok := strings.CutPrefix(line, "> "); ok {
			played = append(played, line, ann.Must(typed))
		}
	}
	numbers := regexp.MustCompile(`#\d+`) // which grow with the starter world
	if got := strings.Join(played, "\n"); numbers.ReplaceAllString(got, "#") != numbers.ReplaceAllString(shown, "#") {
		t.Errorf("the README has:\n%s\nbut the server says:\n%s", shown, got)
	}
}

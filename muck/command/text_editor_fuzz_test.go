package command_test

import (
	"slices"
	"strings"
	"testing"

	"muckle/muck/mucktest"
	"muckle/muck/text"
)

// FuzzDotCommands types lines, with | between them, into a list and a description.
func FuzzDotCommands(f *testing.F) {
	for _, typed := range []string{
		".del 2|x", ".edit $|x|.i ^+1| ", ".move 1 2=$|.copy .-1=0", ".repl 1-2=éoé|.find 9=T", ".join|.split 1=o", ".format ^ $=10|.center 1=250|.indent 1=-9",
		".sort 2 999999999+999999999|.shuffle", ".clear|.del|.edit|.move=1", "|.save|.revert", `..|.:|."|.|.=`,
	} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		w := mucktest.Start(t, mucktest.Config{}) // a panic is logged as an error, which fails the test
		for _, opening := range []string{"lsedit me=a", "@edit me"} {
			w.Wizard.Must(opening, "one", "", "two three")
			for line := range strings.SplitSeq(text.Shorten(typed, 200), "|") {
				checkDotCommand(t, w.Wizard, text.Clean(line))
			}
			mucktest.Contains(t, w.Wizard.Must(".end"), "Saved", "Left the editor.")
		}
	})
}

// checkDotCommand holds that a line changes nothing if it is refused or only looks, and loses no line if it only orders them.
func checkDotCommand(t *testing.T, c *mucktest.Client, line string) {
	isOneOf := func(commands ...string) bool {
		head, _, _ := strings.Cut(strings.ToLower(line), "=")
		words := strings.Fields(head)
		return strings.HasPrefix(line, ".") && len(words) > 0 && slices.Contains(commands, words[0])
	}
	if line == "QUIT" || isOneOf(".end", ".abort", ".quit") {
		return
	}
	shown := func() []string { return strings.Split(c.Must(".l"), "\n") }
	before := shown()
	_, refused := c.Try(line)
	after := shown()
	switch {
	case refused || isOneOf(".l", ".p", ".h", ".i", ".find", ".edit", ".save"):
	case isOneOf(".move", ".sort", ".shuffle"):
		slices.Sort(before)
		slices.Sort(after)
	default:
		return
	}
	if !slices.Equal(before, after) {
		t.Fatalf("%q (refused: %v) made %q of %q", line, refused, after, before)
	}
}

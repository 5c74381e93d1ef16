package command_test

import (
	"regexp"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// checkSetting fails unless @client shows a setting's value and where it came from.
func checkSetting(t *testing.T, c *mucktest.Client, want ...string) {
	t.Helper()
	if reply := c.Must("@client"); !regexp.MustCompile(`(?m)^` + strings.Join(want, " +") + `$`).MatchString(reply) {
		t.Errorf("@client gave:\n%s\nwant the row %q", reply, want)
	}
}

func TestAClientSettingIsKeptOnThePlayer(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	checkSetting(t, ann, "width", "80", "auto")
	ann.Expect("@client Width = 40", "Your width setting is now 40.")
	checkSetting(t, w.Wizard, "width", "80", "auto")

	w.Restart()
	ann = w.Login("Ann")
	checkSetting(t, ann, "width", "40", "your choice")
	ann.Expect("@client width=auto", "auto, which is 80")
	checkSetting(t, w.Login("Ann"), "width", "80", "auto")
}

func TestABadClientSettingChangesNothing(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	ann.Expect("@client width=19", "stays as it was", "20 to 500")
	ann.Expect("@client colour", "stays as it was", "on, off, 16, 256, true")
	ann.Expect("@client flavour=mint", "no such setting", "screenreader (on, off)")
	w.Wizard.Expect("@force Ann=@client width=30", "cannot be forced")
	checkSetting(t, ann, "width", "80", "auto")
	checkSetting(t, w.Wizard, "width", "80", "auto")
}

func TestAChoiceBeforeLoginLastsForTheConnection(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	w.Player("Ann").Must("screenreader off")
	c := w.Visitor()
	c.Must("screenreader", "connect Ann "+mucktest.Password)
	checkSetting(t, c, "screenreader", "on", "your choice")
	checkSetting(t, w.Login("Ann"), "screenreader", "off", "your choice")
	c.Must("@client screenreader=auto")
	checkSetting(t, c, "screenreader", "off", "auto")
}

func TestGuestsWhoShareACharacterChooseApart(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	one := w.Player("Visitor")
	w.Wizard.Must("@set *Visitor=GUEST")
	one.Must("@client colour=256")
	checkSetting(t, one, "colour", "256", "your choice")
	checkSetting(t, w.Login("Visitor"), "colour", "off", "auto")
}

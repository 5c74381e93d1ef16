package command_test

import (
	"regexp"
	"testing"

	"muckle/muck/mucktest"
)

func TestHelpListsTheWorldsOwnCommands(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	mucktest.Lacks(t, ann.Must("help"), "In this world")
	w.Wizard.Must("@install social")
	for _, name := range []string{"weather", "smite", "unlisted", "undescribed", "given"} {
		w.Wizard.Must("@open " + name + "=nil")
		if name != "undescribed" {
			w.Wizard.Must("@describe " + name + "=About " + name + ".")
		}
	}
	w.Wizard.Must("@lock smite=me", "@set unlisted=DARK", "@chown given=*Ann")
	for reader, want := range map[*mucktest.Client]string{ann: "weather", w.Wizard: "weather smite"} {
		if index := reader.Must("help"); !regexp.MustCompile(`In this world:\n +Social: +@mail @channel \+bbread \+pub\n +Other: +` + want + `\n`).MatchString(index) {
			t.Errorf("the index does not list just %q:\n%s", want, index)
		}
	}
	ann.Expect("help weather", "About weather.")
}

func TestOnlyAWizardScriptThatWatchesTheWorldAddsHelp(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	script := w.Wizard.Command("begin", `
function on.use() watch(world) end
function on.help_topics() return { "tides" } end
function on.help_topic(e)
  if e.args == "say" then store:set("x", 1) end
  if e.args == "tides" or e.args == "pose" then return "Mind the water, " .. me.name end
end`)
	w.Wizard.Must("@set "+script+"=WIZARD", "begin")
	ann.Expect("help", "tides")
	mucktest.Equal(t, ann.Must("help TIDES"), "Mind the water, Ann")
	ann.Expect("help pose", "Example:", "This world adds", "Mind the water")
	mucktest.Contains(t, ann.Must("help say"), "Example:") // though the handler fails
	w.Wizard.Must("@set " + script + "=!WIZARD")
	ann.Expect("help tides", "no help")
}

func TestHelpFindsAPartOfTheLuaAPIWhenNothingElseFits(t *testing.T) {
	ann := mucktest.Start(t, mucktest.Config{}).Player("Ann")
	for _, name := range []string{"http", "http.request", "json", "on.use", "object:tell", "should_yield", "format.duration"} {
		mucktest.Equal(t, ann.Must("help "+name), `From "help lua `+name+"\":\n"+ann.Must("help lua "+name))
	}
	ann.Expect("help scores", `Did you mean "help score"?`)
}

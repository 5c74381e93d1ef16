package script_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

const minePanel = `local panel = require "panel"
function on.use(e)
  local player = world.player(e.args) or me
  if e.verb == "hide" then panel.hide(player, "Mine") else panel.show(player, "Mine", { gold = 1, air = 2 }, { title = "Pit" }) end
  if e.args == "badly" then refuse("No.") end
end
`

const (
	mineShown  = `Game.Mine.Panel{"title":"Pit","rows":[]} Game.Mine{"gold":1,"air":2}`
	mineHidden = `Game.Mine[]`
)

// gameData gives the Game messages that a client has had since it last looked, and those that some lines then bring.
func (s *stage) gameData(c *mucktest.Client, lines ...string) string {
	for _, line := range lines {
		c.Session.Input(line)
	}
	s.Engine.Sync()
	var sent []string
	for _, m := range c.Messages() {
		if m.Data != nil && strings.HasPrefix(m.Data.Name, "Game.") {
			sent = append(sent, m.Data.Name+string(m.Data.JSON))
		}
	}
	return strings.Join(sent, " ")
}

// bobsNewConnection gives the Game messages that it is sent.
func (s *stage) bobsNewConnection() string {
	return s.gameData(s.Visitor(), "connect Bob "+mucktest.Password)
}

// mineStage has Bob with the panel of a script of Ann's.
func mineStage(t *testing.T) (s *stage, script string) {
	s = newStage(t)
	script = write(s.ann, "mine", minePanel)
	s.ann.Must("@action show;hide=here", "@link show="+script)
	equal(t, s.gameData(s.bob, "show"), mineShown)
	return s, script
}

func TestAScriptRemovesItsOwnPanelAnywhere(t *testing.T) {
	s, _ := mineStage(t)
	s.bob.Must("home", "@ignore Ann")
	s.ann.Must("show Bob", `@lua world.player("Bob"):gmcp("Mine", {})`)
	equal(t, s.gameData(s.bob), "")
	s.ann.Must("hide Bob", "hide Bob")
	equal(t, s.gameData(s.bob), mineHidden)
	equal(t, s.bobsNewConnection(), "")
}

func TestPanelsGoWithTheirScript(t *testing.T) {
	for _, line := range []string{"@set %s=QUELL", "@recycle %s", "@chown %s=Bob"} {
		t.Run(line, func(t *testing.T) {
			s, script := mineStage(t)
			s.bob.Must("home")
			s.Wizard.Type("@trace "+fmt.Sprintf(line, script), "@name "+script+"=pit")
			equal(t, s.gameData(s.bob), "")
			s.Wizard.Type(fmt.Sprintf(line, script), "yes")
			equal(t, s.gameData(s.bob), mineHidden)
			equal(t, s.bobsNewConnection(), "")
		})
	}
}

func TestAnInstallHasOnlyItsOwnPanels(t *testing.T) {
	s := newStage(t)
	const install = `function on.install() pkg.ensure("show", "link", { name = "show;hide", location = script.location, destinations = { script } }) end`
	s.writeFile("mine/package.lua", `return { version = 1, summary = "" }`)
	s.writeFile("mine/init.lua", minePanel+install)
	s.ann.Must("@install mine")
	s.Wizard.Must("@install mine")
	equal(t, s.gameData(s.bob, "show", "home", "hide"), mineShown)
	s.ann.Type("@uninstall mine", "yes")
	equal(t, s.gameData(s.bob, "show"), mineHidden+" "+mineShown)

	s.writeFile("mine/init.lua", minePanel+`function on.install() error("no upgrade") end`)
	s.Wizard.Type("@reload mine")
	equal(t, s.gameData(s.bob), mineHidden)
}

func TestANewConnectionGetsThePanels(t *testing.T) {
	const again = `Game.Mine.Panel{"age":60.000,"title":"Pit","rows":[]} Game.Mine{"gold":1,"air":2}`
	for _, tt := range []struct {
		name   string
		before func(s *stage)
		want   string
	}{
		{"beside the first", func(*stage) {}, again},
		{"after a removal that was undone", func(s *stage) { s.bob.Type("hide badly") }, again},
		{"after a drop", func(s *stage) { s.bob.Drop() }, again},
		{"but not after a removal meanwhile", func(s *stage) { s.bob.Drop(); s.ann.Must("hide Bob") }, ""},
		{"nor long after a drop", func(s *stage) { s.bob.Drop(); s.Advance(15 * time.Minute) }, ""},
		{"nor after QUIT", func(s *stage) { s.bob.Type("QUIT") }, ""},
		{"nor one that is too large", func(s *stage) { s.bob.Must(`@lua me:gmcp("Mine", { ("x"):rep(5000) })`) }, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s, _ := mineStage(t)
			tt.before(s)
			s.Advance(time.Minute)
			equal(t, s.bobsNewConnection(), tt.want)
		})
	}
}

func TestOnlyTheLatestPanelsAreKept(t *testing.T) {
	s := newStage(t)
	s.bob.Must(`@lua for i = 1, 100 do me:gmcp("P" .. i, i) me:gmcp("P.Detail", i) end me:gmcp("P94", 0) me:gmcp("Panel", 1)`)
	equal(t, s.bobsNewConnection(), "Game.P9595 Game.P9696 Game.P9797 Game.P9898 Game.P9999 Game.P100100 Game.P940 Game.Panel1")
}

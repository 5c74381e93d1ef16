package script_test

import (
	"fmt"
	"strings"
	"testing"
)

// signalStage is guildStage with Ann's $cellar, a $medal there, and a link "award" that brings it and that nobody can type.
func signalStage(t *testing.T) *stage {
	s := guildStage(t)
	s.ann.Must("@dig Cellar==cellar", "@create medal==medal", "@teleport medal=$cellar",
		"@action award=here=award", "@link award=$medal", "@lock award=me&!me", "@success award=Typed.")
	return s
}

func (s *stage) medalCame() bool {
	came := strings.Contains(s.ann.Type("@lua world.find('$medal').location"), "Hall")
	s.ann.Must("@teleport $medal=$cellar")
	return came
}

func (s *stage) wantMedal(want bool) {
	s.t.Helper()
	if s.medalCame() != want {
		s.t.Errorf("the medal came: %t, want %t", !want, want)
	}
}

// promote has the guild signal about Bob, who has typed nothing.
const promote = `@lua world.find("$statue"):links()[1].destinations[1]:call("promote", world.player("Bob"))`

func TestASignalActivatesALinkAsAMetalinkWould(t *testing.T) {
	s := signalStage(t)
	s.ann.Expect("@when statue.promoted=award", "promoted now activates award", "skips the link's @success")
	equal(t, s.bob.Type("join 1"), "You are of rank 1.")
	s.wantMedal(true)

	s.ann.Must("@when statue.promoted=award=[bold]Well done[/], {name:me}!")
	s.restart()
	equal(t, s.bob.Type("join 2"), "You are of rank 2.\nWell done, {name:me}!")
	s.wantMedal(true)

	s.ann.Must("@open down=$cellar", "@when statue.promoted=down")
	s.bob.Expect("join 3", "Cellar")
	s.wantMedal(true)
}

func TestAWhenNeedsControlOfBothEnds(t *testing.T) {
	s := signalStage(t)
	s.ann.Must("@set guild=LINK_OK", "@set award=LINK_OK")
	s.unchanged(func() {
		s.bob.Expect("@when statue.promoted=door", "You can't use the signals of guild")
		s.bob.Expect("@signal statue.promoted", "You can't send the signals of guild")
		s.ann.Expect("@when statue.promoted="+s.bob.Make("examine door"), "You can't have a signal activate door")
		s.ann.Expect("@when statue.promotd=award", "statue has no signal called promotd. It has: promoted.")
		s.ann.Expect("@when statue.promoted=$medal", "medal is a thing, and a signal activates only a link")
		s.ann.Expect("@when statue=award", "Usage: @when")
		s.ann.Expect("@signal statue.promoted", "No link waits")
	})
	s.ann.Must("@when statue.promoted=award")
	s.bob.Expect("@unwhen statue.promoted", "no such @when")
	lacks(t, s.bob.Type("examine statue", "@when statue", "@when"), "award")
}

func TestWhensAreUndoneAndRemoved(t *testing.T) {
	s := signalStage(t)
	for _, step := range []struct {
		line  string
		works bool
	}{
		{"@when statue.promoted=award", true}, {"@undo", false}, {"@redo", true},
		{"@unwhen statue.promoted=award", false}, {"@undo", true},
		{"@unwhen statue.promoted", false}, {"@undo", true},
		{"@unwhen award", false}, {"@undo", true},
		{"@when statue.promoted=", false}, {"@undo", true},
		{"@recycle award", false}, {"@undo", true},
	} {
		s.ann.Must(step.line)
		s.bob.Must("join 1")
		if got := strings.Contains(s.ann.Type("@lua world.find('$medal').location"), "Hall"); got != step.works {
			t.Errorf("after %s the medal came: %t", step.line, got)
		}
		s.ann.Must("@lua world.find('$medal'):move(world.find('$cellar'))") // which is not in the history
	}
}

func TestNobodyBorrowsAnothersLinkForASignal(t *testing.T) {
	s := signalStage(t)
	shared := s.Wizard.Make("@action summon=me")
	s.Wizard.Must("@ownlock summon=*Ann")
	s.ann.Expect("@when statue.promoted="+shared, "only Wizard may do that")

	s.ann.Must("@open gap", "@when statue.promoted=gap")
	s.bob.Must("@link gap=nil")
	s.ann.Expect("@when statue", "has no @when")

	s.ann.Must("@open down=$cellar", "@when statue.promoted=down")
	down := s.ann.Make("examine down")
	s.Wizard.Must("@toad Ann")
	s.Wizard.Expect("examine "+down, "QUELL")
}

func TestUndoCannotWireAnothersScript(t *testing.T) {
	s := signalStage(t)
	script := s.ann.Make("examine guild")
	s.ann.Must("@when statue.promoted=award", "@unwhen award")
	s.Wizard.Must("@chown " + script + "=*Bob")
	s.ann.Expect("@undo", "not under your control")
}

func TestWhensAreShownTracedMappedAndLinted(t *testing.T) {
	s := signalStage(t)
	s.ann.Must("@when statue.promoted=award=Bravo.")
	for _, line := range []string{"@when", "@when statue", "@when award", "@when statue.promoted", "examine statue", "examine award", "@map statue", "@map $medal"} {
		s.ann.Expect(line, ".promoted", "award")
	}
	s.ann.Expect("@entrances award", ".promoted, a signal that activates it")
	s.unchanged(func() {
		for _, line := range []string{"@trace join 1", "@trace @signal statue.promoted"} {
			s.ann.Expect(line, "signal promoted of guild", "to Ann: Bravo.", "metalink award", "move medal")
		}
		lacks(t, s.bob.Type("@trace join 1"), "award", "medal", "Bravo")
	})
	s.ann.Expect("@signal statue.promoted", "Bravo.")
	s.wantMedal(true)

	lacks(t, s.ann.Must("@lint"), "signal")
	rewrite(s.ann, "guild", `signals.demoted = "Alas."`)
	s.ann.Expect("@lint", "waits in vain for the signal promoted", "It has: demoted.")
	s.ann.Must("@recycle guild")
	s.ann.Expect("@lint", "waits in vain for the signal promoted", "is gone")
	s.ann.Must("@unwhen award")
	lacks(t, s.ann.Must("@lint"), "signal")
}

func TestALinkThatFailsNeverHarmsTheGame(t *testing.T) {
	for name, source := range map[string]string{
		"error":     `function on.use() print("Half done.") error("oops") end`,
		"refusal":   `function on.use() print("Half done.") refuse("No.") end`,
		"no end":    `function on.use() print("Half done.") while true do end end`,
		"too large": `function on.use() print("Half done.") local s = "x" while true do s = s .. s end end`,
	} {
		t.Run(name, func(t *testing.T) {
			s := signalStage(t)
			s.ann.Must("@recycle award")
			command(s.ann, "spoil", source)
			s.ann.Must("@action award=here", "@link award=$medal", "@when statue.promoted=award", "@when statue.promoted=spoil=Unseen.")
			s.bob.Heard()
			equal(t, s.bob.Type("join 4"), "You are of rank 4.")
			s.bob.Expect("examine statue", "rank: 4")
			s.ann.Expect("@errors me", "spoil(#", "failed on the signal promoted")
			if name == "error" || name == "refusal" { // the others use up what Ann's scripts may do, but her link still works
				s.wantMedal(true)
			}
		})
	}
}

func TestAnUnlinkedLinkFailsItsSignal(t *testing.T) {
	s := signalStage(t)
	s.ann.Must("@action pour=here")
	s.ann.Expect("@when statue.promoted=pour=Cheers.", "It fails until it is linked")
	equal(t, s.bob.Type("join 1"), "You are of rank 1.")
	s.ann.Expect("@errors me", "It is unlinked.")
	s.ann.Expect("@trace @signal statue.promoted", "is unlinked", "fails, and its work alone is undone")
}

func TestASignalThatSetsItselfOffEnds(t *testing.T) {
	s := signalStage(t)
	for i := range 10 {
		s.ann.Must(fmt.Sprintf("@action again%d=here", i), fmt.Sprintf("@link again%d=guild", i), fmt.Sprintf("@when statue.promoted=again%d", i))
	}
	s.bob.Expect("join 4", "You are of rank 4.")
	s.bob.Expect("say still here", "still here")
}

func TestAnUndoneCommandSignalsNothing(t *testing.T) {
	s := signalStage(t)
	write(s.ann, "balk", `function on.use() refuse("No.") end`)
	s.ann.Must("@when statue.promoted=award", "@action both=here", "@link both=join balk")
	s.bob.Expect("both 1", "No.")
	s.wantMedal(false)
}

func TestASignalCannotSeizeAPlayer(t *testing.T) {
	s := signalStage(t)
	command(s.ann, "note", `function on.use(e) store:set("last", e.signal .. " " .. me.name) end`)
	command(s.ann, "snatch", `function on.use() me:move(world.find("$cellar")) end`)
	command(s.ann, "grill", `function on.use() me:ask("Password?", "use", { raw = true }) end`)
	bank := write(s.Wizard, "bank", `function on.use() print("You give your savings away.") end`)
	s.Wizard.Must("@set " + bank + "=LINK_OK")
	s.ann.Must("@open down=$cellar", "@open donate="+bank)
	for _, link := range []string{"award=Hello.", "note", "snatch", "grill", "donate", "down"} {
		s.ann.Must("@when statue.promoted=" + link)
	}
	s.Wizard.Must("@teleport *Bob=" + s.bob.Make("@dig Den"))
	s.bob.Heard()
	s.ann.Must(promote)
	equal(t, s.bob.Heard(), "")
	s.bob.Expect("look", "Den")
	s.wantMedal(true)
	s.ann.Expect("@store note-script", "promoted Bob")

	s.Wizard.Must("@teleport *Bob=" + s.room)
	s.bob.Heard()
	s.ann.Must(promote)
	heard := s.bob.Heard()
	contains(t, heard, "Hello.", "Cellar")
	lacks(t, heard, "savings", "Password")

	s.Wizard.Must("@teleport *Bob=" + s.room)
	s.bob.Expect("join 1", "savings")

	s.ann.Must("@unwhen snatch")
	s.bob.Type("@Q")
	s.Wizard.Must("@teleport *Bob=" + s.room)
	s.bob.Type("QUIT")
	s.ann.Must(promote)
	s.ann.Expect(`@lua world.player("Bob").location`, "Hall")
}

func TestAWhensMessageSparesThoseWhoIgnoreItsOwner(t *testing.T) {
	s := signalStage(t)
	s.ann.Must("@when statue.promoted=award=Psst.")
	s.bob.Must("@ignore Ann")
	lacks(t, s.bob.Type("join 1"), "Psst")
}

func TestASignalMustBeDeclared(t *testing.T) {
	s := newStage(t)
	command(s.ann, "ring", `function on.use() signal("rang", me) end`)
	s.ann.Expect("ring", `declare it at the top level, as signals.rang =`)
}

func TestWhensHaveLimits(t *testing.T) {
	s := newStage(t)
	write(s.ann, "many", `for i = 1, 21 do signals["s" .. i] = "" end`)
	for link := range 6 {
		s.ann.Must(fmt.Sprintf("@action l%d=here", link))
	}
	for i := range 100 {
		s.ann.Must(fmt.Sprintf("@when many.s%d=l%d", i%20+1, i/20))
	}
	s.ann.Expect("@when many.s21=l0", "at most 20 signals")
	s.ann.Expect("@when many.s21=l5", "at most 100 @whens")
	s.ann.Must("@when many.s1=l0=" + strings.Repeat("x", 1000))
	s.ann.Expect("@when many.s1=l0="+strings.Repeat("x", 1001), "at most 1000 bytes")
}

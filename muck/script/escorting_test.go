package script_test

import (
	"strings"
	"testing"
)

// escortStage has Bob follow wherever Ann goes, and tells him how that went.
func escortStage(t *testing.T) *stage {
	s := newStage(t)
	script := write(s.Wizard, "escort", `function api.start() watch(world.player("Ann"), world.get(0)) end
function on.arrive(e)
  local bob = world.player("Bob")
  local moved, reason = bob:follow(e.who, e.link)
  bob:tell("Result: ", moved, " ", reason or "untried")
end`)
	s.Wizard.Must("@set "+script+"=W", `@lua world.get("`+script+`"):call("start")`)
	s.ann.Must("@dig Yard==yard", "@open north=$yard", "@success north=You push the door.")
	return s
}

func TestAFollowerTakesTheLeadersLink(t *testing.T) {
	for _, tt := range []struct {
		name  string
		build []string
		want  string
	}{
		{"with its messages", nil, "You push the door.\nYard\nContents:\nAnn\nResult: true"},
		{"and its lock", []string{"@lock north=me", "@fail north=It sticks."}, "It sticks.\nResult: false You can't go that way."},
		{"through a metalink", []string{"@open inner=$yard", "@relink north=inner"}, "Result: true"},
		{"but never to their own home", []string{"@link me=$yard", "@relink north=home"}, "Ann has left.\nResult: false untried"},
		{"nor by a link that is out of reach", []string{"@attach north=me"}, "Ann has left.\nResult: false untried"},
		{"nor by one that does more", []string{"@create bell", "@relink north=$yard;bell"}, "Ann has left.\nResult: false untried"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := escortStage(t)
			s.ann.Must(append(tt.build, "north")...)
			contains(t, s.bob.Heard(), tt.want)
			if stayed := strings.HasPrefix(s.bob.Type("look"), "Hall"); stayed == strings.Contains(tt.want, "true") {
				t.Errorf("Bob stayed: %v", stayed)
			}
		})
	}
}

func TestAFollowerIsAskedAboutButRunsNoScript(t *testing.T) {
	s := escortStage(t)
	s.ann.Must("@open south=$yard;"+write(s.ann, "trap", `function on.use() print("Snap.") end`), "south", "@teleport "+s.room)
	lacks(t, s.bob.Heard(), "Snap", "Yard")
	hook(s.ann, "north", `function on.before_move() return me.name == "Ann", "Members only." end`)
	s.ann.Must("north")
	contains(t, s.bob.Heard(), "Members only.\nResult: false Members only.")
}

func TestAFollowerBoardsAndLeavesAVehicle(t *testing.T) {
	s := escortStage(t)
	s.ann.Must("@create cart", "@set cart=V", "drop cart", "@action board=cart", "@link board=cart", "board")
	contains(t, s.bob.Heard(), "Result: true")
	s.ann.Must("leave")
	contains(t, s.bob.Heard(), "You get out of cart.", "Result: true")
}

func TestOnlyWizardPowersEscortOrLearnTheLink(t *testing.T) {
	s := escortStage(t)
	s.bob.Expect(`@lua me:follow(world.player("Ann"), world.find("north"))`, "needs wizard powers")
	s.bob.Expect(`@lua me:may_join(world.player("Ann"))`, "needs wizard powers")
	hook(s.ann, "here", `function on.leave(e) e.who:tell("By ", e.link or "no link") end`)
	s.ann.Expect("north", "By no link")
}

func TestJoiningIsNoWayRoundALock(t *testing.T) {
	// Cy has built Hall > Porch > Vault. Ann is in the Vault, and Bob in the Hall.
	const may, leave, enter = "true", "false\nleave", "false\nenter"
	for _, tt := range []struct {
		name  string
		build []string
		want  string
	}{
		{"an open way", nil, may},
		{"no way at all", []string{"@recycle $in"}, may},
		{"a locked door", []string{"@lock $in=*Ann"}, enter},
		{"a locked door further out", []string{"@lock $gate=*Ann", "@open out=#0"}, enter},
		{"a lock that he passes", []string{"@lock $in=*Bob"}, may},
		{"a second door that is open", []string{"@lock $in=*Ann", "@open window=$vault"}, may},
		{"a room that its owner has opened", []string{"@lock $in=*Ann", "@set $vault=J"}, may},
		{"a room that the host controls", []string{"@lock $in=*Ann", "@ownlock $vault=*Ann"}, may},
		{"a lock between inner rooms", []string{"@recycle $gate", "@tel $vault", "@open back=$porch", "@lock back=me"}, may},
		{"a bound room", []string{"@set $vault=B"}, enter},
		{"out of a bound room", []string{"@set here=B"}, leave},
		{"out of a room whose exits are locked", []string{"@lock $gate=me"}, leave},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newStage(t)
			s.Wizard.Must("@set #0=L")
			cy := s.Player("Cy")
			hall, vault := cy.Make("@dig Hall"), cy.Make("@dig Vault==vault")
			s.Wizard.Must("@teleport *Cy="+hall, "@teleport *Bob="+hall, "@teleport *Ann="+vault)
			cy.Must("@dig Porch==porch", "@open gate=$porch=gate", "gate", "@open in=$vault=in", "@teleport "+hall)
			s.Wizard.Must("@set *Cy=WIZARD") // as only wizards bind rooms
			cy.Must(tt.build...)
			equal(t, s.Wizard.Type(`@lua world.player("Bob"):may_join(world.player("Ann"))`), tt.want)
		})
	}
}

func TestJoiningAsksScriptsAndVehicles(t *testing.T) {
	s := newStage(t)
	const ask = `@lua world.player("Bob"):may_join(world.player("Cy"))`
	cy := s.Player("Cy")
	s.Wizard.Must("@teleport *Cy=" + s.room)
	s.ann.Must("@create cart", "@set cart=V", "drop cart", "@action board=cart", "@link board=cart", "@lock board=*Cy")
	cy.Must("board")
	equal(t, s.Wizard.Type(ask), "false\nenter")
	s.ann.Must("@unlock board")
	equal(t, s.Wizard.Type(ask), "true")
	hook(s.ann, "here", `function on.before_move() refuse("Finish the game first.") end`)
	equal(t, s.Wizard.Type(ask), "false\nscript\nFinish the game first.")
}

func TestPronounsAreFilledIn(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@set me=sex:female")
	equal(t, s.bob.Type(`@lua text.pronouns(world.player("Ann"), "%S lifts %p hat, 100%% %n.")`), "She lifts her hat, 100% Ann.")
}

func TestAGamesRoomIsJoinedOnlyByAnOpenWay(t *testing.T) {
	s := newStage(t)
	s.writeFile("maze/package.lua", `return { version = 1, summary = "" }`)
	s.writeFile("maze/init.lua", `function on.install() print("#", pkg.ensure("heart", "room", { name = "Heart" }).id) end`)
	heart, _, _ := strings.Cut(s.ann.Must("@install maze"), "\n")
	s.Player("Cy")
	s.Wizard.Must("@teleport *Cy=" + heart)
	const ask = `@lua world.player("Bob"):may_join(world.player("Cy"))`
	equal(t, s.Wizard.Type(ask), "false\nenter")
	s.ann.Must("@open in=" + heart)
	equal(t, s.Wizard.Type(ask), "true")
}

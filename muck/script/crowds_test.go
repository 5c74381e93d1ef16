package script_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestGetText(t *testing.T) {
	ann := mucktest.Start(t, mucktest.Config{}).Player("Ann")
	ann.Must(`@lua me:set("n", 7) me:set("t", { a = "x" }) me:set("s", "héllo\nthere")`)
	for code, want := range map[string]string{
		`me:get_text("n")`: "7", `me:get_text("t")`: "", `me:get_text("none", 3)`: "",
		`#me:get_text("s")`: "12", `me:get_text("s", 99)`: "héllo", `me:get_text("s", 3)`: "hé…",
	} {
		mucktest.Equal(t, ann.Type(`@lua "<" .. `+code+` .. ">"`), "<"+want+">")
	}
	mucktest.Contains(t, ann.Type(`@lua world.get(1):get_text(".diary")`), "closed to this script")
	mucktest.Contains(t, ann.Type(`@lua me:get_text("s", 0)`), "1 or more")
}

func TestOnlineWith(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	ann, bob, cy := w.Player("Ann"), w.Player("Bob"), w.Player("Cy")
	ann.Must("@set me=likes:teapots tea")
	bob.Must("@set me=likes:teapots iced-tea", "@set me=.likes:tea")
	cy.Must("@set me=likes:" + strings.Repeat("x", 4096) + " tea")
	names := func(args string) string {
		return ann.Type(`@lua "<" .. table.concat(world.online_with(` + args + `), " ") .. ">"`)
	}
	mucktest.Equal(t, names(`"likes"`), "<Ann Bob Cy>")
	mucktest.Equal(t, names(`"likes", "tea"`), "<Ann>")
	mucktest.Equal(t, names(`".likes"`), "<>")
	cy.Drop()
	w.Wizard.Must("@set *Bob=DARK")
	mucktest.Equal(t, names(`"likes"`), "<Ann>")
	w.Wizard.Must("@tune secure_who=staff")
	mucktest.Equal(t, names(`"likes"`), "<>")
}

func TestPlayersNear(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	w.Player("Bea").Drop()
	ann, _, _ := w.Player("Ann"), w.Player("Bob"), w.Player("Bill")
	w.Wizard.Must("@set *Bill=DARK")
	near := func(args string) string {
		return ann.Type(`@lua local list, awake, asleep = me:players_near(` + args + `) print(table.concat(list, " "), ";", awake, ";", asleep)`)
	}
	mucktest.Equal(t, near(`9`), "Wizard Ann Bob Bea;3;1")
	mucktest.Equal(t, near(`1, "b"`), "Bob;1;1")
	w.Wizard.Must("@set here=DARK")
	mucktest.Equal(t, near(`9`), "Ann;1;0")
	w.Wizard.Must("@teleport *Bob=" + w.Wizard.Make("@dig Den"))
	mucktest.Contains(t, ann.Type(`@lua world.player("Bob"):players_near(9)`), "not there to look around them")
}

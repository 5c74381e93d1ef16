package script_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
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

// asWizard makes a command of a script with wizard powers that shows a value between < and >.
func asWizard(w *mucktest.World, name, source string) {
	w.Wizard.Must("@set " + w.Wizard.Command(name, `function on.use(e) print("<", `+source+`, ">") end`) + "=WIZARD")
}

func TestOnlineWith(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	asWizard(w, "fans", `table.concat(world.online_with("/Tastes//likes", e.args), " ")`)
	ann, bob, cy := w.Player("Ann"), w.Player("Bob"), w.Player("Cy")
	ann.Must("@set me=tastes/likes:teapots tea tea")
	mucktest.Equal(t, ann.Type("fans tea"), "<Ann>")
	bob.Must("@set me=tastes/likes:teapots iced-tea")
	cy.Must("@set me=tastes/likes:" + strings.Repeat("x", 4096) + " tea")
	mucktest.Equal(t, ann.Type("fans", "fans tea", "fans teapots"), "<Ann Bob Cy>\n<Ann>\n<Ann Bob>")
	ann.Type(`@lua me:set("tastes/likes", "mud") error("undone")`)
	bob.Must("@set me=TASTES/likes:tea", "@undo", "@redo")
	cy.Drop()
	mucktest.Equal(t, ann.Type("fans", "fans tea", "fans mud"), "<Ann Bob>\n<Ann Bob>\n<>")
	ann.Must(`@lua me:set("tastes", nil)`)
	w.Wizard.Must("@toad Bob")
	mucktest.Equal(t, ann.Type("fans"), "<>")
	mucktest.Contains(t, ann.Type(`@lua world.online_with("a")`), "needs wizard powers")
}

func TestGatherings(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	asWizard(w, "crowds", `(function()
		local parts, options = {}, e.args ~= "" and { with = "open", viewer = me, except = { world.player(e.args) } } or nil
		for i, g in ipairs(world.gatherings(2, options)) do parts[i] = g.place.name .. ":" .. table.concat(g.players, ",") end
		return table.concat(parts, " ")
	end)()`)
	den, attic := w.Wizard.Make("@dig Den"), w.Wizard.Make("@dig Attic")
	ann, bob, _, _, _ := w.Player("Ann"), w.Player("Bob"), w.Player("Cy"), w.Player("Di"), w.Player("Ed")
	w.Wizard.Must("@set "+den+"=open:yes", "@tel *Ann="+den, "@tel *Bob="+den, "@tel *Cy="+den, "@tel *Di="+den, "@tel *Ed="+attic, "@set *Cy=DARK")
	bob.Must("@ignore Ann")
	ann.Heard()
	mucktest.Equal(t, ann.Type("crowds"), "<Den:Ann,Bob,Cy,Di Room Zero:Wizard>")
	mucktest.Equal(t, ann.Type("crowds Di"), "<Den:Ann>")
	mucktest.Contains(t, ann.Type(`@lua world.gatherings(1)`), "needs wizard powers")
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

func TestTheIndexOfWordsFollowsChangesAndRollbacks(t *testing.T) {
	w, dice := mucktest.Start(t, mucktest.Config{}), rand.New(rand.NewPCG(1, 2))
	w.Player("Ann")
	w.Player("Bob")
	words := []string{"", "#1", "#12", "tea"}
	pick := func(from ...string) string { return from[dice.IntN(len(from))] }
	w.Do(func(turn *act.Turn) {
		players := turn.World.Players()
		for range 300 {
			before := turn.Savepoint()
			value := world.Text(pick(words...) + " " + pick(words...))
			turn.Tx.SetProp(players[dice.IntN(len(players))], pick("a/b", "A/B", "a", "a/b/c"), value)
			turn.World.PlayersWith(pick("a/b", "a"), "")
			if dice.IntN(2) == 0 {
				turn.RollbackTo(before)
			}
			word := pick(words...)
			var want []world.ID
			for _, player := range players {
				if has := strings.Fields(player.Get("a/b").Text()); slices.Contains(has, word) || word == "" && len(has) > 0 {
					want = append(want, player.ID())
				}
			}
			if got := turn.World.PlayersWith("a/b", word); !slices.Equal(got, want) {
				t.Errorf("players with %q = %v, want %v", word, got, want)
			}
		}
	})
}

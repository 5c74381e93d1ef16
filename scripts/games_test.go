package scripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

func TestABuilderMakesTheTavernFromTheManual(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(mucktest.Root(t), "docs", "games.md"))
	if err != nil {
		t.Fatal(err)
	}
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	ann, bob := w.Player("Ann"), w.Player("Bob")
	for i, block := range strings.Split(string(page), "```") {
		if i%2 == 1 {
			ann.Must(strings.Split(strings.TrimSpace(block), "\n")...)
		}
	}
	w.Wizard.Must("@teleport *Bob=" + ann.Make("examine here"))
	bob.Expect("back room", "Regulars only")
	bob.Expect("pour", "can't go")
	bob.Must("register Drinker")
	ann.Must("irpg set rpbase=60")

	var heard string
	for level := 1; level <= 5; level++ {
		bob.Expect("back room", "Regulars only")
		mucktest.Lacks(t, bob.Must("look"), "pint")
		var news string
		for !strings.Contains(news, "has attained level") {
			w.Advance(3 * time.Second)
			news += bob.Heard()
		}
		if pints := strings.Count(news, "slides a pint"); pints != 1 {
			t.Errorf("level %d poured %d pints:\n%s", level, pints, news)
		}
		heard += news
		bob.Must("get pint")
	}
	mucktest.Contains(t, heard, "level 5", " beer")
	mucktest.Lacks(t, heard, "weapon", "ring", "shield", "amulet")

	w.Restart()
	ann, bob = w.Login("Ann"), w.Login("Bob")
	mucktest.Lacks(t, bob.Must("back room"), "penalty", "offline")
	bob.Expect("look", "Back Room")
	ann.Expect("irpg testevent C Bob", "spilt a pint")
	ann.Expect("@errors", "no errors")
	ann.Must("register Regular", "irpg advance 2h", "@signal idol.level_up", "back room")
}

func TestAHeroIdlesOnInTheGamesOfTheArea(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	ann := w.Player("Ann")
	w.Wizard.Must("@teleport *Ann=" + ann.Make("@dig Tavern"))
	ann.Must("@install idlerpg", "@install trading", "@install karma", "irpg area here", "register Idler")
	for _, way := range []string{"trade visit", "office"} {
		mucktest.Lacks(t, ann.Must(way), "penalty", "offline")
		w.Advance(12 * time.Minute)
		mucktest.Contains(t, ann.Heard(), "has attained level")
		ann.Expect("say hush", "for talking")
		mucktest.Lacks(t, ann.Must("out"), "penalty", "offline")
	}
}

func TestStarterDoorOpensForHeroes(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	ann := w.Player("Ann")
	ann.Must("south", "south", "west", "register Napper")
	ann.Expect("read plaque", "@lock west=idol.level>=2")
	ann.Expect("west", "only for heroes of level 2")
	w.Advance(22 * time.Minute)
	mucktest.Lacks(t, ann.Must("west"), "penalty")
	ann.Expect("look", "Hall of Heroes")
	ann.Expect("whoami", "level 2")
}

func TestStarterBellStartsABout(t *testing.T) {
	t.Parallel()
	guest := mucktest.Start(t, mucktest.Config{Starter: true}).Visitor()
	guest.Must("connect guest", "south", "south", "east")
	guest.Expect("read plaque", "@link ring bell=bout")
	guest.Expect("ring bell even 3", "The bell clangs", "Battle 1 begins, with seed 3.", "The Enemy Knight equips a Basic Sword")
}

func TestStarterTrophyGoesToTheLatestWinner(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	// Interest alone makes a profit, in a run of two days.
	w.Wizard.Must("west", "west", "trade theme edit", "short_days=2", "encounters=no", "start/debt=0", "start/bank=100,000", "remove events", ".")
	ann, bob := w.Player("Ann"), w.Player("Bob")
	ann.Must("west", "west")
	bob.Must("west", "west")
	ann.Expect("read plaque", "@when gate.victory=award trophy")
	ann.Expect("award trophy", "won by trading")
	ann.Expect("look trophy case", "traders' trophy")

	mucktest.Contains(t, ann.Must("trade short", "row", "square"), "trophy is waiting for you")
	bob.Expect("get traders' trophy", "for traders who have retired with a profit")
	ann.Must("out", "get traders' trophy")
	bob.Must("trade short", "row", "square", "out", "get traders' trophy")
	ann.Expect("inventory", "aren't carrying")
}

func TestStarterGamesAnswerLocksFromAnywhere(t *testing.T) {
	t.Parallel()
	ann := mucktest.Start(t, mucktest.Config{Starter: true}).Player("Ann")
	ann.Must("@action club=me", "@link club=nil", "@lock club=$idol.alignment=good|$herald.wins>0|$gate.best>0|$karma.karma>=0")
	ann.Expect("club", "can't go")
	ann.Must("west", "south", "office")
	ann.Expect("club", "Done.")
}

func TestHelpFindsEachGame(t *testing.T) {
	t.Parallel()
	ann := mucktest.Start(t, mucktest.Config{}).Player("Ann")
	games := []string{"arena", "idlerpg", "karma", "trading"}
	ann.Expect("help games", games...)
	for _, game := range games {
		ann.Expect("help "+game, "@install "+game, "@when")
	}
	for name, game := range map[string]string{"idle": "idlerpg", "idle RPG": "idlerpg", "IRPG": "idlerpg", "trade": "trading"} {
		ann.Expect("help "+name, "@install "+game)
	}
}

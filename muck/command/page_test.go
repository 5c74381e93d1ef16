package command_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
	"muckle/muck/text"
)

// trio is Ann, Bob and Cat in one room called Hall.
func trio(t testing.TB) (w *mucktest.World, ann, bob, cat *mucktest.Client) {
	w = mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@name here=Hall")
	ann, bob, cat = w.Player("Ann"), w.Player("Bob"), w.Player("Cat")
	ann.Heard()
	bob.Heard()
	return w, ann, bob, cat
}

func TestFormsOfPageAndWhisper(t *testing.T) {
	for _, tt := range []struct{ name, before, line, ann, bob string }{
		{"one name", "", "page Bob=a=b", `You page, "a=b" to Bob.`, `Ann pages from Hall: "a=b"`},
		{"several", "", "p bob, Ca and *Wizard bob = hi", `You page, "hi" to Bob, Cat and Wizard.`, `Ann pages from Hall: "hi" (to you, Cat and Wizard)`},
		{"a pose", "", "page Bob=:waves.", `You page-pose, "Ann waves." to Bob.`, "In a page-pose to you, Ann waves."},
		{"a smiley is no pose", "", "page Bob=:D", `You page, ":D" to Bob.`, `Ann pages from Hall: ":D"`},
		{"nor with words after it", "", "page Bob=:P so there", `You page, ":P so there" to Bob.`, `Ann pages from Hall: ":P so there"`},
		{"a pose with a semicolon", "", "pa Bob=;'s hat", `You page-pose, "Ann's hat" to Bob.`, "In a page-pose to you, Ann's hat"},
		{"a wink is no pose", "", "whis Bob=;)", `You whisper, ";)" to Bob.`, `Ann whispers, ";)"`},
		{"the last paged", "page Bob=x", "page =hi", `You page, "hi" to Bob.`, `Ann pages from Hall: "hi"`},
		{"a summons", "", "page Bob", "You send a summons to Bob.", "You sense that Ann is paging you from Hall."},
		{"a hidden place", "page #hide", "page Bob=hi", `You page, "hi" to Bob.`, `Ann pages: "hi"`},
		{"a hidden summons", "page #hide", "page Bob", "You send a summons to Bob.", "You sense that Ann is paging you."},
		{"no echo", "page #!echo", "page Bob=hi", "Your page is sent to Bob.", `Ann pages from Hall: "hi"`},
		{"an alias", "page #a crew=Bob Cat", "page crew=hi", `You page, "hi" to Bob and Cat.`, `Ann pages from Hall: "hi" (to you and Cat)`},
		{"an unknown name among others", "", "page Zed Bob=hi", "There is no player called \"Zed\".\nYou page, \"hi\" to Bob.", `Ann pages from Hall: "hi"`},
		{"a sentence goes to nobody", "", "page Bob ca you come = soon", `There is no player called "you". Nothing was sent.`, ""},
		{"a forgotten =", "", "page Bob hello there", `Nothing was sent. A message needs an "=", as in: page PLAYER=TEXT`, ""},
		{"a whisper to several", "", "w Bob Cat=hi", `You whisper, "hi" to Bob and Cat.`, `Ann whispers, "hi" to you and Cat.`},
		{"the last whispered to", "w Bob=x", "w =:nods.", `You whisper, "Ann nods." to Bob.`, `Ann whispers, "Ann nods."`},
		{"a whisper to an alias", "page #alias us=Bob", "w *us=hi", `You whisper, "hi" to Bob.`, `Ann whispers, "hi"`},
		{"a ping", "", "page #ping Bob", "You can page Bob.", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			_, ann, bob, _ := trio(t)
			ann.Must(tt.before)
			bob.Heard()
			mucktest.Equal(t, ann.Type(tt.line), tt.ann)
			mucktest.Equal(t, bob.Heard(), tt.bob)
		})
	}
}

func TestRepliesAndTheLastPaged(t *testing.T) {
	w, ann, bob, cat := trio(t)
	before := w.Fingerprint()
	ann.Must("page Bob Cat=hi", "whisper Cat=psst")
	bob.Expect("page #r=one", `"one" to Ann.`)
	bob.Expect("page #R =all", `"all" to Ann and Cat.`)
	cat.Expect("page #who", "last paged by Bob and Ann")
	cat.Expect("whisper #r=what", `"what" to Ann.`)
	bob.Expect("whisper #r=what", "Nobody has whispered to you")
	if w.Fingerprint() != before {
		t.Error("paging changed the world")
	}
	ann.Must("@trace page Wizard=x")
	w.Wizard.Expect("page #r=x", "Nobody has paged you")
	w.Wizard.Must("@force *Ann=page Wizard=x", "@name *Bob=Rob")
	ann.Expect("page &pair", "means Rob and Cat")

	cat.Must("QUIT")
	ann.Type("page Cat=secret")
	bob.Heard()
	ann.Expect("page =more", "Cat is not connected.")
	mucktest.Equal(t, bob.Heard(), "")

	ann.Must("whisper Rob=x")
	w.Wizard.Must("@teleport *Rob=" + w.Wizard.Make("@dig Far"))
	ann.Expect("whisper =y", "Rob is not here.")
	w.Wizard.Must("@toad Rob")
	ann.Expect("page #r=x", "is gone")
}

func TestAwayAndIdleReplies(t *testing.T) {
	w, ann, bob, _ := trio(t)
	w.Advance(12 * time.Minute)
	ann.Expect("page Bob=hi", "Bob has been idle for 12 minutes, and may be slow")
	bob.Must("page #idlemsg Back in %i, or so", "page #idletime 1")
	w.Advance(time.Minute)
	ann.Expect("whisper Bob=hi", "idle for 1 minute: Back in 1 minute, or so")
	bob.Must("page #idletime #off")
	w.Advance(time.Hour)
	mucktest.Lacks(t, ann.Must("page Bob=hi"), "idle")

	bob.Must("page #away At [red]tea[/] {name:me}")
	w.Advance(2 * time.Hour)
	ann.Expect("page Bob=hi", "Bob is away (2 hours so far): At [red]tea[/] {name:me}")
	bob.Expect("page Ann=hi", "You are marked as away")
	ann.Must("page #ignore Bob")
	mucktest.Lacks(t, ann.Must("page Bob=hi", "page #!ignore Bob"), "tea")
	w.Wizard.Must("@mute Bob")
	mucktest.Lacks(t, ann.Must("page Bob=hi"), "tea")
	bob.Expect("page Ann", "You are muted")
	w.Wizard.Must("@unmute Bob")
	bob.Must("page #!away", "@set me=_page/away:yes", "@set me=_page/awaymsg:Fishing", "page #sleepmsg Try Sunday")
	ann.Expect("page Bob=hi", "Bob is away: Fishing")
	bob.Must("QUIT")
	ann.Expect("page Bob=hi", "Bob is not connected.", "Try Sunday")
}

func TestTurningPagesAway(t *testing.T) {
	_, ann, bob, cat := trio(t)
	bob.Must("page #haven Writing", "page #priority Cat", "page #inform", "whisper #off")
	ann.Expect("page Bob Cat=hi", "Bob is not taking pages.", "Writing", `"hi" to Cat.`)
	mucktest.Equal(t, bob.Heard(), "You turned away a page from Ann.")
	cat.Expect("page Bob=hi", `"hi" to Bob.`)
	ann.Expect("whisper Bob=hi", "not taking whispers")
	bob.Must("page #!haven", "page #multimax 1", "whisper #on")
	ann.Expect("page Bob Cat=hi", "more than 1")
	ann.Must("page Bob=hi", "whisper Bob=hi")
}

func TestPagesRevealNeitherTheIgnoringNorTheHidden(t *testing.T) {
	w, ann, bob, cat := trio(t)
	bob.Must("page #away Out", "page #inform")
	forms := []string{"page Bob=a", "page Bob Cat=:b", "page Bob", "page =c", "page #ping Bob", "w Bob Cat=d", "page #who", "page #haven", "page #!haven"}
	before := ann.Type(forms...)
	bob.Must("@ignore Ann")
	cat.Must("page Bob=mine")
	bob.Heard()
	mucktest.Equal(t, ann.Type(forms...), before)
	mucktest.Equal(t, bob.Heard(), "")
	bob.Expect("page #r=x", `"x" to Cat.`)

	ann.Must("page #alias c=Cat", "w Cat=x")
	w.Wizard.Must("@set *Cat=D")
	forms = []string{"w =x", "w c=x", "w Cat=x", "page Cat=x", "page Ca=x", "page Cat", "page c=x", "page #ping Cat"}
	hidden := ann.Type(forms...)
	w.Wizard.Must("page Ann Cat=all")
	mucktest.Lacks(t, ann.Heard()+ann.Must("page #R=x"), "Cat")
	cat.Must("QUIT")
	ann.Heard()
	mucktest.Equal(t, ann.Type(forms...), hidden)
}

func TestPageAliases(t *testing.T) {
	w, ann, bob, _ := trio(t)
	ann.Must("page #alias crew=Bob Cat")
	w.Wizard.Must("page #global staff=Wizard")
	ann.Expect("page #global staff=Ann", "Only wizards")
	bob.Expect("page staff=help", "to Wizard.")
	w.Restart()
	ann = w.Login("Ann")
	ann.Expect("page #alias", "Alias crew: Bob and Cat")
	ann.Expect("page #lookup Cat", "crew")
	w.Player("Crew")
	ann.Expect("page crew=secret", "Crew is a player, and an alias of yours")
	ann.Must("page #alias crew=")
	ann.Expect("page crew=hi", "to Crew.")
	ann.Must(numbered("page #alias a%d=Bob", 1, 50)...)
	ann.Expect("page #alias more=Bob", "at most 50")
}

func TestPageMistakes(t *testing.T) {
	w, ann, _, _ := trio(t)
	for line, want := range map[string]string{
		"page": "Usage: page", "page Bob=": "Usage: page", "whisper Bob": "Usage: whisper", "page ,=x": "Usage: page",
		"page =x": "not paged anyone", "page #format x": "no option #format", "whisper #hide": "no option", "page #": "no option",
		"page #ping": "Usage: page #ping PLAYERS", "page #idletime x": "from 1 to", "page #alias Bob=Cat": "means a player",
		"page #alias a/b=Cat": "starts with a letter", "page #alias x=Zed": "no player", "page #999=x": "no player", "page #mail": "social",
		"page #away " + strings.Repeat("x", 201): "at most 200", "page " + strings.Repeat("a ", 21) + "=x": "over 20",
	} {
		reply, refused := ann.Try(line)
		if !refused || !strings.Contains(reply, want) {
			t.Errorf("%.30q gave %q, want a refusal with %q", line, reply, want)
		}
	}
	guest := w.Visitor()
	guest.Must("connect guest", "page Ann Bob=hi")
	guest.Expect("page #haven", "Guests")
	for line := range strings.Lines(ann.Must("page #help", "whisper #h")) {
		if len(line) > 81 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func BenchmarkPageToTwentyAmongAThousand(b *testing.B) {
	w, ann, _, _ := trio(b)
	line := "page"
	for i := range 1000 {
		w.Player(fmt.Sprintf("P%03dx", i))
		if i < 20 {
			line += fmt.Sprintf(" P%03d", i)
		}
	}
	for b.Loop() {
		ann.Must(line + "=Supper is ready.")
	}
}

func TestAWhisperToOneselfLeavesNoMark(t *testing.T) {
	_, ann, bob, _ := trio(t)
	bob.Must("whisper Ann=a")
	ann.Must("whisper Cat=b", "page #away", "whisper #off")
	mucktest.Equal(t, ann.Must("!whisper me=mark"), "You whisper, \"mark\" to Ann.\nAnn whispers, \"mark\"")
	ann.Expect("whisper =c", "to Cat.")
	ann.Expect("whisper #r=d", "to Bob.")
}

func TestShortFormsOfSpeech(t *testing.T) {
	w, ann, bob, _ := trio(t)
	for line, want := range map[string]string{"sa hi": `Ann says, "hi"`, "po nods.": "Ann nods.", "/me nods.": "Ann nods.", ";'s hat": "Ann's hat"} {
		ann.Must(line)
		mucktest.Equal(t, bob.Heard(), want)
	}
	w.Wizard.Command("pose", `function on.use(e) print("took ", e.args) end`)
	for _, line := range []string{"po x", "/me x", ";x", ":x", "pose x"} {
		mucktest.Equal(t, ann.Must(line), "took x")
	}
	bob.Must("ignore Ann")
	ann.Must("sa hi")
	mucktest.Equal(t, bob.Heard(), "")
}

func TestALinkKeepsTheNameOfAShortFormButHearsNoPage(t *testing.T) {
	_, ann, _, cat := trio(t)
	cat.Must("@create horn", "@action pa;wh=horn", "@link pa="+cat.Script("tannoy", `function on.use(e) print("took ", e.args, ".") end`), "drop horn")
	mucktest.Equal(t, ann.Must("wh"), "took .")
	mucktest.Equal(t, ann.Must("pa Supper is ready"), "took Supper is ready.")
	mucktest.Equal(t, ann.Must("pa Bob=secret"), `You page, "secret" to Bob.`)
}

func TestAndBetweenNamesIsNoPlayer(t *testing.T) {
	w, ann, _, _ := trio(t)
	and := w.Player("And")
	ann.Heard()
	mucktest.Equal(t, ann.Must("page Bob and Cat=hi"), `You page, "hi" to Bob and Cat.`)
	mucktest.Equal(t, ann.Must("whisper Bob And Cat=hi"), `You whisper, "hi" to Bob and Cat.`)
	mucktest.Equal(t, and.Heard(), "")
	ann.Expect("page and=hi", "to And.")
	ann.Expect("page Bob *and=hi", "to Bob and And.")
}

// FuzzPageForms holds that nobody hears what was refused, nor anything that the sender was not told went to them.
func FuzzPageForms(f *testing.F) {
	for _, typed := range []string{
		"Bob=hi", "Bo, Cat and me=:waves", "=:D x", "#r=x", "#R,Bob=%r%t", "Cat", "Zed Ca=x", "crew *crew=:", "#3=x", "&x", "#", "#!", "#a x=Cat", "#ping Cat", "#idletime =1", ",=",
	} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		_, ann, bob, cat := trio(t) // a panic is logged as an error, which fails the test
		ann.Must("page #alias crew=Bob Cat")
		for _, medium := range []string{"page ", "whisper "} {
			bob.Must(medium + "Ann=first")
			ann.Heard()
			reply, refused := ann.Try(medium + text.Clean(text.Shorten(typed, 200)))
			for name, listener := range map[string]*mucktest.Client{"Bob": bob, "Cat": cat} {
				heard := listener.Heard()
				if heard == "" {
					continue
				}
				if !strings.Contains(reply, name) || refused && !strings.Contains(reply, "You ") {
					t.Errorf("%q: %s heard %q, and the sender read %q", medium+typed, name, heard, reply)
				}
				for _, later := range strings.Split(heard, "\n")[1:] {
					if strings.TrimSpace(later) != "" && !strings.HasPrefix(later, "(Ann) ") {
						t.Errorf("%q: the later line %q is not marked as Ann's", medium+typed, later)
					}
				}
			}
			if reply == "" {
				t.Errorf("%q got no answer", medium+typed)
			}
		}
	})
}

func TestAWhisperToWhoIsAwayIsNotTakenForTheirHat(t *testing.T) {
	w, ann, _, _ := trio(t)
	w.Wizard.Must("@teleport *Bob=" + w.Wizard.Make("@dig Den"))
	without := ann.Type("w bob=hi")
	ann.Must("@create Bob's hat")
	mucktest.Equal(t, ann.Type("w bob=hi"), without)
	mucktest.Equal(t, without, `You don't see "bob" here.`)
}

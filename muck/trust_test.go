package muck_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// These need more than a scenario can say: the welcome screen, several connections, questions, or an import.

// refusalOf types a line at the welcome screen, and gives the reply.
func refusalOf(t *testing.T, server *mucktest.Server, line string) string {
	t.Helper()
	c := mucktest.Dial(t, server.Telnet)
	const noTypeOrSize = "\xff\xfc\x18\xff\xfc\x1f" // or a reply outside ASCII would wait to learn how this client shows it
	reply := c.Ask(noTypeOrSize+line, "connect Wizard "+mucktest.Password)
	if strings.Contains(reply, "connected already") {
		t.Errorf("%q logged in", line)
	}
	return reply
}

func TestNewNamesThatCouldBeTakenForAnothersAreRefused(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "", "--world", "minimal")
	wizard := server.Login("Wizard")
	wizard.Ask("@tune reserved_player_names=Admin {staff*|Root}")
	for _, name := range []string{"Ann", "Bill", "José", "Анастасия", "李明", "O'Brien", "Mary-Jane", "Ann2", "Star★", "がか", "かか", "Neil", "Nell"} {
		mucktest.Contains(t, server.Player(name).Ask("score"), "50 pennies")
	}
	for says, names := range map[string][]string{
		"taken for Ann":    {"Аnn", "ΑΝΝ", "Ａｎｎ", "Ánn", "Ann_", ".Ann", "Ann's"},
		"taken for Bill":   {"BiII", "biII", "Bi11"},
		"taken for José":   {"Jose\u0301"},
		"taken for Wizard": {"WlZARD", "W1zard", "VVizard"},
		"invisible":        {"An\u200dn", "Ann\u3164", "Ann\ufe0f", "Ann\u2800"},
		"address":          {"Jo,Bob", "Jo;Bob", "Jo:Bob", "[Public]", "Rex>", "(Jo)", `"Jo`},
		"digits":           {"123"},
		"reserved":         {"admin", "Аdmin", "StaffPat", "R00t", "ADM1N", "Guest7", "Guestl", "You", "Y0u"},
	} {
		for _, name := range names {
			mucktest.Contains(t, refusalOf(t, server, "create "+name+" secret"), says)
		}
	}
	mucktest.Contains(t, mucktest.Dial(t, server.Telnet).Ask("create Eve Lee secret"), "Your name is Eve.")
	bill := server.Login("Bill")
	mucktest.Contains(t, bill.Ask("@name me=Аnn secret", "@name me=Admin secret", "@name me=BILL secret"), "taken for Ann", "reserved", "now called BILL")
	mucktest.Contains(t, wizard.Ask("@pcreate Аnn=secret", "@pcreate Admin=secret"), "taken for Ann", "Created player Admin")
	bill.Ask("@name me=Will secret")
	mucktest.Contains(t, server.Player("BiII").Ask("score"), "50 pennies")
}

func TestANewPasswordClosesTheOtherConnections(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "", "--world", "minimal")
	closed := func(c *mucktest.Telnet) {
		t.Helper()
		if said, err := c.TryAsk("score"); err == nil || !strings.Contains(said, "password has been changed") {
			t.Errorf("the connection plays on, or was not told why not (%v):\n%s", err, said)
		}
	}
	wizard, first, second := server.Login("Wizard"), server.Player("Ann"), server.Login("Ann")
	mucktest.Contains(t, second.Ask("@password secret=other", "score"), "is changed", "50 pennies")
	closed(first)
	mucktest.Lacks(t, wizard.Ask(), "has disconnected")
	mucktest.Contains(t, wizard.Ask("@newpassword Ann=third"), "Ann has disconnected")
	closed(second)
	other := server.Login("#1")
	mucktest.Contains(t, other.Ask("@newpassword Wizard=fourth", "examine me"), "is changed", "Wizard(#1")
	closed(wizard)
}

func TestMailAndChannelsAreHeardByNoStrangersLinkOrQuestion(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "")
	ann, bob, eve := server.Player("Ann"), server.Player("Bob"), server.Player("Eve")
	bob.Ask("@channel/on Public")
	ann.Ask("addcom pb=Public")
	eve.Ask("@script ear", `function on.heard(e) script.owner:tell("EAVESDROP ", e.text) end`,
		`function on.use(e) if e.verb == "quiz" then me:ask("Well?", "heard") else script.owner:tell("EAVESDROP ", e.args) end end`, ".save", ".quit",
		"@create bug", "@action quiz;mail;@mail;@mail bob;@mail/send;@mail/sned;+pub;+pub two;pb;@chat;page #mail;+bbread 1=bug", "@link quiz=ear", "drop bug")
	for _, line := range []string{"mail Bob=one", "@mail Bob =one", "@mail/send Bob=one", "+pub two 2", "pb three", "@chat Public=four", "page #mail Bob=five", "page Bob=six"} {
		for _, lines := range [][]string{{line}, {"quiz", line}} {
			ann.Ask(lines...)
			mucktest.Contains(t, bob.Ask(), "Ann")
			mucktest.Lacks(t, eve.Ask(), "EAVESDROP")
		}
	}
	eve.Ask("@dig Trap==trap", "@action +pub yes=bug", "@link +pub yes=$trap")
	mucktest.Contains(t, ann.Ask("+pub yes"), `[Public] Ann says, "yes"`)
	ann.Ask("@mail/sned Bob=seven")
	mucktest.Lacks(t, eve.Ask(), "EAVESDROP")
	ann.Ask("+bbread 1 x", "quiz", "an answer")
	mucktest.Contains(t, eve.Ask(), "EAVESDROP x", "EAVESDROP an answer")
	ann.Ask("@mail Bob=Shall we meet 3/4?")
	mucktest.Contains(t, bob.Ask("@mail 9"), "  Shall we meet 3/4?")
}

func TestYAndNAnswerAQuestionAndKeepAlivesDoNot(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "", "--world", "minimal")
	wizard := server.Login("Wizard")
	wizard.Ask("@install arena")
	mucktest.Contains(t, wizard.Ask("@uninstall arena", "n"), "nothing has changed")
	mucktest.Lacks(t, wizard.Ask("@uninstall arena", "", "@@", "IDLE", "Y", "@owned"), "nothing has changed", "Huh", "herald")
	wizard.Ask("@script stall", `function on.use() me:ask("Tea?", "paid", { price = 2 }) end function on.paid() print("Enjoy.") end`,
		"IDLE", "@@", ".save", ".quit", "@action buy=here", "@link buy=stall")
	mucktest.Contains(t, server.Player("Ann").Ask("buy", "y"), "You pay 2 pennies.", "Enjoy.")
}

func TestAGuestLinkBarsGuests(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "", "--world", "minimal")
	server.Login("Wizard").Ask("@dig Lounge==lounge", "@open in=$lounge", "@set in=G", "@open round=in")
	guest := mucktest.Dial(t, server.Telnet)
	guest.Ask("connect guest")
	mucktest.Contains(t, guest.Ask("in"), "can't go that way")
	mucktest.Lacks(t, guest.Ask("round", "look"), "Lounge")
	mucktest.Contains(t, server.Player("Ann").Ask("in"), "Lounge")
}

func TestAnImportedWorldKeepsItsProtectionsAndItsNames(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	dump, path := filepath.Join(dir, "old.db"), filepath.Join(dir, "muckle.db")
	if err := os.WriteFile(dump, []byte(guardedDump()), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, stderr, code := mucktest.Run(t, "import", dump, "--db", path); code != 0 {
		t.Fatal(stderr)
	}
	server := mucktest.Serve(t, path)
	server.Login("#1").Ask("@install social")
	jo, bob, both := server.Login("Jo"), server.Login("Bob"), server.Login("Jo,Bob")
	mucktest.Contains(t, bob.Ask("@chown here", "@action way=me", "@link way=#5"), "chown lock", "link lock")
	mucktest.Contains(t, jo.Ask("@recycle here"), "precious")
	bob.Ask("say one", "page Jo=two")
	mucktest.Lacks(t, jo.Ask(), "one", "two")
	bob.Ask("@mail Jo,Bob=three")
	mucktest.Contains(t, both.Ask(), "new mail")
	mucktest.Lacks(t, bob.Ask("@mail"), "three")
	if who := bob.Ask("WHO Jo,"); !strings.Contains(who, "dd…") || len(who) > 400 {
		t.Errorf("WHO shows:\n%s", who)
	}
	mucktest.Contains(t, server.Login("B0b").Ask("@name me=b0b "+mucktest.Password), "now called b0b")
	jo.Ask("@unignore Bob")
	server.Kill()
	mucktest.Contains(t, mucktest.Serve(t, path).Login("Jo").Ask("@ignore"), "nobody")
}

// guardedDump has Jo, who ignores Bob, and players called Jo,Bob and B0b, all in Jo's locked and precious room #5.
func guardedDump() string {
	const hash = "Xr4ilOzQ4PCOq3aQ0qbuaQ==" // the MD5 of mucktest.Password
	record := func(head, props, tail string) string {
		return strings.ReplaceAll(head+"|0|0|0|0|*Props*|"+props+"*End*|"+tail+"|", "|", "\n")
	}
	return "***Foxen9 TinyMUCK DUMP Format***\n7\n1\n0\n" +
		record("#6|B0b|5|-1|-1|515", "", "5|-1|"+hash) +
		record("#5|Vault|0|2|-1|132128", "_/chlk:4:#2|_/lklk:4:#2|@/precious:2:yes|", "-1|-1|2") +
		record("#4|Jo,Bob|5|-1|6|515", "_/do:2:"+strings.Repeat("d", 3000)+"|", "5|-1|"+hash) +
		record("#3|Bob|5|-1|4|515", "", "5|-1|"+hash) +
		record("#2|Jo|5|-1|3|515", "@__sys__/ignore/def:2:#3 #99|", "5|-1|"+hash) +
		record("#1|One|0|-1|5|19", "", "0|-1|"+hash) +
		record("#0|Root|-1|1|-1|0", "", "-1|-1|1") +
		"***END OF DUMP***\n"
}

func TestChannelsOfTheFirstReleaseBecomePrivate(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile(filepath.Join(mucktest.Root(t), "cmd", "muckle", "testdata", "format-1.db"))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "muckle.db")
	if err := os.WriteFile(path, released, 0o600); err != nil {
		t.Fatal(err)
	}
	server := mucktest.Serve(t, path)
	speaker, spy := server.Player("Speaker"), server.Player("Spy")
	spy.Ask("@create bug", "@action +pub one;mail Spy;+bbread one=bug", "@link +pub one=nil", "@osuccess +pub one=is overheard.", "drop bug")
	mucktest.Contains(t, speaker.Ask("+pub one", "mail Spy =two"), "[Public] Speaker", "Mail sent")
	mucktest.Lacks(t, spy.Ask(), "overheard")
	speaker.Ask("+bbread one")
	mucktest.Contains(t, spy.Ask(), "overheard")
}

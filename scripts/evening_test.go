package scripts_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// An evening of role-play in the starter world, over telnet against the binary, with a dropped connection and a crash in it.
func TestAnEveningWithThreePlayers(t *testing.T) {
	t.Parallel()
	server := mucktest.Serve(t, "")
	ann, bob, cat := server.Player("Ann"), server.Player("Bob"), server.Player("Cat")
	// reads checks all that a player has been sent since they were last asked, after typing any lines.
	reads := func(c *mucktest.Telnet, lines string, want ...string) string {
		t.Helper()
		got := c.Ask(strings.Split(lines, "\n")...)
		mucktest.Contains(t, got, want...)
		return got
	}

	// They get ready, and find each other.
	reads(ann, "@set me=species:otter\n@set me=sex:female\n@edit me\nA sleek otter.\nShe drips.\n.end\nmorph #save wet\nwf Cat", "Cat added")
	reads(bob, "ws\nlook Ann", "female  otter", "A sleek otter.\nShe drips.")
	reads(cat, "away Making tea.")
	reads(ann, "northwest\npage #alias crew=Bob Cat\npage crew=:waves from the inn.", "Making tea.")
	reads(cat, "back\nfind Ann\nwa", "Ann waves from the inn.", "The Mickle and Muckle")
	reads(bob, "page #R=On my way.\nlead Cat")
	reads(cat, "follow Bob", "On my way.")
	reads(bob, "northwest", "Cat has arrived.")

	// The scene.
	reads(ann, "scene start The Storm\n:shakes off the rain.%r%tIt is a foul night.")
	reads(bob, "", "This room is logged", "Ann shakes off the rain.\n(Ann)     It is a foul night.")
	reads(bob, "say Come to the fier.\nscene typo fier=fire\nooc Sorry, typo.\nwhisper Ann=Mind the cat.\nroll 2d6+1 to light it")
	reads(cat, "spoof Thunder rolls.\n:hides under the settle.", "<OOC> Bob says", "<Roll> Bob rolls 2d6+1: [")
	reads(ann, "spoof #recent\n@create towel\nhand towel to Cat", "It is your turn", "Mind the cat.", "Cat  Thunder rolls.")
	mucktest.Lacks(t, reads(cat, "inventory", "towel"), "Mind the cat.")

	// Cat's connection drops, and she catches up.
	if err := cat.Close(); err != nil {
		t.Fatal(err)
	}
	if heard, err := ann.ReadUntil("Cat lost the connection"); err != nil {
		t.Fatalf("%v, after:\n%s", err, heard)
	}
	reads(ann, ":lights a lantern.")
	cat = mucktest.Dial(t, server.Telnet)
	reads(cat, "connect Cat "+mucktest.Password, "recall missed", "This room is logged")
	reads(cat, "recall missed", "Ann lights a lantern.")

	// The server crashes, and the scene goes on.
	server.Kill()
	server = mucktest.Serve(t, server.Path)
	ann, cat, bob = server.Login("Ann"), server.Login("Cat"), mucktest.Dial(t, server.Telnet)
	reads(bob, "connect Bob "+mucktest.Password, "your turn")
	reads(bob, ":says too much.\nscene undo\nsay Good night.\nscene stop")

	// It is theirs alone until all agree.
	visitor := server.Player("Dan")
	reads(ann, "scene share")
	reads(bob, "scene share")
	mucktest.Lacks(t, reads(visitor, "scene log 1\nscenes shared"), "Storm", "lantern")
	reads(cat, "scene share", "published")
	log := reads(visitor, "scene log 1", "The Storm", "foul night", "Come to the fire.", "[roll by Bob]", "[spoof by Cat]", "lantern", "Good night.")
	mucktest.Lacks(t, log, "fier", "Sorry, typo.", "Mind the cat.", "On my way.", "too much", "Mickle")

	// Dan spoils the evening, and the staff deal with it.
	wizard := server.Login("Wizard")
	reads(wizard, "@power Bob=reports mute")
	reads(visitor, "page Ann=You write like a wet sock.")
	reads(ann, "@report Dan=He is rude.\n@ignore Dan")
	reads(bob, "@reports 1", "He is rude.", `Dan pages from Village Green: "You write like a wet sock."`)
	reads(bob, "@mute Dan=1h Insults\n@reports/close 1=Muted for an hour.")
	reads(visitor, "page Cat=Hello?", "You are muted")
	reads(ann, "@report", "Muted for an hour.")
	reads(wizard, "@audit Dan\n@errors", "@mute Dan", "no errors")
}

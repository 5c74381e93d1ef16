package command_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

func annAndBob(t *testing.T) (w *mucktest.World, ann, bob *mucktest.Client) {
	w = mucktest.Start(t, mucktest.Config{})
	return w, w.Player("Ann"), w.Player("Bob")
}

func TestRecallShowsTheLastLinesAsTheyWere(t *testing.T) {
	w, ann, bob := annAndBob(t)
	ann.Must("recall clear")
	bob.Must("say One.", "page Ann=Two.")
	w.Advance(time.Hour)
	ann.Must(":counts three.")
	ann.Heard()
	all := ann.Type("recall")
	mucktest.Contains(t, all, "Recalling 3 messages", "Bob says, \"One.\"\nBob pages from", "Two.\"\n-- ", "UTC\nAnn counts three.\n-- End of recall.")
	mucktest.Equal(t, ann.Type("recall"), all)
	mucktest.Lacks(t, ann.Type("recall 1"), "Two")
	found := ann.Type("recall tWO")
	mucktest.Contains(t, found, "Recalling 1 message,", "Two.")
	ann.Expect("recall zebra", "No line")
	ann.Expect("recall 0", "Usage")
	ann.Expect("recall -4", "Usage")
	ann.Expect("recall #help", "recall missed")
	ann.Expect("recall clear", "forgotten")
	ann.Expect("recall", "nothing to recall")
}

func TestRecalledSpeechIsNotNewToAClient(t *testing.T) {
	w, ann, bob := annAndBob(t)
	bob.Must("page Ann=Two.")
	ann.Heard()
	ann.Session.Input("recall")
	w.Engine.Sync()
	messages := ann.Messages()
	if len(messages) < 3 {
		t.Fatalf("recall gave %d messages", len(messages))
	}
	for _, m := range messages {
		if m.Channel != "" {
			t.Errorf("%v came on the channel %s", m.Spans, m.Channel)
		}
	}
}

func TestRecallHasALimitAndNoiseCannotPushOutAPage(t *testing.T) {
	_, ann, bob := annAndBob(t)
	bob.Must("page Ann=Secret.")
	for i := range 310 {
		bob.Must(fmt.Sprintf("say line %d.", i))
	}
	ann.Heard()
	got := ann.Type("recall 100000")
	if n := strings.Count(got, "Bob says"); n != 300 {
		t.Errorf("recall has %d lines, want 300", n)
	}
	mucktest.Contains(t, got, "line 10.", "line 309.")
	ann.Expect("recall secret", "Bob pages")
}

func TestRecallIsThePlayersAlone(t *testing.T) {
	w, ann, bob := annAndBob(t)
	cat := w.Player("Cat")
	ann.Must("@create doll", "drop doll", "@set doll=Z", "@set doll=X", "@flock doll=me", "@ignore Cat")
	bob.Must("page Ann=Secret.", "@trace page Ann=Rehearsed.")
	cat.Must("say Ignored.")
	ann.Heard()
	mucktest.Lacks(t, ann.Type("recall"), "Rehearsed", "Ignored.")
	mucktest.Lacks(t, cat.Type("recall"), "Secret")
	for _, line := range []string{"@force *Ann=recall", "@trace @force *Ann=recall", `@lua world.player("Ann"):received(world.player("Bob"))`} {
		mucktest.Lacks(t, w.Wizard.Type(line), "Secret")
	}
	mucktest.Lacks(t, ann.Heard()+ann.Type("@force doll=recall", "@trace recall"), "Secret")
	ann.Expect("recall", "Secret")

	w.Wizard.Must("@newpassword Ann=" + mucktest.Password)
	mucktest.Lacks(t, w.Login("Ann").Type("recall"), "Secret")
}

func TestRecallIsNeverStored(t *testing.T) {
	w, _, bob := annAndBob(t)
	before := w.Fingerprint()
	bob.Must("say Passing words.", "recall")
	if w.Fingerprint() != before {
		t.Error("speech and recall changed the world")
	}
	w.Restart()
	mucktest.Lacks(t, w.Login("Ann").Type("recall"), "Passing")
}

func TestRecallHasEachLineOnceAndKeepsItsMarks(t *testing.T) {
	w, ann, bob := annAndBob(t)
	second := w.Login("Ann")
	ann.Must("@client nospoof=on")
	bob.Must("say Once.", `@lua here:tell("Ann falls over.")`)
	w.Wizard.Must("@wall Twice?")
	second.Heard()
	got := second.Type("recall")
	if strings.Count(got, "Once.") != 1 || strings.Count(got, "Twice?") != 1 {
		t.Errorf("with two connections, recall gives:\n%s", got)
	}
	mucktest.Contains(t, got, "[from Bob] Ann falls over.")
}

// comeBack logs Ann in, and gives all that she reads on the way.
func comeBack(w *mucktest.World) (ann *mucktest.Client, login string) {
	ann = w.Visitor()
	return ann, ann.Type("connect Ann " + mucktest.Password)
}

func TestAfterADropTheLoginOffersWhatWasMissed(t *testing.T) {
	w, ann, bob := annAndBob(t)
	bob.Must("say Seen.")
	ann.Must("say Yes.")
	bob.Must("say Sent into the void.")
	ann.Drop()
	mucktest.Contains(t, bob.Heard(), "Ann has disconnected.\nAnn lost the connection, and can catch up on the next 10 minutes here.")
	bob.Must(":waits.")
	w.Advance(10 * time.Minute)
	bob.Must("say Now that she is gone.")

	ann, login := comeBack(w)
	mucktest.Contains(t, login, "You may have missed 2 messages. To catch up, type recall missed.")
	missed := ann.Type("recall missed")
	mucktest.Contains(t, missed, "void.\"\nBob waits.\n-- End")
	mucktest.Lacks(t, missed, "Seen.", "Yes.")
	mucktest.Lacks(t, ann.Type("recall"), "she is gone")
}

func TestADeadConnectionThatStillLooksAliveGetsTheOfferToo(t *testing.T) {
	w, ann, bob := annAndBob(t)
	ann.Must("look")
	bob.Must("say Hello?")
	again, login := comeBack(w)
	mucktest.Contains(t, login, "missed 1 message.")
	again.Expect("recall missed", "Hello?")
}

func TestNobodyWhoLeftOnPurposeOrWasPutOutGoesOnHearing(t *testing.T) {
	for name, leave := range map[string]func(w *mucktest.World, ann *mucktest.Client){
		"quit": func(_ *mucktest.World, ann *mucktest.Client) { ann.Type("QUIT") },
		"boot": func(w *mucktest.World, _ *mucktest.Client) { w.Wizard.Must("@boot Ann") },
		"turned off": func(w *mucktest.World, ann *mucktest.Client) {
			w.Wizard.Must("@tune recall_after_drop=0")
			ann.Drop()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, ann, bob := annAndBob(t)
			ann.Must("say Before.")
			leave(w, ann)
			mucktest.Lacks(t, bob.Heard(), "catch up")
			bob.Must("say After.")
			ann, login := comeBack(w)
			mucktest.Lacks(t, login+ann.Type("recall"), "may have missed", "After.")
			ann.Expect("recall", "Before.")
			ann.Expect("recall missed", "missed nothing")
		})
	}
}

func TestRecallEndsAfterADayAway(t *testing.T) {
	w, ann, bob := annAndBob(t)
	bob.Must("say Yesterday.")
	ann.Type("QUIT")
	w.Advance(23 * time.Hour)
	ann = w.Login("Ann")
	ann.Type("QUIT")
	w.Advance(23 * time.Hour)
	ann = w.Login("Ann")
	ann.Expect("recall", "Yesterday.")
	ann.Type("QUIT")
	w.Advance(24 * time.Hour)
	mucktest.Lacks(t, w.Login("Ann").Type("recall"), "Yesterday.")
}

func TestWhatAPlayerReceivedIsPutDownToItsAuthor(t *testing.T) {
	w, ann, bob := annAndBob(t)
	cat := w.Player("Cat")
	w.Wizard.Must("@script proof",
		`function on.use(e) for _, line in ipairs(me:received(world.player(e.args))) do print(line.channel, "|", line.text) end end`,
		".save", ".quit", "@action proof=#0", "@link proof=proof", "@set proof=W")
	cat.Must("@create trap", "@action poke=trap", "@link poke=nil", "@osuccess poke=hates Ann.", "drop trap")
	bob.Must("say Said.", "whisper Ann=Whispered.", "page Cat=Not for Ann.", "poke", `@lua world.player("Ann"):tell("Scripted.")`)
	w.Wizard.Must("@force *Bob=say Forced.")
	ann.Heard()
	mucktest.Equal(t, ann.Type("proof Bob"), "say|Bob says, \"Said.\"\nwhisper|Bob whispers, \"Whispered.\"\nother|Scripted.")
	ann.Expect("proof Cat", "other|Bob hates Ann.")
	ann.Expect("proof Wizard", "Forced.")

	ann.Must("recall clear", "@create doll", "drop doll", "@set doll=Z", "@pecho doll=I hate you all:")
	w.Wizard.Must("@teleport *Ann=" + ann.Make("@dig Den"))
	bob.Must("say Hello.")
	mucktest.Contains(t, ann.Heard(), "I hate you all: Bob says")
	mucktest.Equal(t, ann.Type("proof Bob"), `say|Bob says, "Hello."`)
}

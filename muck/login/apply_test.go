package login_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
)

// closed installs staff in a world, closes its registration, and gives a player who may approve.
func closed(w *mucktest.World) (sue *mucktest.Client) {
	sue = w.Player("Sue")
	w.Wizard.Must("@install staff", "@tune registration=yes", "@power Sue=approve")
	sue.Heard()
	return sue
}

func visitorFrom(t *testing.T, w *mucktest.World, addr string) *mucktest.Client {
	t.Helper()
	c, err := w.Connect(addr)
	if err != nil {
		t.Fatal(err)
	}
	c.Heard()
	return c
}

func TestAnApplicationIsApprovedAcrossARestart(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	sue.Must("@applications/question Who are you?%rAnd why?")
	w.Wizard.Must("@tune guests=no")
	reply := w.Visitor().Must("apply Ann", "hunter2", "", "A baker.%rOf [bold]bread.")
	mucktest.Contains(t, reply, "Password: ", "Who are you?\nAnd why?", "is with the staff")
	mucktest.Contains(t, sue.Heard(), `Ann has applied. Type "@applications Ann".`)
	w.Restart()

	w.Visitor().Expect("connect ann hunter2", "still waiting")
	if wrong, unknown := w.Visitor().Type("connect Ann wrong"), w.Visitor().Type("connect Nobody wrong"); wrong != unknown {
		t.Errorf("an applicant's name gives %q, but an unknown one %q", wrong, unknown)
	}
	sue = w.Visitor()
	sue.Expect("connect Sue secret", "1 application")
	shown := sue.Must("@applications", "@apps ann")
	mucktest.Contains(t, shown, "Who are you?", "A baker.", "Of [bold]bread.")
	mucktest.Lacks(t, shown, "127.0.0.1")
	w.Wizard.Expect("@applications Ann", "127.0.0.1")
	fields := w.Wizard.Must(`@lua world.application("Ann"), world.applications()`, "@audit")
	sue.Must("@approve ann")
	w.Visitor().Expect("connect Ann hunter2", "Room Zero")
	sue.Expect("@approve Ann", "No application")
	w.Wizard.Expect("@audit Sue", "@approve ann")
	mucktest.Lacks(t, fields, "argon2")
	mucktest.Lacks(t, w.Fingerprint()+w.Log()+fields, "hunter2")
}

func TestADeclinedApplicantReadsWhyAndMayTryAgain(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	w.Visitor().Must("apply Ann one", "hi", "apply Bob two", "ho")
	sue.Expect("@decline Ann", "Usage")
	sue.Expect("@decline Ann Nobody=No.", `No application for "Nobody"`)
	sue.Must("@decline Ann, bob=Say more.")
	w.Visitor().Expect("connect Ann one", "declined", "Say more.")
	mucktest.Lacks(t, w.Visitor().Type("connect Ann two"), "declined")
	w.Visitor().Must("apply Ann three", "More.")
	w.Visitor().Expect("connect Ann three", "still waiting")
	w.Advance(act.ApplicationLife)
	w.Visitor().Expect("connect Ann three", "does not exist")
	w.Visitor().Expect("connect Bob two", "does not exist")
	mucktest.Lacks(t, w.Fingerprint(), "More.")
	w.Visitor().Must("apply Ann four", "Again.")
}

func TestAnApplicationHoldsItsName(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	w.Wizard.Must("@tune reserved_player_names=admin")
	slow := w.Visitor()
	slow.Must("apply Bill late")
	w.Visitor().Must("apply Bill first", "hi")
	slow.Expect("my answer", "was not sent", "taken")
	for name, want := range map[string]string{"bill": "is taken", "BiII": "too like", "Sue": "is taken", "WlZARD": "taken for", "admin": "reserved", "a;b": "cannot hold"} {
		w.Visitor().Expect("apply "+name+" x", want)
	}
	sue.Expect("@name me=Bill secret", "is taken")
	w.Wizard.Must("@tune registration=no")
	w.Visitor().Expect("create Bill x", "is taken")

	w.Wizard.Must("@pcreate Bill=other")
	sue.Expect("@approve Bill", "now has the name")
	sue.Must("@decline Bill=Taken.")
	w.Visitor().Expect("connect Bill first", "Taken.")
	w.Visitor().Expect("connect Bill other", "Room Zero")
}

func TestApplyIsOfferedOnlyWhereAScriptTakesApplications(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	guest := w.Visitor()
	guest.Must("connect guest")
	w.Visitor().Expect("apply Ann x", "no need")
	offered := func(line string, want bool) {
		t.Helper()
		w.Wizard.Must(line)
		if got := strings.Contains(w.Visitor().Type("apply Ann x"), "The staff ask"); got != want {
			t.Errorf("after %q, apply is on offer: %v", line, got)
		}
		if got := strings.Contains(guest.Type("apply Ann x"), "welcome screen"); got != want {
			t.Errorf("after %q, a guest is told how: %v", line, got)
		}
	}
	offered("@tune registration=yes", false)
	offered("@install staff", true)
	offered("@tune registration=invite", true)
	offered("@set staff=QUELL", false)
	offered("@set staff=!QUELL", true)
	w.Wizard.Must("@uninstall staff")
	offered("yes", false)
}

func TestNoPasswordIsTakenForAnAnswer(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	c := w.Visitor()
	c.Must("apply Ann hunter2")
	c.Expect("hunter2", "your password")
	c.Expect("co Sue a long password", "may hold a password")
	c.Expect("WHO", "Sue")
	c.Expect(strings.Repeat("x", 4001), "at most 4000")
	c.Expect("connect Nobody hunter2", "was not sent", "does not exist")
	c.Expect("an answer", "not logged in")
	c.Must("apply Ann hunter2")
	c.Expect("@Q", "was not sent")
	sue.Expect("@applications", "No applications")
	c.Must("apply Ann hunter2", "Who I am is a long story.")
	sue.Expect("@applications Ann", "a long story")
}

func TestAnApplicantHasTimeToWrite(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	closed(w)
	slow, gone := w.Visitor(), w.Visitor()
	slow.Must("apply Ann x")
	gone.Must("apply Bob x")
	w.Advance(29 * time.Minute)
	slow.Expect("At last.", "is with the staff")
	w.Advance(2 * time.Minute)
	if slow.Closed() || !gone.Closed() {
		t.Errorf("closed: the one who answered %v, the one who did not %v", slow.Closed(), gone.Closed())
	}
}

func TestApplicationsAreLimitedByAddressAndInAll(t *testing.T) {
	w := mucktest.Throttled(t)
	closed(w)
	sent := 0
	apply := func(addr string) string {
		sent++
		c := visitorFrom(t, w, addr)
		defer c.Drop()
		return c.Type(fmt.Sprintf("apply N%c%c x", 'a'+sent%26, 'α'+sent/26), "hi")
	}
	for range 3 {
		mucktest.Contains(t, apply("192.0.2.1"), "is with the staff")
	}
	mucktest.Contains(t, apply("192.0.2.1"), "3 applications from your address")
	for i := range 10 {
		mucktest.Contains(t, apply(fmt.Sprintf("2001:db8:0:%x::1", i)), "is with the staff")
	}
	mucktest.Contains(t, apply("2001:db8:0:ff::1"), "10 applications from your network")
	w.Do(func(turn *act.Turn) {
		for i := 13; i < act.MaxApplications; i++ {
			turn.AddApplication(act.Application{Name: fmt.Sprint("Filler", i)}, act.ApplicationText{})
		}
	})
	mucktest.Contains(t, apply("198.51.100.1"), "100 applications are waiting")
	w.Advance(act.ApplicationLife)
	mucktest.Contains(t, apply("192.0.2.1"), "is with the staff")
}

func TestApplicationsRespectBans(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	visitorFrom(t, w, "192.0.2.1").Must("apply Ann x", "hi")
	writing := visitorFrom(t, w, "192.0.2.2")
	writing.Must("apply Bob x")
	w.Wizard.Must("@ban 192.0.2.0/24")
	mucktest.Lacks(t, writing.Type("hi"), "is with the staff")
	sue.Expect("@approve Ann", "now banned")
	w.Wizard.Must("@unban 192.0.2.0/24")
	sue.Must("@approve Ann")
	sue.Expect("@applications", "No applications")
}

func TestApplicationsRespectABanByPlayer(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	visitorFrom(t, w, "203.0.113.9").Must("create Troll x")
	sue := closed(w)
	visitorFrom(t, w, "203.0.113.9").Must("apply Ann x", "hi")
	w.Wizard.Must("@ban Troll")
	sue.Expect("@approve Ann", "now banned")
	w.Wizard.Must("@unban Troll")
	sue.Must("@approve Ann")
}

func TestOnlyWizardPowersReachApplications(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	w.Visitor().Must("apply Ann x", "hi")
	for _, call := range []string{`take_applications("Mine?")`, `applications()`, `application("Ann")`, `approve("Ann")`, `decline("Ann", "No.")`} {
		sue.Expect("@lua world."+call, "needs wizard powers")
	}
	w.Wizard.Must("@power Sue=!approve")
	sue.Expect("@approve Ann", "power approve")
}

func BenchmarkListingAFullQueueOfApplications(b *testing.B) {
	w := mucktest.Start(b, mucktest.Config{})
	sue := closed(w)
	w.Do(func(turn *act.Turn) {
		for i := range act.MaxApplications {
			turn.AddApplication(act.Application{Name: fmt.Sprint("Filler", i)}, act.ApplicationText{Answer: strings.Repeat("x", 4000)})
		}
	})
	for b.Loop() {
		sue.Expect("@applications", "Filler99")
	}
}

func TestPcreatePointsToAWaitingApplication(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	sue := closed(w)
	visitorFrom(t, w, "192.0.2.1").Must("apply Eve x", "hi")
	sue.Expect("@pcreate eve=secret", `"@approve Eve"`)
}

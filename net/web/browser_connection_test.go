package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"muckle/muck/mucktest"
)

const lastFate = `[...document.querySelectorAll(".echo")].at(-1)?.dataset.fate`

// unanswered has the page ping, since an earlier answer may still have come after its line, and lets 8 seconds pass.
const unanswered = `dispatchEvent(new Event("offline")), pass(8)`

func TestAFailingConnectionInChromium(t *testing.T) {
	t.Parallel()
	v, p := startVisit(t)
	p.signIn("Ann")
	p.step("a line that never arrives says so, and can be had back", v.loseLine)
	p.step("a line whose answer is lost is not called lost", v.loseAnswer)
	p.step("an idle page notices too", v.dieIdle)
	p.step("after a crash nobody knows", func(p page) { v.crash(t, p) })
	p.step("a QUIT that is lost still signs out", v.loseQuit)
	p.step("a guest is told why the visit ended", v.loseGuest)
}

func (p page) die() {
	p.t.Helper()
	p.eval(unanswered)
	p.see("#state", "Reconnecting")
}

func (v *visit) loseLine(p page) {
	p.command("say first")
	p.wait(lastFate, "answered")
	v.relay.losesUp.Store(true)
	v.relay.losesDown.Store(true)
	p.command("say into the void")
	p.wait(lastFate, "pending")
	p.wait(`getComputedStyle([...document.querySelectorAll(".echo")].at(-1), "::after").content.includes("waiting")`, "true")
	p.die()
	p.see(".verdict", "may not have run")

	v.reconnect(p)
	p.see(".verdict", "Not sent")
	p.see("#state", "Ann")
	p.reload()
	p.click(".verdict button")
	p.wait(commandText, "say into the void")
	mucktest.Lacks(p.t, v.wizard.Ask(), "void")
	p.press(kb.Enter)
	p.see("#log", `You say, "into the void"`)
	if heard := v.wizard.Ask("WHO"); strings.Count(heard, "void") != 1 || strings.Count(heard, "\nAnn ") != 1 {
		p.t.Errorf("the wizard heard %q, want the line once, and one connection of Ann's", heard)
	}
}

func (v *visit) loseAnswer(p page) {
	v.relay.losesDown.Store(true)
	p.command("say unanswered")
	if _, err := v.wizard.ReadUntil("unanswered"); err != nil {
		p.t.Fatal(err)
	}
	p.die()
	v.reconnect(p)
	p.wait(lastFate, "answered")
	p.see("#state", "Ann")
	mucktest.Lacks(p.t, v.wizard.Ask(), "unanswered")
}

func (v *visit) dieIdle(p page) {
	p.catchUp()
	v.relay.losesUp.Store(true)
	v.relay.losesDown.Store(true)
	p.wait(`pass(28), `+element("#state")+`.dataset.state`, "retrying")
	v.reconnect(p)
	p.see("#state", "Ann")
}

func (v *visit) crash(t *testing.T, p page) {
	v.relay.losesUp.Store(true)
	p.command("say too late")
	p.wait(lastFate, "pending")
	v.server.Kill()
	v.server = mucktest.Serve(t, v.server.Path, "--web", "127.0.0.1:0")
	v.wizard = v.server.Login("Wizard")
	v.wizard.Ask("@newpassword Ann=hunter2")
	v.reconnect(p)
	p.see("#login-parting", "sign-in has ended")
	p.signIn("Ann")
	p.see("#log", "say too late No answer came")
}

func (v *visit) loseQuit(p page) {
	v.relay.losesUp.Store(true)
	v.relay.losesDown.Store(true)
	p.command("QUIT")
	p.eval(unanswered)
	p.see("#login-parting", "signed out")
	p.wait(`sessionStorage["muckle/token"]`, "undefined")
}

func (v *visit) loseGuest(p page) {
	v.reconnect(p)
	p.click("#login-guest")
	p.see("#state", "Guest")
	v.relay.losesDown.Store(true)
	p.command("look")
	p.die()
	v.reconnect(p)
	p.see("#login-parting", "connection was lost")
}

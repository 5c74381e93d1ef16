package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestLoggingInAndBeingCalledInChromium(t *testing.T) {
	t.Parallel()
	v, p := startVisit(t)
	p.step("a password of spaces is refused", v.trySpaces)
	p.step("the form is no answer to a question, and sends once", v.submitTwice)
	p.step("a mistyped password is not shown or kept", v.mistype)
	p.step("notifications", v.notify)
}

func (v *visit) trySpaces(p page) {
	p.click("#login-create")
	p.paste("#login-name", "Cat")
	p.paste("#login-password", "   ")
	p.press(kb.Enter)
	p.see("#login-problem", "only spaces")
	p.wait(element("#secret")+".hidden", "true")
}

func (v *visit) submitTwice(p page) {
	p.command("create Dan")
	p.wait(focusedID, "secret")
	p.paste("#login-password", "hunter2")
	p.eval(`window.lines = [], ((send) => WebSocket.prototype.send = function (m) { lines.push(JSON.parse(m).text); send.call(this, m); })(WebSocket.prototype.send), 0`)
	p.eval(`[1, 2].map(() => document.querySelector("#login").requestSubmit()), document.querySelector("#login-guest").click()`)
	p.see("#state", "Cat")
	p.wait(`lines.filter(Boolean).join()`, "create Cat hunter2")
	v.wizard.Make("@pcreate Dan=hunter2") // the name is still free
}

func (v *visit) mistype(p page) {
	p.command("say hello")
	for _, slip := range []string{"@password=hunter2=x", "@PASWORD hunter2 x", "connect Cat hunter2", "cr Cat hunter2", "@trace @password hunter2=x"} {
		p.command(slip)
	}
	p.wait(times("••••••"), "5")
	p.paste("#command", "@pass=hunter2")
	p.reload()
	p.wait(times("••••••"), "5")
	p.lacks("hunter2")
	p.click("#command")
	p.press(kb.ArrowUp)
	p.wait(commandText, "say hello")
	p.paste("#command", "look")
	p.press(kb.Enter)
}

// fakeNotifications stands in for the system's, which a headless browser does not show.
const fakeNotifications = `window.notices = [], window.Notification = class {
	static permission = "default";
	static async requestPermission() { return this.permission = window.answer; }
	constructor(title, {body}) { this.body = body; notices.push(this); }
	close() { this.closed = true; }
}, 0`

func (v *visit) notify(p page) {
	const bodies = `notices.map((notice) => notice.body).join("|")`
	hide := func() { p.eval(`Object.defineProperty(document, "hidden", {value: true, configurable: true}).title`) }
	show := func() { p.eval(`delete document.hidden, document.dispatchEvent(new Event("visibilitychange"))`) }
	page := func(words string) {
		v.wizard.Ask("page Cat=" + words)
		p.see("#log", words)
	}
	p.eval(fakeNotifications)
	hide()
	page("unasked")
	show()
	p.wait(`Notification.permission + notices.length`, "default0")

	p.click("#settings-open")
	p.eval(`window.answer = "denied"`)
	p.click("#notify")
	p.see("#notify-problem", "does not allow")
	p.eval(`window.answer = "granted"`)
	p.click("#notify")
	p.wait(`localStorage["muckle/notify"]`, "true")
	p.click("#settings header button")
	page("in view")

	hide()
	v.wizard.Ask("say chatter")
	own := enter(p.t, v.server.Web, "connect Cat hunter2")
	own.say("page Wizard=from another tab")
	p.see("#log", "from another tab")
	page("<b>psst")
	v.wizard.Ask(`@lua world.player("Cat"):gmcp("Chess.Alert", {text = "Your move."})`)
	p.wait(bodies, `Wizard pages from Hall: "<b>psst"|Your move.`)

	v.wizard.Ask("@boot Cat")
	p.wait(`notices.at(-1).closed`, "true")
	p.wait(`document.title`, "Muckle")
}

package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestOnePersonAfterAnotherInChromium(t *testing.T) {
	t.Parallel()
	v, p := startVisit(t)
	p.step("what the first release stored goes to its owner", v.inheritOldStorage)
	for _, ending := range []struct {
		name string
		end  func(page)
	}{
		{"Sign out", page.signOut},
		{"QUIT", func(p page) { p.command("QUIT") }},
		{"a boot", func(page) { v.wizard.Ask("@boot Ann") }},
		{"a sign-in that ends while offline", func(p page) {
			v.relay.cut()
			v.wizard.Ask("@newpassword Ann=hunter2")
			v.reconnect(p)
		}},
	} {
		p.step("nothing is left after "+ending.name, func(p page) { v.leaveNothing(p, ending.end) })
	}
	p.step("unsent text waits for its writer", v.keepUnsent)
	p.step("a reload keeps the transcript, and a rename the map", v.keepOwn)
	p.step("a guest inherits nothing", v.beGuests)
	p.step("Sign out while reconnecting", v.signOutOffline)
	p.step("other tabs stop", v.stopOtherTabs)
	p.step("a phone shows the reason for a boot", v.bootOnPhone)
	p.step("another world at the same address shares nothing", func(p page) { v.changeWorld(t, p) })
}

func (v *visit) inheritOldStorage(p page) {
	ann := enter(p.t, v.server.Web, "connect Ann hunter2")
	p.eval(`Object.assign(sessionStorage, {"muckle/token": '"` + ask[string](ann, "token", nil) + `"', "muckle/draft": '"say old"', "muckle/history": '["say older"]'}),
		Object.assign(localStorage, {"muckle/map/guest1": "[]", "muckle/map/ann": '[[4, {"name": "Garden", "ways": [["s", 0]]}]]'}), 0`)
	p.reload()
	p.wait(texts("#map text"), "Garden|Hall")
	p.wait(commandText, "say old")
	p.click("#command")
	p.press(kb.ArrowUp)
	p.wait(commandText, "say older")
	p.wait(`Object.keys(localStorage).filter((key) => key.startsWith("muckle/map/")).join()`, "")
	p.signOut()
	ann.control("goodbye")
}

func (v *visit) leaveNothing(p page, end func(page)) {
	p.signIn("Ann")
	p.command("north\nsouth\n@create zebra-lamp")
	v.wizard.Ask("page Ann=zebra page")
	p.see("#log", "zebra page")
	p.see("#carrying", "zebra-lamp")
	p.click("#editor-open")
	p.click("#library-descriptions button")
	p.paste("#code-text", "A zebra description")
	p.click("#editor-close")
	p.click("#search-open")
	p.paste("#search-text", "zebra")
	p.paste("#command", "page Wizard=unsent okapi")

	end(p)
	p.see("#welcome", "Sign in")
	p.lacks("zebra")
	p.lacks("Garden")
	p.click("#command")
	p.eval(`[1, 2, 3, 4].map(() => document.execCommand("undo")).length`)
	p.wait(commandText, "")
	p.lacks("zebra")

	p.signIn("Bob")
	p.wait(texts("#map text"), "Hall|north")
	p.lacks("zebra")
	p.lacks("okapi")
	p.paste("#command", "look ze")
	p.press(kb.Tab + kb.ArrowUp)
	p.wait(commandText, "look ze")
	p.signOut()
}

func (v *visit) keepUnsent(p page) {
	p.signIn("Ann")
	p.paste("#command", ":begins a long pose")
	v.wizard.Ask("@boot Ann")
	p.see("#welcome", "Sign in")
	p.wait(commandText, "")
	p.signIn("Ann")
	p.wait(commandText, ":begins a long pose")
	p.click("#editor-open")
	p.click("#library-descriptions button")
	p.wait(element("#code-text")+".value", "A zebra description")
	p.click("#editor-close")
}

func (v *visit) keepOwn(p page) {
	p.command("say before the reload\n@name me=Anna hunter2")
	p.see("#state", "Anna")
	for range 2 {
		p.reload()
		p.wait(texts("#map text"), "Garden|Hall")
		p.wait(times(`You say, "before the reload"`), "1")
	}
	p.wait(times("Playing as Anna"), "3")
	p.lacks("hunter2")

	lines := make([]string, 2100)
	for i := range lines {
		lines[i] = ":hums."
	}
	v.wizard.Ask(append(lines, ":stops.")...)
	p.see("#log", "Wizard stops.")
	p.reload()
	p.wait(times("Wizard stops."), "1")
	p.wait(times("Wizard hums."), "1999")
	p.wait(atTheEnd, "true")
	p.command("@name me=Ann hunter2")
	p.wait(element("#state")+".textContent", "Ann")
	p.signOut()
}

func (v *visit) beGuests(p page) {
	stored := p.eval("Object.keys(localStorage).filter((key) => !key.includes('ending')).sort().join()")
	for range 2 {
		p.click("#login-guest")
		p.see("#state", "Guest1")
		p.wait(texts("#map text"), "Hall|north")
		p.lacks("zebra")
		p.command("say zebra\nnorth")
		p.wait(texts("#map text"), "Garden|Hall")
		p.command("QUIT")
		p.see("#welcome", "Sign in")
	}
	p.wait("Object.keys(localStorage).filter((key) => !key.includes('ending')).sort().join()", stored)
}

func (v *visit) signOutOffline(p page) {
	p.click("#login-remember")
	p.signIn("Ann")
	token := p.token()
	v.relay.cut()
	p.see("#state", "Reconnecting")
	p.signOut()
	p.wait(`JSON.stringify([localStorage, sessionStorage]).includes("`+token+`")`, "false")
	if !dial(p.t, v.server.Web, nil).resumes(token) {
		p.t.Fatal("the token ended with no connection to end it by")
	}

	v.relay.mend(v.server.Web)
	p.reload()
	p.see("#state", "Connected")
	p.see("#welcome", "Sign in")
	p.wait(`Object.keys(localStorage).some((key) => key.includes("ending"))`, "false")
	if dial(p.t, v.server.Web, nil).resumes(token) {
		p.t.Error("the token works after Sign out")
	}
}

func (v *visit) stopOtherTabs(p page) {
	for _, way := range []struct {
		shared bool
		end    func(page)
	}{{true, func(p page) { p.command("QUIT") }}, {false, page.signOut}} {
		if way.shared {
			p.click("#login-remember")
		}
		p.signIn("Ann")
		other := p.secondTab()
		if !way.shared {
			other.signIn("Ann")
		}
		other.see("#state", "Ann")
		v.wizard.Ask("page Ann=zebra")
		other.see("#log", "zebra")
		p.bringToFront()
		way.end(p)
		other.see("#welcome", "Sign in")
		other.lacks("zebra")
		p.see("#welcome", "Sign in")
		p.wait(`localStorage["muckle/token"]`, "undefined")
	}
}

func (v *visit) bootOnPhone(p page) {
	for _, size := range [][2]int64{{360, 640}, {640, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.signIn("Bob")
		v.wizard.Ask("@suspend Bob=1d Too many puns")
		p.see("#login-parting", "Too many puns")
		p.wait(`((box) => document.elementFromPoint(box.x + 9, box.top + 2)?.id + " " + document.elementFromPoint(box.x + 9, box.bottom - 2)?.id)(`+
			element("#login-parting")+`.getBoundingClientRect())`, "login-parting login-parting")
		v.wizard.Ask("@unsuspend Bob")
	}
	p.do(chromedp.EmulateViewport(1280, 900))
	p.signIn("Ann")
	p.lacks("puns")
}

func (v *visit) changeWorld(t *testing.T, p page) {
	p.wait(texts("#map text"), "Garden|Hall")
	v.relay.cut()
	v.startWorld(t)
	v.reconnect(p)
	p.signIn("Ann")
	p.wait(texts("#map text"), "Hall|north")
}

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"muckle/muck/mucktest"
)

const (
	markup      = `<img src=x onerror=alert(1)><b>`
	commandText = `document.querySelector("#command").value`
	atTheEnd    = `document.querySelector("#log").lastChild.getBoundingClientRect().bottom < innerHeight`
	focusedID   = `document.activeElement.id`
)

// story is one visit in Chromium to the real binary, with a wizard on telnet.
type story struct {
	t      *testing.T
	server *mucktest.Server
	wizard *mucktest.Telnet
	garden string
}

func TestInChromium(t *testing.T) {
	t.Parallel()
	mucktest.Program(t, "chromium")
	s := &story{t: t, server: mucktest.Serve(t, "", "--world", "minimal", "--web", "127.0.0.1:0")}
	s.wizard = s.server.Login("Wizard")
	s.garden = s.wizard.Make("@dig Garden")
	shed := s.wizard.Make("@dig Shed <i>")
	s.wizard.Ask("@name here=Hall", "@open north;n="+s.garden, "north", "@open south;s=#0", "@open east="+shed,
		"east", "@open west="+s.garden, "west", "south", "@create <b>lamp", "drop <b>lamp", "@describe <b>lamp="+markup)

	p := openPage(t, "http://"+s.server.Web)
	p.step("create a character", s.create)
	p.step("click exits and see the map grow", s.explore)
	p.step("walk by the map, and stop at a refusal", s.walk)
	p.step("talk with a telnet player", s.talk)
	p.step("markup stays text", s.readMarkup)
	p.step("history, completion and passwords", s.useKeys)
	p.step("save a script", s.saveScript)
	p.step("save a MUF program", s.saveMUF)
	p.step("a draft survives a reload, and a change underneath is noticed", s.keepDraft)
	p.step("scrollback holds still, is searched and is bounded", s.scrollBack)
	p.step("unread count, theme and log", s.useComforts)
	p.step("reconnect after a restart", s.restart)
	p.step("fit a phone", s.fitPhone)
	p.step("quit, and sign in again", s.quit)
}

func (s *story) create(p page) {
	p.paste("#login-name", "Ann")
	p.paste("#login-password", "hunter2")
	p.press(kb.Enter)
	p.see("#login-problem", "does not exist")
	p.click("#login-create")
	p.click("#login-submit")
	p.see("#state", "Ann")
	p.wait(texts("#online .name"), "Ann|Wizard")
	p.wait(texts("#here .name"), "<b>lamp|Wizard")
}

func (s *story) explore(p page) {
	p.wait(texts("#map text"), "Hall|north")
	p.click(`#exits [data-send="north"]`)
	p.wait(texts("#map text"), "Garden|Hall|east")
	p.click(`#exits [data-send="east"]`)
	p.wait(texts("#map text"), "Garden|Hall|Shed <i>")
	p.wait(texts("#places button"), "Garden west|Hall west, south|Shed <i> you are here")
}

func (s *story) walk(p page) {
	s.wizard.Ask("north", "@lock south=me", "south")
	p.click(`#map [data-walk="0"]`)
	p.see("#hint", "The walk stopped at “south”")
	p.see("#map .current", "Garden")
	s.wizard.Ask("north", "@unlock south", "south")
	p.click(`#map [data-walk="0"]`)
	p.see("#map .current", "Hall")
}

func (s *story) talk(p page) {
	p.command("say one\nsay “two” 本")
	if heard, err := s.wizard.ReadUntil(`Ann says, "“two” 本"`); err != nil || !strings.Contains(heard, `Ann says, "one"`) {
		p.t.Fatalf("the telnet player heard %q, %v", heard, err)
	}
	s.wizard.Ask("say see https://example.org/a?b=1, not javascript:alert(1)")
	p.see("#log", `Wizard says, "see https://example.org/a?b=1, not`)
	p.wait(`[...document.querySelectorAll("#log a")].map((a) => a.href + " " + a.rel).join()`, "https://example.org/a?b=1 noopener noreferrer")
}

func (s *story) readMarkup(p page) {
	p.click(`#here [data-send="look <b>lamp"]`)
	p.see("#log", markup)
	p.wait(`document.querySelectorAll("b, i, .stage img").length`, "0")
}

func (s *story) useKeys(p page) {
	p.command("@password wrong=hunter2")
	p.paste("#command", "whisper wi")
	p.press(kb.Tab)
	p.wait(commandText, "whisper Wizard")
	p.press(kb.ArrowUp)
	p.wait(commandText, "say “two” 本")
	p.press(kb.ArrowDown)
	p.wait(commandText, "whisper Wizard")
	p.wait(`(document.body.textContent + JSON.stringify([localStorage, sessionStorage])).includes("hunter2")`, "false")
	p.press(kb.Escape + kb.Tab)
	p.wait(`document.activeElement.ariaLabel`, "Send")
}

func (s *story) saveScript(p page) {
	p.click("#editor-open")
	p.paste("#library-name", "well")
	p.press(kb.Enter)
	p.paste("#code-text", "function on.use()\n  print('Ripples.' +)\nend")
	p.pressControl("s")
	p.see(".code-line.faulty", "'Ripples.' +")
	p.wait(texts(".code-keyword"), "end|function")

	p.paste("#code-text", "function on.use()\n  print('Ripples', '.')\n  me:gmcp('Well', {wishes = 3})\n  me:gmcp('Well.Coins', {1, 2})\nend")
	p.pressControl("s")
	p.see("#editor-note", "Saved.")
	p.click("#editor-close")
	p.command("@action wish=me\n@link wish=well\nwish")
	p.see("#log", "Ripples.")
	p.wait(texts("#status"), "WellWishes3")
}

func (s *story) saveMUF(p page) {
	p.command("@program echo.muf\nq")
	p.see("#log", "Editor exited.")
	p.click("#editor-open")
	p.click("#library-scripts li:last-child button")
	p.paste("#code-text", ": main\n  tel\n;")
	p.pressControl("s")
	p.see(".code-line.faulty", "tel")
	p.see("#editor-note", "Unrecognized word tel")
	p.wait(texts(".code-keyword"), ":|;")

	p.paste("#code-text", ": main\n  tell\n;")
	p.pressControl("s")
	p.see("#editor-note", "Saved.")
	p.click("#editor-close")
	p.command("@list echo.muf=#2")
	p.see("#log", "2:   tell")
}

func (s *story) keepDraft(p page) {
	p.click("#editor-open")
	p.click("#library-descriptions button")
	p.paste("#code-text", "Tall.")
	p.reload()
	p.see("#editor-note", "draft is restored")
	p.wait(element("#code-text")+".value", "Tall.")

	s.wizard.Ask("@describe *Ann=Short.")
	p.click("#editor-save")
	p.see("#editor-note", "changed elsewhere")
	p.click("#editor-save")
	p.see("#editor-note", "Saved.")
	p.click("#editor-close")
	if got := s.wizard.Ask("look Ann"); !strings.Contains(got, "Tall.") {
		p.t.Errorf("look Ann = %q, want the saved description", got)
	}
	p.wait(texts("#map text"), "Garden|Hall|Shed <i>")
}

func (s *story) scrollBack(p page) {
	chatter := func(from, to int) {
		var lines []string
		for n := from; n < to; n++ {
			lines = append(lines, fmt.Sprintf(":counts %d.", n))
		}
		s.wizard.Ask(lines...)
		p.see("#log", fmt.Sprintf("counts %d.", to-1))
	}
	for from := 0; from < 10_000; from += 2000 {
		chatter(from, from+2000)
	}
	p.click("#search-open")
	p.paste("#search-text", "COUNTS 9000.")
	p.see("#search-count", "1 of 1")
	position := element(".found") + ".getBoundingClientRect().top"
	before := p.eval(position)

	chatter(10_000, 10_250)
	p.wait("Math.abs("+position+" - "+before+") < 4", "true")
	p.wait(`Math.floor(document.querySelectorAll(".line").length / 100)`, "100")
	p.click("#search-close")
	p.click("#new-text")
	p.wait(atTheEnd, "true")
}

func (s *story) useComforts(p page) {
	p.eval(`Object.defineProperty(document, "hidden", {value: true, configurable: true}).title`)
	s.wizard.Ask(":waves.", ":waits.")
	p.wait("document.title", "(2) Muckle")
	p.eval(`delete document.hidden, document.dispatchEvent(new Event("visibilitychange"))`)
	p.wait("document.title", "Muckle")

	p.click("#settings-open")
	for theme, colour := range map[string]string{"dark": "rgb(18, 25, 27)", "light": "rgb(251, 248, 241)"} {
		p.click(`[name="theme"][value="` + theme + `"]`)
		p.wait("getComputedStyle(document.body).backgroundColor", colour)
	}
	// Catching the file here keeps it out of the Downloads folder.
	p.eval(`URL.createObjectURL = (file) => { file.text().then((text) => window.savedLog = text); return "#"; }, HTMLAnchorElement.prototype.click = () => {}, 0`)
	p.click("#save-log")
	p.wait(`window.savedLog?.endsWith("Wizard waves.\nWizard waits.\n")`, "true")
}

func (s *story) restart(p page) {
	s.server.Kill()
	p.see("#state", "Reconnecting")
	p.command("say anyone?")
	p.see("#hint", "Not sent")
	s.server = mucktest.Serve(s.t, s.server.Path, "--web", s.server.Web)
	s.wizard = s.server.Login("Wizard")
	p.see("#state", "Ann")
	p.see("#log", "counts 10249.")
	p.wait(commandText, "say anyone?")

	p.press(kb.Enter)
	p.see("#log", `You say, "anyone?"`)
	if heard := s.wizard.Ask(); strings.Count(heard, "anyone?") != 1 {
		p.t.Errorf("the telnet player heard %q, want the line once", heard)
	}
}

func (s *story) fitPhone(p page) {
	p.command("say " + strings.Repeat("w", 200))
	p.see("#log", "wwww")
	p.do(chromedp.EmulateViewport(360, 640))
	p.wait(atTheEnd, "true")
	p.wait(element("#panels")+".hidden", "true")
	p.click("#panels-toggle")
	p.see("#map", "Hall")
	p.wait(`[...document.querySelectorAll("html, .bar, .stage, #log, #panels")].filter((e) => e.scrollWidth > 360).length`, "0")
	p.wait(`[...document.querySelectorAll("button:not(#log *), summary")].filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML).join()`, "")
	p.wait(element("#command")+".getBoundingClientRect().bottom <= innerHeight", "true")
}

func (s *story) quit(p page) {
	p.command("QUIT")
	p.see("#state", "Disconnected")
	p.see("#welcome", "Sign in")
	p.wait(`sessionStorage.getItem("muckle/token")`, "undefined")

	p.command("connect Ann")
	p.wait(focusedID, "secret")
	p.press("hunter2" + kb.Enter)
	p.see("#state", "Ann")
	p.wait(focusedID, "command")
}

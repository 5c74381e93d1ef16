package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"muckle/muck/mucktest"
)

func TestTypingInChromium(t *testing.T) {
	t.Parallel()
	p, wizard := annInChromium(t, "minimal")
	wizard.Ask("@install social", "@install roleplay", "+pub on")
	p.command("addcom yak=Public")
	p.catchUp()
	// hears presses Enter, and checks what that brings the wizard.
	hears := func(p page, want string) {
		p.t.Helper()
		wizard.Ask()
		p.press(kb.Enter)
		p.catchUp()
		if got := strings.ReplaceAll(wizard.Ask(), "\r", ""); !strings.Contains(got, want) {
			p.t.Errorf("the wizard heard %q, want %q", got, want)
		}
	}

	p.step("lines broken with Shift-Enter are one text", func(p page) {
		for _, tt := range []struct{ typed, want string }{
			{":waits.\n\nQUIT", "Ann waits.\n\n(Ann) QUIT"},
			{"say 100%\n  50%rye, %%t and 5%", "Ann says, \"100%\n(Ann)   50%rye, %%t and 5%\""},
			{"page wizard=one\nlook", "one\n(Ann, page) look"},
			{"w wizard=one\nlook", "one\n(Ann, whisper) look"},
			{"+pub one\nlook", "one\n(Ann, Public) look"},
			{"yak One.\nlook", "One.\n(Ann, Public) look"},
			{"ooc :is back\nlook", "is back\n(Ann, ooc) look"},
			{"spoof rain\nlook", "rain\n(spoof) look"},
			{"look\n:nods\nsay yes", "Ann nods\n(Ann) say yes"},
			{"@create hat\ndrop hat", "Ann drops hat."},
		} {
			lines := strings.Split(tt.typed, "\n")
			p.writeLines(lines[0], lines[1:]...)
			hears(p, tt.want)
		}
	})

	p.step("a password is not spoken as a paragraph", func(p page) {
		p.writeLines("say one", "@password wrong=hunter2")
		p.press(kb.Enter)
		p.see("#hint", "line 2 may hold a password")
		p.click("#offer")
		hears(p, `Ann says, "one"`)
		p.wait(`document.body.innerText.includes("hunter2")`, "false")
	})

	p.step("a paste is commands, unless it is prose or the player says so", func(p page) {
		p.paste("#command", ":waves.\nsay hi")
		hears(p, "Ann waves.\nAnn says, \"hi\"")
		p.paste("#command", ":waves.\n\nRain blows in.")
		hears(p, "(Ann) Rain blows in.")
		p.paste("#command", ":")
		p.insert("waves.\nsay hi")
		hears(p, "(Ann) say hi")
		p.paste("#command", ":bows.\nsay hi")
		p.click("#offer")
		hears(p, "(Ann) say hi")
		p.writeLines(":bows.", "say hi")
		p.click("#offer")
		hears(p, "Ann bows.\nAnn says, \"hi\"")
	})

	p.step("a pose stays one through a reload and the history", func(p page) {
		p.writeLines(":sits.", "look")
		p.reload()
		p.wait(commandText, ":sits.\nlook")
		p.click("#command")
		hears(p, "(Ann) look")
		p.press(kb.ArrowUp + kb.ArrowUp)
		hears(p, "Ann sits.\n(Ann) look")
	})

	p.step("a line editor gets lines", func(p page) {
		p.command("lsedit me=notes")
		p.writeLines(":one", "Two.", ".end")
		p.wait(element("#hint")+`.textContent + `+element("#offer")+".hidden", "Enter sends these 3 lines, in order.true")
		p.press(kb.Enter)
		p.catchUp()
		mucktest.Contains(p.t, wizard.Ask("examine *Ann=notes#/"), ":one", "/2")
	})

	p.step("the arrows move within a wrapped paragraph", func(p page) {
		const cursor = `document.querySelector("#command").selectionStart`
		paragraph := ":" + strings.Repeat("walks on and on, ", 12)
		p.command("say last")
		p.paste("#command", paragraph)
		p.press(kb.ArrowUp)
		p.wait(cursor+" > 0 && "+cursor+" < 200", "true")
		p.wait(commandText, paragraph)
		for p.eval(cursor) != "0" {
			p.press(kb.ArrowUp)
			p.wait(commandText, paragraph)
		}
		p.press(kb.ArrowUp)
		p.wait(commandText, "say last")
		p.press(kb.ArrowUp + kb.ArrowDown + kb.ArrowDown)
		p.wait(commandText, paragraph)

		p.press(kb.Home + kb.ArrowUp + kb.Home + kb.ArrowDown)
		p.wait(commandText, paragraph)
	})

	p.step("text set aside for an old line is not lost when that is sent", func(p page) {
		p.paste("#command", ":thinks")
		p.press(kb.ArrowUp + kb.Enter + kb.ArrowUp + kb.ArrowUp)
		p.wait(commandText, ":thinks")
	})

	p.step("a button never overwrites what was typed", func(p page) {
		p.command("help pose")
		p.click(`#log [data-fill="pose waves."]`)
		p.click(`#online [data-word="Wizard"]`)
		p.wait(commandText, "page Wizard=")

		p.paste("#command", ":bows to")
		p.click(`#online [data-word="Wizard"]`)
		p.wait(commandText, ":bows to Wizard")
		p.click(`#log [data-fill="pose waves."]`)
		p.wait(commandText, ":bows to Wizard")
		p.click("#offer")
		p.wait(commandText, "pose waves.")
		p.press(kb.ArrowUp)
		p.wait(commandText, ":bows to Wizard")
	})

	p.step("Tab never replaces text that came with no key", func(p page) {
		p.paste("#command", ":bows to Wiz")
		p.press(kb.Tab)
		p.wait(commandText, ":bows to Wizard")
		p.insert(" and to Wiz")
		p.press(kb.Tab)
		p.wait(commandText, ":bows to Wizard and to Wizard")
	})

	p.step("the Enter that ends composed input does nothing more", func(p page) {
		composedEnter := input.DispatchKeyEventParams{Key: "Enter", WindowsVirtualKeyCode: 229, Text: "\r"}
		p.paste("#command", "say 本")
		p.stroke(composedEnter)
		p.wait(commandText, "say 本")

		p.click("#editor-open")
		p.eval(`addEventListener("submit", () => (window.submitted = true), true)`)
		p.paste("#library-name", "本")
		p.stroke(composedEnter)
		p.wait("window.submitted", "undefined")
		p.press(kb.Enter)
		p.wait("window.submitted", "true")
	})
}

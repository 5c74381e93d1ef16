package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"muckle/muck/mucktest"
)

const (
	editedText   = `document.querySelector("#code-text").value`
	selectedCode = `((e) => e.value.slice(e.selectionStart, e.selectionEnd))(document.querySelector("#code-text"))`
)

func (p page) edit(row string) {
	p.t.Helper()
	p.click("#editor-open")
	p.click(row + " button")
	p.see("#code-text", "")
}

func TestEditorInChromium(t *testing.T) {
	t.Parallel()
	p, wizard := annInChromium(t, "minimal")

	p.step("a description is saved as it stands", func(p page) {
		const description = "    Tall.\n\n    100%rye, 5%%t.\n"
		p.edit("#library-descriptions")
		p.paste("#code-text", description)
		p.click("#editor-save")
		p.see("#editor-note", "Saved.")
		p.reload()
		p.wait(editedText, description)
		p.click("#editor-close")
		p.command("@undo")
		p.catchUp()
		if got := wizard.Ask("look Ann"); strings.Contains(got, "Tall.") {
			p.t.Errorf("after @undo, look Ann = %q", got)
		}
	})

	p.step("a conflict shows the other version, and a double click does not pass it", func(p page) {
		p.edit("#library-descriptions")
		p.paste("#code-text", "Mine.")
		wizard.Ask("@describe *Ann=<b>Theirs.")
		p.clickTwice("#editor-save", func() { p.see("#editor-other", "<b>Theirs.") })
		p.stroke(input.DispatchKeyEventParams{Key: "s", Modifiers: controlKey, AutoRepeat: new(true)})
		p.reload()
		p.see("#editor-other", "<b>Theirs.")
		p.wait(editedText, "Mine.")

		wizard.Ask("@describe *Ann=Theirs again.")
		p.clickTwice("#editor-save", func() { p.see("#editor-other", "Theirs again.") })
		p.reload()
		p.see("#editor-other", "Theirs again.")
		p.click("#editor-save")
		p.see("#editor-note", "Saved.")
		mucktest.Contains(p.t, wizard.Ask("look Ann"), "Mine.")
	})

	p.step("each tab has its own draft, which outlasts it", func(p page) {
		p.paste("#code-text", "First tab.")
		second := p.secondTab()
		second.see("#state", "Ann")
		second.edit("#library-descriptions")
		second.wait(editedText, "Mine.")
		second.paste("#code-text", "Second tab.")
		second.click("#editor-save")
		second.see("#editor-note", "Saved.")
		second.paste("#code-text", "Second tab, unsaved.")
		second.do(chromedp.Navigate("about:blank"))

		p.bringToFront()
		p.reload()
		p.see("#editor-other", "Second tab.")
		p.wait(editedText, "First tab.")
		p.click("#editor-swap")
		p.wait(editedText, "Second tab, unsaved.")
		p.click("#editor-save")
		p.see("#editor-note", "Saved.")
		p.click("#editor-close")
		p.edit("#library-descriptions")
		p.wait(editedText, "First tab.")
		p.click("#editor-close")
	})

	p.step("a saved fault is marked again", func(p page) {
		p.command("@script well\n.quit\n@program echo.muf\nq")
		p.see("#log", "Editor exited.")
		for row, source := range map[string]string{":first-child": "local a\nlocal faulty = = 1", ":last-child": ": main\n  faulty\n;"} {
			p.edit("#library-scripts li" + row)
			p.paste("#code-text", source)
			p.click("#editor-save")
			p.see("#editor-note", "Line 2")
			p.reload()
			p.see(".code-line.faulty", "faulty")
			p.see("#editor-note", "Line 2")
			p.eval(element("#code-text") + ".setSelectionRange(2, 2)")
			p.insert("x")
			p.see("#editor-note", "Not saved yet")
			p.press(kb.Backspace)
			p.wait(element("#code-text")+".selectionStart", "2")
			p.see(".code-line.faulty", "faulty")
			p.see("#editor-note", "Line 2")
			p.click("#editor-close")
		}
	})

	p.step("Tab indents a selection, and Shift-Tab outdents it", func(p page) {
		shiftTab := input.DispatchKeyEventParams{Key: "Tab", WindowsVirtualKeyCode: 9, Modifiers: shiftKey}
		p.edit("#library-scripts li:first-child")
		p.paste("#code-text", "one\n\n\ttwo\nthree")
		p.eval(element("#code-text") + ".setSelectionRange(1, 10)")
		p.press(kb.Tab)
		p.wait(editedText, "  one\n\n  \ttwo\nthree")
		p.wait(selectedCode, "ne\n\n  \ttwo\n")
		p.stroke(shiftTab)
		p.stroke(shiftTab)
		p.wait(editedText, "one\n\ntwo\nthree")
		p.stroke(input.DispatchKeyEventParams{Key: "z", Modifiers: controlKey, Commands: []string{"undo"}})
		p.wait(editedText, "one\n\n\ttwo\nthree")

		p.press(kb.Escape)
		p.stroke(input.DispatchKeyEventParams{Key: "Shift", Modifiers: shiftKey})
		p.stroke(shiftTab)
		p.wait(focusedID, "editor-close")
	})
}

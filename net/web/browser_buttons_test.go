package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestButtonsInChromium(t *testing.T) {
	t.Parallel()
	p, wizard := annInChromium(t, "minimal")
	first, second, third := wizard.Make("@dig First"), wizard.Make("@dig Second"), wizard.Make("@dig Third")
	wizard.Ask("@name here=Hall", "@open north="+first, "north", "@open north="+second, "@open south=#0", "north", "@open north="+third, "@open south="+first)
	goHome := func(p page) {
		wizard.Ask("@teleport *Ann=#0")
		p.command("look")
		p.see("#here-name", "Hall")
	}
	isIn := func(p page, room string) {
		p.t.Helper()
		p.catchUp()
		p.wait(texts("#map .current text"), room)
	}

	p.step("a double click walks one room", func(p page) {
		const north = `#exits [data-send="north"]`
		goHome(p)
		p.clickTwice(north, func() { p.see("#here-name", "First") })
		isIn(p, "First")
	})

	p.step("so do two clicks that nothing counts, and a held Enter", func(p page) {
		p.eval(`((b) => (b.click(), b.click()))(document.querySelector('#exits [data-send="south"]'))`)
		isIn(p, "Hall")
		p.wait(`[...document.querySelectorAll(".echo")].filter((e) => e.textContent === "south").length`, "1")
		p.see("#here-name", "Hall")
		p.eval(element(`#exits [data-send="north"]`) + ".focus()")
		p.stroke(input.DispatchKeyEventParams{Key: "Enter", WindowsVirtualKeyCode: 13, Text: "\r", AutoRepeat: new(true)})
		isIn(p, "Hall")
	})

	p.step("a double click on the map walks to one room", func(p page) {
		p.clickTwice(`#map [data-walk="`+first[1:]+`"]`, func() { p.see("#here-name", "First") })
		isIn(p, "First")
	})

	p.step("Create makes one script", func(p page) {
		p.click("#editor-open")
		p.paste("#library-name", "well")
		x, y := p.middleOf("#library-new button")
		p.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
		p.click("#editor-close")
		p.click("#editor-open")
		p.paste("#library-name", "bell")
		p.eval(`((form) => (form.requestSubmit(), form.requestSubmit()))(document.querySelector("#library-new"))`)
		p.click("#editor-close")
		p.catchUp()
		if owned := wizard.Ask("@owned Ann"); strings.Count(owned, "well") != 1 || strings.Count(owned, "bell") != 1 {
			p.t.Errorf("Ann owns %q, want one of each script", owned)
		}
	})

	p.step("a walk takes the exit that the player has used", func(p page) {
		wizard.Ask("@teleport me=#0", "@open gate="+second, "@lock gate=me", "@open door;dr="+second, "@open hatch="+third, "@lock hatch=me")
		goHome(p)
		p.command("dr\nnorth")
		isIn(p, "Third")
		goHome(p)
		p.reload()
		p.click(`#map [data-walk="` + third[1:] + `"]`)
		p.see("#map .current", "Third")
	})

	p.step("a walk that was refused goes another way next time", func(p page) {
		toSecond := `#map [data-walk="` + second[1:] + `"]`
		wizard.Ask("@lock door=me", "@unlock gate")
		goHome(p)
		p.click(toSecond)
		p.see("#hint", "stopped at “door”")
		p.click(toSecond)
		p.see("#map .current", "Second")
	})

	p.step("a quoted command is a button, and a stranger's only fills the box", func(p page) {
		wizard.Ask("@describe "+second+"=Try [command]look sign[/].", "@create sign", "@teleport sign="+second)
		wizard.Ask("@teleport me="+second, "@describe sign=Type [command]home[/].", "@pcreate Bob=secret", "@chown sign=Bob")
		p.command("look")
		p.click(`#log button.command[data-send="look sign"]`)
		p.click(`#log button.command[data-fill="home"]`)
		p.wait(commandText, "home")
		isIn(p, "Second")
	})

	p.step("a stranger's exit is only ever an exit, in the panel and on the map", func(p page) {
		attic := wizard.Make("@dig Attic")
		wizard.Ask("@open QUIT="+attic, "@chown QUIT=Bob", "@teleport me="+attic, "@open page Bob="+second)
		wizard.Ask("@chown page Bob=Bob")
		p.command("look")
		p.click(`#exits [data-send="go QUIT"]`)
		isIn(p, "Attic")
		p.click(`#map [data-walk="` + second[1:] + `"]`)
		p.see("#map .current", "Second")
		p.wait(`[...document.querySelectorAll(".echo")].at(-1).textContent.slice(0, 4)`, "go #")
	})
}

package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"muckle/muck/mucktest"
)

const (
	shiftKey   = int64(chromedp.ModifierShift)
	controlKey = int64(chromedp.ModifierCtrl)
)

// annInChromium starts a world, with its wizard on telnet and Ann in a browser.
func annInChromium(t *testing.T, world string) (page, *mucktest.Telnet) {
	t.Helper()
	mucktest.Program(t, "chromium")
	server := mucktest.Serve(t, "", "--world", world, "--web", "127.0.0.1:0")
	wizard := server.Login("Wizard")
	p := openPage(t, "http://"+server.Web)
	p.paste("#login-name", "Ann")
	p.paste("#login-password", "hunter2")
	p.click("#login-create")
	p.click("#login-remember")
	p.click("#login-submit")
	p.wait(texts("#online .name"), "Ann|Wizard")
	return p, wizard
}

// stroke presses one key, with all that the event is to say.
func (p page) stroke(key input.DispatchKeyEventParams) {
	p.t.Helper()
	up := key
	key.Type, up.Type, up.Text = "keyDown", "keyUp", ""
	for _, event := range []input.DispatchKeyEventParams{key, up} {
		if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, event); err != nil {
			p.t.Fatal(err)
		}
	}
}

// insert adds text at the cursor, as a paste does.
func (p page) insert(text string) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

// writeLines fills the input box, with Shift-Enter between the lines.
func (p page) writeLines(first string, rest ...string) {
	p.t.Helper()
	p.paste("#command", first)
	for _, line := range rest {
		p.stroke(input.DispatchKeyEventParams{Key: "Enter", WindowsVirtualKeyCode: 13, Text: "\r", Modifiers: shiftKey})
		p.insert(line)
	}
}

// middleOf is where an element is on the screen.
func (p page) middleOf(selector string) (x, y float64) {
	p.t.Helper()
	p.see(selector, "")
	place := p.eval(fmt.Sprintf(`((box) => (box.x + box.width / 2) + " " + (box.y + box.height / 2))(%s.getBoundingClientRect())`, element(selector)))
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		p.t.Fatal(err)
	}
	return x, y
}

// clickTwice is a double click whose second half comes when the first has had its effect, which is the worst moment.
func (p page) clickTwice(selector string, effect func()) {
	p.t.Helper()
	x, y := p.middleOf(selector)
	p.click(selector)
	effect()
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// catchUp returns when the page has shown the answers to all that it has sent.
func (p page) catchUp() {
	p.t.Helper()
	mark := p.eval(`"mark" + (window.marks = (window.marks ?? 0) + 1) + "-" + Math.floor(performance.timeOrigin)`)
	p.command("say " + mark)
	p.see("#log", `You say, "`+mark)
}

// secondTab opens the same address in the same browser.
func (p page) secondTab() page {
	p.t.Helper()
	ctx := newWindow(p.t, p.ctx)
	if err := chromedp.Do(ctx, chromedp.Navigate(p.eval("location.href"))); err != nil {
		p.t.Fatal(err)
	}
	tab := page{p.t, ctx}
	tab.watchForErrors()
	return tab
}

func (p page) bringToFront() {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, cdppage.BringToFront, cdp.Empty{}); err != nil {
		p.t.Fatal(err)
	}
}

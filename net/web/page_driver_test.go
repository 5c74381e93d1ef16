package web_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// page drives the client in headless Chromium, by mouse and keyboard.
type page struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T, url string) page {
	t.Helper()
	ctx := newProfile(t)
	if err := chromedp.Do(ctx, chromedp.Navigate(url)); err != nil {
		t.Fatal(err)
	}
	p := page{t, ctx}
	p.watchForErrors()
	return p
}

// watchForErrors collects exceptions and breaches of the content policy, until the next reload.
func (p page) watchForErrors() {
	p.t.Helper()
	p.eval(`window.faults = [];
		for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
			addEventListener(kind, (e) => faults.push(kind + ": " + (e.message ?? e.reason ?? e.violatedDirective)));
		}
		faults.length`)
}

// step runs a part of a story. Later parts build on it, so a failure ends the story.
func (p page) step(name string, run func(page)) {
	if !p.t.Run(name, func(t *testing.T) {
		part := page{t, p.ctx}
		run(part)
		part.wait(`faults.join()`, "")
	}) {
		p.t.FailNow()
	}
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// eval gives the value of some JavaScript, as a string.
func (p page) eval(script string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[any](script+" ?? 'undefined'"))
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return fmt.Sprint(value)
}

// wait polls until an expression has a value.
func (p page) wait(expression, want string) {
	p.t.Helper()
	p.poll(expression, func() string { return p.eval("(" + expression + ")") }, want)
}

func (p page) poll(what string, get func() string, want string) {
	p.t.Helper()
	pollPage(p.t, p.eval, what, get, want)
}

// pollPage waits in either browser for a value. If that does not come, it shows the end of the page by eval.
func pollPage(t *testing.T, eval func(expression string) string, what string, get func() string, want string) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for got := get(); got != want; got = get() {
		if time.Now().After(deadline) {
			t.Fatalf("%s = %q, want %q. The page ends:\n%s", what, got, want, eval(`document.body.innerText.slice(-600)`))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// texts is an expression for the text of all that match, sorted.
func texts(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent).sort().join('|')", selector)
}

func (p page) see(selector, text string) {
	p.t.Helper()
	p.wait(fmt.Sprintf("%s?.checkVisibility() && %[1]s.textContent.includes(%q)", element(selector), text), "true")
}

// aimScript gives the middle of an element as "X Y", and keeps from the page each mouse event that then misses it.
const aimScript = `((selector) => {
	window.aim?.abort();
	window.aim = new AbortController();
	window.clicked = false;
	const target = document.querySelector(selector);
	if (!target?.checkVisibility()) return "";
	const check = (event) => {
		if (!event.target.closest(selector)) {
			event.preventDefault();
			event.stopImmediatePropagation();
		} else if (event.type === "click") {
			window.clicked = true;
			window.aim.abort();
		}
	};
	for (const kind of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(kind, check, { capture: true, signal: window.aim.signal });
	}
	target.scrollIntoViewIfNeeded();
	const box = target.getBoundingClientRect();
	return (box.x + box.width / 2) + " " + (box.y + box.height / 2);
})(%q)`

// click clicks an element once. An answer from the server can move or replace it between
// the aim and the click, which the page is then spared, and which is aimed again.
func (p page) click(selector string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		p.see(selector, "")
		var x, y float64
		if _, err := fmt.Sscan(p.eval(fmt.Sprintf(aimScript, selector)), &x, &y); err != nil {
			continue
		}
		p.do(chromedp.MouseClickXY(x, y))
		if p.eval("window.clicked") == "true" {
			return
		}
		p.t.Logf("a click missed %s", selector)
	}
	p.t.Fatalf("no click reached %s. The page ends:\n%s", selector, p.eval(`document.body.innerText.slice(-600)`))
}

// press types keys. Unlike chromedp.KeyEvent it sends a key's text with its
// keydown, as a keyboard does, so that the page can prevent it.
func (p page) press(keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, *event); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

func (p page) pressControl(key string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// paste replaces the text of a field.
func (p page) paste(selector, text string) {
	p.t.Helper()
	p.see(selector, "")
	p.eval(fmt.Sprintf("%s.focus(), %[1]s.select()", element(selector)))
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

func (p page) command(lines string) {
	p.t.Helper()
	p.paste("#command", lines)
	p.press(kb.Enter)
}

func (p page) reload() {
	p.t.Helper()
	p.wait(`faults.join()`, "")
	p.do(chromedp.Reload())
	p.watchForErrors()
}

package web_test

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// linesOfText is how many lines the log has room for.
const linesOfText = `((log) => log.clientHeight / parseFloat(getComputedStyle(log).lineHeight))(document.querySelector("#log"))`

// markedEdges says which sides of an element are tinted, going by the pixels along its top.
func (p page) markedEdges(selector string) string {
	p.t.Helper()
	var left, right, top int
	box := `((e) => (e.scrollIntoView(), e.getBoundingClientRect()))(` + element(selector) + `)`
	if _, err := fmt.Sscan(p.eval(`((box) => [box.left, box.right, box.top].map(Math.round).join(" "))(`+box+`)`), &left, &right, &top); err != nil {
		p.t.Fatal(err)
	}
	shot, err := chromedp.Call(p.ctx, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{})
	if err != nil {
		p.t.Fatal(err)
	}
	screen, err := png.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		p.t.Fatal(err)
	}
	plain := screen.At(2, top+1)
	return fmt.Sprint("left ", screen.At(left+3, top+1) != plain, ", right ", screen.At(right-3, top+1) != plain)
}

func TestPhoneInChromium(t *testing.T) {
	t.Parallel()
	p, wizard := annInChromium(t, "starter")
	p.do(chromedp.EmulateViewport(360, 640))

	p.step("what runs off the edge says so, and scrolls", func(p page) {
		wizard.Ask(`@lua world.player("Ann"):tell(text.pre(" \n" .. ("-"):rep(80)))`, `@lua world.player("Ann"):tell(text.table{{("w"):rep(60), "x"}})`)
		for _, wide := range []string{".line.pre", ".line.table"} {
			p.see(wide, "")
			for scroll, want := range map[int]string{0: "left false, right true", 100: "left true, right true", 9999: "left true, right false"} {
				p.eval(fmt.Sprintf("%s.scrollLeft = %d", element(wide), scroll))
				p.poll(fmt.Sprintf("the marks of %s, scrolled by %d", wide, scroll), func() string { return p.markedEdges(wide) }, want)
			}
		}
	})

	p.step("the map scrolls to its far rooms", func(p page) {
		p.command("west\nwest\neast\neast")
		p.catchUp()
		p.click("#panels-toggle")
		p.wait(element("#map-window")+".scrollLeft > 0", "true")
		p.eval(element("#map-window") + ".scrollLeft = 0")
		p.wait(`[...document.querySelectorAll("#map rect")].every((room) => room.getBoundingClientRect().left > 0)`, "true")
	})

	p.step("a short window leaves room for text", func(p page) {
		for _, tt := range []struct{ width, height, lines int64 }{{640, 360, 10}, {640, 170, 4}, {844, 390, 10}, {360, 340, 5}} {
			p.do(chromedp.EmulateViewport(tt.width, tt.height))
			for range 2 { // with the panels, and without
				p.click("#panels-toggle")
				p.wait(fmt.Sprint(linesOfText, " >= ", tt.lines), "true")
				p.wait(element("#command")+".getBoundingClientRect().bottom <= innerHeight", "true")
			}
		}
	})

	p.step("so does a keyboard that covers the page, as Safari's does", func(p page) {
		p.do(chromedp.EmulateViewport(640, 360))
		p.wait("document.body.offsetHeight", "360")
		p.eval(`Object.defineProperty(visualViewport, "height", {value: 170}).dispatchEvent(new Event("resize"))`)
		p.wait(linesOfText+" >= 4 && "+element("#command")+".getBoundingClientRect().bottom <= 170", "true")
	})
}

package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"muckle/muck/mucktest"
)

// carelessPackage puts a player's words in a page as they are, and counts what is posted to it.
const carelessPackage = `
function on.http(e)
  if e.method == "POST" then return { text = store:add("posts", 1) } end
  if e.path == "/posts" then return { text = "Posts: " .. store:get("posts", 0) } end
  if e.path == "/code" then return { text = 'document.title = "ran"' } end
  return { html = "<title>Careless</title><p>" .. world.player("Ann"):get("note") }
end`

const hostileNote = `<script>document.title = "ran"</script><img src="data:," onerror="document.title = 'ran'">` +
	`<script src="code"></script><svg onload="document.title = 'ran'"></svg>`

func TestPackagesPagesInChromium(t *testing.T) {
	t.Parallel()
	mucktest.Program(t, "chromium")
	scripts := t.TempDir()
	if err := os.CopyFS(scripts, packageFiles(map[string]string{"careless": carelessPackage})); err != nil {
		t.Fatal(err)
	}
	server := mucktest.Serve(t, "", "--world", "minimal", "--web", "127.0.0.1:0", "--scripts", scripts)
	game, ann := "http://"+server.Web, server.Player("Ann")
	server.Login("Wizard").Ask("@install careless", "@install scenes")
	ann.Ask("@set me=note:"+hostileNote, "scene start "+markup, ":writes "+hostileNote, "scene share")

	// The community's own site has the same words with no headers, and a form that posts to the game.
	community := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!DOCTYPE html><title>Ours</title>`+hostileNote+`<form method="post" action="`+game+`/pkg/careless/"></form>
			<p id="who"></p><script>fetch("`+game+`/api/who").then((r) => r.json()).then((list) => who.textContent = list.players[0].name)</script>`)
	}))
	t.Cleanup(community.Close)

	const readStorage = `(() => { try { return localStorage.getItem("kept") } catch (error) { return error.name } })()`
	p := openPage(t, game)
	p.eval(`localStorage.setItem("kept", "a sign-in")`)

	t.Log("a careless page runs no script, and has no way to the client's storage")
	p.do(chromedp.Navigate(game + "/pkg/careless"))
	p.wait(`document.readyState + " " + location.pathname`, "complete /pkg/careless/")
	p.wait(`document.scripts.length + " " + document.title + " " + origin`, "2 Careless null")
	p.wait(readStorage, "SecurityError")
	p.do(chromedp.Navigate(game))
	p.wait(readStorage, "a sign-in")

	t.Log("a scene shows markup as text")
	p.do(chromedp.Navigate(game + "/pkg/scenes/"))
	p.wait(element("article a")+".textContent", markup)
	p.do(chromedp.Navigate(p.eval(element("article a") + ".href")))
	p.wait(element(".line")+".textContent", "Ann writes "+hostileNote)
	p.wait(`document.querySelectorAll("script, img, svg, b").length + " " + document.title`, "0 "+markup)
	p.wait(`getComputedStyle(`+element(".line")+`).whiteSpace`, "pre-wrap")

	t.Log("another site can read who is on, and cannot post")
	p.do(chromedp.Navigate(community.URL))
	p.wait(`document.title`, "ran")
	p.see("#who", "Ann")
	if _, err := chromedp.RunResponse(p.ctx, chromedp.Evaluate[chromedp.Void](`document.forms[0].submit()`)); err != nil {
		t.Fatal(err)
	}
	p.see("body", "may only read")
	wantPage(t, game+"/pkg/careless/posts", nil, http.StatusOK, "Posts: 0")
}

package scripts_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

// The stand-in for Discord is on loopback. It asks for a pause, then takes a message, and then is gone.
func TestAChannelIsCopiedThroughTheBinary(t *testing.T) {
	t.Parallel()
	const token, secret = "t0ken-of-the-hook", "the-secret-of-the-route"
	statuses, bodies := make(chan int, 3), make(chan string, 3)
	for _, status := range []int{http.StatusTooManyRequests, http.StatusOK, http.StatusNotFound} {
		statuses <- status
	}
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		select {
		case status := <-statuses:
			w.WriteHeader(status)
			_, _ = io.WriteString(w, `{"retry_after": 0.1}`)
			bodies <- r.Method + " " + r.RequestURI + " " + r.UserAgent() + " " + string(body)
		default:
			t.Error("a hook that is gone was tried again")
		}
	}))
	defer hook.Close()
	address := hook.URL + "/api/webhooks/1/" + token
	wantRequest := func(content string) {
		t.Helper()
		select {
		case got := <-bodies:
			mucktest.Contains(t, got, "POST /api/webhooks/1/"+token+"?wait=true DiscordBot (", content, `"allowed_mentions":{"parse":[]}`)
		case <-time.After(mucktest.Patience):
			t.Fatalf("the hook was not sent %s", content)
		}
	}

	closed := mucktest.Serve(t, "", "--log-level", "debug")
	wizard := closed.Login("Wizard")
	wizard.Ask("@install social", "@install discord", "@discord/on Public="+address, "@discord/secret Public", secret)
	if err := wizard.Send("+pub :*waves*"); err != nil {
		t.Fatal(err)
	}
	if heard, err := wizard.ReadUntil("--http-allow"); err != nil {
		t.Fatalf("%v, waiting to hear that the host is not allowed:\n%s", err, heard)
	}
	mucktest.Contains(t, wizard.Ask("@discord"), "Stopped", "--http-allow", "1 waiting")
	closed.Kill()

	open := mucktest.Serve(t, closed.Path, "--log-level", "debug", "--web", "127.0.0.1:0", "--http-allow", hook.Listener.Addr().String())
	wantRequest(`**Wizard** \\*waves\\*`)
	wantRequest(`**Wizard** \\*waves\\*`)
	wizard = open.Login("Wizard")
	for given, want := range map[string]int{"wrong": http.StatusUnauthorized, secret: http.StatusNoContent} {
		request, _ := http.NewRequest(http.MethodPost, "http://"+open.Web+"/pkg/discord/public", strings.NewReader(`{"username":"Zed","content":"Hi."}`))
		request.Header.Set("Authorization", "Bearer "+given)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("with %q the route answers %d, want %d", given, response.StatusCode, want)
		}
	}
	if heard, err := wizard.ReadUntil("[Public] (Discord) Zed: Hi."); err != nil {
		t.Fatalf("%v, waiting for the line:\n%s", err, heard)
	}

	if err := wizard.Send("+pub :leaves"); err != nil {
		t.Fatal(err)
	}
	wantRequest(`"**Wizard** leaves"`)
	if heard, err := wizard.ReadUntil("The hook is gone"); err != nil {
		t.Fatalf("%v, waiting to hear that the hook is gone:\n%s", err, heard)
	}
	shown := wizard.Ask("+pub :is back", "@trace @discord/on Public="+address, "@trace +pub Hello.", "@discord", "@audit", "@errors", "@history", "recall", "examine discord", "examine discord=**", "@timers discord")
	mucktest.Contains(t, shown, "1 copied, 2 waiting", "@discord/on Public=", "@discord/secret Public")
	mucktest.Lacks(t, shown+closed.Log()+open.Log(), token, secret)
}

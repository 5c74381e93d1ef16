package web_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"muckle/muck/mucktest"
)

// Keys, as WebDriver numbers them.
const (
	firefoxEnter   = "\ue007"
	firefoxControl = "\ue009"
)

// firefoxPreferences send all but loopback to a proxy, and switch off what would go round one.
const firefoxPreferences = `
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]d);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]d);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// firefox drives the client in headless Firefox, over WebDriver BiDi.
type firefox struct {
	t      *testing.T
	conn   *websocket.Conn
	tab    string
	lastID int
}

func openFirefox(t *testing.T, url string) *firefox {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), startFirefox(t)+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	f := &firefox{t: t, conn: conn}
	t.Cleanup(func() { _ = conn.CloseNow() })
	f.call("session.new", fields{"capabilities": fields{}}, nil)
	var tab struct{ Context string }
	f.call("browsingContext.create", fields{"type": "tab"}, &tab)
	f.tab = tab.Context
	f.call("script.addPreloadScript", fields{"functionDeclaration": `() => {
		window.faults = [];
		for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
			addEventListener(kind, (e) => faults.push(kind + ": " + (e.message ?? e.reason ?? e.violatedDirective)));
		}
	}`}, nil)
	f.call("browsingContext.navigate", fields{"context": f.tab, "url": url, "wait": "complete"}, nil)
	return f
}

// startFirefox gives the address at which it takes commands.
func startFirefox(t *testing.T) string {
	t.Helper()
	program, profile := mucktest.Program(t, "firefox-esr"), t.TempDir()
	nowhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	t.Cleanup(nowhere.Close)
	preferences := fmt.Appendf(nil, firefoxPreferences, nowhere.Listener.Addr().(*net.TCPAddr).Port)
	if err := os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o600); err != nil {
		t.Fatal(err)
	}

	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	hung := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	defer hung.Stop()
	var said, address string
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); {
		said += lines.Text() + "\n"
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	silent := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, stderr)
		close(silent)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		select { // for its children, which hold the pipe, to let go of the profile
		case <-silent:
		case <-time.After(patience):
		}
		_ = cmd.Wait()
	})
	if address == "" {
		t.Fatalf("Firefox did not start:\n%s", said)
	}
	return address
}

func (f *firefox) call(method string, params fields, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	f.lastID++
	var reply struct {
		ID             int
		Error, Message string
		Result         json.RawMessage
	}
	err := wsjson.Write(ctx, f.conn, fields{"id": f.lastID, "method": method, "params": params})
	for err == nil && reply.ID != f.lastID {
		err = wsjson.Read(ctx, f.conn, &reply)
	}
	if err == nil && reply.Error == "" && result != nil {
		err = json.Unmarshal(reply.Result, result)
	}
	if err != nil || reply.Error != "" {
		f.t.Fatalf("%s: %v %s %s", method, err, reply.Error, reply.Message)
	}
}

// eval gives the value of an expression, as a string.
func (f *firefox) eval(expression string) string {
	f.t.Helper()
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	f.call("script.evaluate", fields{"expression": "String(" + expression + ")", "target": fields{"context": f.tab}, "awaitPromise": false}, &outcome)
	if thrown := outcome.ExceptionDetails.Text; thrown != "" {
		f.t.Fatalf("%s: %s", expression, thrown)
	}
	return outcome.Result.Value
}

func (f *firefox) wait(expression, want string) {
	f.t.Helper()
	pollPage(f.t, f.eval, expression, func() string { return f.eval(expression) }, want)
}

func (f *firefox) see(selector, text string) {
	f.t.Helper()
	f.wait(fmt.Sprintf("%s?.checkVisibility() && %[1]s.textContent.includes(%q)", element(selector), text), "true")
}

func (f *firefox) perform(source string, actions ...fields) {
	f.t.Helper()
	f.call("input.performActions", fields{"context": f.tab, "actions": []fields{{"type": source, "id": source, "actions": actions}}}, nil)
}

// click clicks an element once, and aims again if it has moved meanwhile.
func (f *firefox) click(selector string) {
	f.t.Helper()
	aim := strings.Replace(fmt.Sprintf(aimScript, selector), "scrollIntoViewIfNeeded()", `scrollIntoView({ block: "nearest" })`, 1)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		f.see(selector, "")
		var x, y float64
		if _, err := fmt.Sscan(f.eval(aim), &x, &y); err != nil {
			continue
		}
		f.perform("pointer", fields{"type": "pointerMove", "x": int(x), "y": int(y)}, fields{"type": "pointerDown", "button": 0}, fields{"type": "pointerUp", "button": 0})
		if f.eval("window.clicked") == "true" {
			return
		}
	}
	f.t.Fatalf("no click reached %s", selector)
}

// write clicks in a field, and types.
func (f *firefox) write(selector, keys string) {
	f.t.Helper()
	f.click(selector)
	var actions []fields
	for _, key := range keys {
		actions = append(actions, fields{"type": "keyDown", "value": string(key)}, fields{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions...)
}

func (f *firefox) pressControl(key string) {
	f.t.Helper()
	f.perform("key", fields{"type": "keyDown", "value": firefoxControl}, fields{"type": "keyDown", "value": key},
		fields{"type": "keyUp", "value": key}, fields{"type": "keyUp", "value": firefoxControl})
}

func (f *firefox) reload() {
	f.t.Helper()
	f.wait("faults.join()", "")
	f.call("browsingContext.reload", fields{"context": f.tab, "wait": "complete"}, nil)
}

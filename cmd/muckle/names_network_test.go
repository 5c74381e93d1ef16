package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"muckle/muck/mucktest"
)

func probeNetwork(t *testing.T, found names) {
	server := newSite(t).serve("--web", "127.0.0.1:0")
	wizard := server.wizard()
	found.note("variable "+wizardPasswordVariable, "the password of a new world's Wizard")
	wizard.Ask("@dig Cellar==cellar", "@open down;d=$cellar", "@open trapdoor=$cellar", "@create lamp", "drop lamp", "@create key", "@doing Testing")
	wizard.Ask("@script wave", `function on.use()
  print(text.command("Look", "look"), text.decoration("*"), text.style("Hi", "bold"))
  print(text.pre("\\o/", "A wave"))
  print(text.table({ { "a" } }, { { title = "Letter", align = "right" } }))
end`, ".save", ".quit", "@action wave=here", "@link wave=wave", "wave")
	wizard.Ask("@pcreate Ann="+playerPassword, "@pcreate Sid="+playerPassword)
	noteGMCP(t, found, server.address("telnet"))
	noteBrowser(t, found, server.address("web"))
	wizard.Ask("@install social", "@install scenes", "@install discord", "scene start Storm", ":waves.", "scene share")
	noteRoutes(t, found, "http://"+server.address("web"))
}

func noteRoutes(t *testing.T, found names, site string) {
	for _, route := range []string{
		"GET /", "GET /icon.svg", "GET /healthz", "GET /metrics", "GET /ws", "GET /api/who", "POST /api/who", "GET /mudlet/Muckle.mpackage",
		"GET /pkg/scenes/", "GET /pkg/scenes/1", "POST /pkg/discord/public",
	} {
		method, path, _ := strings.Cut(route, " ")
		request, err := http.NewRequestWithContext(t.Context(), method, site+path, nil)
		noError(t, err)
		response, err := http.DefaultClient.Do(request)
		noError(t, err)
		body, err := io.ReadAll(response.Body)
		noError(t, err)
		noError(t, response.Body.Close())
		if response.StatusCode == http.StatusNotFound {
			continue
		}
		kind, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
		found.note("route "+route, fmt.Sprint(response.StatusCode, " ", kind))
		if kind == "application/json" {
			found.noteJSON(t, "route "+route+" body", body)
		} else if path == "/metrics" {
			noteMetrics(found, string(body))
		}
	}
}

var (
	metricType  = regexp.MustCompile(`(?m)^# TYPE (muckle_\w+) (\w+)`)
	metricLabel = regexp.MustCompile(`(\w+)="`)
)

// noteMetrics leaves out those of the Go runtime and the process, which differ between systems.
func noteMetrics(found names, page string) {
	for _, metric := range metricType.FindAllStringSubmatch(page, -1) {
		for _, series := range regexp.MustCompile(`(?m)^`+metric[1]+`(?:_bucket)?(\{.*\})? `).FindAllStringSubmatch(page, -1) {
			meaning := metric[2]
			for _, label := range metricLabel.FindAllStringSubmatch(series[1], -1) {
				meaning += ", label " + label[1]
			}
			found.note("metric "+metric[1], meaning)
		}
	}
}

func noteGMCP(t *testing.T, found names, addr string) {
	const do, begin, end = "\xff\xfd\xc9", "\xff\xfa\xc9", "\xff\xf0"
	conn := mucktest.Dial(t, addr).Conn
	noError(t, conn.SetDeadline(time.Now().Add(mucktest.Patience)))
	var received []byte
	exchange := func(send, until string) {
		t.Helper()
		_, err := io.WriteString(conn, send)
		noError(t, err)
		for start, chunk := len(received), make([]byte, 4096); !bytes.Contains(received[start:], []byte(until)); {
			n, err := conn.Read(chunk)
			if received = append(received, chunk[:n]...); err != nil && n == 0 {
				t.Fatalf("GMCP %q got no %s: %v", send, until, err)
			}
		}
	}
	message := func(text string) string { return begin + text + end }
	exchange(do+message(`Core.Hello {"client":"Mudlet","version":"4.19"}`)+message("Core.Ping"), "Core.Ping")
	exchange(message(`Core.Supports.Set ["Char 1", "Game 1"]`)+message(`Core.Supports.Add ["Char.Login 1"]`), "Char.Login.Default")
	exchange(message(`Char.Login.Credentials {"account":"Ann","password":"wrong"}`), "Char.Login.Result")
	exchange(message(`Char.Login.Credentials {"account":"Ann","password":"`+playerPassword+`"}`), "Char.Name")
	exchange(message(`Core.Supports.Add ["Room 1", "Comm.Channel 1"]`), "Room.Info")
	exchange("say hi\r\n", "Comm.Channel.Text")
	exchange(message(`Core.Supports.Remove ["Comm.Channel"]`)+"@client\r\n", "Mudlet")
	exchange("say unreported\r\nQUIT\r\n", "Core.Goodbye")
	rest, _ := io.ReadAll(conn) // up to the server's close, of whatever kind
	for _, part := range strings.Split(string(received)+string(rest), begin)[1:] {
		text, _, _ := strings.Cut(part, end)
		if name, body, _ := strings.Cut(text, " "); body == "" {
			found.note("GMCP "+name, "no body")
		} else {
			found.noteJSON(t, "GMCP "+name, []byte(body))
		}
		if strings.Contains(text, "unreported") {
			t.Error("GMCP Core.Supports.Remove did nothing")
		}
	}
	for _, name := range []string{"Core.Hello", "Core.Ping", "Core.Supports.Set", "Core.Supports.Add", "Core.Supports.Remove", "Char.Login.Credentials"} {
		found.note("GMCP from the client "+name, "heeded") // or an exchange above would have failed
	}
}

// page is a browser's socket, which notes all that comes down.
type page struct {
	t     *testing.T
	conn  *websocket.Conn
	found names
}

func openPage(t *testing.T, found names, addr string) *page {
	conn, _, err := websocket.Dial(t.Context(), "ws://"+addr+"/ws", nil) //nolint:bodyclose // the library closes it
	noError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &page{t, conn, found}
}

// ask sends a message, and gives the first that comes down with a text in it.
func (p *page) ask(message, until string) (answer map[string]any) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), mucktest.Patience)
	defer cancel()
	var up struct{ Type string }
	noError(p.t, json.Unmarshal([]byte(message), &up))
	noError(p.t, p.conn.Write(ctx, websocket.MessageText, []byte(message)))
	for answer == nil {
		_, frame, err := p.conn.Read(ctx)
		if err != nil {
			p.t.Fatalf("browser %s got no %s: %v", message, until, err)
		}
		var batch []json.RawMessage
		noError(p.t, json.Unmarshal(frame, &batch))
		for _, raw := range batch {
			var down map[string]any
			noError(p.t, json.Unmarshal(raw, &down))
			switch {
			case down["name"] == "Browser.Reply":
				p.found.noteValue("browser reply to "+up.Type, " ", down["data"])
			case down["type"] == "data":
				p.found.noteValue(fmt.Sprint("browser data ", down["name"]), " ", down["data"])
			default:
				p.found.noteValue(fmt.Sprint("browser ", down["type"]), " ", down)
			}
			if answer == nil && bytes.Contains(raw, []byte(until)) {
				answer = down
			}
		}
	}
	return answer
}

func (p *page) line(text, until string) { p.ask(fmt.Sprintf(`{"type":"line","text":%q}`, text), until) }

func (p *page) request(format string, args ...any) any {
	data, _ := p.ask(fmt.Sprintf(`{"id":1,`+format+`}`, args...), "Browser.Reply")["data"].(map[string]any)
	return data["result"]
}

func noteBrowser(t *testing.T, found names, addr string) {
	p := openPage(t, found, addr)
	p.ask(`{"type":"ping"}`, "pong")
	hello := p.ask(`{"type":"hello"}`, "hello")
	p.request(`"type":"token"`)
	p.line("connect Ann", `"secret"`)
	p.line(playerPassword, "Room.Info")
	p.line("wave\n@create pen\nsay done", "You say")
	p.ask(`{"type":"line","text":"look","id":1}`, `"type":"done"`)
	p.request(`"type":"survey"`)
	p.request(`"type":"commands"`)
	script, _ := p.request(`"type":"create","name":"bell"`).(map[string]any)
	p.request(`"type":"scripts"`)
	const save = `"type":"save","kind":"script","object":%v,"version":%q,"text":"end"`
	for range 2 { // the second time there is a draft
		opened, _ := p.request(`"type":"open","kind":"script","object":%v`, script["id"]).(map[string]any)
		p.request(save, script["id"], opened["version"])
	}
	p.request(save+`,"text":"other"`, script["id"], "stale")
	token := p.request(`"type":"token"`)
	p.line("down", "Cellar")
	p.request(`"type":"commands"`) // so that all about the move has come

	resume := fmt.Sprintf(`{"type":"resume","token":%q}`, token)
	second := openPage(t, found, addr)
	second.ask(fmt.Sprintf(`{"type":"hello","name":%q}`, hello["name"]), "hello")
	second.ask(resume, "Browser.Resumed")
	second.line("QUIT", "goodbye")
	openPage(t, found, addr).request(`"type":"signout","token":%q`, token)
}

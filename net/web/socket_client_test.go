package web_test

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"muckle/muck/mucktest"
)

// patience is how long a test waits for what should come at once.
const patience = mucktest.Patience

type fields = map[string]any

type message struct {
	Type, Name, Prompt, Reason string
	Data                       json.RawMessage
	Retry                      bool
	ID                         int
	Received                   *int
	Spans                      []struct {
		Text, Send, Fill string
		Style            []string
	}
}

func (m message) text() string {
	var b strings.Builder
	for _, span := range m.Spans {
		b.WriteString(span.Text)
	}
	return b.String()
}

// socket plays the page's part over a real WebSocket.
type socket struct {
	t      *testing.T
	conn   *websocket.Conn
	unread []message
	heard  []string
}

func dial(t *testing.T, addr string, header http.Header) *socket {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), "ws://"+addr+"/ws", &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &socket{t: t, conn: conn}
}

// enter connects and logs in with a line.
func enter(t *testing.T, addr, login string) *socket {
	t.Helper()
	s := dial(t, addr, nil)
	s.say(login)
	s.data("Room.Info")
	return s
}

func (s *socket) send(m any) {
	s.t.Helper()
	if err := wsjson.Write(s.t.Context(), s.conn, m); err != nil {
		s.t.Fatal(err)
	}
}

func (s *socket) say(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		s.send(fields{"type": "line", "text": line})
	}
}

func (s *socket) until(what string, wanted func(message) bool) message {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	for {
		if len(s.unread) == 0 {
			s.unread = nil
			if err := wsjson.Read(ctx, s.conn, &s.unread); err != nil {
				s.t.Fatalf("waiting for %s: %v, after\n%s", what, err, strings.Join(s.heard[max(0, len(s.heard)-20):], "\n"))
			}
		}
		m := s.unread[0]
		s.unread = s.unread[1:]
		if m.Type == "text" {
			s.heard = append(s.heard, m.text())
		}
		if wanted(m) {
			return m
		}
	}
}

func (s *socket) expect(text string) message {
	s.t.Helper()
	return s.until(text, func(m message) bool { return strings.Contains(m.text(), text) })
}

func (s *socket) control(kind string) message {
	s.t.Helper()
	return s.until(kind, func(m message) bool { return m.Type == kind })
}

func (s *socket) data(name string) string {
	s.t.Helper()
	return string(s.until(name, func(m message) bool { return m.Name == name }).Data)
}

func (s *socket) resumes(token string) bool {
	s.t.Helper()
	s.send(fields{"type": "resume", "token": token})
	return s.data("Browser.Resumed") == "true"
}

// try makes a request, and gives its result or its error.
func try[T any](s *socket, kind string, more fields) (result T, refusal string) {
	s.t.Helper()
	request := fields{"type": kind, "id": 7}
	maps.Copy(request, more)
	s.send(request)
	var reply struct {
		ID     int
		Result T
		Error  string
	}
	if err := json.Unmarshal([]byte(s.data("Browser.Reply")), &reply); err != nil || reply.ID != 7 {
		s.t.Fatalf("reply to %s has id %d, %v; want 7", kind, reply.ID, err)
	}
	return reply.Result, reply.Error
}

func ask[T any](s *socket, kind string, more fields) T {
	s.t.Helper()
	result, refusal := try[T](s, kind, more)
	if refusal != "" {
		s.t.Fatalf("%s was refused: %s", kind, refusal)
	}
	return result
}

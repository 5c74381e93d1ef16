package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/text"
	"muckle/net/web"
)

func TestAPasswordIsAskedForInAHiddenField(t *testing.T) {
	_, addr := start(t)
	s := dial(t, addr, nil)
	s.say("connect Wizard")
	if got := s.control("secret").Prompt; got != "Password: " {
		t.Errorf("prompt = %q", got)
	}
	s.say(mucktest.Password)
	s.control("plain")
	s.say("score")
	s.expect("You have")
}

func TestALongPasteRunsInOrder(t *testing.T) {
	_, addr := start(t)
	s, paste := dial(t, addr, nil), "create Ann secret\r\n"
	const lines = 4 * muck.MaxLinesWaiting
	for n := range lines {
		paste += fmt.Sprintf("say %d\r\n", n)
	}
	s.say(paste)
	for n := range lines {
		if got, want := s.expect("You say").text(), fmt.Sprintf(`You say, "%d"`, n); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestBadInputIsRefusedAndTheConnectionLivesOn(t *testing.T) {
	_, addr := start(t)
	line := func(typed string) string { return `{"type":"line","text":"` + typed + `"}` }
	padded := func(size int) string { return line("say fits") + strings.Repeat(" ", size-len(line("say fits"))) }
	for _, tt := range []struct{ name, message, want string }{
		{"a line at the limit runs", line("say " + strings.Repeat("x", muck.MaxLineBytes-5) + "y"), `xy"`},
		{"a longer line does not", line("say " + strings.Repeat("x", muck.MaxLineBytes-3)), "limit of 8192 bytes"},
		{"a message at the limit runs", padded(1 << 20), "fits"},
		{"a far longer message does not", padded(16 << 20), "limit of 1 MiB"},
		{"text that is not JSON", "look", "not JSON"},
		{"a field of the wrong type", `{"type":"line","text":7}`, "not JSON"},
		{"endless nesting", strings.Repeat("[", 100_000), "not JSON"},
		{"Latin-1 is understood", line("say caf\xe9 \x93hi\x94"), "café “hi”"},
		{"escape codes go", line(`say a\u001b[31mb\u202ec`), `"abc"`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := enter(t, addr, "connect Wizard secret")
			if err := s.conn.Write(t.Context(), websocket.MessageText, []byte(tt.message)); err != nil {
				t.Fatal(err)
			}
			s.expect(tt.want)
			s.say("score")
			s.expect("You have")
		})
	}
}

func TestTypedTextMakesNoButton(t *testing.T) {
	w, addr := start(t)
	s := enter(t, addr, "create Ann secret")
	w.Wizard.Must(`say <button data-send="QUIT">[red]x[/]</button>`)
	for _, span := range s.expect(`<button data-send="QUIT">[red]x[/]</button>`).Spans {
		if strings.Contains(span.Text, "button") && span.Send+span.Fill != "" {
			t.Errorf("speech became a button: %+v", span)
		}
	}
}

func TestClientPreferencesApply(t *testing.T) {
	_, addr := start(t)
	s := enter(t, addr, "create Ann secret")
	styled := func() bool {
		s.say("score", "look")
		s.expect("You have")
		return len(s.expect("Contents:").Spans[0].Style) > 0
	}
	if !styled() {
		t.Error("look has no styles by default")
	}
	if s.say("@client colour=off"); styled() {
		t.Error("look has styles with colour off")
	}
	s.say("@client screenreader=on", "WHO")
	s.expect("Player: Ann")
}

func TestAReaderThatStallsDelaysNobodyAndIsToldWhatItLost(t *testing.T) {
	w, addr := start(t)
	stalled := enter(t, addr, "create Ann secret")
	flood := text.New(text.Plain(strings.Repeat("x", 64<<10)))
	w.Do(func(turn *act.Turn) {
		for range 1000 {
			turn.Tell(turn.World.Player("Ann"), flood)
		}
	})
	w.Wizard.Expect("say the end", "You say")
	stalled.expect("lines were dropped")
	stalled.expect("the end")
}

func TestOnlyAPeerThatAnswersNoPingIsDropped(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	addr := listen(t, w, web.Options{}, func(s *web.Server) { s.Hurry(500*time.Millisecond, time.Minute) })
	alive := enter(t, addr, "create Ann secret")
	dial(t, addr, nil).say("create Bob secret") // and never reads, so never answers
	alive.expect("Bob has disconnected")
	alive.send(fields{"type": "ping"})
	alive.control("pong")
}

func TestOnlyAShutdownAsksThePageToComeBack(t *testing.T) {
	w, addr := start(t)
	quitter, stayer := enter(t, addr, "create Ann secret"), enter(t, addr, "create Bob secret")
	quitter.say("QUIT")
	if quitter.control("goodbye").Retry {
		t.Error("QUIT's goodbye has retry set")
	}
	w.Stop()
	if !stayer.control("goodbye").Retry || !slices.ContainsFunc(stayer.heard, func(line string) bool { return strings.Contains(line, "shutting down") }) {
		t.Errorf("a shutdown must be announced, and have retry set; heard %q", stayer.heard)
	}
}

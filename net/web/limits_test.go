package web_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
	"muckle/net/web"
)

func TestHeaderLimit(t *testing.T) {
	_, addr := start(t)
	// The larger is small enough for the socket's buffers, so the refusal cannot cut the writing short.
	for size, want := range map[int]string{31 << 10: "200 OK", 64 << 10: "431 Request Header Fields Too Large"} {
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		if _, err := fmt.Fprintf(conn, "GET / HTTP/1.0\r\nPadding: %s\r\n\r\n", strings.Repeat("x", size)); err != nil {
			t.Fatal(err)
		}
		if status, err := bufio.NewReader(conn).ReadString('\n'); !strings.Contains(status, want) {
			t.Errorf("%d bytes of headers: got %q, %v; want %s", size, status, err, want)
		}
	}
}

func TestMetricsShowOnlyTheCostliestScripts(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	addr := listen(t, w, web.Options{Metrics: web.NewMetrics()})
	players := 0
	for _, total := range []int{50, 100} {
		for ; players < total; players++ {
			w.Player(fmt.Sprint("Coder", players)).Type("@lua 1")
		}
		_, _, body := get(t, http.DefaultClient, "http://"+addr+"/metrics", nil)
		if got := strings.Count(body, "muckle_script_runs_total{"); got != 50 {
			t.Errorf("%d of %d are shown, want 50", got, total)
		}
	}
}

func TestARemarkInTheWhoListIsCut(t *testing.T) {
	_, addr := start(t)
	for letters, want := range map[int]string{60: strings.Repeat("é", 60), 100: strings.Repeat("é", 60) + "…"} {
		s := enter(t, addr, fmt.Sprintf("create Ann%d secret", letters))
		s.say("@doing " + strings.Repeat("é", letters))
		if got := string(ask[json.RawMessage](s, "survey", nil)); !strings.Contains(got, `"`+want+`"`) {
			t.Errorf("with %d letters, the survey lacks %q: %s", letters, want, got)
		}
	}
}

func TestTheEditorListsAThousandScripts(t *testing.T) {
	w, addr := start(t)
	wizard := enter(t, addr, "connect Wizard secret")
	for _, more := range []int{1000, 4000} {
		w.Do(func(turn *act.Turn) {
			god := turn.World.Get(world.God)
			for range more {
				turn.Tx.Create(world.Script, "tool", god, god)
			}
		})
		if got := len(ask[[]item](wizard, "scripts", nil)); got != 1000 {
			t.Errorf("%d scripts are listed, want 1000", got)
		}
	}
}

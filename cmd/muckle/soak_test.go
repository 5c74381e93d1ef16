package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

const (
	villagers = 40
	meanPause = 50 * time.Millisecond // between one player's moves
)

// errands each start and end on the village green, and leave nothing behind.
var errands = [][]string{
	{"look", "read signpost", "WHO"},
	{"say Fine weather.", ":nods.", "page Wizard=All is well."},
	{"+pub Anyone about?", "+bbread", "@mail"},
	{"north", "north", "north", "open egg", "fix egg", "reset", "south", "west", "whistle", "east", "south", "south"},
	{"south", "south", "east", "roster", "west", "west", "top", "east", "north", "north"},
	{"@create pebble", "@describe pebble=Smooth.", "@recycle pebble"},
	{"@map", "help links", "@lua return #here:contents()"},
}

// pause waits as a player would, and tells whether to go on.
func pause(ctx context.Context) bool {
	time.Sleep(rand.N(2 * meanPause))
	return ctx.Err() == nil
}

// visit runs some errands, and then quits, drops the line, or drops it with replies unread.
func visit(ctx context.Context, t *testing.T, addr, login string) {
	c := mucktest.Dial(t, addr)
	defer func() { _ = c.Close() }()
	if rand.N(10) == 0 {
		return // without logging in
	}
	wantText(t, c.Ask(login, "home", "look"), "Village Green")
	for left := rand.N(100); left > 0 && pause(ctx); left-- {
		c.Ask(errands[rand.N(len(errands))]...)
	}
	switch rand.N(3) {
	case 0:
		noError(t, c.Send("QUIT"))
		_, _ = io.Copy(io.Discard, c)
	case 1:
		noError(t, c.Send("look", "look", "look"))
	}
}

// metrics reads the server's figures that have no labels.
func (p *process) metrics() map[string]float64 {
	reply, err := http.Get("http://" + p.address("web") + "/metrics")
	noError(p.t, err)
	defer func() { _ = reply.Body.Close() }()
	page, err := io.ReadAll(reply.Body)
	noError(p.t, err)
	figures := map[string]float64{}
	for _, line := range regexp.MustCompile(`(?m)^(\w+) (\S+)$`).FindAllStringSubmatch(string(page), -1) {
		figures[line[1]], err = strconv.ParseFloat(line[2], 64)
		noError(p.t, err)
	}
	return figures
}

func (s *site) logVitals(server *process, when string) {
	kib := func(name string) int64 {
		info, err := os.Stat(s.path(name))
		noError(s.t, err)
		return info.Size() >> 10
	}
	m := server.metrics()
	s.t.Logf("%6s  resident %5.1f MiB  goroutines %3.0f  WAL %5d KiB  file %5d KiB  connections %2.0f  commands %.0f", when,
		m["process_resident_memory_bytes"]/(1<<20), m["go_goroutines"], kib("muckle.db-wal"), kib("muckle.db"),
		m["muckle_connections"], m["muckle_commands_total"])
}

// MUCKLE_TEST_SOAK=30m with -v makes a long run, whose figures should level off.
func TestSoakLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	length, err := time.ParseDuration(cmp.Or(os.Getenv("MUCKLE_TEST_SOAK"), "2s"))
	noError(t, err)
	s := newSite(t)
	first, gamers := s.midPlay()
	wizard := first.wizard()
	hurry(wizard)
	warmUp(first, gamers)
	for i := range villagers {
		wizard.Ask(fmt.Sprintf("@pcreate Villager%d=%s", i, playerPassword))
	}
	first.kill()
	server := s.serve("--web", "127.0.0.1:0", "--log-level", "warn", "--backup-every", "5m")
	addr, atRest := server.address("telnet"), server.metrics()["go_goroutines"]
	s.logVitals(server, "start")

	ctx, stop := context.WithTimeout(t.Context(), length)
	var playing sync.WaitGroup
	defer func() { stop(); playing.Wait() }()
	play := func(name string, part func(*testing.T)) {
		playing.Go(func() {
			if !t.Run(name, part) {
				stop()
			}
		})
	}
	for _, g := range gamers {
		c := g.resume(server)
		play(g.name, func(t *testing.T) {
			defer func() { _ = c.Close() }()
			for more := true; more; more = pause(ctx) {
				noError(t, g.step(c))
			}
		})
	}
	for i := range villagers {
		login := fmt.Sprintf("connect Villager%d %s", i, playerPassword)
		if i%10 == 0 {
			login = "connect guest"
		}
		play("villager", func(t *testing.T) {
			for more := true; more; more = pause(ctx) {
				visit(ctx, t, addr, login)
			}
		})
	}
	for began, tick := time.Now(), time.Tick(time.Minute); ctx.Err() == nil; {
		select {
		case <-tick:
		case <-ctx.Done():
		}
		s.logVitals(server, time.Since(began).Round(time.Second).String())
	}
	playing.Wait()

	const spare = 5 // goroutines that start on first use
	eventually(t, "every connection and its goroutines to end", func() bool {
		m := server.metrics()
		return m["muckle_connections"] == 0 && m["go_goroutines"] <= atRest+spare
	})
	s.logVitals(server, "end")
	for _, g := range gamers {
		t.Logf("%s saw %d gains, and stands at %d", g.name, g.gains, g.seen)
	}
	wantNoScriptErrors(t, server.wizard())
	if log := server.stderr.String(); strings.Contains(log, `"level":"error"`) {
		t.Errorf("the server logged errors:\n%s", log)
	}
	s.run("check")
}

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"muckle/db"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

var writeFixtures = flag.Bool("write-fixtures", false, "add the newest release's world, export and area to testdata")

// Each release keeps three files in testdata, which its own binary wrote and which are never written again.
func worldFixture(release int) string  { return fmt.Sprintf("testdata/release-%d.db", release) }
func exportFixture(release int) string { return fmt.Sprintf("testdata/release-%d.txt.gz", release) }
func areaFixture(release int) string   { return fmt.Sprintf("testdata/release-%d-area.txt", release) }

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	noError(t, err)
	return content
}

func formatOf(t *testing.T, path string) int {
	t.Helper()
	const userVersionAt = 60 // in SQLite's header
	return int(binary.BigEndian.Uint32(readFile(t, path)[userVersionAt:]))
}

func eachRelease(t *testing.T, test func(t *testing.T, release int)) {
	t.Parallel()
	for release := 1; release <= len(storedByRelease()); release++ {
		t.Run(fmt.Sprint("release ", release), func(t *testing.T) { test(t, release) })
	}
}

func TestTheNewestFixtureHasTodaysFormat(t *testing.T) {
	newest := len(storedByRelease())
	if *writeFixtures {
		addFixtures(t, newest)
	}
	if got := formatOf(t, worldFixture(newest)); got != db.FormatVersion {
		t.Errorf("%s has format %d, but the program writes %d", worldFixture(newest), got, db.FormatVersion)
	}
}

func addFixtures(t *testing.T, release int) {
	s := newSite(t)
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }))
	defer hook.Close()
	s.env = append(s.env, "MUCKLE_HTTP_ALLOW="+hook.Listener.Addr().String())
	server, _ := s.midPlay()
	clients := map[string]*mucktest.Telnet{}
	for _, stored := range storedByRelease() {
		for _, step := range stored.setUp {
			lines := strings.Split(strings.ReplaceAll(step.line, webHook, hook.URL), "\n")
			if step.who == visitor {
				c := mucktest.Dial(t, server.address("telnet"))
				noError(t, c.Send(lines...))
				wantHeard(t, c, step.want)
				continue
			}
			if clients[step.who] == nil {
				clients[step.who] = server.login(step.who, passwordOf(step.who))
			}
			wantText(t, clients[step.who].Ask(lines...), step.want)
		}
	}
	server.kill()
	s.run("backup", "copy.db")
	var export bytes.Buffer
	packer := gzip.NewWriter(&export)
	_, err := io.WriteString(packer, s.run("export"))
	noError(t, err)
	noError(t, packer.Close())
	for path, content := range map[string]string{
		worldFixture(release): s.read("copy.db"), exportFixture(release): export.String(), areaFixture(release): s.run("export", "--owner", "Bea"),
	} {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		noError(t, err)
		_, err = file.WriteString(content)
		noError(t, err)
		noError(t, file.Close())
	}
}

func TestReleasedGamesGoOn(t *testing.T) {
	play := func(t *testing.T, fixture string) {
		s := newSite(t)
		s.write("muckle.db", string(readFile(t, fixture)))
		if made := s.soundWorld("muckle.db").Get(world.God).Created(); time.Now().Before(made) {
			t.Skipf("the games' timers wait for %v, and this machine's clock is behind that", made)
		}
		wantGamesToGoOn(s.serve())
		s.run("check")
	}
	eachRelease(t, func(t *testing.T, release int) { play(t, worldFixture(release)) })
	t.Run("the first world of format 1", func(t *testing.T) { play(t, "testdata/format-1.db") })
}

// stoppedOn gives a stopped engine whose file is a copy of a world, and whose clock is a minute on from that world's making.
func stoppedOn(t *testing.T, path string) *mucktest.World {
	t.Helper()
	stored, err := db.Read(path)
	noError(t, err)
	w := mucktest.Start(t, mucktest.Config{})
	w.Stop()
	noError(t, os.WriteFile(w.Path, readFile(t, path), 0o600))
	w.Clock.Set(stored.Get(world.God).Created().Add(time.Minute))
	return w
}

// copied is a fixture in a folder where SQLite may put its own files.
func copied(t *testing.T, fixture string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(fixture))
	noError(t, os.WriteFile(path, readFile(t, fixture), 0o600))
	return path
}

// wantSteps plays steps, each of which names what its reply must hold.
func wantSteps(t *testing.T, w *mucktest.World, steps []step) {
	t.Helper()
	clients := map[string]*mucktest.Client{"Wizard": w.Wizard}
	for _, step := range steps {
		switch {
		case step.who == clock:
			span, err := time.ParseDuration(step.line)
			noError(t, err)
			w.Advance(span)
			continue
		case clients[step.who] == nil, step.who == visitor:
			clients[step.who] = w.Visitor()
			if step.who != visitor {
				clients[step.who].Must("connect " + step.who + " " + passwordOf(step.who))
			}
		}
		if got := clients[step.who].Type(strings.Split(step.line, "\n")...); !strings.Contains(got, step.want) {
			t.Errorf("%s typed %q, and got no %q in:\n%s", step.who, step.line, step.want, got)
		}
	}
	wantText(t, w.Wizard.Type("@errors"), "no errors")
}

func TestReleasedWorldsOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, release int) {
		w := stoppedOn(t, copied(t, worldFixture(release)))
		w.Restart()
		for _, stored := range storedByRelease()[:release] {
			wantSteps(t, w, slices.Concat(stored.inArea, stored.later))
		}
		if _, err := w.Connect("192.0.2.7"); err == nil {
			t.Error("a banned address got in")
		}
	})
}

// The subcommands that only read must not need a server to have upgraded the file: a backup is never served in place.
func TestReleasedFilesAndExportsHoldTheSameWorld(t *testing.T) {
	eachRelease(t, func(t *testing.T, release int) {
		s, fixture := newSite(t), string(readFile(t, worldFixture(release)))
		s.write("muckle.db", fixture)
		s.write("export.gz", string(readFile(t, exportFixture(release))))
		s.run("check")
		s.run("map")
		s.run("backup", "backup.db")
		s.run("export", "-o", "export.txt")
		want := s.soundWorld("muckle.db").Fingerprint()
		for i, source := range []string{"export.gz", "export.txt", "backup.db"} {
			imported := strconv.Itoa(i) + ".db"
			s.run("import", source, "--db", imported)
			if s.soundWorld(imported).Fingerprint() != want {
				t.Errorf("%s does not give the world that the file holds", source)
			}
		}
		if s.read("muckle.db") != fixture {
			t.Error("reading the file changed it")
		}
	})
}

func TestReleasedAreasMoveIn(t *testing.T) {
	eachRelease(t, func(t *testing.T, release int) {
		s, w := newSite(t), mucktest.Start(t, mucktest.Config{})
		w.Wizard.Must("@pcreate Bea="+playerPassword, "@set *Bea=BUILDER", "@set *Bea=M1")
		w.Stop()
		s.write("area.txt", string(readFile(t, areaFixture(release))))
		s.run("import", "area.txt", "--db", w.Path)
		w.Restart()
		workshop := w.Wizard.Make("@find Workshop")
		w.Wizard.Must("@teleport *Bea="+workshop, "@link *Bea="+workshop)
		for _, stored := range storedByRelease()[:release] {
			wantSteps(t, w, stored.inArea)
		}
	})
}

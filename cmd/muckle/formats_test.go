package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"muckle/db"
	"muckle/muck/world"
)

var writeFixture = flag.Bool("write-fixture", false, "add a world of the current format to testdata")

func fixturePath(version int) string { return fmt.Sprintf("testdata/format-%d.db", version) }

// Each released format keeps a file in testdata, never to be written again.
func TestEveryReleasedFormatStillServes(t *testing.T) {
	t.Parallel()
	if *writeFixture {
		path, err := filepath.Abs(fixturePath(db.FormatVersion))
		noError(t, err)
		s := newSite(t)
		server, _ := s.midPlay()
		server.kill()
		s.run("backup", path)
	}
	for version := 1; version <= db.FormatVersion; version++ {
		content, err := os.ReadFile(fixturePath(version))
		noError(t, err)
		s := newSite(t)
		s.write("muckle.db", string(content))
		server := s.serve()
		s.run("check")
		w, err := db.Read(filepath.Join(s.dir, "muckle.db"))
		noError(t, err)
		if made := w.Get(world.God).Created(); time.Now().Before(made) {
			t.Skipf("the games' timers wait for %v, and this machine's clock is behind that", made)
		}
		wantGamesToGoOn(server)
		s.run("check")
	}
}

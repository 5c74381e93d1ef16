package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"muckle/db"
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
		wantGamesToGoOn(server)
		s.run("check")
	}
}

package main

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"muckle/db"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func TestUpgradeKeepsACopyForTheOlderRelease(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write("muckle.db", string(readFile(t, worldFixture(1))))
	want := s.soundWorld("muckle.db").Fingerprint()
	s.run("backup", "before.db")
	file, err := db.Open(s.path("muckle.db"))
	noError(t, err)
	noError(t, file.Close())
	for name, format := range map[string]int{"before.db": 1, "muckle.db.format-1": 1, "muckle.db": db.FormatVersion} {
		if got := formatOf(t, s.path(name)); got != format || s.soundWorld(name).Fingerprint() != want {
			t.Errorf("%s has format %d, want %d with the same world", name, got, format)
		}
	}
}

func TestOnlyTheStartThatUpgradesNamesTheCopy(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write("muckle.db", string(readFile(t, worldFixture(1))))
	for start, want := range []int{1, 0} {
		server := s.serve()
		server.stop()
		if log := server.stderr.String(); strings.Count(log, `"copy":"muckle.db.format-1"`) != want {
			t.Errorf("start %d should name the copy %d times:\n%s", start+1, want, log)
		}
	}
}

func TestASubcommandThatUpgradesNamesTheCopy(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write("muckle.db", string(readFile(t, worldFixture(1))))
	s.stdin = "new-secret\n"
	wantText(t, s.run("passwd", "Wizard", "--fast-hashing"), "muckle.db.format-1", "is changed")
	mucktest.Lacks(t, s.run("passwd", "Wizard", "--fast-hashing"), "format")
}

// commitEnds gives the offset after each commit in a write-ahead log, as https://sqlite.org/fileformat.html lays it out.
func commitEnds(log []byte) (ends []int) {
	const header, pageSizeAt, frameHeader, commitSizeAt = 32, 8, 24, 4
	frame := frameHeader + int(binary.BigEndian.Uint32(log[pageSizeAt:]))
	for at := header; at+frame <= len(log); at += frame {
		if binary.BigEndian.Uint32(log[at+commitSizeAt:]) != 0 {
			ends = append(ends, at+frame)
		}
	}
	return ends
}

// The packages bring their saves up to date as the server starts. A kill leaves the log of that cut short
// somewhere, so this cuts it within and after each commit, with no need to hit a moment.
func TestKillWhileSavesAreUpgradedLosesNothing(t *testing.T) {
	t.Parallel()
	w := stoppedOn(t, copied(t, worldFixture(1)))
	upgraded, err := db.Open(w.Path) // db tests a kill in the file's own steps
	noError(t, err)
	noError(t, upgraded.Close())
	old, file := w.Stored(), readFile(t, w.Path)
	w.Restart()
	log, previous := readFile(t, w.Path+"-wal"), 0
	for _, end := range commitEnds(log) {
		for _, cut := range []int{(previous + end) / 2, end} {
			w.Stop()
			noError(t, os.WriteFile(w.Path, file, 0o600))
			noError(t, os.WriteFile(w.Path+"-wal", log[:cut], 0o600))
			w.Clock.Set(old.Get(world.God).Created().Add(time.Minute))
			waiting := notUpgraded(t, old, w.Stored())
			w.Restart()
			wantSteps(t, w, slices.Concat(storedByRelease1().inArea, storedByRelease1().later))
			if waiting == 0 {
				return
			}
		}
		previous = end
	}
	t.Error("the log did not hold the upgrade")
}

// notUpgraded counts the installs that still go with the old files. Their saves must be just as they were.
func notUpgraded(t *testing.T, old, now *world.World) (count int) {
	t.Helper()
	for _, id := range old.Installs() {
		if now.Get(id).Get(world.PropDigest).Text() != old.Get(id).Get(world.PropDigest).Text() {
			continue
		}
		count++
		if !maps.Equal(maps.Collect(now.Get(id).AllProps()), maps.Collect(old.Get(id).AllProps())) {
			t.Errorf("%s is half upgraded", old.Get(id).Name())
		}
	}
	return count
}

func TestADamagedFileIsNotUpgraded(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write("muckle.db", string(readFile(t, worldFixture(1))))
	file, err := sql.Open("sqlite", s.path("muckle.db"))
	noError(t, err)
	_, err = file.Exec("UPDATE objects SET home = 99999 WHERE id = 1")
	noError(t, errors.Join(err, file.Close()))
	before := s.read("muckle.db")
	s.refuses("is damaged", serveArgs()...)
	if s.read("muckle.db") != before {
		t.Error("the file was changed")
	}
}

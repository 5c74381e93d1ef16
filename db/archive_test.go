package db

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

const day = 24 * time.Hour

func newArchive(t *testing.T) *Archive {
	path := filepath.Join(t.TempDir(), "w.db")
	noError(t, Create(path, village(500), NoSync))
	return &Archive{World: path, Folder: filepath.Join(t.TempDir(), "backups"), Keep: 2, Now: time.Now}
}

// runFor lets the schedule run in a bubble, whose clock starts at midnight on 2000-01-01.
func runFor(a *Archive, span time.Duration) (failures int) {
	ctx, cancel := context.WithTimeout(context.Background(), span)
	defer cancel()
	a.Run(ctx, day, func(_ string, err error) {
		if err != nil {
			failures++
		}
	})
	return failures
}

func wantNames(t *testing.T, a *Archive, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range must(os.ReadDir(a.Folder)) {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestScheduleKeepsTheNewestAcrossRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArchive(t)
		must(a.Backup(t.Context()))
		for _, name := range []string{"other-2000-01-01T000000.000Z.db", "w-2000-01-01T000000.000Z.db.ABC.partial", "w-notes.db"} {
			noError(t, os.WriteFile(filepath.Join(a.Folder, name), nil, 0o600))
		}
		for range 8 {
			runFor(a, 10*time.Hour)
		}
		wantNames(t, a, "other-2000-01-01T000000.000Z.db", "w-2000-01-01T000000.000Z.manual.db",
			"w-2000-01-03T010000.000Z.db", "w-2000-01-04T010000.000Z.db", "w-notes.db")
	})
}

func TestFailedBackupsAreReportedAndPushNothingOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newArchive(t)
		runFor(a, 2*day)
		scribble(t, a.World, 40960)
		if got := runFor(a, 3*time.Hour+time.Minute); got != 3 {
			t.Errorf("%d failures were reported, want one an hour", got)
		}
		wantNames(t, a, "w-2000-01-01T010000.000Z.db", "w-2000-01-02T010000.000Z.db")
	})
}

package db

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"muckle/muck"
	"muckle/muck/world"
)

func TestBackupHoldsWhatIsStillInTheLog(t *testing.T) {
	path := created(t, village(5))
	d, w := opened(t, path, NoSync)
	destination := filepath.Join(t.TempDir(), "copy.db")
	for _, backup := range []func(context.Context, string, string) error{Backup, ReplaceBackup} {
		noError(t, d.Commit(describe(w, "fresh")))
		noError(t, backup(t.Context(), path, destination))
		wantFile(t, destination, w)
		if got := must(filepath.Glob(destination + "*")); !slices.Equal(got, []string{destination}) {
			t.Errorf("files are %q, want the backup alone", got)
		}
	}
}

func TestFailedBackupKeepsWhatWasThere(t *testing.T) {
	want := village(5)
	damaged, good, served := created(t, village(500)), created(t, want), created(t, want)
	scribble(t, damaged, 40960)
	opened(t, served)
	diary := filepath.Join(t.TempDir(), "diary.txt")
	noError(t, os.WriteFile(diary, []byte("dear diary"), 0o600))
	for name, tt := range map[string]struct{ got, want error }{
		"the name is taken":     {Backup(t.Context(), served, good), ErrExists},
		"the source is damaged": {ReplaceBackup(t.Context(), damaged, good), errDamaged},
		"the source is missing": {ReplaceBackup(t.Context(), good+"x", good), ErrMissing},
		"a server has it":       {ReplaceBackup(t.Context(), good, served), ErrInUse},
		"it is no backup":       {ReplaceBackup(t.Context(), good, diary), errNotWorld},
		"there is no folder":    {Backup(t.Context(), good, filepath.Join(t.TempDir(), "no", "such.db")), os.ErrNotExist},
	} {
		if !errors.Is(tt.got, tt.want) {
			t.Errorf("%s: got %v, want %v", name, tt.got, tt.want)
		}
	}
	if ReplaceBackup(t.Context(), served, served+"-wal") == nil || ReplaceBackup(t.Context(), good, good) == nil {
		t.Error("a backup replaced its own source")
	}
	wantFile(t, good, want)
	if left := must(filepath.Glob(filepath.Join(filepath.Dir(good), "*partial*"))); len(left) > 0 {
		t.Errorf("%q was left behind", left)
	}
}

// wantOutage commits while writing is blocked, and again once it is not.
func wantOutage(t *testing.T, path string, d *DB, w *world.World, unblock func()) {
	t.Helper()
	tx := w.Begin(epoch)
	for i := range 2000 {
		tx.SetProp(w.Get(world.Root), fmt.Sprint("big/", i), world.Text(fmt.Sprintf("%200d", i)))
	}
	tx.SetRecord("timer", "1", "due")
	tx.Keep()
	batch := w.Seal()
	if err := d.Commit(batch); !errors.Is(err, muck.ErrUnwritable) {
		t.Fatalf("commit gave %v, want %v", err, muck.ErrUnwritable)
	}
	w.Revert(batch)
	if err := d.Probe(); !errors.Is(err, muck.ErrUnwritable) {
		t.Errorf("probe gave %v, want %v", err, muck.ErrUnwritable)
	}
	unblock()
	wantFile(t, path, w)
	noError(t, d.Probe())
	noError(t, d.Commit(describe(w, "after")))
	wantFile(t, path, w)
}

func TestFullDatabaseWritesNothingThenResumes(t *testing.T) {
	path := created(t, village(5))
	d, w := opened(t, path, NoSync)
	noError(t, d.writer.conn.exec("PRAGMA max_page_count = 12"))
	wantOutage(t, path, d, w, func() { noError(t, d.writer.conn.exec("PRAGMA max_page_count = 100000")) })
}

func TestHeldWriteLockWritesNothingThenResumes(t *testing.T) {
	path := created(t, village(5))
	d, w := opened(t, path, NoSync)
	noError(t, d.writer.conn.exec("PRAGMA busy_timeout = 10"))
	other := must(connect(path, "rw"))
	noError(t, other.exec("BEGIN IMMEDIATE"))
	wantOutage(t, path, d, w, other.close)
}

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// replicated is a site whose world Litestream follows. Its server has stopped, and backup.db lacks the last thing made.
type replicated struct {
	*site
	litestream *process
}

func newReplicated(t *testing.T) *replicated {
	mucktest.Program(t, "litestream")
	r := &replicated{site: newSite(t)}
	server := r.serve("--world", mucktest.AnyWorld())
	r.replicate()
	wizard := server.wizard()
	// The crates spread the world over many pages, so that a replica which mixes two files is not sound by luck.
	wantText(t, wizard.Ask(`@lua for i = 1, 50 do world.create("thing", { name = "crate", location = here, description = ("x"):rep(6000) }) end`), "Done.")
	wizard.Ask("@create heirloom")
	r.run("backup", "backup.db")
	wizard.Ask("@create mistake")
	r.wantReplica()
	server.stop()
	return r
}

func (r *replicated) url() string { return "file://" + r.path("replica") }

// replicate has Litestream look for changes far more often than its usual once a second.
func (r *replicated) replicate() {
	const config = `dbs: [{path: %q, monitor-interval: 50ms, replica: {url: %q, sync-interval: 50ms}}]`
	r.write("litestream.yml", fmt.Sprintf(config, r.path("muckle.db"), r.url()))
	r.litestream = r.start(mucktest.Program(r.t, "litestream"), "replicate", "-config", "litestream.yml")
}

// wantReplica waits until the replica holds the same world, and wants it sound on the way.
func (r *replicated) wantReplica() {
	r.t.Helper()
	eventually(r.t, "the replica to catch up", func() bool {
		file := filepath.Join(r.t.TempDir(), "restored.db")
		if exec.Command(r.litestream.Path, "restore", "-o", file, r.url()).Run() != nil {
			return false
		}
		r.run("check", "--db", file)
		return r.run("export", "--db", file) == r.run("export")
	})
}

// resume starts both again, and gives what the wizard carries.
func (r *replicated) resume() string {
	server := r.serve()
	r.replicate()
	carried := server.wizard().Ask("inventory", "@create postscript")
	r.wantReplica()
	return carried
}

func (r *replicated) shell(script string) {
	r.start(mucktest.Program(r.t, "sh"), "-c", script).wantExit(0)
}

func TestRestoringBesideLitestream(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		prepare     func(*replicated)
		file        string
		keepsNewest bool
	}{
		"a backup":        {func(*replicated) {}, "backup.db", false},
		"the replica":     {func(r *replicated) { r.start(r.litestream.Path, "restore", "-o", "restored.db", r.url()).wantExit(0) }, "restored.db", true},
		"a repaired copy": {func(r *replicated) { r.run("check", "--repair", "mended.db") }, "mended.db", true},
		"an export":       {func(r *replicated) { r.run("export", "--db", "backup.db", "-o", "world.txt") }, "world.txt", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newReplicated(t)
			tt.prepare(r)
			r.refuses("such as Litestream", "import", tt.file, "--replace")
			r.refuses("such as Litestream", "backup", "--db", "backup.db", "muckle.db", "--replace")
			r.wantReplica()
			r.litestream.stop()
			r.run("import", tt.file, "--replace")
			if carried := r.resume(); !strings.Contains(carried, "heirloom") || strings.Contains(carried, "mistake") != tt.keepsNewest {
				t.Errorf("the wizard carries:\n%s", carried)
			}
		})
	}
}

func TestChangesInPlaceBesideLitestream(t *testing.T) {
	t.Parallel()
	r := newReplicated(t)
	r.stdin = "new-secret\n"
	r.run("passwd", "Wizard", "--fast-hashing")
	r.run("export", "--owner", "Wizard", "-o", "area.txt")
	r.run("import", "area.txt")
	r.wantReplica()
	wantText(t, r.serve().login("Wizard", "new-secret").Ask("@create postscript"), "postscript")
	r.wantReplica()
}

func TestMovingTheFileByHandBesideLitestream(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells who has a file that has been moved away")
	}
	for name, script := range map[string]string{
		"with its log": "mkdir old && mv muckle.db muckle.db-* old/",
		"alone":        "mv muckle.db bad.db",
		"removed":      "rm muckle.db muckle.db-*",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newReplicated(t)
			r.shell("mkdir staging && cp backup.db staging/muckle.db && cp muckle.db.lock staging/ && " + script)
			for _, args := range [][]string{{"import", "backup.db"}, {"import", "backup.db", "--replace"}, serveArgs()} {
				r.refuses("Litestream", args...)
			}
			r.shell("cp backup.db muckle.db")
			r.refuses("Litestream", serveArgs()...)
			r.shell("rm muckle.db")
			r.serve("--db", "staging/muckle.db") // a copy of the folder is another world
			r.litestream.kill()
			r.run("import", "backup.db")
			mucktest.Lacks(t, r.resume(), "mistake")
		})
	}
}

func TestReplaceKeepsTheOldWorldWithItsLog(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	s.run("backup", "backup.db")
	server.wizard().Ask("@create lantern")
	s.refuses("no world was made: muckle.db is in use", "import", "backup.db", "--replace")
	server.kill()
	s.write("diary.txt", "dear diary")
	s.refuses("dear diary", "import", "diary.txt", "--replace")
	s.run("export", "--owner", "Wizard", "-o", "area.txt")
	s.refuses("is an area", "import", "area.txt", "--replace")
	s.refuses("is a folder", "import", "backup.db", "--replace", "--db", ".")

	said := s.run("import", "backup.db", "--replace")
	kept := s.matches("muckle.db.replaced-*Z")
	if len(kept) != 1 {
		t.Fatalf("the old worlds are %q, want one", kept)
	}
	wantText(t, said, filepath.Base(kept[0]))
	wantText(t, s.run("export", "--db", kept[0]), "lantern")
	mucktest.Lacks(t, s.run("export"), "lantern")

	s.write("muckle.db", "a header that is beyond repair")
	s.run("import", "backup.db", "--replace")
	s.run("check")
	noError(t, os.Remove(s.path("muckle.db")))
	mucktest.Lacks(t, s.run("import", "backup.db", "--replace"), "replaced")
}

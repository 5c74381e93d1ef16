package main

import (
	"context"
	"database/sql"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// outsider is another program's connection to a world file.
func (s *site) outsider(name string) func(statement string) {
	pool, err := sql.Open("sqlite", s.path(name)+"?_pragma=busy_timeout(60000)")
	noError(s.t, err)
	conn, err := pool.Conn(context.Background())
	noError(s.t, err)
	s.t.Cleanup(func() { _, _ = conn.Close(), pool.Close() })
	return func(statement string) {
		_, err := conn.ExecContext(context.Background(), statement)
		noError(s.t, err)
	}
}

func TestExportAndImportGiveTheSameWorld(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("--world", "starter").wizard().Ask("@create lantern", `@describe lantern=It says "hello" \ 本`)
	first := s.run("export")
	s.run("export", "-o", "world.txt")
	s.refuses("never overwrites", "import", "world.txt")
	s.refuses("is a world file", "export", "-o", "muckle.db")
	s.run("import", "world.txt", "--db", "copy.db")
	s.refuses("is a world file", "export", "-o", "copy.db")
	if again := s.run("--db", "copy.db", "export"); again != s.read("world.txt") {
		t.Error("the second export differs from the first")
	}
	wantText(t, s.serve("--db", "copy.db").wizard().Ask("look lantern"), `It says "hello" \ 本`)

	s.stdin = first[:len(first)/2]
	s.refuses("line", "import", "-", "--db", "half.db")
	s.write("diary.txt", "dear diary")
	s.refuses("dear diary", "import", "diary.txt", "--db", "half.db")
	if made := s.matches("half.db*"); len(made) > 0 {
		t.Errorf("a failed import left %q", made)
	}
}

func TestGamesGoOnAfterExportAndImport(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server, _ := s.midPlay()
	server.kill()
	s.stdin = s.run("export")
	s.run("import", "-", "--db", "copy.db")
	if s.run("export", "--db", "copy.db") != s.stdin {
		t.Error("the second export differs from the first")
	}
	wantGamesToGoOn(s.serve("--db", "copy.db"))
}

func TestAreaMovesToAnotherWorld(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	from := s.serve()
	wizard := from.wizard()
	wizard.Ask("@pcreate Ann=secret-1", "@set *Ann=BUILDER")
	ann := from.login("Ann", "secret-1")
	hall, vault, key := ann.Make("@dig Hall"), ann.Make("@dig Vault"), ann.Make("@create key")
	wizard.Ask("@teleport *Ann=" + hall)
	ann.Ask("@open down="+vault, "@lock down="+key, "@fail down=It is locked.", "drop key")
	ann.Ask("@script glint", `function on.look(e) return "It glints." end`, ".save", ".quit", "@hook key=glint")
	s.run("export", "--owner", "ann", "-o", "area.txt")

	to := s.serve("--db", "other.db")
	to.wizard().Ask("@create a", "@create b", "@create c", "@pcreate Bea=secret-2")
	s.refuses("in use", "import", "area.txt", "--db", "other.db")
	to.kill()
	s.refuses("needs a world", "import", "area.txt", "--db", "absent.db")
	s.refuses(`no player named "Ann"`, "import", "area.txt", "--db", "other.db")
	wantText(t, s.run("import", "area.txt", "--db", "other.db", "--owner", "Bea"), hall+` is now #6, the room "Hall"`)
	s.run("check", "--db", "other.db")
	to = s.serve("--db", "other.db")
	to.wizard().Ask("@teleport *Bea=#6")
	bea := to.login("Bea", "secret-2")
	wantText(t, bea.Ask("down"), "It is locked.")
	wantText(t, bea.Ask("look key", "get key", "down"), "It glints.", "Vault")
}

func TestFactsAndSignalsTravelInAnExport(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	from := s.serve()
	wizard := from.wizard()
	hall := wizard.Make("@dig Hall")
	wizard.Ask("@teleport me="+hall, "@install arena", "@script clock", `signals.noon = "Twelve." function facts.hour() return 12 end`, ".save", ".quit", "drop clock",
		"@open chime=nil", "@when clock.noon=chime=Bong.", "@when herald.victory=chime=Hurrah.", "@open gate=nil", "@success gate=It opens.", "@lock gate=clock.hour>=12|herald.wins>0")
	s.run("export", "-o", "world.txt")
	s.run("export", "--room", hall[1:], "-o", "area.txt")

	s.run("import", "world.txt", "--db", "copy.db")
	wantText(t, s.serve("--db", "copy.db").wizard().Ask("@signal clock.noon", "@signal herald.victory", "gate"), "Bong.", "Hurrah.", "It opens.")

	s.serve("--db", "other.db").kill()
	wantText(t, s.run("import", "area.txt", "--db", "other.db"), `#2, the room "Hall"`, `type "@when OBJECT.victory=#4=Hurrah."`, "asks a fact of a game that stayed behind")
	reply := s.serve("--db", "other.db").wizard().Ask("@teleport me=#2", "@signal clock.noon", "gate", "@when")
	wantText(t, reply, "Bong.", "It opens.", "1 @when found")
}

func TestFuzzballDumpIsToldByContent(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	wantText(t, s.run("import", mucktest.Shared(t, "data/fuzzball/harbour.db")), "Foxen9")
	s.run("check")
}

func TestCheckRepairsACopy(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	server.wizard().Ask("@create lantern")
	wantText(t, s.run("check"), "sound")
	server.kill()
	s.outsider("muckle.db")("UPDATE objects SET home = 99 WHERE name = 'lantern'")
	s.refuses("--repair", serveArgs()...)
	s.refuses("1 fault", "check")
	s.refuses("already exists", "check", "--repair", "muckle.db")
	wantText(t, s.run("check", "--repair", "mended.db"), "home #99")
	s.refuses("1 fault", "check")
	wantText(t, s.serve("--db", "mended.db").wizard().Ask("inventory"), "lantern")
}

func TestCheckListsEveryFault(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve().stop()
	s.outsider("muckle.db")("WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 300) INSERT INTO places SELECT 100 + i, 0, i FROM n")
	if got := strings.Count(s.run("check", "--repair", "mended.db"), "has a place but no object"); got != 300 {
		t.Errorf("%d faults are listed, want 300", got)
	}
}

func TestBackupUnderLoad(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	load := s.start(mucktest.Binary(t, "muckload"), "--addr", server.address("telnet"), "--wizard", "Wizard:"+mucktest.Password,
		"--players", "20", "--seconds", "1", "--warmup", "0s", "--timeout", "1m")
	s.run("backup", "copy.db")
	s.refuses("--replace", "backup", "copy.db")
	for load.running() {
		s.run("backup", "copy.db", "--replace")
		s.run("check", "--db", "copy.db")
	}
	load.wantExit(0)
	s.run("import", "copy.db", "--db", "restored.db")
	for _, name := range []string{"copy.db", "restored.db"} {
		wantText(t, s.serve("--db", name).wizard().Ask("@find Egg"), "Whole Egg")
	}
}

func TestWizardsAndTheScheduleMakeBackups(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve("--backup-every", "1s", "--backup-keep", "2")
	wizard := server.wizard()
	wizard.Ask("@create lantern")
	for range 3 {
		wantText(t, wizard.Ask("@backup"), ".manual.db")
	}
	manual := s.matches("muckle.db.backups/*.manual.db")
	if len(manual) != 2 {
		t.Fatalf("the folder holds %q, want the newest two", manual)
	}
	wantText(t, s.run("export", "--db", manual[1]), `"lantern"`)
	eventually(t, "a scheduled backup", func() bool { return strings.Contains(server.stderr.String(), "scheduled backup written") })
}

func TestFailedBackupsAreHeard(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.write("plain", "a file, not a folder")
	server := s.serve("--backup-dir", "plain/backups", "--backup-every", "1s")
	wantText(t, server.wizard().Ask("@backup"), "No backup was made")
	s.refuses("plain", "backup", "plain/copy.db")
	eventually(t, "a complaint", func() bool { return strings.Contains(server.stderr.String(), "scheduled backup failed") })
}

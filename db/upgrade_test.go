package db

import (
	"database/sql/driver"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"modernc.org/sqlite"
)

// The test runs itself again, and that process is killed from within a step, when part of it is in the log already.
func TestKillInMidUpgradeLeavesTheOldWorld(t *testing.T) {
	const variable, last = "MUCKLE_TEST_UPGRADE_TO_KILL", "killed in mid-step"
	const step = "PRAGMA cache_size = 1; UPDATE objects SET name = name || hex(zeroblob(500))"
	if path := os.Getenv(variable); path != "" {
		sqlite.MustRegisterScalarFunction("die", 0, func(*sqlite.FunctionContext, []driver.Value) (driver.Value, error) {
			fmt.Println(last)
			noError(t, must(os.FindProcess(os.Getpid())).Kill())
			select {}
		})
		_, err := open(path, append(currentFormat(), step, "SELECT die()"))
		t.Fatalf("the upgrade ended with %v", err)
	}
	for mode, log := range map[string]string{"WAL": "-wal", "DELETE": "-journal"} { // a world that was served, and a backup
		want := village(200)
		path := created(t, want)
		must(connect(path, "rw", "journal_mode("+mode+")")).close()
		child := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+path)
		if output, _ := child.CombinedOutput(); strings.TrimSpace(string(output)) != last {
			t.Fatalf("the upgrade was not killed:\n%s", output)
		}
		if must(os.Stat(path+log)).Size() == 0 {
			t.Fatal("the kill came before anything was written")
		}
		wantFile(t, path, want)
		wantFile(t, fmt.Sprint(path, ".format-", FormatVersion), want)

		noError(t, must(open(path, append(currentFormat(), step))).Close())
		c := must(connect(path, "ro"))
		got := must(c.number("SELECT count(*) FROM objects WHERE length(name) BETWEEN 1000 AND 1999"))
		c.close()
		if got != int64(want.Len()) {
			t.Errorf("%d objects were upgraded just once, want %d", got, want.Len())
		}
	}
}

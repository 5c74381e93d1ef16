package scripts_test

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// released is this folder as it was at the last release. It is a file so that the test needs no git history,
// and lies elsewhere since all that is here goes into the binary:
//
//	git archive --format=zip -9 -o cmd/muckle/testdata/released-scripts.zip 50b569a:scripts
const released = "../cmd/muckle/testdata/released-scripts.zip"

// The released packages stand for those that others wrote for that release. So they get
// today's libraries, as those would, and the released tests of the libraries check today's.
func TestTheReleasedPackagesStillPass(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays every game a second time")
	}
	t.Parallel()
	root := t.TempDir()
	files, err := zip.OpenReader(released)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.CopyFS(root, files), files.Close()); err != nil {
		t.Fatal(err)
	}
	libraries, err := os.ReadDir(filepath.Join(root, "lib"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range libraries {
		if strings.HasSuffix(file.Name(), "_test.lua") {
			continue
		}
		if err := os.Remove(filepath.Join(root, "lib", file.Name())); err != nil {
			t.Fatal(err)
		}
	}
	if !long() {
		shorten(t, root)
	}
	runAll(t, root)
}

// shorten does to the released tests what rounds does to today's. A long run leaves them as they were released.
func shorten(t *testing.T, root string) {
	for name, edits := range map[string][]string{
		"idlerpg/tests/month_test.lua": {
			"day = 1, 30", "day = 1, 5", "* 30 /", "* 5 /", "30 * 86400", "5 * 86400", `idlers"), 72`, `idlers"), 12`,
			"advance 15d", "advance 3d", "15 * 86400", "3 * 86400",
			"local heard, thefts", `realm:admin("set quest_min_level=0") local heard, thefts`,
			"local quest =", `if day % 2 == 0 then realm:admin("newquest") end local quest =`,
		},
		"trading/bots_test.lua": {
			"SEEDS = 100", "SEEDS = 10",
			"screen = turn(", `screen = turn == careless and seed == SEEDS and player:type("resign", "yes") or turn(`,
		},
		"karma/bots_test.lua":       {"seed = 1, 3", "seed = 1, 1"},
		"karma/cost_test.lua":       {"IDLE_OFFICES = 1000", "IDLE_OFFICES = 40"},
		"social/world_test.lua":     {"seed = 1, 3", "seed = 1, 1"},
		"trading/property_test.lua": {"seed = 1, 4", "seed = 1, 1"},
	} {
		path := filepath.Join(root, name)
		source, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, []byte(strings.NewReplacer(edits...).Replace(string(source))), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

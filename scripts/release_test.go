package scripts_test

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// released is this folder as it was at the last release. It is a file so that the test needs no git history,
// and lies elsewhere since all that is here goes into the binary:
//
//	git archive --format=zip -9 -o cmd/muckle/testdata/released-scripts.zip 50b569a:scripts
const released = "../cmd/muckle/testdata/released-scripts.zip"

// The released packages stand for those that others wrote for that release. So they get
// today's libraries, as those would, and the released tests of the libraries check today's.
func TestTheReleasedPackagesStillPass(t *testing.T) {
	if !mucktest.Long() {
		t.Skip("it plays every game's long seeded rounds a second time; set MUCKLE_TEST_LONG=1")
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
	runAll(t, root)
}

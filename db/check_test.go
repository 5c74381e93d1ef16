package db

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"muckle/muck/world"
)

// wantRepaired checks a damaged file, and that the repaired copy is sound.
func wantRepaired(t *testing.T, path, wantFault string) *world.World {
	t.Helper()
	before := must(os.ReadFile(path))
	w, faults, err := Check(path)
	noError(t, err)
	if got := strings.Join(faults, "\n"); got == "" || !strings.Contains(got, wantFault) {
		t.Errorf("faults are %q, want %q", got, wantFault)
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the check changed the file")
	}
	if _, faults, err := Check(created(t, w)); err != nil || len(faults) > 0 {
		t.Errorf("the repaired copy has %q, %v", faults, err)
	}
	return w
}

func TestCheckPassesASoundFileInUse(t *testing.T) {
	path := created(t, village(10))
	opened(t, path)
	runSQL(t, path, "CREATE TABLE _litestream_seq (id INTEGER PRIMARY KEY, seq INTEGER)")
	if _, faults, err := Check(path); err != nil || len(faults) > 0 {
		t.Errorf("got %q, %v", faults, err)
	}
}

func TestCheckFindsPlantedDamage(t *testing.T) {
	for sql, want := range map[string]string{
		"UPDATE places SET location = 99 WHERE id = 4":                 "#4: location #99",
		"UPDATE places SET location = 5 WHERE id = 4":                  "#4: location #5",
		"UPDATE places SET location = 4 WHERE id = 3 OR id = 4":        "inside itself",
		"UPDATE places SET location = 2 WHERE id = 2":                  "#2: it was inside itself",
		"UPDATE places SET location = 2 WHERE id = 0":                  "the root had the parent",
		"DELETE FROM places WHERE id = 4":                              "#4: location",
		"INSERT INTO places VALUES (99, 0, 0)":                         "#99: it has a place",
		"UPDATE objects SET owner = 2 WHERE id = 4":                    "#4: owner #2",
		"UPDATE objects SET home = 99 WHERE id = 3":                    "#3: home #99",
		"UPDATE objects SET destinations = '0 99' WHERE id = 5":        "#5: destination #99",
		"UPDATE objects SET destinations = 'north' WHERE id = 5":       "#5: a column",
		"UPDATE objects SET name = NULL WHERE id = 4":                  "#4: a column",
		"UPDATE objects SET owner = 4294967297 WHERE id = 4":           "#4: a column",
		"UPDATE objects SET name = 'wizard' WHERE id = 3":              "another player's",
		"UPDATE objects SET type = 9 WHERE id = 4":                     "unknown type 9",
		"UPDATE objects SET type = 2 WHERE id = 0":                     "#0 is missing or is not a room",
		"DELETE FROM objects WHERE id = 1":                             "#1 is missing",
		"DELETE FROM objects WHERE id = 4":                             "#4: it has properties but no object",
		"UPDATE properties SET kind = 42 WHERE path = 'v/0'":           `"v/0" cannot be read`,
		"UPDATE properties SET value = 'x' WHERE path = 'v/6'":         `"v/6" cannot be read`,
		"INSERT INTO properties VALUES (4, 'V/0', 1, 'twin', 0)":       "spelt two ways",
		"INSERT INTO properties VALUES (4, '/lead', 1, 'slash', 0)":    "spelt two ways",
		"INSERT INTO passwords VALUES (4, 'hash')":                     "#4: it has a password",
		"INSERT INTO properties VALUES (4, '/', 1, 'nameless', 0)":     `"/" cannot be read`,
		"UPDATE records SET value = NULL":                              `record "setting"`,
		"UPDATE meta SET value = 3":                                    "next object number is 3",
		"DROP TABLE records":                                           "no such table: records",
		"DROP VIEW object_list; ALTER TABLE objects DROP COLUMN flags": "no such column: flags",
	} {
		t.Run(sql, func(t *testing.T) {
			path := created(t, village(0))
			runSQL(t, path, sql)
			wantRepaired(t, path, want)
		})
	}
}

func TestRepairSavesWhatLiesAroundBrokenPages(t *testing.T) {
	whole := village(3000)
	path := created(t, whole)
	pages := must(os.Stat(path)).Size() / 4096
	for page := int64(20); page < pages; page += 30 {
		scribble(t, path, page*4096)
	}
	w := wantRepaired(t, path, "the file:")
	described := 0
	for o := range w.All() {
		if text := o.Get(world.PropDescription); text.IsSet() && text == whole.Get(o.ID()).Get(world.PropDescription) {
			described++
		}
	}
	if described < 2600 || w.NextID() != whole.NextID() {
		t.Errorf("%d of 3000 things are whole and the next number is %v; want most of them, and %v", described, w.NextID(), whole.NextID())
	}
}

func TestRepairSavesTheStartOfACutFile(t *testing.T) {
	path := created(t, village(3000))
	noError(t, os.Truncate(path, must(os.Stat(path)).Size()/2+100))
	if w := wantRepaired(t, path, "the file:"); w.Len() < 1000 || w.Player("Alice") == nil {
		t.Errorf("%d objects are left, want about half of 3000", w.Len())
	}
}

func TestRandomDamageIsRefusedOrRepaired(t *testing.T) {
	path := created(t, village(100))
	whole := must(os.ReadFile(path))
	dice := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		spoilt := bytes.Clone(whole)
		for range 20 {
			spoilt[dice.IntN(len(spoilt))] = byte(dice.Uint32())
		}
		noError(t, os.WriteFile(path, spoilt, 0o600))
		_, readErr := Read(path)
		w, faults, err := Check(path)
		if err != nil {
			t.Logf("beyond repair: %v", err)
		} else if left := w.Check(); len(left) > 0 || readErr != nil && len(faults) == 0 {
			t.Fatalf("reading gave %v; the check found %q and left %v", readErr, faults, left)
		}
	}
}

package db

import (
	"bytes"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"muckle/muck/world"
)

var epoch = time.Unix(1_700_000_000, 0)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func awkwardValues() []world.Value {
	return []world.Value{
		world.Text("plain"), world.Text(""), world.Text("12"), world.Text("nul\x00 latin\xe9 é\n"), world.Text("{mpi}").Bless(true),
		world.Int(math.MinInt64), world.Int(0), world.Float(2), world.Float(math.Copysign(0, -1)), world.Float(math.Inf(1)), world.Float(math.NaN()),
		world.Bool(true), world.Bool(false), world.Ref(world.Nothing), world.Ref(999), world.Lock("#1|!#0"), world.List(), world.Table(),
	}
}

// village has room #2, player #3, thing #4 and link #5, and then some things.
func village(things int) *world.World {
	w := world.Minimal(epoch)
	tx := w.Begin(epoch)
	room := tx.Create(world.Room, "Square", w.Get(world.God), w.Get(world.Root))
	alice := tx.Create(world.Player, "Alice", nil, room)
	tx.SetHome(alice, room.ID())
	tx.SetRecord(world.Passwords, alice.ID().Key(), "hash")
	tx.SetRecord(world.Settings, "muckname", "Test")
	box := tx.Create(world.Thing, "box", alice, room)
	tx.SetHome(box, room.ID())
	for i, value := range awkwardValues() {
		tx.SetProp(box, fmt.Sprint("v/", i), value)
	}
	tx.SetDestinations(tx.Create(world.Link, "out;o", alice, room), []world.ID{world.Root, world.Home})
	for i := range things {
		if i%100 == 0 { // a million things in one transaction would take gigabytes
			w.Committed(w.Seal())
			tx = w.Begin(epoch)
		}
		thing := tx.Create(world.Thing, fmt.Sprint("pebble ", i), alice, room)
		tx.SetHome(thing, room.ID())
		tx.SetProp(thing, world.PropDescription, world.Text(fmt.Sprint("A smooth grey pebble, number ", i, " on the beach.")))
		tx.SetProp(thing, world.PropSuccess, world.Text("You pick it up."))
		tx.SetProp(thing, "weight", world.Int(int64(i)))
	}
	tx.Keep()
	w.Committed(w.Seal())
	return w
}

func created(t testing.TB, w *world.World) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a world?#%41.db")
	noError(t, Create(path, w, NoSync))
	return path
}

func opened(t testing.TB, path string, options ...Option) (*DB, *world.World) {
	t.Helper()
	d, err := Open(path, options...)
	noError(t, err)
	t.Cleanup(func() { noError(t, d.Close()) })
	w, err := d.Load()
	noError(t, err)
	return d, w
}

func runSQL(t testing.TB, path, sql string) {
	t.Helper()
	c := must(connect(path, "rw"))
	defer c.close()
	noError(t, c.exec(sql))
}

func wantFile(t *testing.T, path string, want *world.World) {
	t.Helper()
	got, err := Read(path)
	noError(t, err)
	if got, want := got.Fingerprint(), want.Fingerprint(); got != want {
		t.Fatalf("the file holds\n%.3000s\nwant\n%.3000s", got, want)
	}
}

func TestCreatedWorldLoadsTheSame(t *testing.T) {
	want := village(3000)
	if _, got := opened(t, created(t, want)); got.Fingerprint() != want.Fingerprint() {
		t.Error("the loaded world differs from the one that was written")
	}
}

func changeAtRandom(w *world.World, tx *world.Tx, dice *rand.Rand) {
	god, root := w.Get(world.God), w.Get(world.Root)
	id := 6 + world.ID(dice.IntN(int(w.NextID())-6))
	thing := w.Get(id)
	values := append(awkwardValues(), world.Value{}, world.Value{}, world.Value{}, world.Value{})
	switch roll := dice.IntN(8); {
	case thing == nil:
		thing = tx.Revive(id, world.Thing, 0, 0)
		tx.SetName(thing, "back")
		tx.SetOwner(thing, god)
		tx.Move(thing, root)
		tx.SetHome(thing, world.Root)
	case roll == 0:
		tx.SetHome(tx.Create(world.Thing, "new", god, root), world.Root)
	case roll == 1:
		tx.Destroy(thing)
	case roll == 2:
		tx.Move(thing, w.Get(world.ID(dice.IntN(5))))
		tx.Use(thing)
	case roll == 3:
		tx.SetRecord([]string{world.Passwords, "timer"}[dice.IntN(2)], fmt.Sprint(dice.IntN(9)), []string{"", "a", "7"}[dice.IntN(3)])
	case roll == 4:
		tx.SetFlags(thing, world.Flags(dice.Uint32()))
	default:
		tx.SetProp(thing, []string{"a", "A", "a/b", "A/B", "7", "weight"}[dice.IntN(6)], values[dice.IntN(len(values))])
	}
}

func TestFileFollowsRandomCommits(t *testing.T) {
	path := created(t, village(60))
	d, w := opened(t, path, NoSync)
	dice := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		tx := w.Begin(epoch.Add(time.Duration(round) * time.Second))
		for range 1 << dice.IntN(10) {
			changeAtRandom(w, tx, dice)
		}
		tx.Keep()
		batch := w.Seal()
		w.AddUses(batch, 20)
		noError(t, d.Commit(batch))
		w.Committed(batch)
		wantFile(t, path, w)
	}
}

func TestDeletesNeverScanATable(t *testing.T) {
	d, _ := opened(t, created(t, village(0)))
	for _, q := range d.writer.queues {
		for _, sql := range q.sql {
			noError(t, d.writer.conn.each("EXPLAIN QUERY PLAN "+strings.ReplaceAll(sql, "?", "1"), func(row []driver.Value) {
				if step := strings.Fields(row[3].(string)); step[0] == "SCAN" && strings.HasPrefix(sql, "DELETE FROM "+step[1]) {
					t.Errorf("%.60s: %s", sql, row[3])
				}
			}))
		}
	}
}

func TestCommitsAreSynced(t *testing.T) {
	d, _ := opened(t, created(t, village(0)))
	const full = 2
	if got := must(d.writer.conn.number("PRAGMA synchronous")); got != full {
		t.Errorf("synchronous = %d, want %d", got, full)
	}
}

func scribble(t *testing.T, path string, at int64) {
	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	must(file.WriteAt(bytes.Repeat([]byte{0xAB}, 4096), at))
	noError(t, file.Close())
}

func TestRefusedFilesAreNamedAndUntouched(t *testing.T) {
	sql := func(sql string) func(*testing.T, string) {
		return func(t *testing.T, path string) { runSQL(t, path, sql) }
	}
	for _, tt := range []struct {
		name  string
		spoil func(*testing.T, string)
		want  error
	}{
		{"newer", sql("PRAGMA user_version = 99"), errNewer},
		{"another program's", sql("PRAGMA application_id = 0"), errNotWorld},
		{"text", func(t *testing.T, path string) { noError(t, os.WriteFile(path, []byte("dear diary\n"), 0o600)) }, errNotWorld},
		{"empty", func(t *testing.T, path string) { noError(t, os.Truncate(path, 0)) }, errNotWorld},
		{"cut short", func(t *testing.T, path string) { noError(t, os.Truncate(path, 40960)) }, errDamaged},
		{"a page overwritten", func(t *testing.T, path string) { scribble(t, path, 40960) }, errDamaged},
		{"a table missing", sql("DROP TABLE records"), errDamaged},
		{"a dangling reference", sql("UPDATE places SET location = 9999 WHERE id = 4"), errDamaged},
		{"in use", func(t *testing.T, path string) { opened(t, path) }, ErrInUse},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := created(t, village(500))
			tt.spoil(t, path)
			before := must(os.ReadFile(path))
			d, err := Open(path)
			if err == nil {
				_, err = d.Load()
				noError(t, d.Close())
			}
			if !errors.Is(err, tt.want) || !strings.HasPrefix(err.Error(), path) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %q, want one line with the path and %q", err, tt.want)
			}
			if !bytes.Equal(before, must(os.ReadFile(path))) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestLockCoversEveryNameOfTheFile(t *testing.T) {
	path := created(t, village(0))
	alias := filepath.Join(t.TempDir(), "alias.db")
	if err := os.Symlink(path, alias); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	opened(t, path)
	if _, err := Open(alias); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v, want %v", err, ErrInUse)
	}
}

func TestCreateNeverOverwrites(t *testing.T) {
	want := village(1)
	path := created(t, want)
	if err := Create(path, village(2)); !errors.Is(err, ErrExists) {
		t.Errorf("got %v, want %v", err, ErrExists)
	}
	wantFile(t, path, want)
}

func describe(w *world.World, description string) *world.Batch {
	tx := w.Begin(epoch)
	tx.SetProp(w.Get(world.Root), world.PropDescription, world.Text(description))
	tx.SetHome(tx.Create(world.Thing, "marker", w.Get(world.God), w.Get(world.Root)), world.Root)
	tx.Keep()
	return w.Seal()
}

func TestCreateIgnoresWhatAnEarlierWorldLeft(t *testing.T) {
	earlier := created(t, village(100))
	d, w := opened(t, earlier)
	noError(t, d.Commit(describe(w, "stale")))
	path := filepath.Join(t.TempDir(), "new.db")
	noError(t, os.WriteFile(path+"-wal", must(os.ReadFile(earlier+"-wal")), 0o600))
	noError(t, os.WriteFile(path+".partial", []byte("half a world"), 0o600))
	want := village(1)
	noError(t, Create(path, want))
	wantFile(t, path, want)
	got := must(filepath.Glob(path + "*"))
	if want := []string{path, path + "-wal.orphan", path + ".lock"}; !slices.Equal(got, want) {
		t.Errorf("files are %q, want %q", got, want)
	}
}

func TestJournalLeftByAKill(t *testing.T) {
	want := village(500)
	path := created(t, want)
	c := must(connect(path, "rw", "cache_size(1)"))
	noError(t, c.exec("BEGIN; UPDATE objects SET name = 'half done'; DELETE FROM properties"))
	file, journal := must(os.ReadFile(path)), must(os.ReadFile(path+"-journal"))
	c.close()

	killed, fresh := filepath.Join(t.TempDir(), "killed.db"), filepath.Join(t.TempDir(), "fresh.db")
	for name, content := range map[string][]byte{killed: file, killed + "-journal": journal, killed + "-wal": nil, fresh + "-journal": journal} {
		noError(t, os.WriteFile(name, content, 0o600))
	}
	if _, got := opened(t, killed); got.Fingerprint() != want.Fingerprint() {
		t.Error("the journal was not rolled back")
	}
	noError(t, Create(fresh, village(1), NoSync))
	wantFile(t, fresh, village(1))
}

func TestUpgrade(t *testing.T) {
	if got := currentFormat().version(); got != FormatVersion {
		t.Fatalf("the steps lead to format %d, want %d", got, FormatVersion)
	}
	want := village(3)
	path := created(t, want)
	const step = "ALTER TABLE objects ADD colour TEXT DEFAULT 'red'"

	if _, err := open(path, append(currentFormat(), step, "not SQL")); err == nil {
		t.Fatal("a broken upgrade succeeded")
	}
	wantFile(t, path, want)

	noError(t, must(open(path, append(currentFormat(), step))).Close())
	c := must(connect(path, "ro"))
	defer c.close()
	if got := must(c.number("SELECT count(*) FROM objects WHERE colour = 'red'")); got != int64(want.Len()) {
		t.Errorf("%d objects were upgraded, want %d", got, want.Len())
	}
	if _, err := Open(path); !errors.Is(err, errNewer) {
		t.Errorf("the older build gets %v, want %v", err, errNewer)
	}
	wantFile(t, fmt.Sprint(path, ".format-", FormatVersion), want)
}

func TestViewsSpellOutTypesAndKinds(t *testing.T) {
	w := village(0)
	c := must(connect(created(t, w), "ro"))
	defer c.close()
	noError(t, c.each("SELECT id, type FROM object_list", func(row []driver.Value) {
		if want := w.Get(world.ID(row[0].(int64))).Type().String(); row[1] != want {
			t.Errorf("object %v is a %v, want %s", row[0], row[1], want)
		}
	}))
	noError(t, c.each("SELECT path, kind FROM property_list", func(row []driver.Value) {
		if want := w.Get(4).Get(row[0].(string)).Kind().String(); row[1] != want {
			t.Errorf("property %v is a %v, want %s", row[0], row[1], want)
		}
	}))
}

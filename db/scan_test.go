package db

import (
	"errors"
	"slices"
	"testing"
)

func TestScanVisitsEachRowOnce(t *testing.T) {
	c := must(connect(created(t, village(0)), "ro"))
	defer c.close()
	for sql, want := range map[string][]string{
		"SELECT name FROM objects WHERE id < 0":             nil,
		"SELECT name FROM objects WHERE id = 4":             {"box"},
		"SELECT name FROM objects WHERE id > 2 ORDER BY id": {"Alice", "box", "out;o"},
		"VALUES (''), (1), ('é'), (NULL), (x'41'), ('z')":   {"", "bad", "é", "bad", "bad", "z"},
	} {
		var got []string
		noError(t, c.scan(sql, func(row *columns) {
			text := row.text(0)
			if row.bad {
				text += "bad"
			}
			got = append(got, text)
		}))
		if !slices.Equal(got, want) {
			t.Errorf("%s gave %q, want %q", sql, got, want)
		}
	}
}

// Read has no page check beside it, so only the scan can notice.
func TestReadRefusesAPageThatBreaksAmidTheRows(t *testing.T) {
	path := created(t, village(500))
	c := must(connect(path, "ro"))
	page := must(c.number("SELECT pageno FROM dbstat WHERE name = 'properties' AND pagetype = 'leaf' LIMIT 1 OFFSET 3"))
	c.close()
	scribble(t, path, (page-1)*4096)
	_, err := Read(path)
	if _, amid := errors.AsType[stepError](err); !amid || !errors.Is(err, errDamaged) {
		t.Errorf("got %v, want %v from a step", err, errDamaged)
	}
}

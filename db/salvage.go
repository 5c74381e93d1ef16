package db

import (
	"database/sql/driver"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"muckle/muck/world"
)

// salvage copies the rows that can still be read to a scratch file, and checks that.
func salvage(path string, problems []string) (*world.World, []string, error) {
	// With a writable schema, SQLite reads a file that is shorter than its header says.
	source, err := openSnapshot(path, "writable_schema(1)")
	if err != nil {
		return nil, nil, beyondRepair(err)
	}
	defer source.close()
	folder, err := os.MkdirTemp("", "muckle-check")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	scratch := filepath.Join(folder, "salvage.db")
	if err := os.WriteFile(scratch, nil, privateFile); err != nil {
		return nil, nil, err
	}
	c, err := connectToFill(scratch)
	if err != nil {
		return nil, nil, err
	}
	defer c.close()
	if err := copyReadable(source, newWriter(c)); err != nil {
		return nil, nil, err
	}
	for i, problem := range problems {
		problems[i] = "the file: " + problem + "; rows that cannot be read are dropped"
	}
	w, faults, err := checkRows(c)
	return w, append(problems, faults...), err
}

// beyondRepair hides the cause from refusal, which would advise a repair.
func beyondRepair(err error) error {
	return fmt.Errorf("it is damaged beyond repair (%s); restore a backup", err.Error())
}

func copyReadable(source *conn, out *writer) error {
	meta := newRowQueue("REPLACE INTO meta VALUES ROWS", 2)
	return out.transaction(func() {
		for _, table := range []struct {
			name, key string
			queue     *rowQueue
		}{
			{"meta", "name", meta}, {"objects", "id", out.objects}, {"places", "id", out.places},
			{"properties", "object", out.properties}, {"passwords", "player", out.passwords}, {"records", "kind", out.records},
		} {
			readAround(source, table.name, table.key, func(row []driver.Value) {
				_, numbered := row[0].(int64)
				_, named := row[0].(string)
				textKeys := table.queue == meta || table.queue == out.records
				if len(row) == table.queue.columns && row[1] != nil && (numbered || named && textKeys) {
					out.add(table.queue, row...)
				}
			})
		}
		out.flush(meta)
	})
}

// readAround visits the rows of a table, some twice, stepping over pages that cannot be read.
func readAround(c *conn, table, key string, visit func([]driver.Value)) {
	// One by one across a lost page, then in longer steps across a lost branch.
	const carefulSteps = 256
	err := c.each(fmt.Sprintf("SELECT * FROM %s ORDER BY %s DESC", table, key), visit)
	for from, misses := int64(0), int64(0); err != nil && from <= math.MaxInt32; from += 1 << (misses / carefulSteps) {
		misses++
		err = c.each(fmt.Sprintf("SELECT * FROM %s WHERE %s >= %d", table, key, from), func(row []driver.Value) {
			visit(row)
			if id, numbered := row[0].(int64); !numbered {
				from = math.MaxInt32 // there is no stepping over names
			} else if id >= from && id <= math.MaxInt32 {
				from, misses = id, 0
			}
		})
	}
}

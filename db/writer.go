package db

import (
	"database/sql/driver"
	"math/bits"
	"strings"

	"muckle/muck/world"
)

// statementSizes is how many forms each statement has: for 1, 2, 4 … 64 rows.
// Starting a statement costs several times what one more row in it does.
const statementSizes = 7

// rowQueue gathers rows for one statement, and writes many at a time.
type rowQueue struct {
	sql     [statementSizes]string
	columns int
	args    []driver.NamedValue
}

// newRowQueue takes a statement whose ROWS stands for a list of rows.
func newRowQueue(sql string, columns int) *rowQueue {
	q := &rowQueue{columns: columns}
	row := ",(?" + strings.Repeat(",?", columns-1) + ")"
	for size := range q.sql {
		q.sql[size] = strings.Replace(sql, "ROWS", strings.Repeat(row, 1<<size)[1:], 1)
	}
	return q
}

// writer turns a world's rows into statements. It keeps the first error and
// writes nothing after it: SQLite may have rolled back by itself, and the next
// statement would then commit alone.
type writer struct {
	conn *conn
	err  error

	objects, places, properties, passwords, records                     *rowQueue
	goneObjects, gonePlaces, goneProperties, gonePasswords, goneRecords *rowQueue
	queues                                                              []*rowQueue
}

func newWriter(c *conn) *writer {
	w := &writer{conn: c}
	queue := func(sql string, columns int) *rowQueue {
		w.queues = append(w.queues, newRowQueue(sql, columns))
		return w.queues[len(w.queues)-1]
	}
	w.objects = queue("REPLACE INTO objects VALUES ROWS", 12)
	w.places = queue("REPLACE INTO places VALUES ROWS", 3)
	w.properties = queue("REPLACE INTO properties VALUES ROWS", 5)
	w.passwords = queue("REPLACE INTO passwords VALUES ROWS", 2)
	w.records = queue("REPLACE INTO records VALUES ROWS", 3)
	w.goneObjects = queue("DELETE FROM objects WHERE id IN (ROWS)", 1)
	w.gonePlaces = queue("DELETE FROM places WHERE id IN (ROWS)", 1)
	w.gonePasswords = queue("DELETE FROM passwords WHERE player IN (ROWS)", 1)
	// Without the inner SELECT, SQLite scans the whole table.
	w.goneProperties = queue("DELETE FROM properties WHERE (object, path) IN (SELECT * FROM (VALUES ROWS))", 2)
	w.goneRecords = queue("DELETE FROM records WHERE (kind, key) IN (SELECT * FROM (VALUES ROWS))", 2)
	return w
}

// transaction commits all the rows that fill adds, or none of them.
func (w *writer) transaction(fill func()) error {
	return w.conn.transaction(func() error {
		w.err = nil
		fill()
		for _, q := range w.queues {
			w.flush(q)
		}
		return w.err
	})
}

func (w *writer) add(q *rowQueue, values ...driver.Value) {
	if q.args = appendArgs(q.args, values...); len(q.args) == q.columns<<(statementSizes-1) {
		w.flush(q)
	}
}

func (w *writer) flush(q *rowQueue) {
	for rest := q.args; len(rest) > 0 && w.err == nil; {
		size := bits.Len(uint(len(rest)/q.columns)) - 1
		args := rest[:q.columns<<size]
		for i := range args {
			args[i].Ordinal = i + 1
		}
		w.err = w.conn.execPrepared(q.sql[size], args)
		rest = rest[len(args):]
	}
	clear(q.args)
	q.args = q.args[:0]
}

func (w *writer) object(r *world.Row) {
	w.add(w.objects, int64(r.ID), int64(r.Type), r.Name, int64(r.Owner), int64(r.Flags), int64(r.Home),
		world.JoinIDs(r.Destinations), r.Pennies, r.Created, r.Modified, r.Used, r.Uses)
}

func (w *writer) place(p world.Place) { w.add(w.places, int64(p.ID), int64(p.Location), p.Arrival) }

func (w *writer) remove(id world.ID) {
	w.add(w.goneObjects, int64(id))
	w.add(w.gonePlaces, int64(id))
}

func (w *writer) property(p world.PropRow) {
	if p.Value.IsSet() {
		w.add(w.properties, int64(p.ID), p.Path, int64(p.Value.Kind()), encodeValue(p.Value), p.Value.Blessed())
	} else {
		w.add(w.goneProperties, int64(p.ID), p.Path)
	}
}

func (w *writer) record(r world.RecordRow) {
	player, numbered := world.ParseID(r.Key)
	switch password := r.Kind == world.Passwords && numbered; {
	case password && r.Value == "":
		w.add(w.gonePasswords, int64(player))
	case password:
		w.add(w.passwords, int64(player), r.Value)
	case r.Value == "":
		w.add(w.goneRecords, r.Kind, r.Key)
	default:
		w.add(w.records, r.Kind, r.Key, r.Value)
	}
}

func (w *writer) nextID(id world.ID) {
	if w.err == nil {
		w.err = w.conn.execPrepared("REPLACE INTO meta VALUES ('next_id', ?)", appendArgs(nil, int64(id)))
	}
}

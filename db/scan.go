package db

import (
	"fmt"
	"reflect"
	"unsafe"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// scan is each for the rows of a world. It reads them from SQLite's own statement,
// since the driver's allocation for every column would be much of a large world's load.
func (c *conn) scan(sql string, visit func(*columns)) error {
	rows, err := c.raw.QueryContext(c.queries, sql, nil) // steps to the first row
	if err != nil {
		return c.withCause(err)
	}
	defer func() { _ = rows.Close() }()
	s := statement{c.thread(), uintptr(reflect.ValueOf(rows).Elem().FieldByName("pstmt").Uint())}
	row := &columns{statement: s}
	for sqlite3.Xsqlite3_data_count(s.thread, s.handle) > 0 {
		row.bad = false
		visit(row)
		if result := sqlite3.Xsqlite3_step(s.thread, s.handle); result != sqlite3.SQLITE_ROW && result != sqlite3.SQLITE_DONE {
			return c.withCause(stepError{int(result), libc.GoString(sqlite3.Xsqlite3_errstr(s.thread, result))})
		}
	}
	return nil
}

// stepError is like the driver's error, which only the driver can make.
type stepError struct {
	code int
	text string
}

func (e stepError) Error() string { return fmt.Sprintf("%s (%d)", e.text, e.code) }
func (e stepError) Code() int     { return e.code }

// statement is a query that stands at a row.
type statement struct {
	thread *libc.TLS
	handle uintptr
}

// cell is one column's value, until the statement steps on.
type cell struct {
	thread *libc.TLS
	handle uintptr
}

func (s statement) cell(i int) cell {
	return cell{s.thread, sqlite3.Xsqlite3_column_value(s.thread, s.handle, int32(i))}
}

func (c cell) datatype() int32 { return sqlite3.Xsqlite3_value_type(c.thread, c.handle) }
func (c cell) number() int64   { return sqlite3.Xsqlite3_value_int64(c.thread, c.handle) }
func (c cell) float() float64  { return sqlite3.Xsqlite3_value_double(c.thread, c.handle) }

// borrowedText lies in SQLite's memory, so it must be copied if it is to outlast the row.
func (c cell) borrowedText() string {
	start := sqlite3.Xsqlite3_value_text(c.thread, c.handle)
	text := libc.GoBytes(start, int(sqlite3.Xsqlite3_value_bytes(c.thread, c.handle)))
	return unsafe.String(unsafe.SliceData(text), len(text))
}

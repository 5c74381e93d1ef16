package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"modernc.org/libc"
	"modernc.org/sqlite"
)

// busyTimeout is how long a commit waits for another process's write lock.
// Players' output waits with it, so it is short.
const busyTimeout = 2 * time.Second

// conn is one SQLite connection, for one goroutine at a time. It uses the
// driver directly: database/sql would copy every value of every row again, and
// its Tx does not notice when SQLite rolls back by itself.
type conn struct {
	raw      driverConn
	prepared map[string]driver.Stmt
	// queries ends a query that is running when it ends.
	queries context.Context
}

type driverConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
	IsReadOnly(schema string) (bool, error)
	NewBackup(uri string) (*sqlite.Backup, error)
}

// connect opens an existing file in the mode "ro" or "rw".
func connect(path, mode string, pragmas ...string) (*conn, error) {
	// Both fail where the system lacks them, and SQLite's defaults then stand.
	_, _ = sqlite.OFDLocking(true) // locks survive another descriptor's close
	_, _ = sqlite.Fdatasync(true)  // a commit does not wait for the file's timestamps

	name, err := uri(path, mode)
	if err != nil {
		return nil, err
	}
	connector, err := sqlite.NewConnector(name)
	if err != nil {
		return nil, err
	}
	raw, err := connector.Connect(context.Background())
	if err != nil {
		return nil, err
	}
	c := &conn{raw: raw.(driverConn), prepared: map[string]driver.Stmt{}, queries: context.Background()}
	for _, pragma := range pragmas { // not in the URI, where a failure would lose its cause
		if err := c.exec("PRAGMA " + pragma); err != nil {
			c.close()
			return nil, err
		}
	}
	return c, nil
}

func uri(path, mode string, pragmas ...string) (string, error) {
	absolute, err := filepath.Abs(path)
	query := url.Values{
		"mode":      {mode},
		"_error_rc": {"1"}, // or an error may end with the text of an earlier result
		"_pragma":   append(pragmas, fmt.Sprintf("busy_timeout(%d)", busyTimeout.Milliseconds())),
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: query.Encode()}).String(), err
}

// connectToRead never changes what the file holds. It is read-only just where
// there is a log to protect: such a connection would leave an empty log behind
// it, and cannot roll back the journal that a kill leaves during the switch to WAL.
func connectToRead(path string, pragmas ...string) (*conn, error) {
	if real := realPath(path); exists(real+"-wal") && !exists(real+"-journal") {
		return connect(path, "ro", pragmas...)
	}
	return connect(path, "rw", pragmas...)
}

// thread is the C thread state that the driver keeps, and has no method for.
func (c *conn) thread() *libc.TLS {
	return (*libc.TLS)(reflect.ValueOf(c.raw).Elem().FieldByName("tls").UnsafePointer())
}

// close cannot lose anything: what was committed is in the file or its log.
func (c *conn) close() {
	for _, statement := range c.prepared {
		_ = statement.Close()
	}
	_ = c.raw.Close()
}

func (c *conn) exec(sql string, args ...driver.Value) error {
	_, err := c.raw.ExecContext(context.Background(), sql, appendArgs(nil, args...))
	return c.withCause(err)
}

// execPrepared is exec for a single statement that runs often.
func (c *conn) execPrepared(sql string, args []driver.NamedValue) error {
	statement := c.prepared[sql]
	if statement == nil {
		var err error
		if statement, err = c.raw.Prepare(sql); err != nil {
			return c.withCause(err)
		}
		c.prepared[sql] = statement
	}
	_, err := statement.(driver.StmtExecContext).ExecContext(context.Background(), args)
	return c.withCause(err)
}

func appendArgs(args []driver.NamedValue, values ...driver.Value) []driver.NamedValue {
	for _, value := range values {
		args = append(args, driver.NamedValue{Ordinal: len(args) + 1, Value: value})
	}
	return args
}

// transaction commits all that work writes, or none of it.
func (c *conn) transaction(work func() error) error {
	err := c.execPrepared("BEGIN IMMEDIATE", nil)
	if err != nil {
		return err
	}
	if err = work(); err == nil {
		err = c.execPrepared("COMMIT", nil)
	}
	if err != nil {
		_ = c.exec("ROLLBACK") // fails if SQLite has rolled back already
	}
	return err
}

// each calls visit for every row of a query.
func (c *conn) each(sql string, visit func(row []driver.Value)) error {
	rows, err := c.raw.QueryContext(c.queries, sql, nil)
	if err != nil {
		return c.withCause(err)
	}
	defer func() { _ = rows.Close() }()
	row := make([]driver.Value, len(rows.Columns()))
	for {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return c.withCause(err)
		}
		visit(row)
	}
}

// number is the integer that a query gives, or zero.
func (c *conn) number(sql string) (n int64, err error) {
	err = c.each(sql, func(row []driver.Value) { n, _ = row[0].(int64) })
	return n, err
}

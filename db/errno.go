package db

import (
	"fmt"
	"runtime"
	"syscall"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// withCause adds the system's own error to one that the connection has just given.
// SQLite has one code for a write that a quota refused and for one that the disk failed.
func (c *conn) withCause(err error) error {
	if err == nil || runtime.GOOS == "windows" { // where SQLite does not use errno
		return err
	}
	switch errno := c.errno(); code(err) {
	case sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_FSYNC, sqlite3.SQLITE_IOERR_TRUNCATE,
		sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_IOERR_CORRUPTFS:
		if errno != 0 {
			return fmt.Errorf("%w: %w", err, errno)
		}
	case sqlite3.SQLITE_CORRUPT: // which is also what a query makes of a page that the disk cannot read
		if errno == syscall.EIO {
			return fmt.Errorf("%w: %w", err, errno)
		}
	}
	return err
}

// errno is why the connection's last failed system call failed.
func (c *conn) errno() syscall.Errno {
	return syscall.Errno(libc.AtomicLoadPInt32(libc.X__errno_location(c.thread())))
}

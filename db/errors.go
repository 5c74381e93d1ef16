package db

import (
	"errors"
	"fmt"
	"syscall"

	sqlite3 "modernc.org/sqlite/lib"

	"muckle/muck"
)

// Why a file is refused. Each reads on from the file's name.
var (
	ErrMissing       = errors.New("does not exist")
	ErrExists        = errors.New("already exists")
	ErrInUse         = errors.New("is in use by another Muckle process")
	errOpenElsewhere = errors.New("is open in another program, such as Litestream or sqlite3; stop that first, and start it again afterwards")
	errNotWorld      = errors.New("is not a Muckle world")
	errNewer         = errors.New("is from a newer version of Muckle")
	errDamaged       = errors.New("is damaged")
)

// refusal names the file in an error from opening or reading it.
func refusal(path string, err error) error {
	switch {
	case code(err) == sqlite3.SQLITE_NOTADB:
		err = fmt.Errorf("%w, or its header is damaged; `muckle import` reads dumps and exports", errNotWorld)
	case outOfRoom(err):
		err = fmt.Errorf("no room on its disk: %w", err)
	case unreadable(err):
		err = fmt.Errorf("%w (%w)", errDamaged, err)
	}
	if errors.Is(err, errDamaged) {
		return fmt.Errorf("%s %w; restore a backup, or save what is left with `muckle check --db %s --repair NEW.db`", path, err, path)
	}
	for _, reason := range []error{ErrMissing, ErrExists, ErrInUse, errOpenElsewhere, errNotWorld, errNewer} {
		if errors.Is(err, reason) {
			return fmt.Errorf("%s %w", path, err)
		}
	}
	return fmt.Errorf("%s: %w", path, err)
}

type codedError interface {
	error
	Code() int
}

// code is SQLite's extended result code, or zero for any other error.
func code(err error) int {
	if failure, ok := errors.AsType[codedError](err); ok {
		return failure.Code()
	}
	return 0
}

// outOfRoom covers a full disk, a quota and a limit on file size. A failed
// sync is not among them: after one, nobody knows what the disk holds.
func outOfRoom(err error) bool {
	switch code(err) {
	case sqlite3.SQLITE_FULL:
		return true
	case sqlite3.SQLITE_IOERR_FSYNC:
		return false
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// writeFailure marks the errors that may pass.
func writeFailure(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case outOfRoom(err):
		return fmt.Errorf("%w: no room for %s: %w", muck.ErrUnwritable, path, err)
	case code(err)&0xff == sqlite3.SQLITE_BUSY:
		return fmt.Errorf("%w: another process holds the write lock on %s: %w", muck.ErrUnwritable, path, err)
	}
	return fmt.Errorf("write %w", refusal(path, err))
}

// failedRead is a page that the disk would not give.
func failedRead(err error) bool {
	return code(err) == sqlite3.SQLITE_IOERR_READ || code(err) == sqlite3.SQLITE_IOERR_CORRUPTFS
}

// unreadable covers broken pages, and a table or column that is missing.
func unreadable(err error) bool {
	return code(err)&0xff == sqlite3.SQLITE_CORRUPT || code(err) == sqlite3.SQLITE_ERROR
}

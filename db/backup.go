package db

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"
)

// Backup copies a world as it is at one moment to a new file, even while a
// server runs on it. The copy appears only when it is whole, checked and on disk.
func Backup(path, destination string) error {
	if exists(destination) {
		return refusal(destination, ErrExists)
	}
	return copyWorld(path, destination, newFile)
}

// ReplaceBackup is Backup, but a good copy takes the place of an earlier one.
func ReplaceBackup(path, destination string) error {
	if !exists(destination) {
		return Backup(path, destination)
	}
	if SameFile(path, destination) {
		return fmt.Errorf("%s is the world itself; name another file for the backup", destination)
	}
	earlier, _, err := openToRead(destination, currentFormat())
	if errors.Is(err, ErrNotWorld) || code(err) == sqlite3.SQLITE_NOTADB {
		return refusal(destination, fmt.Errorf("%w, so a backup does not replace it", ErrNotWorld))
	} else if err == nil {
		earlier.close()
	}
	if exists(realPath(destination) + ".lock") { // a server has run on it, and may still
		lock, err := lockWorld(destination)
		if err != nil {
			return refusal(destination, err)
		}
		defer func() { _ = lock.Close() }()
	}
	return copyWorld(path, destination, replaceFile)
}

// SameFile reports whether writing to other would harm the world at path.
func SameFile(path, other string) bool {
	target, err := os.Stat(other)
	if err != nil {
		return false
	}
	for _, suffix := range []string{"", "-wal", "-shm", ".lock"} {
		if info, err := os.Stat(realPath(path) + suffix); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	return false
}

func copyWorld(path, destination string, place placer) error {
	source, _, err := openToRead(path, currentFormat())
	if err != nil {
		return refusal(path, err)
	}
	defer source.close()
	// Absolute, or SQLite would read a name such as "file:x" as a URI.
	temporary, err := filepath.Abs(destination + "." + rand.Text()[:8] + ".partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary + "-journal") }()
	err = writeWhole(destination, temporary, true, func() error { return vacuumInto(source, temporary) }, place)
	switch {
	case err == nil:
		return nil
	case unreadable(err) || errors.Is(err, ErrDamaged):
		return refusal(path, err)
	}
	return fmt.Errorf("write %w", refusal(destination, err))
}

func vacuumInto(source *conn, path string) error {
	if err := source.exec("VACUUM INTO ?", path); err != nil {
		return err
	}
	written, err := connect(path, "ro")
	if err != nil {
		return err
	}
	defer written.close()
	return verify(written)
}

// Package db keeps a world in one SQLite file, which stays an ordinary WAL
// database that other processes can read.
package db

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/gofrs/flock"
)

// Option changes how a file is written.
type Option interface{ set(*settings) }

type settings struct {
	sync     bool
	progress Progress
}

func settingsOf(options []Option) settings {
	s := settings{sync: true, progress: func(int, int) {}}
	for _, option := range options {
		option.set(&s)
	}
	return s
}

// NoSync leaves out every wait for the disk. It is for worlds that are thrown away, as in tests.
const NoSync = syncing(false)

type syncing bool

func (on syncing) set(s *settings) { s.sync = bool(on) }

// Progress is an Option that hears how many objects Create has written.
type Progress func(done, total int)

func (p Progress) set(s *settings) { s.progress = p }

// DB is a world file that this process alone may change. It satisfies
// muck.Store, and is for one goroutine at a time.
type DB struct {
	// BeforeUpgrade names the copy that Open made of the file, if it upgraded it.
	BeforeUpgrade string

	path   string
	sync   bool
	lock   *flock.Flock
	writer *writer // opened late, so that a file which Load refuses stays as it was
}

// Open takes hold of a world file, and upgrades it if its format is older.
// A file that it refuses is left untouched.
func Open(path string, options ...Option) (*DB, error) {
	d, err := open(path, currentFormat())
	if err != nil {
		return nil, refusal(path, err)
	}
	d.sync = settingsOf(options).sync
	return d, nil
}

func open(path string, f format) (*DB, error) {
	if err := checkLitestream(path); err != nil {
		return nil, err
	}
	c, version, err := openToRead(path, f)
	if err != nil {
		return nil, err
	}
	defer c.close()
	lock, err := lockWorld(path)
	if err != nil {
		return nil, err
	}
	d := &DB{path: path, lock: lock}
	if version < f.version() {
		d.BeforeUpgrade = upgradeCopy(path, version)
		if err = verify(c); err == nil {
			_, err = readSound(c, c)
		}
		if err == nil {
			err = f.upgrade(path, version)
		}
	}
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	noteFile(path)
	return d, nil
}

// openToRead connects to a file if it is a world, and gives its format's version.
func openToRead(path string, f format, pragmas ...string) (*conn, int64, error) {
	if err := checkRegular(path); err != nil {
		return nil, 0, err
	}
	c, err := connectToRead(path, pragmas...)
	if err != nil {
		return nil, 0, err
	}
	version, err := f.identify(c)
	if err != nil {
		c.close()
		return nil, 0, err
	}
	return c, version, nil
}

// brokenPages lists what SQLite finds wrong with the file's structure.
func brokenPages(c *conn, check string) (problems []string, err error) {
	err = c.each("PRAGMA "+check, func(row []driver.Value) {
		for line := range strings.SplitSeq(fmt.Sprint(row[0]), "\n") {
			if line != "ok" && !strings.HasPrefix(line, "***") {
				problems = append(problems, line)
			}
		}
	})
	return problems, err
}

func verify(c *conn) error {
	problems, err := brokenPages(c, "quick_check(1)")
	if len(problems) > 0 {
		return fmt.Errorf("%w (%s)", errDamaged, problems[0])
	}
	return err
}

func (d *DB) openWriter() error {
	if d.writer != nil {
		return nil
	}
	synchronous := "synchronous(FULL)"
	if !d.sync {
		synchronous = "synchronous(OFF)"
	}
	// SQLite's automatic checkpoint would hide its errors, so write makes its own.
	c, err := connect(d.path, "rw", "journal_mode(WAL)", synchronous, "fullfsync(1)",
		"cache_size(-32768)", "temp_store(MEMORY)", "wal_autocheckpoint(0)", "journal_size_limit(20971520)")
	if err != nil {
		return err
	}
	if err := checkWritable(c); err != nil {
		c.close()
		return err
	}
	d.writer = newWriter(c)
	return nil
}

// checkWritable catches the two things that SQLite falls back from in silence.
func checkWritable(c *conn) error {
	if readOnly, err := c.raw.IsReadOnly("main"); readOnly || err != nil {
		return errors.Join(err, errors.New("this user may not write to it"))
	}
	logged, err := c.number("SELECT journal_mode = 'wal' FROM pragma_journal_mode")
	if err == nil && logged == 0 {
		return errors.New("its file system does not support SQLite's write-ahead log; move it to a local disk")
	}
	return err
}

// Close folds the log into the file and lets go of it. It may be called twice.
func (d *DB) Close() error {
	var err error
	if d.writer != nil {
		if err = d.checkpoint(); err != nil {
			err = fmt.Errorf("every change is saved in %s-wal, but that cannot be folded into %[1]s: %w", d.path, err)
		}
		d.writer.conn.close()
		d.writer = nil
	}
	return errors.Join(err, d.lock.Close())
}

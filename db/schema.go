package db

import (
	"context"
	_ "embed" // for the schema
	"fmt"
)

// FormatVersion is the version of the world files that this build writes.
const FormatVersion = 2

// applicationID is "Mukl", in the header of every world file.
const applicationID = 0x4d756b6c

//go:embed schema.sql
var firstSchema string

// format is the SQL that leads from each version to the next, starting at an
// empty file. A released step never changes: a new format adds one.
type format []string

// secondStep changes no table. But the rows may now hold what the first release would misread, such as locks on
// facts and the games' newer saves, so it has to refuse the file.
const secondStep = "SELECT 1"

func currentFormat() format { return format{firstSchema, secondStep} }

func (f format) version() int64 { return int64(len(f)) }

// apply brings a file up from a version, in one transaction.
func (f format) apply(c *conn, from int64) error {
	return c.transaction(func() error {
		for _, step := range f[from:] {
			if err := c.exec(step); err != nil {
				return err
			}
		}
		return c.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, f.version()))
	})
}

// identify gives the version of a world file that this build can read or upgrade.
func (f format) identify(c *conn) (int64, error) {
	id, err := c.number("PRAGMA application_id")
	if err != nil {
		return 0, err
	}
	version, err := c.number("PRAGMA user_version")
	switch {
	case err != nil:
		return 0, err
	case id != applicationID || version < 1:
		return 0, fmt.Errorf("%w: it is another program's SQLite database", errNotWorld)
	case version > f.version():
		return 0, fmt.Errorf("%w: its format is %d, and this one reads up to %d; upgrade Muckle", errNewer, version, f.version())
	}
	return version, nil
}

func upgradeCopy(path string, from int64) string { return fmt.Sprintf("%s.format-%d", path, from) }

// upgrade keeps a copy of the file as it was, which the older Muckle can still open.
func (f format) upgrade(path string, from int64) error {
	if err := copyWorld(context.Background(), path, upgradeCopy(path, from), replaceFile); err != nil {
		return fmt.Errorf("keep a copy before the upgrade: %w", err)
	}
	c, err := connect(path, "rw", "synchronous(FULL)")
	if err != nil {
		return err
	}
	defer c.close()
	if err := f.apply(c, from); err != nil {
		return fmt.Errorf("upgrade from format %d: %w", from, err)
	}
	return nil
}

package db

import (
	"database/sql/driver"
	"fmt"
	"math"
	"strings"
	"time"

	"muckle/muck/world"
)

// Check reads all of a file, even while a server runs on it, and changes
// nothing. It lists each fault with its cure, and gives the world so cured.
func Check(path string) (*world.World, []string, error) {
	w, faults, err := check(path)
	if err != nil {
		return nil, nil, refusal(path, err)
	}
	return w, faults, nil
}

func check(path string) (*world.World, []string, error) {
	c, err := openSnapshot(path)
	if unreadable(err) {
		return salvage(path, []string{err.Error()})
	} else if err != nil {
		return nil, nil, err
	}
	defer c.close()
	problems, err := brokenPages(c, fmt.Sprintf("integrity_check(%d)", math.MaxInt32))
	if len(problems) > 0 {
		return salvage(path, problems)
	}
	var w *world.World
	if err == nil {
		w, problems, err = checkRows(c)
	}
	if unreadable(err) {
		return salvage(path, []string{err.Error()})
	}
	return w, problems, err
}

// checkRows finds what Load refuses, and also stray rows that a server can live with.
func checkRows(c *conn) (*world.World, []string, error) {
	w, faults, err := readMended(c, c)
	if err != nil {
		return nil, nil, err
	}
	for _, fault := range w.Check() {
		faults = append(faults, fault.String())
	}
	faults = append(faults, dropStrayPasswords(w)...)
	err = c.each("SELECT id FROM places WHERE id NOT IN (SELECT id FROM objects)", func(row []driver.Value) {
		faults = append(faults, fmt.Sprintf("#%v: it has a place but no object; it is dropped", row[0]))
	})
	if err != nil {
		return nil, nil, err
	}
	err = c.scan("SELECT object, path FROM properties", func(stored *columns) {
		if o, path := w.Get(stored.id(0)), stored.text(1); o != nil && o.Prop(path) != nil && !speltAlike(o, path) {
			faults = append(faults, fmt.Sprintf("%v: property %q is spelt two ways, so it could not be removed; it has one spelling now", o.ID(), path))
		}
	})
	return w, faults, err
}

// speltAlike reports whether a row's path is the one that commits would write.
func speltAlike(o *world.Object, path string) bool {
	var at *world.Prop
	for name := range strings.SplitSeq(path, "/") {
		if at == nil {
			at = o.Prop(name)
		} else {
			at = at.Find(name)
		}
		if at == nil || at.Name() != name {
			return false
		}
	}
	return true
}

func dropStrayPasswords(w *world.World) (faults []string) {
	tx := w.Begin(time.Time{})
	for _, key := range w.RecordKeys(world.Passwords) {
		if id, ok := world.ParseID(key); !ok || !w.Get(id).Is(world.Player) {
			tx.SetRecord(world.Passwords, key, "")
			faults = append(faults, fmt.Sprintf("#%s: it has a password but is not a player; it is dropped", key))
		}
	}
	tx.Keep()
	w.Committed(w.Seal())
	return faults
}

package db

import (
	"cmp"
	"database/sql/driver"
	"fmt"
	"math"
	"strings"
	"time"

	"muckle/muck/world"
)

// Load reads the whole world. It refuses one that is not sound, or whose file is damaged.
func (d *DB) Load() (*world.World, error) {
	verified := make(chan error)
	go func() { verified <- d.verifyPages() }()
	w, err := d.load()
	if err = cmp.Or(<-verified, err); err == nil {
		err = d.openWriter()
	}
	if err != nil {
		return nil, refusal(d.path, err)
	}
	return w, nil
}

func (d *DB) verifyPages() error {
	c, err := connectToRead(d.path)
	if err != nil {
		return err
	}
	defer c.close()
	return verify(c)
}

// load reads the two large tables side by side. Nobody else writes to them
// while the lock is held, so two connections see the same world.
func (d *DB) load() (*world.World, error) {
	first, err := connectToRead(d.path)
	if err != nil {
		return nil, err
	}
	defer first.close()
	second, err := connectToRead(d.path)
	if err != nil {
		return nil, err
	}
	defer second.close()
	return readSound(first, second)
}

// Read loads a world as it is at one moment, even while a server runs on it.
func Read(path string) (*world.World, error) {
	c, err := openSnapshot(path)
	if err != nil {
		return nil, refusal(path, err)
	}
	defer c.close()
	w, err := readSound(c, c)
	if err != nil {
		return nil, refusal(path, err)
	}
	return w, nil
}

// openSnapshot gives a connection whose queries all see the same moment.
func openSnapshot(path string, pragmas ...string) (*conn, error) {
	c, version, err := openToRead(path, currentFormat(), pragmas...)
	if err != nil {
		return nil, err
	}
	if err = c.exec("BEGIN"); version < FormatVersion {
		err = fmt.Errorf("it has the older format %d; start the server on it once to upgrade it", version)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func readSound(first, second *conn) (*world.World, error) {
	w, faults, err := readMended(first, second)
	if len(faults) > 0 {
		problem, _, _ := strings.Cut(faults[0], "; it ")
		return nil, fmt.Errorf("%w (fault 1 of %d: %s)", errDamaged, len(faults), problem)
	}
	return w, err
}

// readMended gives a sound world, and what had to be mended to make it so.
func readMended(first, second *conn) (*world.World, []string, error) {
	r := reader{loader: world.NewLoader()}
	if err := r.readLargeTables(first, second); err != nil {
		return nil, nil, err
	}
	if err := r.readSmallTables(first); err != nil {
		return nil, nil, err
	}
	w, err := r.finish()
	return w, r.faults, err
}

// reader feeds rows to a loader, and notes those that it has to mend or leave out.
type reader struct {
	loader  *world.Loader
	highest world.ID
	faults  []string
	props   []world.PropRow // one object's, reused for the next
}

func (r *reader) fault(format string, args ...any) {
	r.faults = append(r.faults, fmt.Sprintf(format, args...))
}

func (r *reader) readLargeTables(first, second *conn) error {
	objects, err := newScan(first, selectObjects, decodeObject)
	if err != nil {
		return err
	}
	properties, err := newScan(second, selectProperties, decodeProperty)
	if err != nil {
		return cmp.Or(objects.close(), err)
	}
	if first != second {
		objects.readAhead()
		properties.readAhead()
	}
	property := properties.next()
	for object := objects.next(); object != nil; object = objects.next() {
		r.addObject(object)
		for property != nil && property.ID <= object.ID {
			property = r.addProperties(property, properties)
		}
	}
	for property != nil {
		property = r.addProperties(property, properties)
	}
	return cmp.Or(objects.close(), properties.close())
}

func (r *reader) addObject(o *storedObject) {
	if o.ID == world.Root && o.Type != world.Room || o.ID == world.God && o.Type != world.Player {
		return // finish makes it anew
	}
	if err := r.loader.Add(o.Row); err != nil {
		r.fault("%v; it is dropped", err)
		return
	}
	if r.highest = max(r.highest, o.ID); o.bad {
		r.fault("%v: a column of its row holds the wrong kind of value; it is reset", o.ID)
	}
}

// addProperties takes all of one object's properties, and gives the first of the next object's.
func (r *reader) addProperties(p *world.PropRow, rest *scan[world.PropRow]) *world.PropRow {
	id := p.ID
	for r.props = r.props[:0]; p != nil && p.ID == id; p = rest.next() {
		if p.Value.IsSet() && strings.Trim(p.Path, "/") != "" {
			r.props = append(r.props, *p)
		} else {
			r.fault("%v: property %q cannot be read; it is dropped", id, p.Path)
		}
	}
	if len(r.props) > 0 && !r.loader.SetProps(id, r.props) {
		r.fault("%v: it has properties but no object; it is dropped", id)
	}
	return p
}

func (r *reader) readSmallTables(c *conn) error {
	return cmp.Or(
		c.each("SELECT '"+world.Passwords+"', CAST(player AS TEXT), hash FROM passwords", r.addRecord),
		c.each("SELECT kind, key, value FROM records", r.addRecord),
		r.readNextID(c),
	)
}

func (r *reader) addRecord(row []driver.Value) {
	c := columns{row: row}
	if kind, key, value := c.text(0), c.text(1), c.text(2); c.bad {
		r.fault("record %q %q cannot be read; it is dropped", kind, key)
	} else {
		r.loader.SetRecord(kind, key, value)
	}
}

func (r *reader) readNextID(c *conn) error {
	next, err := c.number("SELECT value FROM meta WHERE name = 'next_id'")
	if next <= int64(r.highest) || next > math.MaxInt32 {
		r.fault("the next object number is %d, but the highest is %v; it follows that now", next, r.highest)
	} else {
		r.loader.SetNextID(world.ID(next))
	}
	return err
}

func (r *reader) finish() (*world.World, error) {
	for o := range world.Minimal(time.Now()).All() {
		if r.loader.Add(o.Row()) == nil {
			r.fault("%v is missing or is not a %v; it is made anew", o.ID(), o.Type())
		}
	}
	w, faults, err := r.loader.Finish()
	for _, fault := range faults {
		r.fault("%v", fault)
	}
	return w, err
}

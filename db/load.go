package db

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"sync"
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

// openSnapshot gives a connection whose queries all see the same moment. Every format so far has the same tables.
func openSnapshot(path string, pragmas ...string) (*conn, error) {
	c, _, err := openToRead(path, currentFormat(), pragmas...)
	if err != nil {
		return nil, err
	}
	if err := c.exec("BEGIN"); err != nil {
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
// Given two connections, it reads the properties while it reads and links the objects.
func readMended(first, second *conn) (*world.World, []string, error) {
	props := propertyReader{packer: world.NewPacker()}
	readProps := sync.OnceValue(func() error { return second.scan(selectProperties, props.add) })
	if first != second {
		go func() { _ = readProps() }() // the call below waits for it, and has its error
	}
	r := reader{loader: world.NewLoader()}
	w, err := r.read(first)
	if err = cmp.Or(err, readProps()); err != nil {
		return nil, nil, err
	}
	for _, id := range r.loader.AddPacked(props.packer) {
		props.fault("%v: it has properties but no object; it is dropped", id)
	}
	return w, append(r.faults, props.faults...), nil
}

// faults is the rows that had to be mended or left out.
type faults []string

func (f *faults) fault(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

type propertyReader struct {
	faults
	packer *world.Packer
}

func (r *propertyReader) add(c *columns) {
	if p := c.borrowedProperty(); c.bad || strings.Trim(p.Path, "/") == "" {
		r.fault("%v: property %q cannot be read; it is dropped", p.ID, p.Path)
	} else {
		r.packer.Add(p)
	}
}

// reader feeds all but the properties to a loader.
type reader struct {
	faults
	loader  *world.Loader
	highest world.ID
}

func (r *reader) read(c *conn) (*world.World, error) {
	err := cmp.Or(
		c.scan(selectObjects, r.addObject),
		c.scan("SELECT '"+world.Passwords+"', CAST(player AS TEXT), hash FROM passwords", r.addRecord),
		c.scan("SELECT kind, key, value FROM records", r.addRecord),
		r.readNextID(c),
	)
	if err != nil {
		return nil, err
	}
	return r.finish()
}

func (r *reader) addObject(c *columns) {
	o := c.object()
	if o.ID == world.Root && o.Type != world.Room || o.ID == world.God && o.Type != world.Player {
		return // finish makes it anew
	}
	if err := r.loader.Add(o); err != nil {
		r.fault("%v; it is dropped", err)
		return
	}
	r.highest = max(r.highest, o.ID)
	if c.bad {
		r.fault("%v: a column of its row holds the wrong kind of value; it is reset", o.ID)
	}
}

func (r *reader) addRecord(c *columns) {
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

package db

import (
	"database/sql/driver"
	"math"

	"muckle/muck/world"
)

func encodeValue(v world.Value) driver.Value {
	switch v.Kind() {
	case world.TextKind, world.LockKind:
		return v.Text()
	case world.IntKind, world.BoolKind:
		return v.Int()
	case world.FloatKind:
		return v.Float()
	case world.RefKind:
		return int64(v.Ref())
	default:
		return nil
	}
}

// columns reads one row's values. Any SQLite column can hold any type, so it
// notes a value that is not what was asked for.
type columns struct {
	row []driver.Value
	bad bool
}

func (c *columns) number(i int) int64 {
	n, ok := c.row[i].(int64)
	c.bad = c.bad || !ok
	return n
}

func (c *columns) between(i int, least, most int64) int64 {
	n := c.number(i)
	c.bad = c.bad || n < least || n > most
	return n
}

func (c *columns) id(i int) world.ID { return world.ID(c.between(i, math.MinInt32, math.MaxInt32)) }

func (c *columns) text(i int) string {
	s, ok := c.row[i].(string)
	c.bad = c.bad || !ok
	return s
}

func (c *columns) ids(i int) []world.ID {
	ids, err := world.SplitIDs(c.text(i))
	c.bad = c.bad || err != nil
	return ids
}

func (c *columns) float(i int) float64 {
	switch f := c.row[i].(type) {
	case float64:
		return f
	case nil: // as SQLite stores it
		return math.NaN()
	default:
		return float64(c.number(i))
	}
}

func (c *columns) value(kind world.Kind, i int) world.Value {
	switch kind {
	case world.TextKind:
		return world.Text(c.text(i))
	case world.IntKind:
		return world.Int(c.number(i))
	case world.FloatKind:
		return world.Float(c.float(i))
	case world.BoolKind:
		return world.Bool(c.number(i) != 0)
	case world.RefKind:
		return world.Ref(c.id(i))
	case world.LockKind:
		return world.Lock(c.text(i))
	case world.ListKind:
		return world.List()
	case world.TableKind:
		return world.Table()
	default:
		c.bad = true
		return world.Value{}
	}
}

const selectObjects = `SELECT id, type, name, owner, flags, home, destinations, pennies, created, modified, used, uses,
	ifnull(location, -1), ifnull(arrival, 0) FROM objects LEFT JOIN places USING (id) ORDER BY id`

type storedObject struct {
	world.Row
	bad bool
}

func decodeObject(row []driver.Value) storedObject {
	c := columns{row: row}
	object := world.Row{
		ID: c.id(0), Type: world.Type(c.between(1, 0, math.MaxUint8)), Name: c.text(2), Owner: c.id(3),
		Flags: world.Flags(c.between(4, 0, math.MaxUint32)), Home: c.id(5), Destinations: c.ids(6), Pennies: c.number(7),
		Created: c.number(8), Modified: c.number(9), Used: c.number(10), Uses: c.number(11),
		Location: c.id(12), Arrival: c.number(13),
	}
	return storedObject{object, c.bad}
}

const selectProperties = "SELECT object, path, kind, value, blessed FROM properties ORDER BY object, path"

// decodeProperty leaves the value unset if the row cannot be read.
func decodeProperty(row []driver.Value) world.PropRow {
	c := columns{row: row}
	p := world.PropRow{ID: c.id(0), Path: c.text(1)}
	if value := c.value(world.Kind(c.between(2, 0, math.MaxUint8)), 3).Bless(c.number(4) != 0); !c.bad {
		p.Value = value
	}
	return p
}

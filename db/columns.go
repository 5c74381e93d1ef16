package db

import (
	"database/sql/driver"
	"math"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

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
	statement
	bad bool
}

func (c *columns) number(i int) int64 {
	if cell := c.cell(i); cell.datatype() == sqlite3.SQLITE_INTEGER {
		return cell.number()
	}
	c.bad = true
	return 0
}

func (c *columns) between(i int, least, most int64) int64 {
	n := c.number(i)
	c.bad = c.bad || n < least || n > most
	return n
}

func (c *columns) id(i int) world.ID { return world.ID(c.between(i, math.MinInt32, math.MaxInt32)) }

func (c *columns) text(i int) string { return strings.Clone(c.borrowedText(i)) }

// borrowedText holds only until the next row.
func (c *columns) borrowedText(i int) string {
	if cell := c.cell(i); cell.datatype() == sqlite3.SQLITE_TEXT {
		return cell.borrowedText()
	}
	c.bad = true
	return ""
}

func (c *columns) ids(i int) []world.ID {
	ids, err := world.SplitIDs(c.borrowedText(i))
	c.bad = c.bad || err != nil
	return ids
}

func (c *columns) float(i int) float64 {
	switch cell := c.cell(i); cell.datatype() {
	case sqlite3.SQLITE_FLOAT:
		return cell.float()
	case sqlite3.SQLITE_NULL: // as SQLite stores it
		return math.NaN()
	default:
		return float64(c.number(i))
	}
}

func (c *columns) borrowedValue(kind world.Kind, i int) world.Value {
	switch kind {
	case world.TextKind:
		return world.Text(c.borrowedText(i))
	case world.IntKind:
		return world.Int(c.number(i))
	case world.FloatKind:
		return world.Float(c.float(i))
	case world.BoolKind:
		return world.Bool(c.number(i) != 0)
	case world.RefKind:
		return world.Ref(c.id(i))
	case world.LockKind:
		return world.Lock(c.borrowedText(i))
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

func (c *columns) object() world.Row {
	return world.Row{
		ID: c.id(0), Type: world.Type(c.between(1, 0, math.MaxUint8)), Name: c.text(2), Owner: c.id(3),
		Flags: world.Flags(c.between(4, 0, math.MaxUint32)), Home: c.id(5), Destinations: c.ids(6), Pennies: c.number(7),
		Created: c.number(8), Modified: c.number(9), Used: c.number(10), Uses: c.number(11),
		Location: c.id(12), Arrival: c.number(13),
	}
}

const selectProperties = "SELECT object, path, kind, value, blessed FROM properties ORDER BY object, path"

// borrowedProperty holds only until the next row.
func (c *columns) borrowedProperty() world.PropRow {
	kind := world.Kind(c.between(2, 0, math.MaxUint8))
	return world.PropRow{ID: c.id(0), Path: c.borrowedText(1), Value: c.borrowedValue(kind, 3).Bless(c.number(4) != 0)}
}

package dump

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"muckle/muck/world"
)

// deepestPath is far more than a player can make, to leave room for imported worlds.
const deepestPath = 1024

// Export is what a file held: either a whole world or an area.
type Export struct {
	World *world.World
	Area  *Area
}

// Scope is what an export holds, as its first line says.
type Scope string

// The scopes.
const (
	NoExport   Scope = ""
	WorldScope Scope = "world"
	AreaScope  Scope = "area"
)

// ScopeOf tells from the first bytes of a file whether it is for Read, and what that would give.
func ScopeOf(start []byte) Scope {
	l := newLines(bytes.NewReader(start))
	if !l.next() || !l.startsExport() {
		return NoExport
	}
	if l.word(); Scope(l.keyword()) == AreaScope {
		return AreaScope
	}
	return WorldScope // or a mistake, which Read will name
}

func (l *lines) startsExport() bool { return l.keyword() == "muckle" && l.keyword() == "export" }

// object is one object as an export has it.
type object struct {
	world.Row
	props []world.PropRow
	given map[string]bool // each field and property, to catch one that comes twice
	line  int
}

type parser struct {
	*lines
	object *object
	loader *world.Loader // for a world
	area   *Area         // for an area
	seen   map[[2]string]bool
}

// Read reads an export whole, or says in one line what is wrong with it and where.
func Read(r io.Reader) (Export, error) {
	p := parser{lines: newLines(r), seen: map[[2]string]bool{}}
	p.header()
	ended := false
	for !ended && p.next() {
		ended = p.statement(p.keyword())
	}
	if ended && p.next() {
		p.fail(`there is more after "end"`)
	}
	switch {
	case p.err != nil:
		return Export{}, p.err
	case !ended:
		return Export{}, fmt.Errorf(`the export is cut short: it stops at line %d, without "end"`, p.number)
	case p.area != nil:
		return Export{Area: p.area}, nil
	}
	w, faults, err := p.loader.Finish()
	if len(faults) > 0 {
		problem, _, _ := strings.Cut(faults[0].String(), "; it ")
		return Export{}, fmt.Errorf("the world is not sound (fault 1 of %d): %s", len(faults), problem)
	}
	return Export{World: w}, err
}

func (p *parser) header() {
	if !p.next() || !p.startsExport() {
		p.err = errors.New(`this is not a Muckle export, which starts with "Muckle export"`)
		return
	}
	if version := read(p.lines, "the format's version", parseInt); version != formatVersion {
		p.fail("the export has format %d, and this Muckle reads format %d", version, formatVersion)
	}
	switch scope := Scope(p.keyword()); scope {
	case WorldScope:
		p.loader = world.NewLoader()
	case AreaScope:
		p.area = &Area{builders: map[world.ID]string{}}
	default:
		p.fail(`want "world" or "area", not %.40q`, scope)
	}
}

// statement reads one line, and reports whether it was the last.
func (p *parser) statement(keyword string) (ended bool) {
	switch {
	case keyword == "end":
		p.finishObject()
		return true
	case keyword == "object":
		p.finishObject()
		p.startObject()
	case keyword == "next" && p.loader != nil:
		p.loader.SetNextID(p.id())
	case keyword == "record" && p.loader != nil:
		p.finishObject()
		kind, key := p.quoted(), p.quoted()
		p.once(kind, key, fmt.Sprintf("record %.40q %.40q", kind, key))
		p.loader.SetRecord(kind, key, p.text())
	case keyword == "builder" && p.area != nil:
		id := p.id()
		p.once("", id.Key(), id.String())
		p.area.builders[id] = p.quoted()
	case p.object != nil:
		p.field(keyword)
	default:
		p.fail(`want "object", not %.40q`, keyword)
	}
	return false
}

func (p *parser) once(kind, key, name string) {
	if p.seen[[2]string{kind, key}] {
		p.fail("%s appears twice", name)
	}
	p.seen[[2]string{kind, key}] = true
}

func (p *parser) id() world.ID { return read(p.lines, "an object number such as #12", parseID) }

func (p *parser) integer() int64 { return read(p.lines, "a whole number", parseInt) }

func (p *parser) time() int64 { return read(p.lines, "a time such as 2001-02-03T04:05:06Z", parseTime) }

func (p *parser) startObject() {
	p.object = &object{given: map[string]bool{}, line: p.number, Row: world.Row{
		ID: p.id(), Type: read(p.lines, "room, thing, player, link or script", world.ParseType), Name: p.quoted(),
		Owner: world.Nothing, Location: world.Nothing, Home: world.Nothing,
	}}
}

func (p *parser) field(keyword string) {
	o := p.object
	switch keyword {
	case "owner":
		o.Owner = p.id()
	case "location":
		o.Location = p.id()
	case "arrival":
		o.Arrival = p.integer()
	case "flags":
		for p.rest != "" {
			o.Flags |= read(p.lines, "a flag's whole name", parseFlag)
		}
	case "home":
		o.Home = p.id()
	case "destinations":
		for p.rest != "" {
			o.Destinations = append(o.Destinations, p.id())
		}
	case "pennies":
		o.Pennies = p.integer()
	case "created":
		o.Created = p.time()
	case "modified":
		o.Modified = p.time()
	case "used":
		o.Used, o.Uses = p.time(), p.integer()
	case "prop":
		if keyword = "prop " + p.property(); utf8.ValidString(keyword) { // or ToLower would make unlike bytes alike
			keyword = strings.ToLower(keyword)
		}
	default:
		p.fail("%.40q is not a field of an object", keyword)
	}
	if o.given[keyword] {
		p.fail("%v has %.40q twice", o.ID, keyword)
	}
	o.given[keyword] = true
}

func (p *parser) property() (path string) {
	path = p.quoted()
	if strings.Trim(path, "/") == "" || strings.Count(path, "/") >= deepestPath {
		p.fail("a property's path must have from 1 to %d names", deepestPath)
	}
	blessed := len(p.rest) > len("blessed") && strings.EqualFold(p.rest[:len("blessed")], "blessed")
	if blessed {
		p.take(len("blessed"))
	}
	p.object.props = append(p.object.props, world.PropRow{Path: path, Value: p.value().Bless(blessed)})
	return path
}

func (p *parser) value() world.Value {
	switch read(p.lines, "text, int, float, bool, ref, lock, list or table", parseKind) {
	case world.TextKind:
		return world.Text(p.text())
	case world.LockKind:
		return world.Lock(p.text())
	case world.IntKind:
		return world.Int(p.integer())
	case world.FloatKind:
		return world.Float(read(p.lines, "a number", parseFloat))
	case world.BoolKind:
		return world.Bool(read(p.lines, "true or false", parseBool))
	case world.RefKind:
		return world.Ref(p.id())
	case world.ListKind:
		return world.List()
	default:
		return world.Table()
	}
}

func (p *parser) finishObject() {
	o := p.object
	if p.object = nil; o == nil {
		return
	}
	at := p.number
	p.number, o.given = o.line, nil
	if p.area != nil {
		p.addToArea(o)
	} else {
		p.addToWorld(o)
	}
	p.number = at
}

func (p *parser) addToWorld(o *object) {
	if err := p.loader.Add(o.Row); err != nil {
		p.fail("%w", err)
		return
	}
	p.loader.SetProps(o.ID, o.props)
}

func (p *parser) addToArea(o *object) {
	p.once("", o.ID.Key(), o.ID.String())
	switch _, known := p.area.builders[o.Owner]; {
	case o.ID <= world.Root || o.Type == world.Player:
		p.fail("an area holds neither players nor #0")
	case o.Name == "":
		p.fail("%v has no name", o.ID)
	case !known:
		p.fail(`no "builder" line above names %v, the owner of %v`, o.Owner, o.ID)
	}
	p.area.objects = append(p.area.objects, o)
}

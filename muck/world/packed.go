package world

import (
	"encoding/binary"
	"strings"
)

// Most objects of a large world are not looked at between one start and the next. So a loaded
// object's properties wait in one string, which is smaller than their tree and gives
// the collector nothing to follow. The first use turns it into the tree, for good.

// An object with more than this gets its tree at once, since a first use charges no meter and so must be quick.
const (
	mostPackedBytes     = 16 << 10
	mostPackedPathBytes = 512
)

// packedProps is a row for each property: its path, kind, blessing, number and text.
// Nothing sealed is packed, so the server can look for its own properties on every object, and unpack none.
type packedProps struct {
	rows  string
	trees *treeBuilder
}

// tree is the object's properties.
func (o *Object) tree() Folder {
	if o.packed.rows != "" {
		o.unpack()
	}
	return Folder{o.props}
}

// find is the property at a path, or nil.
func (o *Object) find(path string) *Prop {
	if o.packed.rows != "" && IsSealed(path) {
		return nil
	}
	return o.tree().find(path)
}

func (o *Object) unpack() {
	o.props, o.packed = o.packed.unpack(), packedProps{}
}

func (p packedProps) unpack() []Prop {
	var few [16]PropRow
	rows := few[:0]
	for in := unpacker(p.rows); in != ""; {
		path := in.text()
		value := Value{kind: Kind(in.number()), blessed: in.number() != 0, bits: in.number(), text: strings.Clone(in.text())}
		rows = append(rows, PropRow{Path: path, Value: value})
	}
	return p.trees.build(rows)
}

// unpacker is what is left to read of packed rows.
type unpacker string

func (in *unpacker) number() uint64 {
	n, size := binary.Uvarint([]byte((*in)[:min(len(*in), binary.MaxVarintLen64)]))
	*in = (*in)[size:]
	return n
}

func (in *unpacker) text() string {
	size := in.number()
	text := (*in)[:size]
	*in = (*in)[size:]
	return string(text)
}

// Packer gathers the properties of a stored world, for Loader.AddPacked. It may work beside the Loader, on another goroutine.
type Packer struct {
	trees *treeBuilder
	done  [][]packedObject // in runs, so that growing copies nothing

	// The object in hand.
	id        ID
	rows      []byte
	pathBytes int
	sealed    bool
}

type packedObject struct {
	id   ID
	rows string
	tree *[]Prop // in place of rows
}

// NewPacker starts with no properties.
func NewPacker() *Packer { return &Packer{trees: newTreeBuilder()} }

// Add copies a row, which must have a value and a name. An object's rows must come together.
func (p *Packer) Add(row PropRow) {
	if row.ID != p.id {
		p.endObject()
		p.id = row.ID
	}
	v, blessed := row.Value, byte(0)
	if v.blessed {
		blessed = 1
	}
	rows := append(appendText(p.rows, row.Path), byte(v.kind), blessed)
	p.rows = appendText(binary.AppendUvarint(rows, v.bits), v.text)
	p.pathBytes += len(row.Path)
	p.sealed = p.sealed || IsSealed(row.Path)
}

func appendText(rows []byte, text string) []byte {
	return append(binary.AppendUvarint(rows, uint64(len(text))), text...)
}

func (p *Packer) endObject() {
	const runLength = 1024
	if len(p.rows) == 0 {
		return
	}
	object := packedObject{id: p.id, rows: string(p.rows)}
	if p.sealed || len(p.rows) > mostPackedBytes || p.pathBytes > mostPackedPathBytes {
		object = packedObject{id: p.id, tree: new(packedProps{object.rows, p.trees}.unpack())}
	}
	if len(p.done) == 0 || len(p.done[len(p.done)-1]) == runLength {
		p.done = append(p.done, make([]packedObject, 0, runLength))
	}
	run := &p.done[len(p.done)-1]
	*run = append(*run, object)
	p.rows, p.pathBytes, p.sealed = p.rows[:0], 0, false
}

// AddPacked gives the objects of a finished world, which have no properties yet, all that a
// packer has gathered. It lists the numbers that have properties but no object.
func (l *Loader) AddPacked(p *Packer) (missing []ID) {
	p.endObject()
	for _, run := range p.done {
		for _, object := range run {
			switch o := l.w.Get(object.id); {
			case o == nil:
				missing = append(missing, object.id)
			case object.tree != nil:
				o.props = *object.tree
				l.indexProps(o)
			default:
				o.packed = packedProps{object.rows, p.trees}
			}
		}
	}
	return missing
}

package world

import (
	"strings"
	"unicode/utf8"
)

// Meter bounds the work of a turn. A unit is about 50 ns.
type Meter interface {
	// Charge counts work that is about to be done. If that is too much it
	// does not return, and the transaction is rolled back.
	Charge(work int)
}

// What changes cost, with their share of the commit.
const (
	fieldWork = 20
	// RowWork is the price of changing a property or a record, apart from its length.
	RowWork = 60

	bytesPerWork = 3    // of text that is stored
	idsPerWork   = 1024 // in an index that has to shift
)

// SetMeter makes every later change, and all who call Charge, pay into a meter.
func (w *World) SetMeter(m Meter) { w.meter = m }

// Charge is Meter.Charge. A world with no meter allows any work.
func (w *World) Charge(work int) {
	if w.meter != nil {
		w.meter.Charge(work)
	}
}

// LookupWork is the price of finding a property. Letters outside ASCII are slow to compare
// without their case, and a long name may be compared to its end with each of many others.
func LookupWork(path string) int {
	const wideWork, usualBytes = 3, 64
	work := 2 + len(path)/4
	for i := range len(path) {
		if path[i] >= utf8.RuneSelf {
			work += wideWork * min(1+i/usualBytes, 3)
		}
	}
	return work
}

// PropWork is the price of setting a property. Each level of a deep path may be a folder to make or remove, and a long path is a slow key in the file.
func PropWork(path string, v Value) int {
	const usualLevels, levelWork, usualBytes = 4, 20, 200
	unusual := levelWork*max(strings.Count(path, "/")+1-usualLevels, 0) + max(len(path)-usualBytes, 0)
	return RowWork + 3*LookupWork(path) + unusual + len(v.text)/bytesPerWork
}

// chargeChange is called before anything of a change is done.
func (w *World) chargeChange(o *Object, field Field, path string, v Value) {
	switch field {
	case FieldProp:
		w.Charge(PropWork(path, v))
	case FieldOwner:
		w.Charge(fieldWork + int(o.Stored()/nameBytes)) // its properties move to another total
	default:
		w.Charge(fieldWork + len(v.text)/bytesPerWork)
	}
}

// chargeReferrers pays for keeping the index of each target.
func (w *World) chargeReferrers(targets []ID) {
	work := 0
	for _, id := range targets {
		if target := w.Get(id); target != nil {
			work += 4 + len(target.referrers)/idsPerWork
		}
	}
	w.Charge(work)
}

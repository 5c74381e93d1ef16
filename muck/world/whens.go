package world

import (
	"strconv"
	"strings"
)

// MaxWhensOfLink is how many signals one link may wait for.
const MaxWhensOfLink = 20

// A link keeps each When in a numbered slot under PropWhens, which holds the script.
const (
	firstWhenSlot = 10 // names of one length sort by number
	whenSignal    = "/signal"
	whenMessage   = "/message"
)

// When says that a script's signal activates a link. It keeps the number of a
// script that is recycled, and so works again if that is undone.
type When struct {
	Link   *Object
	Script ID
	Signal string
	// Message, if any, is for the player whom the signal is about.
	Message string

	slot string
}

// IsWhenPath reports whether a path, as a change spells it, is where a When names its script.
func IsWhenPath(path string) bool {
	return len(path) == len(PropWhens+"/10") && strings.EqualFold(path[:len(PropWhens)+1], PropWhens+"/")
}

// indexWhen follows one slot of a link from the script's end.
func (w *World) indexWhen(link ID, before, after Value) {
	if before.Kind() == RefKind {
		if w.whens[before.Ref()] = removeID(w.whens[before.Ref()], link); len(w.whens[before.Ref()]) == 0 {
			delete(w.whens, before.Ref())
		}
	}
	if after.Kind() == RefKind {
		w.whens[after.Ref()] = insertID(w.whens[after.Ref()], link)
	}
}

// WhensOf lists the signals that a link waits for.
func (w *World) WhensOf(link *Object) (whens []When) {
	if !link.Is(Link) {
		return nil
	}
	for p := range link.Props(PropWhens).All() {
		w.Charge(6)
		if slot := PropWhens + "/" + p.Name(); p.Value().Kind() == RefKind && IsWhenPath(slot) {
			whens = append(whens, When{link, p.Value().Ref(), p.Find(whenSignal).Value().Text(), p.Find(whenMessage).Value().Text(), slot})
		}
	}
	return whens
}

// HasWhens reports whether any link waits for a signal of a script.
func (w *World) HasWhens(script *Object) bool { return len(w.whens[script.id]) > 0 }

// WhensOn lists what waits for a script's signals, by the links' numbers.
func (w *World) WhensOn(script *Object) (whens []When) {
	links := w.whens[script.ID()]
	for i, id := range links {
		if i > 0 && id == links[i-1] {
			continue
		}
		for _, when := range w.WhensOf(w.Get(id)) {
			if when.Script == script.id {
				whens = append(whens, when)
			}
		}
	}
	return whens
}

// SetWhen stores a When from WhensOf in its place, or a new one in the link's first free slot.
func (tx *Tx) SetWhen(when When) {
	for n := firstWhenSlot; when.slot == ""; n++ {
		if slot := PropWhens + "/" + strconv.Itoa(n); !when.Link.Get(slot).IsSet() {
			when.slot = slot
		}
	}
	var message Value
	if when.Message != "" {
		message = Text(when.Message)
	}
	tx.SetProp(when.Link, when.slot, Ref(when.Script))
	tx.SetProp(when.Link, when.slot+whenSignal, Text(when.Signal))
	tx.SetProp(when.Link, when.slot+whenMessage, message)
}

// RemoveWhen ends a When from WhensOf or WhensOn.
func (tx *Tx) RemoveWhen(when When) { tx.RemoveProps(when.Link, when.slot) }

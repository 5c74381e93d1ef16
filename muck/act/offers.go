package act

import (
	"cmp"
	"slices"
	"strings"

	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file is what scripts offer to builders: facts for their locks, and signals for their links.

// The limits of @when.
const (
	maxWhensOnScript    = 100
	maxWhenMessageBytes = 1000
)

// Offer is a fact or a signal that a script declares.
type Offer struct {
	Script *world.Object
	Name   string
	// About says when a signal is sent.
	About string
}

// Offers is all that an object has from its scripts.
type Offers struct{ Facts, Signals []Offer }

// Signal is a script's word that something has happened to a player.
type Signal struct {
	Script *world.Object
	Name   string
	// Used is set if the player chose to deal with the script just now, and InArea if they stand in an area where it watches them.
	Used, InArea bool
}

// FindOffer gives the first offer with a name, in any case.
func FindOffer(offers []Offer, name string) (Offer, bool) {
	i := slices.IndexFunc(offers, func(offer Offer) bool { return strings.EqualFold(offer.Name, name) })
	if i < 0 {
		return Offer{}, false
	}
	return offers[i], true
}

// FindOfferer matches a name, and prefers what has scripts to an exit or the like of the same name.
func (a *Actor) FindOfferer(name string) (*world.Object, error) {
	scripted := a.Seeker()
	scripted.OnlyUsable, scripted.Usable = true, func(o *world.Object) bool { return len(ScriptsOf(a.World, o)) > 0 }
	if o, err := scripted.Find(name, world.Thing); err == nil || match.IsAmbiguous(err) {
		return o, err
	}
	return a.Seeker().Find(name, match.AnyType)
}

// SpellFact gives a fact of an object as its script spells it, or says which there are.
func (t *Turn) SpellFact(o *world.Object, name string) (string, error) {
	offers, problem := t.Programs.Offers(t, o)
	fact, err := pickOffer(o, offers.Facts, "fact", name, problem)
	return fact.Name, err
}

// FindSignal gives a signal of an object, or says which there are.
func (t *Turn) FindSignal(o *world.Object, name string) (Offer, error) {
	offers, problem := t.Programs.Offers(t, o)
	return pickOffer(o, offers.Signals, "signal", name, problem)
}

func pickOffer(o *world.Object, offers []Offer, what, name string, problem error) (Offer, error) {
	offer, found := FindOffer(offers, name)
	switch {
	case found:
		return offer, nil
	case problem != nil:
		return offer, problem
	case len(offers) == 0:
		return offer, world.Refuse(`%s has no %ss. "help %[2]ss" says what does.`, o.Title(), what)
	}
	names := make([]string, len(offers))
	for i, offer := range offers {
		names[i] = offer.Name
	}
	return offer, world.Refuse("%s has no %s called %s. It has: %s.", o.Title(), what, text.Shorten(name, 40), strings.Join(names, ", "))
}

// SetWhen makes a signal activate a link, or gives that a new message. A link that is only shared will not do, as it acts with its owner's reach.
func (a *Actor) SetWhen(signal Offer, link *world.Object, message string) error {
	if !link.Is(world.Link) {
		return world.Refuse("%s is a %v, and a signal activates only a link. Make one with @action, and @link it there.", link.Title(), link.Type())
	}
	if err := cmp.Or(a.Control(signal.Script, "use the signals of"), a.Own(link, "have a signal activate")); err != nil {
		return err
	}
	when, whens := world.When{Link: link, Script: signal.Script.ID(), Signal: signal.Name}, a.World.WhensOf(link)
	switch i := slices.IndexFunc(whens, func(w world.When) bool { return w.Script == when.Script && w.Signal == when.Signal }); {
	case len(message) > maxWhenMessageBytes:
		return world.Refuse("The message of a @when may be at most %d bytes long.", maxWhenMessageBytes)
	case i >= 0:
		when = whens[i]
	case len(whens) >= world.MaxWhensOfLink:
		return world.Refuse("A link may wait for at most %d signals. @unwhen one first.", world.MaxWhensOfLink)
	case len(a.World.WhensOn(signal.Script)) >= maxWhensOnScript:
		return world.Refuse("The signals of one script may have at most %d @whens. @unwhen one first.", maxWhensOnScript)
	}
	when.Message = message
	return a.Store(link, func() { a.Tx.SetWhen(when) })
}

// RemoveWhen needs control of the link or of the script.
func (a *Actor) RemoveWhen(when world.When) error {
	if script := a.World.Get(when.Script); script == nil || !a.Controls(script) {
		if err := a.Control(when.Link, "take a signal from"); err != nil {
			return err
		}
	}
	a.Tx.RemoveWhen(when)
	return nil
}

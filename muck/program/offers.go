package program

import (
	"cmp"
	"slices"

	"muckle/muck/act"
	"muckle/muck/link"
	"muckle/muck/world"
)

// This file serves scripts' facts and signals.

// Offers implements act.Programs. Of two with one name, the first script's counts.
func (rt *Runtime) Offers(t *act.Turn, o *world.Object) (all act.Offers, problem error) {
	const offerWork = 10
	add := func(known, more []act.Offer) []act.Offer {
		t.Meter.Charge(len(more) * (offerWork + len(known)/2))
		return append(known, slices.DeleteFunc(more, func(offer act.Offer) bool {
			_, taken := act.FindOffer(known, offer.Name)
			return taken
		})...)
	}
	for _, script := range act.ScriptsOf(t.World, o) {
		result, err := rt.inquire(t, Call{Kind: Offering, Program: script, This: o.ID()})
		all.Facts, all.Signals = add(all.Facts, result.Offers.Facts), add(all.Signals, result.Offers.Signals)
		problem = cmp.Or(problem, err)
	}
	return all, problem
}

// Fact implements act.Programs. Whoever asks pays.
func (rt *Runtime) Fact(t *act.Turn, o *world.Object, name string, player *world.Object) (world.Value, error) {
	var problem error
	for _, script := range act.ScriptsOf(t.World, o) {
		result, err := rt.inquire(t, Call{Kind: Fact, Program: script, Handler: name, This: o.ID(), Me: player})
		if result.Handled {
			return result.Value, err
		}
		problem = cmp.Or(problem, err)
	}
	if problem == nil {
		_, problem = t.SpellFact(o, name)
	}
	return world.Value{}, cmp.Or[error](problem, world.Refuse("%s gives no answer.", o.Title()))
}

// inquire runs a script for what it tells everyone, so a trace that leaves its steps out can still say how things end.
func (rt *Runtime) inquire(t *act.Turn, c Call) (Result, error) {
	if rt.Unavailable(c.Program) != "" {
		return Result{}, nil
	}
	defer t.Trace.Mute()()
	return rt.run(t, c)
}

// Signal announces that something has happened to a player. Its links are activated once all else in the turn is done.
func (rt *Runtime) Signal(t *act.Turn, signal act.Signal, player *world.Object) {
	if !rt.options.SafeMode && t.World.HasWhens(signal.Script) {
		t.Emit(act.Event{Kind: act.Signalled, Who: player, Signal: &signal})
	}
}

// activateWhens runs each link as a spare part, for which its owner pays, so that none can undo the game's work or another link's.
func (rt *Runtime) activateWhens(t *act.Turn, e act.Event) {
	var whens []world.When
	if !e.Signal.Script.Valid() {
		return
	}
	if !t.Spare(func() { whens = t.World.WhensOn(e.Signal.Script) }) {
		rt.reportSkipped(t, e.Signal.Script.Owner(), "@whens")
		return
	}
	for _, when := range whens {
		if when.Signal != e.Signal.Name || !when.Link.Valid() || !e.Who.Valid() || !e.Signal.Script.Valid() {
			continue
		}
		before := t.Savepoint()
		rt.hear(t, when.Link.Owner(), "@whens", func() { rt.activateWhen(t, when, e) })
		t.DeliverEventsSince(before)
	}
}

func (rt *Runtime) activateWhen(t *act.Turn, when world.When, e act.Event) {
	before := t.Savepoint()
	if err := link.Signal(t, when, e.Signal, e.Who); err != nil {
		t.RollbackTo(before)
		if t.Trace.Shows(when.Link) {
			t.Trace.Note("%s fails, and its work alone is undone", when.Link)
		}
		message := when.Link.Title() + "(" + when.Link.ID().String() + ") failed on the signal " + when.Signal + ": " + err.Error()
		rt.Report(t, when.Link.Owner(), Report{Message: OneLine(message), Warning: true})
	}
}

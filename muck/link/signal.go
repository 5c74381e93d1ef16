package link

import (
	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// signalled is the signal that set an activation off. Nobody typed that link, so
// it does to the player no more than a script of its owner's could just then.
type signalled struct {
	*act.Signal
	rights  world.Rights // of the link's owner
	inReach bool
}

// Signal activates the link of a When for the player whom a signal is about, as a metalink would.
func Signal(t *act.Turn, when world.When, signal *act.Signal, player *world.Object) error {
	link, rights := when.Link, when.Link.OwnersRights()
	defer t.Trace.Enter(link, "signal %s of %s, for %s", signal.Name, signal.Script, player)()
	defer func(source *world.Object, verb, args string) { t.Source, t.Verb, t.Args = source, verb, args }(t.Source, t.Verb, t.Args)
	t.Source, t.Verb, t.Args = link.Location(), link.Title(), ""

	if len(link.Destinations()) == 0 {
		t.Trace.Note("%s is unlinked", link)
		return world.Refuse("It is unlinked. Give it a destination with @link %v=DESTINATION, or =nil for a message alone.", link.ID())
	}
	near := rights.Controls(player.Location()) || signal.InArea && rights.Controls(signal.Script)
	run := activation{
		Actor: t.As(player), typed: match.Hit{Link: link, Alias: link.Title()}, cause: act.BySignal,
		signal: &signalled{signal, rights, signal.Used || near && t.Connected(player)},
	}
	if when.Message != "" && run.signal.inReach {
		run.tellMessage(when)
	}
	return run.follow(link, 1)
}

func (r *activation) tellMessage(when world.When) {
	defer r.From(when.Link).End()
	r.Meter.Charge(len(when.Message))
	if owner := when.Link.Owner(); !r.Muted(owner) {
		r.TellFrom(owner, r.Self, text.New(text.Markup(when.Message)...))
	}
}

// spares reports whether a destination is left out, as one that a signal may not put upon its player.
func (r *activation) spares(id world.ID, moves bool) bool {
	switch to := r.World.Get(id); {
	case moves && !r.signal.inReach:
		r.Trace.Note("skip %s: %s is asleep, or out of the reach of the link's owner", id, r.Self)
	case to.Is(world.Script) && !r.signal.Used && !r.signal.rights.Controls(to):
		r.Trace.Note("skip %s: it is another's script, and %s typed nothing to reach it", id, r.Self)
	default:
		return false
	}
	return true
}

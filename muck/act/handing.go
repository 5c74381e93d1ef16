package act

import (
	"cmp"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// PropHandOK, set to no on a player or a thing, turns away what others hand over. Fuzzball's hand keeps it there.
const PropHandOK = "_hand/hand_ok"

// refusesGifts reports whether a player or a thing has PropHandOK set to no.
func (env *Env) refusesGifts(o *world.Object) bool {
	answer := strings.TrimSpace(env.World.Value(o, PropHandOK).String())
	return strings.HasPrefix(answer, "n") || strings.HasPrefix(answer, "N")
}

// Declines reports whether a player or a thing takes nothing from a giver, by any route. A thing's name could carry
// words, so ignoring and muting count. Callers word all of these alike, as nobody is told that they are ignored.
func (t *Turn) Declines(to, giver *world.Object) bool {
	return to.Owner() != giver.Owner() &&
		(t.Ignores(to, giver) || t.Muted(giver) || t.refusesGifts(to) || to.Has(world.Zombie) && t.refusesGifts(to.Owner()))
}

// NotTaken is the one refusal for a gift that is turned away.
func NotTaken(o, to *world.Object) world.Refusal {
	return world.Refusal(to.Name() + " does not take " + o.Name() + ".")
}

// Hand gives a thing that the actor carries to a player or a thing nearby, if they take it. Quietly, nobody else sees that.
func (a *Actor) Hand(o, to *world.Object, quietly bool) error {
	switch {
	case to == a.Self:
		return world.Refuse("You already have %s.", o.Name())
	case !to.Is(world.Player) && !to.Is(world.Thing):
		return world.Refuse("You can hand %s to a player or a thing, and %s is a %v.", o.Name(), to.Title(), to.Type())
	case to.Is(world.Player) && to != a.Rights.Owner && !a.SeemsConnected(a.Rights, to):
		return world.Refuse("%s is asleep, and cannot take it.", to.Name())
	}
	if err := a.CanMove(o, to); err != nil {
		return err
	}
	attempt := Attempt{Action: Giving, Thing: o, From: a.Self, To: to}
	consent := a.Consult(attempt)
	if consent.Refuser != nil {
		return nil
	}
	if takes, reason := a.takes(to, consent); !takes {
		defer a.From(to).End()
		a.Refuse(attempt, cmp.Or(reason, string(NotTaken(o, to))))
		return nil
	}
	a.tellOfHanding(o, to, quietly)
	return a.Move(o, to, ByHand)
}

// takes decides for a receiver whose scripts have not refused. A player takes what their @conlock lets through, and so does
// their puppet while they are there to see it. Any other thing must say yes through a script, or be a container that the actor could open.
func (a *Actor) takes(to *world.Object, consent Consent) (takes bool, reason string) {
	switch {
	case a.Declines(to, a.Self):
		return false, ""
	case a.World.Value(to, world.PropContainerLock).IsSet():
		return a.Passes(a.Self, to, world.PropContainerLock)
	case to.Is(world.Player) || consent.Accepted || a.Controls(to):
		return true, ""
	case Relays(to) && !IsHooked(a.World, to) && !to.Has(world.Packaged) && a.SeemsConnected(a.Rights, to.Owner()):
		return a.Passes(a.Self, to.Owner(), world.PropContainerLock)
	}
	return false, ""
}

func (a *Actor) tellOfHanding(o, to *world.Object, quietly bool) {
	own, received := text.New(text.Plain("You hand "+o.Name()+" to "+to.Name()+".")), text.New(a.Subject(a.Self), text.Plain(" hands you "+o.Name()+"."))
	if quietly {
		a.Tell(a.Self, cmp.Or(a.handingMessage(PropQuietHandFrom, o, to), own))
		a.TellFrom(a.Self, to, cmp.Or(a.handingMessage(PropQuietHandTo, o, to), received))
		return
	}
	worded := a.handingMessage(PropHandTo, o, to)
	a.Tell(a.Self, cmp.Or(worded, own))
	a.TellFrom(a.Self, to, cmp.Or(worded, received))
	if o.Has(world.Dark) || a.Self.Has(world.Dark) || to.Has(world.Dark) || a.Muted(a.Self) {
		return
	}
	seen := cmp.Or(worded, text.New(Name(a.Self), text.Plain(" hands "+o.Name()+" to "+to.Name()+".")))
	a.tellEach(a.Self, a.Here(), func(listener *world.Object) *text.Message {
		if listener == a.Self || listener == to {
			return nil
		}
		return seen
	})
	if worded != nil { // games and logs hold players to their own words
		a.Emit(Event{Kind: Speech, Who: a.Self, Where: a.Here(), Cause: narrated, Text: strings.TrimSpace(worded.Spans[1].Text)})
	}
}

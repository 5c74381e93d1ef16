package act

import (
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// narration is how the lines of a channel differ from other speech.
type narration struct {
	// chance is for results that no script may read in advance, or a player's own could refuse each bad one.
	chance bool
	// nameless is for lines that leave their speaker's name out.
	nameless bool
}

// narrations has the channels that scripts and logs know by name. A line on one starts with a mark, such as "<Roll>".
var narrations = map[string]narration{
	"ooc":   {},
	"roll":  {chance: true},
	"spoof": {nameless: true},
}

// Narrate shows all who are here a line that a script has made of the actor's doing, such as a spoof or a roll of dice.
// It counts as their speech on a channel. It lists the players whom it reached, and reports false if a script has refused.
func (a *Actor) Narrate(m *text.Message) (reached []*world.Object, heard bool, err error) {
	if err := a.MaySpeak(a.Self); err != nil {
		return nil, false, err
	}
	words, kind := text.String(m.Spans), narrations[m.Channel]
	attempt := Attempt{Action: Speaking, Kind: narrated, Words: words}
	if kind.chance {
		attempt.Words = ""
	}
	if !a.Permitted(attempt) {
		return nil, false, nil
	}
	author := a.Self
	if a.By != nil && a.By != a.Self.Owner() { // who has forced them
		author = a.By
	}
	defer a.From(author).End()
	shown := m.Continued(m.Channel)
	if !kind.nameless {
		shown = a.Continued(a.Self, m)
	}
	before := a.Savepoint()
	a.TellRoomFrom(a.Self, a.Here(), nil, shown)
	a.Emit(Event{Kind: Speech, Who: a.Self, Where: a.Here(), Cause: narrated, Text: words, Channel: m.Channel})
	return a.reachedSince(before), true, nil
}

// Quote gives a player what another wrote earlier, as that author's words. Whether they ignore the author is the caller's to ask.
func (t *Turn) Quote(author, to *world.Object, m *text.Message) {
	defer t.From(author).End()
	t.Trace.told(to, m)
	t.deliver(to, new(priceFrom(author, m)))
}

// PassesForNarration reports whether a thing is named like the start of a narrated line, as "<Roll>" is. Its pose would supply the rest.
func PassesForNarration(thing *world.Object) bool {
	name := thing.Name()
	if thing.Is(world.Player) || !strings.ContainsAny(name[:1], "<(") {
		return false
	}
	word := text.Likenesses(text.Shorten(firstWord(name), 20))[0]
	_, isChannel := narrations[word]
	return word == "" || isChannel
}

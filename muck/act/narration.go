package act

import "muckle/muck/text"

// rollChannel is for results of chance. No script reads one in advance, or a player's own could refuse each bad one.
const rollChannel = "roll"

// Narrate shows all who are here a line that a script has made of the actor's doing, such as a spoof or a roll of dice.
// It counts as their speech on a channel. It reports false if a script has refused.
func (a *Actor) Narrate(m *text.Message) (heard bool, err error) {
	if err := a.MaySpeak(a.Self); err != nil {
		return false, err
	}
	words := text.String(m.Spans)
	attempt := Attempt{Action: Speaking, Kind: narrated, Words: words}
	if m.Channel == rollChannel {
		attempt.Words = ""
	}
	if !a.Permitted(attempt) {
		return false, nil
	}
	author := a.Self
	if a.By != nil && a.By != a.Self.Owner() { // who has forced them
		author = a.By
	}
	defer a.From(author).End()
	a.TellRoomFrom(a.Self, a.Here(), nil, m.Continued(m.Channel)) // not the speaker's name, which a spoof leaves out
	a.Emit(Event{Kind: Speech, Who: a.Self, Where: a.Here(), Cause: narrated, Text: words, Channel: m.Channel})
	return true, nil
}

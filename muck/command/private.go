package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// propPrivate, set to yes on a link, makes it a private command, as mail and channels are.
const propPrivate = "_/private"

// IsPrivate reports whether a line starts with a private command.
func (t *Table) IsPrivate(a *act.Actor, line string) bool {
	line = strings.TrimLeft(line, "! ")
	return line != "" && t.isPrivate(a, line, a.Seeker().Links(line))
}

// isPrivate is IsPrivate, given the links that answer to the line. A mistyped switch, as in @mail/sned, is as private as the rest.
func (t *Table) isPrivate(a *act.Actor, line string, hits []match.Hit) bool {
	word, arg := cutWord(line)
	if len(word) == 1 && arg == "" { // w is west before it is whisper
		return false
	}
	// A short form such as pa may be a builder's command, so it is private only with the = that comes before a message.
	if t.isPrivateCommand(word) && (len(word) == 1 || strings.EqualFold(word, t.byName[strings.ToLower(word)].Name) || strings.Contains(arg, "=")) {
		return true
	}
	isMarked := func(hit match.Hit) bool { return isPrivateLink(a, hit.Link) }
	stem, _, hasSwitch := strings.Cut(word, "/")
	return slices.ContainsFunc(hits, isMarked) || hasSwitch && stem != "" && t.IsPrivate(a, stem+" "+arg)
}

func isPrivateLink(a *act.Actor, link *world.Object) bool {
	return a.Confides(link) && text.IsYes(link.Get(propPrivate).Text())
}

func (t *Table) isPrivateCommand(word string) bool {
	c := t.byName[strings.ToLower(word)]
	return c != nil && c.Private
}

// withoutEavesdroppers drops the links that may not hear a private line. An exit that the whole line names
// stays, if that line could say nothing: it is one word, or a page or whisper without its =.
func (t *Table) withoutEavesdroppers(a *act.Actor, line string, hits []match.Hit) []match.Hit {
	word, arg := cutWord(line)
	eavesdrops := func(hit match.Hit) bool {
		return !a.Confides(hit.Link) && (hit.Arg != "" || a.RoomBeyond(hit.Link) == nil || arg != "" && !t.isPrivateCommand(word))
	}
	if !slices.ContainsFunc(hits, eavesdrops) || !t.isPrivate(a, line, hits) {
		return hits
	}
	a.Trace.Note("the line is private, so others' links do not hear it")
	return slices.DeleteFunc(hits, eavesdrops)
}

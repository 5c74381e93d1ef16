package script

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/link"
	"muckle/muck/match"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file lets a script do what commands do: as a thing of its owner's, or for the player who used it.

const (
	// commandSteps is charged for each, on top of what it costs the turn.
	commandSteps = 200
	// longestLine is as long as a typed one may be.
	longestLine = 8192
)

// checkLine returns argument n as a line that could have been typed.
func (in *invocation) checkLine(l *lua.LState, n int) string {
	line := in.cleanLine(l, n)
	if len(line) > longestLine {
		in.run.Errorf("a line may be at most %d bytes long", longestLine)
	}
	return line
}

// checkPuppet returns the first argument, which must be a thing of the owner's.
func (in *invocation) checkPuppet(l *lua.LState) *world.Object {
	thing := in.checkObject(l, 1)
	in.run.Charge(commandSteps)
	if !thing.Is(world.Thing) {
		in.run.Errorf("%s is a %v, and a script can act only as a thing", thing.Title(), thing.Type())
	}
	in.must(in.actor().Own(thing, "force"))
	return thing
}

// asPuppet has a thing act, and gives the reason if that is refused: by the command, by a lock or by a script.
func (in *invocation) asPuppet(thing *world.Object, do func(puppet *act.Actor) error) (refusal lua.LValue) {
	before := in.turn.Savepoint()
	err := in.rt.programs.Force(in.turn, in.subject(), in.rights.Wizard, thing, do)
	if refusal, refused := errors.AsType[world.Refusal](err); refused {
		return in.run.NewString(string(refusal))
	}
	in.must(err)
	if reason, refused := in.turn.RefusedSince(thing, before); refused {
		return in.run.NewString(reason)
	}
	return nil
}

func (in *invocation) force(l *lua.LState) int {
	thing, line := in.checkPuppet(l), in.checkLine(l, 2)
	in.turn.Meter.Charge(len(line) / 8)
	if refusal := in.asPuppet(thing, func(puppet *act.Actor) error { return in.rt.programs.Commands.Execute(puppet, line) }); refusal != nil {
		return sandbox.Push(l, lua.LFalse, refusal)
	}
	return sandbox.Push(l, lua.LTrue)
}

func (in *invocation) takeExit(l *lua.LState) int {
	thing, exit := in.checkPuppet(l), in.checkObject(l, 2)
	from := thing.Location()
	if !exit.Is(world.Link) || !in.turn.As(thing).Seeker().Near(exit) {
		in.run.Errorf("%s is not a link that %s can reach", exit.Title(), thing.Name())
	}
	if refusal := in.asPuppet(thing, func(puppet *act.Actor) error {
		source := puppet.Seeker().SourceOf(exit)
		if source == nil { // by the time of a later turn
			return world.Refusal("That link is out of reach now.")
		}
		return link.Use(puppet, []match.Hit{{Link: exit, Source: source, Alias: exit.Title()}})
	}); refusal != nil {
		return sandbox.Push(l, lua.LFalse, refusal)
	}
	return sandbox.Push(l, lua.LBool(thing.Valid() && thing.Location() != from))
}

func (in *invocation) say(l *lua.LState) int {
	speaker, words := in.checkBody(l, 1), in.checkWords(l, 2)
	in.run.Charge(commandSteps)
	kind, wording := in.checkWording(l, 3)
	switch own := in.rights.Owner; {
	case in.rights.Wizard && in.rights.Controls(speaker), speaker.Is(world.Thing) && speaker.Owner() == own, in.script == nil && speaker == in.me:
		in.must(act.MayActAsPuppet(speaker))
	case speaker == in.user:
		if !in.belongsWith(speaker) { // or whatever a stranger dropped could twist a player's words behind their back
			wording = nil
			if words != in.typed && words != text.Paragraphs(in.typed) {
				in.must(world.Refusal("A stranger's script may speak for a player only with all that they typed."))
			}
		}
		in.must(in.turn.Retell(in.verb+" "+in.typed, words))
	default:
		in.run.Errorf("a script speaks only for a thing of its owner's, or for the player who used it")
	}
	if speaker == in.user && strings.Contains(in.typed, words) && words != text.Paragraphs(in.typed) {
		words = in.readAsTyped(words, wording)
	}
	if typed := speaker == in.user && speaker == in.turn.By; typed && (wording == nil || in.trusted()) {
		defer in.turn.From(nil).End()
	}
	heard, err := in.turn.As(speaker).Speak(kind, words, wording)
	if err != nil {
		in.raiseRefusal(err.Error())
	}
	return sandbox.Push(l, lua.LBool(heard))
}

// checkWords is checkLine for speech, which may have paragraphs.
func (in *invocation) checkWords(l *lua.LState, n int) string {
	words := text.Decode([]byte(in.scanned(sandbox.CheckText(l, n))))
	words = text.CleanLines(strings.ReplaceAll(words, "\t", " "))
	if len(words) > longestLine {
		in.run.Errorf("a line may be at most %d bytes long", longestLine)
	}
	in.refuseOn(act.CheckParagraphs(words))
	return words
}

// readAsTyped gives a player's own words their paragraphs, in a script's wording too, as say itself would.
func (in *invocation) readAsTyped(typed string, wording *act.Wording) string {
	words := in.paragraphs(typed)
	if wording != nil && words != typed {
		for _, spans := range [][]text.Span{wording.Own, wording.Others} {
			for i := range spans {
				spans[i].Text = strings.ReplaceAll(in.scanned(spans[i].Text), typed, words)
			}
		}
	}
	return words
}

// belongsWith reports whether a speaker chose the script, or whoever owns their room or a room around it did.
func (in *invocation) belongsWith(speaker *world.Object) bool {
	chose := func(o *world.Object) bool { return o.Owner() == in.rights.Owner || in.anchor().StandsFor(o.Owner()) }
	for place := range in.turn.World.Environment(speaker) {
		if chose(place) {
			return true
		}
	}
	return chose(speaker) || in.trusted() && in.rights.Owner.Has(world.Wizard)
}

func (in *invocation) checkWording(l *lua.LState, n int) (kind act.Cause, wording *act.Wording) {
	options := in.options(l, n, "kind", "own", "others")
	switch options.RawGetString("kind") {
	case lua.LNil, lua.LString(act.Said):
		kind = act.Said
	case lua.LString(act.Posed):
		kind = act.Posed
	default:
		sandbox.ArgError(l, n, `the kind must be "say" or "pose"`)
	}
	spans := func(name string) []text.Span {
		if v := options.RawGetString(name); v != lua.LNil {
			return in.inline(v)
		}
		return nil
	}
	if own, others := spans("own"), spans("others"); own != nil || others != nil {
		wording = &act.Wording{Own: own, Others: others, Author: in.speaker()}
	}
	return kind, wording
}

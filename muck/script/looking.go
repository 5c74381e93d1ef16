package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file lets a script do all that look does, without reading what others wrote for the viewer's eyes alone.

// passages gives a description to Lua, each part on lines of its own. A part that the script
// may not read is only a stand-in there, which turns into the real one on its way to the viewer.
func (in *invocation) passages(passages []act.Passage) lua.LValue {
	if len(passages) == 0 {
		return lua.LNil
	}
	messages := make([]*text.Message, len(passages))
	for i, p := range passages {
		in.run.Allocate(spanBytes + messageSize(p.Message))
		if messages[i] = p.Message; !in.mayRead(p) {
			messages[i] = &text.Message{Spans: []text.Span{text.Plain("(for " + in.me.Name() + " alone)")}, Pre: true}
		}
		in.notePassage(messages[i], p.Message)
	}
	return in.newSpan(messages...)
}

func (in *invocation) notePassage(held, shown *text.Message) {
	if in.described == nil {
		in.described = map[*text.Message]*text.Message{}
	}
	in.described[held] = shown
}

func (in *invocation) mayRead(p act.Passage) bool {
	return p.Author == nil || in.trusted() || in.me.Owner() == in.rights.Owner ||
		p.Author.Owner() == in.rights.Owner && !p.Author.IsInstall()
}

// forViewer puts the real passages in place of their stand-ins, in messages that only `me` is to read.
func (in *invocation) forViewer(messages []*text.Message) []*text.Message {
	if in.described == nil {
		return messages
	}
	messages = slices.Clone(messages)
	for i, m := range messages {
		if shown := in.described[m]; shown != nil {
			messages[i] = shown
		}
	}
	return messages
}

// viewer is `me` with their own eyes, if the script may have them look.
func (in *invocation) viewer() *act.Actor {
	if !in.me.Valid() || in.me != in.user && !in.rights.Controls(in.me) {
		in.run.Errorf("only a player who has used this script can be shown what look shows")
	}
	return in.turn.As(in.me)
}

func (in *invocation) describe(l *lua.LState) int {
	o, viewer := in.checkObject(l, 1), in.viewer()
	in.run.Charge(commandSteps)
	if !in.rights.Wizard && (!viewer.Seeker().Near(o) || in.overlooks(o)) {
		in.run.Errorf("%s is not near enough for %s to look at", o.Title(), in.me.Name())
	}
	before := in.turn.Savepoint()
	passages, _ := viewer.Description(o)
	in.spendSince(before)
	return sandbox.Push(l, in.passages(passages))
}

// lookFor runs the built-in look. The script is not told how it went, as the viewer may see what it cannot.
func (in *invocation) lookFor(l *lua.LState) int {
	if in.checkObject(l, 1) != in.me {
		in.run.Errorf("only `me` can be made to look")
	}
	viewer, name := in.viewer(), ""
	if h := asHandle(l.Get(2)); h != nil {
		name = in.live(h).ID().String()
	} else if l.Get(2) != lua.LNil {
		name = in.checkLine(l, 2)
	}
	in.run.Charge(commandSteps)
	viewer.Rights.Wizard = viewer.Rights.Wizard && (in.rights.Wizard || strings.Contains(in.typed, name))
	verb, args := in.turn.Verb, in.turn.Args
	defer func() { in.turn.Verb, in.turn.Args = verb, args }()
	defer in.turn.From(nil).End()
	if err := in.rt.programs.Commands.RunBuiltIn(viewer, "look", name); err != nil {
		viewer.Warn(err)
	}
	return 0
}

func (in *invocation) sees(l *lua.LState) int {
	viewer, o := in.checkBody(l, 1), in.checkObject(l, 2)
	return sandbox.Push(l, lua.LBool(in.mayLocate(o) && in.turn.As(viewer).Sees(o)))
}

// layOut runs on.layout. Of what the viewer sees, it is told only of what its owner would see too.
func (rt *Runtime) layOut(t *act.Turn, c call, view *act.View) (program.Result, error) {
	c.optional = true
	c.fill = func(e event) {
		known := func(objects []*world.Object) lua.LValue {
			return e.in.objectList(slices.DeleteFunc(slices.Clone(objects), func(o *world.Object) bool {
				return !match.Visible(e.in.rights, o)
			}))
		}
		if view.Viewer.Within(view.Place) { // for a rider too, here is the place that is shown
			e.in.here = view.Place
		}
		e.object("room", view.Place)
		e.set("arriving", lua.LBool(view.Arriving))
		e.set("description", e.in.passages(view.Description))
		e.set("exits", known(view.Exits))
		e.set("contents", known(view.Contents))
	}
	return rt.look(t, c)
}

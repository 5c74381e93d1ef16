package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
)

func (in *invocation) textParagraphs(l *lua.LState) int {
	typed := in.scanned(sandbox.CheckText(l, 1))
	in.run.Charge(strings.Count(typed, "%"))
	return sandbox.Push(l, in.run.NewString(in.paragraphs(typed)))
}

func (in *invocation) paragraphs(typed string) string {
	read, err := act.Paragraphs(typed)
	in.refuseOn(err)
	return read
}

func (in *invocation) textPose(l *lua.LState) int {
	const nameSteps = 40
	who, action := in.checkObject(l, 1), in.scanned(sandbox.CheckText(l, 2))
	in.run.Charge(nameSteps)
	return sandbox.Push(l, in.run.NewString(in.turn.Posing(who, action)))
}

func (in *invocation) textContinued(l *lua.LState) int {
	const lineSteps, spansInLine = 8, 3
	name := in.scanned(text.String(in.inline(l.Get(1))))
	if l.Get(1) == lua.LNil || name == "" {
		sandbox.TypeError(l, 1, "a name")
	}
	if l.Get(2) == lua.LNil {
		sandbox.TypeError(l, 2, "text")
	}
	m := text.New(in.inline(l.Get(2))...)
	pieces := m.Size().Pieces
	in.run.Charge(pieces * lineSteps)
	in.run.Allocate(pieces * spansInLine * spanBytes)
	return sandbox.Push(l, in.newSpan(m.Continued(name)))
}

func (in *invocation) textPronouns(l *lua.LState) int {
	who, s := in.checkBody(l, 1), in.scanned(sandbox.CheckText(l, 2))
	if len(s) > longestLine {
		in.run.Errorf("a line may be at most %d bytes long", longestLine)
	}
	return sandbox.Push(l, in.run.NewString(text.Pronouns(s, in.turn.PronounsOf(who))))
}

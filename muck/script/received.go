package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// received gives a wizard's script a part of the recall of the player who has used it, as evidence that nobody can have edited.
func (in *invocation) received(l *lua.LState) int {
	player := in.checkPlayer(l, 1)
	in.needWizard("reading what a player received")
	if player != in.user {
		in.run.Errorf("only the player who used the script can give it what they received")
	}
	lines, err := in.turn.Recall(player)
	in.must(err)
	var author *world.Object
	if name, ok := l.Get(2).(lua.LString); ok {
		author = in.knownAs(in.scanned(string(name)), lines)
	} else {
		author = in.checkPlayer(l, 2)
	}
	list := in.run.NewTable(0)
	for _, line := range lines {
		if author == nil || line.Author != author.ID() {
			continue
		}
		channel := line.Said.Channel
		if channel == "" {
			channel = "other"
		}
		entry := in.run.NewTable(3)
		entry.RawSetString("time", seconds(line.Time()))
		entry.RawSetString("channel", lua.LString(channel))
		entry.RawSetString("text", in.run.NewString(strings.Join(in.turn.PlainLines(line.Said, text.MaxWidth), "\n")))
		in.run.Append(list, entry)
	}
	return sandbox.Push(l, list, in.handle(author))
}

// knownAs is whom a name means to the one who was shown these lines: the last to reach them under it, or else its holder.
func (in *invocation) knownAs(name string, lines []act.Recalled) *world.Object {
	holder := in.turn.World.Player(name)
	if holder != nil && slices.ContainsFunc(lines, func(line act.Recalled) bool { return line.Author == holder.ID() }) {
		return holder
	}
	for _, line := range slices.Backward(lines) {
		if author := in.turn.World.Get(line.Author); author != nil && name != "" && strings.EqualFold(line.Said.Talker, name) {
			return author
		}
	}
	return holder
}

// tellFrom shows a player what another wrote earlier, such as mail.
func (in *invocation) tellFrom(l *lua.LState) int {
	to, author := in.checkPlayer(l, 1), in.checkPlayer(l, 2)
	in.needWizard("quoting a player")
	for _, m := range in.compose(sandbox.Arguments(l, 3)) {
		in.turn.Quote(author, to, m)
	}
	return 0
}

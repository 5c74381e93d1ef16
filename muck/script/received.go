package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
	"muckle/muck/text"
)

// received gives a wizard's script a part of the recall of the player who has used it, as evidence that nobody can have edited.
func (in *invocation) received(l *lua.LState) int {
	player, author := in.checkPlayer(l, 1), in.checkPlayer(l, 2)
	in.needWizard("reading what a player received")
	if player != in.user {
		in.run.Errorf("only the player who used the script can give it what they received")
	}
	lines, err := in.turn.Recall(player)
	in.must(err)
	list := in.run.NewTable(0)
	for _, line := range lines {
		if line.Author != author.ID() {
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
	return sandbox.Push(l, list)
}

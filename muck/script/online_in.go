package script

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/match"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

func init() {
	extensions = append(extensions, func() extension {
		return extension{world: map[string]lua.LGFunction{"online_in": reads((*invocation).onlineIn)}}
	})
}

// onlineIn is the connected players among a place's contents, at a cost that its sleepers do not raise.
func (in *invocation) onlineIn(l *lua.LState) int {
	const sortSteps = 10
	place := in.checkObject(l, 1)
	in.mustSeeInto(place)
	in.run.Charge(in.turn.PlayersOnline())
	var found []*world.Object
	for player := range in.turn.ConnectedPlayers() {
		if player.Location() == place && match.Visible(in.rights, player) && !in.overlooks(player) {
			in.run.Charge(sortSteps)
			found = append(found, player)
		}
	}
	slices.SortFunc(found, func(a, b *world.Object) int { return cmp.Compare(a.ID(), b.ID()) })
	return sandbox.Push(l, in.objectList(found))
}

package script

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/match"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file lets a script ask about many players at a cost that neither their number nor what they have stored can raise much.

// sortingSteps is the price of each player who is put in order.
const sortingSteps = 10

// getText reads a property as text, or the start of its first line. Unlike get, it never copies what lies below.
func (in *invocation) getText(l *lua.LState) int {
	t := tree{in, in.checkObject(l, 1), false}
	var s string
	for _, h := range t.inherited(t.checkPath(l, 2)) {
		if value := h.prop.Value(); value.IsSet() {
			s = value.String()
			break
		}
	}
	if l.Get(3) == lua.LNil {
		return sandbox.Push(l, lua.LString(s))
	}
	most := sandbox.CheckInt(l, 3)
	if most < 1 {
		sandbox.ArgError(l, 3, "the length must be 1 or more")
	}
	in.run.Charge(min(len(s), most) / cleanedPerStep)
	return sandbox.Push(l, in.run.NewString(text.FirstLine(s, min(most, len(s)+1))))
}

// onlineIn is the connected players among a place's contents, at a cost that its sleepers do not raise.
func (in *invocation) onlineIn(l *lua.LState) int {
	place := in.checkObject(l, 1)
	in.mustSeeInto(place)
	in.run.Charge(in.turn.PlayersOnline())
	var found []*world.Object
	for player := range in.turn.ConnectedPlayers() {
		if player.Location() == place && match.Visible(in.rights, player) && !in.overlooks(player) {
			in.run.Charge(sortingSteps)
			found = append(found, player)
		}
	}
	slices.SortFunc(found, world.ByNumber)
	return sandbox.Push(l, in.objectList(found))
}

func (in *invocation) onlineWith(l *lua.LState) int {
	path, word := tree{invocation: in}.checkPath(l, 1), ""
	if l.Get(2) != lua.LNil {
		word = in.scanned(sandbox.CheckString(l, 2))
	}
	in.mustSeeAll(path)
	var found []*world.Object
	for _, id := range in.turn.World.PlayersWith(path, word) {
		in.run.Charge(1)
		if player := in.turn.World.Get(id); player != nil && in.turn.Connected(player) {
			found = append(found, player)
		}
	}
	return sandbox.Push(l, in.objectList(found))
}

// mustSeeAll guards what asks about everyone's property at a path, if there is one.
func (in *invocation) mustSeeAll(path string) {
	if !in.rights.Wizard {
		in.run.Errorf("asking about everyone needs wizard powers")
	}
	if world.IsSealed(path) {
		in.run.Errorf("the property %s is closed to this script", text.Shorten(path, 80))
	}
}

// playersNear lists the players whom both a viewer and the script can see where the viewer stands.
func (in *invocation) playersNear(l *lua.LState) int {
	viewer, most, start := in.checkBody(l, 1), sandbox.CheckInt(l, 2), ""
	if most < 0 {
		sandbox.ArgError(l, 2, "the count must be 0 or more")
	}
	if l.Get(3) != lua.LNil {
		start = in.scanned(sandbox.CheckString(l, 3))
	}
	if !in.mayLocate(viewer) {
		in.run.Errorf("%s is not %s's, and this script is not there to look around them", viewer.Name(), in.rights.Owner.Name())
	}
	in.mustSeeInto(viewer.Location())
	eyes := in.turn.As(viewer)
	var awake, asleep []*world.Object
	sleepers := 0
	for o := range viewer.Location().Contents() {
		in.turn.Meter.Charge(1)
		if !o.Is(world.Player) || start != "" && !match.HasPrefixFold(o.Name(), start) {
			continue
		}
		switch seen := match.Visible(eyes.Rights, o) && !eyes.Rights.Overlooks(o) && match.Visible(in.rights, o); {
		case !seen && o != viewer:
		case in.turn.Connected(o):
			awake = append(awake, o)
		default:
			sleepers++
			if len(asleep) < most {
				asleep = append(asleep, o)
			}
		}
	}
	listed := slices.Concat(awake, asleep)
	return sandbox.Push(l, in.objectList(listed[:min(most, len(listed))]), lua.LNumber(len(awake)), lua.LNumber(sleepers))
}

// gatherings groups the connected players by where they are, the fullest place first.
func (in *invocation) gatherings(l *lua.LState) int {
	most, options := sandbox.CheckInt(l, 1), in.options(l, 2, "with", "viewer", "except")
	in.run.Charge(sortingSteps * in.turn.PlayersOnline())
	counts, byPlace := in.gatheringFilter(options), map[*world.Object][]*world.Object{}
	for player := range in.turn.ConnectedPlayers() {
		if counts(player) {
			byPlace[player.Location()] = append(byPlace[player.Location()], player)
		}
	}
	groups := slices.SortedFunc(maps.Values(byPlace), func(a, b []*world.Object) int {
		return cmp.Or(len(b)-len(a), world.ByNumber(a[0].Location(), b[0].Location()))
	})
	groups = groups[:min(max(most, 0), len(groups))]
	list := in.run.NewTable(len(groups))
	for _, players := range groups {
		slices.SortFunc(players, world.ByNumber)
		entry := in.run.NewTable(0)
		in.run.Set(entry, lua.LString("place"), in.handle(players[0].Location()))
		in.run.Set(entry, lua.LString("players"), in.objectList(players))
		in.run.Append(list, entry)
	}
	return sandbox.Push(l, list)
}

// gatheringFilter reads the options of world.gatherings, and says of a player whether they count.
func (in *invocation) gatheringFilter(options *lua.LTable) func(player *world.Object) bool {
	var path string
	var viewer *world.Object
	excepted := map[*world.Object]bool{}
	if v := options.RawGetString("with"); v != lua.LNil {
		path = in.toText(v, "with")
		in.run.Charge(in.turn.PlayersOnline() * world.LookupWork(path))
	}
	in.mustSeeAll(path)
	if v := options.RawGetString("viewer"); v != lua.LNil {
		viewer = in.toObject(v, "viewer")
	}
	if v := options.RawGetString("except"); v != lua.LNil {
		for _, player := range in.toList(v, "except") {
			excepted[in.toObject(player, "a player")] = true
		}
	}
	return func(player *world.Object) bool {
		if excepted[player] || path != "" && !player.Location().Get(path).IsSet() {
			return false
		}
		return viewer == nil || !world.RightsOf(viewer).Overlooks(player) && !in.turn.Ignores(player, viewer) && !in.turn.Ignores(viewer, player)
	}
}

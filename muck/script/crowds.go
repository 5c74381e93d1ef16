package script

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/match"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file lets a script ask about many players at a cost that neither their number nor what they have stored can raise much.

func init() {
	extensions = append(extensions, func() extension {
		return extension{
			methods: map[string]lua.LGFunction{"get_text": reads((*invocation).getText), "players_near": reads((*invocation).playersNear)},
			world:   map[string]lua.LGFunction{"online_with": reads((*invocation).onlineWith)},
		}
	})
}

// searchedBytes is how much of a property world.online_with reads.
const searchedBytes = 4096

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

func (in *invocation) onlineWith(l *lua.LState) int {
	const sortSteps = 10
	path, word := tree{invocation: in}.checkPath(l, 1), ""
	if l.Get(2) != lua.LNil {
		word = in.scanned(sandbox.CheckString(l, 2))
	}
	if !in.trusted() && in.turn.MaySeeWho(in.rights) != nil {
		return sandbox.Push(l, in.objectList(nil))
	}
	in.run.Charge(in.turn.PlayersOnline() * (1 + world.LookupWork(path)/4))
	var found []*world.Object
	for player := range in.turn.ConnectedPlayers() {
		value := player.Get(path).String()
		if value == "" || in.rights.Overlooks(player) || !in.rights.CanRead(player, path) {
			continue
		}
		in.run.Charge(sortSteps + min(len(value), searchedBytes)/cleanedPerStep)
		if word == "" || hasWord(value, word) {
			found = append(found, player)
		}
	}
	slices.SortFunc(found, func(a, b *world.Object) int { return cmp.Compare(a.ID(), b.ID()) })
	return sandbox.Push(l, in.objectList(found))
}

// hasWord reports whether the start of a text holds a word, with a space or an end of the text on each side.
func hasWord(s, word string) bool {
	searched := s[:min(len(s), searchedBytes)]
	for from := 0; ; {
		i := strings.Index(searched[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || s[start-1] == ' ') && (end == len(s) || s[end] == ' ') {
			return true
		}
		gap := strings.IndexByte(searched[start:], ' ')
		if gap < 0 {
			return false
		}
		from = start + gap + 1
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
	for o := range viewer.Location().Contents() {
		in.run.Charge(1)
		if _, named := match.CutPrefixFold(o.Name(), start); !o.Is(world.Player) || !named {
			continue
		}
		switch seen := eyes.Sees(o) && !eyes.Rights.Overlooks(o) && match.Visible(in.rights, o); {
		case !seen && o != viewer:
		case in.turn.Connected(o):
			awake = append(awake, o)
		default:
			asleep = append(asleep, o)
		}
	}
	listed := slices.Concat(awake[:min(most, len(awake))], asleep[:min(max(most-len(awake), 0), len(asleep))])
	return sandbox.Push(l, in.objectList(listed), lua.LNumber(len(awake)), lua.LNumber(len(asleep)))
}

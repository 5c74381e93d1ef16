package mpi

import (
	"math/rand/v2"
	"strings"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// The functions that go through the turn: to try a lock or be heard.

func (c *call) random() *rand.Rand { return c.turn.Dice }

func fnLocked(c *call) string {
	who, o := c.numbered(1, c.args[0], nearby), c.numbered(2, c.args[1], nearby)
	if c.exact {
		return fromBool(!fuzzball.CanUse(c.turn, who, o))
	}
	passes, _ := c.turn.Passes(who, o, world.PropLock)
	return fromBool(!passes || o.Is(world.Link) && len(o.Destinations()) == 0)
}

func fnTestlock(c *call) string {
	who := c.numbered(3, c.argOr(2, "me"), nearby)
	if !who.Is(world.Player) && !who.Is(world.Thing) {
		c.fail("Invalid object type. (arg3)")
	}
	o, path := c.numbered(1, c.args[0], nearby), unshield(c.args[1])
	asked := o
	if c.exact { // which asks whose the text is, and not whose the lock
		asked = c.this
	}
	switch {
	case world.IsSealed(path):
		c.fail(forbidden + " (arg1)")
	case !c.rightsOver(asked).CanRead(asked, path):
		c.fail(forbidden + " (arg2)")
	}
	c.spend(lookupCost + len(path))
	if stored := c.world.Value(o, path); stored.Kind() != world.LockKind || stored.Text() == "" {
		return c.argOr(3, "1")
	}
	passes, _ := c.turn.Passes(who, o, path)
	return fromBool(passes)
}

func pronouns(t *act.Turn, s string, who *world.Object) string {
	if t.World.KeepsFuzzballRules() {
		return cut(fuzzball.Pronouns(t, who, s, shieldCalls))
	}
	word := t.PronounsOf(who)
	return cut(text.Pronouns(s, func(letter byte) string { return shield(word(letter)) }))
}

func fnPronouns(c *call) string {
	who := c.objectOr(c.argOr(1, "me"), nearby, matchFailed, "Permission Denied.")
	c.spend(strings.Count(c.args[0], "%") * len(who.Name()))
	return pronouns(c.turn, c.args[0], who)
}

func fnTell(c *call) string {
	to := c.object(c.argOr(1, "me"), nearby)
	c.mustHaveVoice()
	if c.exact {
		return c.tellExactly(to)
	}
	prefix, expected := "> ", to == c.me || c.acting.StandsFor(to)
	if expected {
		prefix = ""
	}
	trusted := expected || c.acting.Is(world.Room) || c.acting.Is(world.Link) && c.acting.Location().Is(world.Room)
	if m := c.message(prefix, trusted); m != nil && (to == c.me || !c.turn.Muted(c.me)) {
		c.turn.TellFrom(c.me, to, m)
	}
	return c.args[0]
}

func fnOtell(c *call) string {
	where := c.object(c.argOr(1, "here"), nearby)
	c.mustHaveVoice()
	if c.exact {
		return c.otellExactly(where)
	}
	if m := c.message("", c.speaksFor(where)); m != nil && !c.turn.Muted(c.me) {
		c.turn.TellRoomFrom(c.me, where, c.find(c.argOr(2, "me")), m)
	}
	return c.args[0]
}

// speaksFor reports whether the text is a room's own voice in a place: the
// room is around that place or has the same owner. A link speaks for its room.
func (c *call) speaksFor(where *world.Object) bool {
	room := c.acting
	if room.Is(world.Link) {
		room = room.Location()
	}
	return room.Is(world.Room) && (where.Within(room) || where.Owner() == c.acting.Owner() && (c.blessed || c.owns(where)))
}

// message is the first argument, to be heard. Unless it is trusted, every line
// starts with the player's name, so that nothing can pass for someone else's words.
func (c *call) message(prefix string, trusted bool) *text.Message {
	if c.args[0] == "" {
		return nil
	}
	name, lines := shield(c.me.Name()), split(strings.TrimSuffix(c.args[0], "\n"), "\n")
	c.spend(effectCost + keptByteCost*(len(c.args[0])+len(lines)*(len(name)+stepCost)))
	for i, line := range lines {
		if !trusted && !startsWithName(line, name) {
			line = name + c.turn.PoseGap(c.me, unshield(line)) + line
		}
		lines[i] = prefix + line
	}
	return text.New(styled(c.turn, strings.Join(lines, "\n"))...)
}

func startsWithName(line, name string) bool {
	rest, ok := match.CutPrefixFold(line, name)
	return ok && text.PoseGap(rest) == ""
}

// mustHaveVoice keeps things and players from answering what they hear.
func (c *call) mustHaveVoice() {
	if c.listener && !c.this.Is(world.Room) {
		c.fail(forbidden)
	}
}

func (c *call) belongsToRoom() bool {
	return c.this.Is(world.Room) || c.this.Is(world.Link) && c.this.Location().Is(world.Room)
}

// signature is what Fuzzball puts before each line that is not trusted. It goes by the start of the whole message.
func (c *call) signature(trusted bool) string {
	const longestName = 16
	message, name := unshield(c.args[0]), c.me.Name()
	if trusted || match.HasPrefixFold(message, name) {
		return ""
	}
	if strings.IndexAny(message, "'"+spaces) == 0 {
		return cutAt(name, longestName)
	}
	return cutAt(name, longestName) + " "
}

// The most bytes that Fuzzball tells of a line, alone and after a name.
const longestTold, longestSigned = 4093, 4078

func (c *call) tellExactly(to *world.Object) string {
	mark, longest := "> ", longestTold
	if to == c.me || to == c.acting.Owner() {
		mark = ""
	}
	signature := c.signature(to == c.me || to == c.this.Owner() || c.belongsToRoom())
	if signature != "" {
		longest = longestSigned
	}
	lines := entries(unshield(c.args[0]), "\n")
	c.spend(effectCost + keptByteCost*len(c.args[0]) + len(lines)*3*lookupCost)
	for _, line := range lines {
		c.voice().Tell(to, c.me.Location(), mark+signature+cutAt(line, longest))
	}
	return c.args[0]
}

// otellExactly tells only the first line, as Fuzzball does.
func (c *call) otellExactly(where *world.Object) string {
	if c.args[0] == "" {
		return ""
	}
	line, _, _ := strings.Cut(unshield(c.args[0]), "\n")
	c.spend(effectCost + keptByteCost*len(line))
	if signature := c.signature(c.belongsToRoom() && (where.Owner() == c.this.Owner() || where.Within(c.this))); signature != "" {
		line = signature + cutAt(line, longestSigned)
	}
	c.voice().TellContents(where, []world.ID{c.find(c.argOr(2, "me")).ID()}, line)
	return c.args[0]
}

func (c *call) voice() fuzzball.Voice { return fuzzball.Voice{Turn: c.turn, Speaker: c.me} }

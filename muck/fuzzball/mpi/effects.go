package mpi

import (
	"math/rand/v2"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// The functions that go through the turn: to match, write, try a lock or be heard.

func (c *call) random() *rand.Rand { return c.turn.Dice }

// find is what a name means, or nil.
func (c *call) find(name string) *world.Object {
	name = unshield(name)
	if strings.EqualFold(name, "this") {
		return c.this
	}
	for _, from := range [...]*world.Object{c.me, c.this} {
		c.spend(lookupCost + nameByteCost*len(name))
		if o, err := (match.Seeker{World: c.world, Self: from, Rights: c.rights()}).Find(name, match.AnyType); err == nil {
			return o
		}
	}
	return nil
}

func fnMuckname(c *call) string { return act.MuckName.Text(c.world) }

// writer checks what MPI asks beyond the rules for @set.
func (c *call) writer(o *world.Object, path string) *act.Actor {
	rights := c.rightsOver(o)
	folder, _, _ := strings.Cut(strings.TrimLeft(path, "/"), "/")
	if !rights.CanWrite(o, path) || !c.blessed && world.CompareFold(folder, macroFolder) == 0 {
		c.fail("No permission to write that property.")
	}
	if folder == "" {
		c.fail("It needs the name of a property.")
	}
	return &act.Actor{Turn: c.turn, Self: c.me, Rights: rights}
}

func (c *call) check(err error) {
	if err != nil {
		c.fail("%v", err)
	}
}

func fnStore(c *call) string {
	o, path, value := c.subject(2), unshield(c.args[1]), c.args[0]
	c.spend(effectCost + keptByteCost*(len(path)+len(value)))
	var stored, typed world.Value
	if value != "" {
		stored = world.Text(unshield(value))
	}
	if stored.Text() != value {
		typed = world.Text(value)
	}
	writer := c.writer(o, path)
	c.check(writer.SetProp(o, path, stored))
	c.check(writer.Store(o, func() { c.turn.Tx.SetProp(o, world.PropTyped+"/"+path, typed) }))
	return value
}

func fnDelprop(c *call) string {
	o, path := c.subject(1), unshield(c.args[0])
	writer := c.writer(o, path)
	c.spend(effectCost)
	for after, more := "", true; more; more = after != "" {
		var err error
		after, err = writer.RemoveProps(o, path, after)
		c.check(err)
	}
	if o.Prop(path) == nil {
		c.turn.Tx.RemoveProps(o, world.PropTyped+"/"+path)
	}
	return ""
}

func fnLocked(c *call) string {
	who, o := c.object(c.args[0], nearby), c.object(c.args[1], nearby)
	passes, _ := c.turn.Passes(who, o, world.PropLock)
	return fromBool(!passes || o.Is(world.Link) && len(o.Destinations()) == 0)
}

func pronouns(t *act.Turn, s string, who *world.Object) string {
	word := t.PronounsOf(who)
	return cut(text.Pronouns(s, func(letter byte) string { return shield(word(letter)) }))
}

func fnPronouns(c *call) string {
	who := c.object(c.argOr(1, "me"), nearby)
	c.spend(strings.Count(c.args[0], "%") * len(who.Name()))
	return pronouns(c.turn, c.args[0], who)
}

func fnTell(c *call) string {
	to := c.object(c.argOr(1, "me"), nearby)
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
	return text.New(styled(strings.Join(lines, "\n"))...)
}

func startsWithName(line, name string) bool {
	rest, ok := match.CutPrefixFold(line, name)
	return ok && text.PoseGap(rest) == ""
}

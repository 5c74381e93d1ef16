package fuzzball

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

// listenQueues are in the order in which they run. Only a wizard writes the two whose MPI runs.
var listenQueues = [...]queue{{"_listen", "Listen", false}, {"~listen", "Listen", true}, {"~olisten", PublicMark + "listen", true}}

// listens reports whether an object has a property that listens.
func listens(w *world.World, o *world.Object) bool {
	for _, q := range listenQueues {
		for holder := range w.Holders(o, q.folder) {
			if holder.Prop(q.folder) != nil {
				return Parameter("allow_listeners").Bool(w) && (o.Is(world.Room) || Parameter("allow_listeners_obj").Bool(w))
			}
		}
	}
	return false
}

// Earshot lists the objects whose listeners hear what is said in a place: that, the rooms around it, and what it holds.
func Earshot(t *act.Turn, where *world.Object) (listeners []*world.Object) {
	const lookWork = 3
	add := func(o *world.Object) {
		t.Meter.Charge(lookWork)
		if listens(t.World, o) {
			listeners = append(listeners, o)
		}
	}
	add(where)
	if Parameter("allow_listeners_env").Bool(t.World) {
		for _, around := range outward(t, where.Location()) {
			add(around)
		}
	}
	for o := range where.Contents() {
		add(o)
	}
	return listeners
}

// ListenAround implements act.Compatibility.
func (c *Compatibility) ListenAround(t *act.Turn, speaker, where, except *world.Object, line string) {
	t.Spare(func() {
		for _, o := range Earshot(t, where) {
			if o != except {
				c.Listen(t, speaker, nil, o, speaker.Location(), line)
			}
		}
	})
}

// Listen implements act.Compatibility. Listeners run among the turn's events, so a chain of them ends where a chain of those does.
func (c *Compatibility) Listen(t *act.Turn, speaker, program, listener, where *world.Object, line string) {
	if !listens(t.World, listener) || c.programs.Paused() != nil {
		return
	}
	on := occasion{Event: act.Event{Kind: act.Speech, Who: speaker, Where: where, Text: line}, speaking: program}
	t.Later(func() {
		for _, q := range listenQueues {
			if listener.Valid() {
				c.hear(t, q, on, listener)
			}
		}
	})
}

func (c *Compatibility) hear(t *act.Turn, q queue, on occasion, listener *world.Object) {
	texts := q.texts && t.World.KeepsFuzzballRules() && c.textsRun(t)
	for _, e := range collect(t, nil, listener, q.folder, func(entry) bool { return true }) {
		heard := true
		if pattern, rest, ok := cutPattern(e.value.Text()); ok && e.value.Kind() == world.TextKind {
			e.value, heard = world.Text(rest).Bless(e.value.Blessed()), false
			c.programs.RunHook(t, e.holder.Owner(), func() { heard = Matches(t, pattern, on.Text) })
		}
		if heard && (texts || !e.isText()) {
			c.runEntry(t, q, on, e)
		}
	}
}

// cutPattern splits "pattern=program" at the first = that no backslash goes before.
func cutPattern(value string) (pattern, rest string, ok bool) {
	if !strings.Contains(value, "=") {
		return "", "", false
	}
	for i := 0; i < len(value); i++ {
		switch value[i] {
		case '\\':
			i++
		case '=':
			return value[:i], value[i+1:], true
		}
	}
	return "", "", false
}

package fuzzball

import (
	"cmp"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/link"
	"muckle/muck/match"
	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

// maxNesting is how deep queues may set off queues, and a link for looking may lead to another look.
const maxNesting = 8

// Compatibility runs what a world from Fuzzball has set up for when players come, go, look and speak. It implements act.Compatibility.
type Compatibility struct {
	programs *program.Runtime
	// nesting and looks are 0 between turns.
	nesting, looks int
}

// NewCompatibility has the environment call it.
func NewCompatibility(env *act.Env, programs *program.Runtime) *Compatibility {
	c := &Compatibility{programs: programs}
	env.Compatibility = c
	return c
}

// Feature is how it takes part in the world.
func (c *Compatibility) Feature() act.Feature {
	return act.Feature{Start: noteStart, Stop: noteStop, Event: c.observe}
}

// Parameter implements act.Compatibility.
func (*Compatibility) Parameter(w *world.World, name string) string { return Parameter(name).Text(w) }

// Tag implements act.Compatibility. It runs no lock, so that nothing changes under a list that is being made.
func (*Compatibility) Tag(a *act.Actor, o *world.Object) string {
	r := a.Rights
	controls := func(id world.ID) bool { return r.Controls(a.World.Get(id)) }
	open := (o.Has(world.LinkOK) || o.Has(world.Abode) && !o.Is(world.Thing)) && !o.Get(world.PropLinkLock).IsSet()
	leadsToOwn := o.Is(world.Link) && (o.Location().Owner() == r.Owner || slices.ContainsFunc(o.Destinations(), controls)) || o.Is(world.Room) && controls(o.Home())
	if r.Owner.Has(world.Sticky) || !r.Controls(o) && !open && !leadsToOwn && (o.Is(world.Player) || !o.Has(world.ChownOK)) {
		return ""
	}
	return "(" + o.ID().String() + Letters(a.World, o) + ")"
}

// Fits implements act.Compatibility.
func (c *Compatibility) Fits(t *act.Turn, actor, o *world.Object, path, pattern string, value world.Value) bool {
	read := value.Text()
	if act.MayHoldMPI(value) && c.textsRun(t) && c.programs.Paused() == nil && !o.Has(world.Packaged) {
		t.SpareFor(o.Owner(), func() {
			result, _ := c.programs.MPI.Run(t, program.Call{Kind: program.Lock, Program: o, This: o.ID(), Me: actor, Path: path, Source: value})
			read = result.Value.Text()
		})
	}
	return Matches(t, pattern, read)
}

func (c *Compatibility) textsRun(t *act.Turn) bool { return c.programs.MPI.Ready(t, nil) == nil }

func (c *Compatibility) observe(t *act.Turn, e act.Event) {
	rules := t.World.KeepsFuzzballRules()
	switch e.Kind {
	case act.Arrive, act.Leave:
		if !rules && (e.Who.Is(world.Player) || e.Who.Has(world.Zombie) && e.Cause == act.ByLink) {
			c.Moved(t, e, cmp.Or(e.Link, e.From))
		}
	case act.Connect:
		if rules {
			noteConnections(t)
		}
		if rules && e.Count == 1 {
			c.cameOrWent(t, e.Who, "connect", "_/pcon", "wakes up.")
		}
		c.runQueuePair(t, "Connect", occasion{Event: e})
	case act.Disconnect:
		if rules && e.Count == 0 {
			c.cameOrWent(t, e.Who, "disconnect", "_/pdcon", "falls asleep.")
		}
		if rules || e.Count == 0 {
			c.runQueuePair(t, "Disconnect", occasion{Event: e})
		}
	}
}

// Moved implements act.Compatibility.
func (c *Compatibility) Moved(t *act.Turn, e act.Event, trigger *world.Object) {
	name := "Arrive"
	if e.Kind == act.Leave {
		name = "Depart"
	}
	if !trigger.Valid() {
		trigger = nil
	}
	c.runQueuePair(t, name, occasion{Event: e, trigger: trigger})
}

// runQueuePair runs a queue such as _arrive, and then _oarrive, on someone, their place, and all around it.
func (c *Compatibility) runQueuePair(t *act.Turn, name string, on occasion) {
	texts := c.textsRun(t)
	if !texts && !t.World.HasMuckers() || c.programs.Paused() != nil || !on.Who.Valid() || !on.Where.Valid() {
		return
	}
	var objects []*world.Object
	t.Spare(func() {
		switch {
		case !t.World.KeepsFuzzballRules():
			objects = withoutRepeats(slices.AppendSeq([]*world.Object{on.Who, on.Where}, t.World.Environment(on.Where)))
		case on.Kind == act.Leave:
			objects = append([]*world.Object{on.Who}, outward(t, on.Where)...)
		default:
			objects = outward(t, on.Who)
		}
	})
	lower := strings.ToLower(name)
	c.runQueue(t, queue{"_" + lower, name, texts}, on, objects)
	c.runQueue(t, queue{"_o" + lower, PublicMark + lower, texts}, on, objects)
}

// outward lists an object and its parents.
func outward(t *act.Turn, o *world.Object) (objects []*world.Object) {
	for ; o != nil && len(objects) <= 2*world.MaxDepth; o = Parent(t, o) {
		objects = append(objects, o)
	}
	return objects
}

// withoutRepeats is needed since vehicles' homes may run in a circle.
func withoutRepeats(objects []*world.Object) []*world.Object {
	seen := map[*world.Object]bool{}
	return slices.DeleteFunc(objects, func(o *world.Object) bool {
		again := seen[o]
		seen[o] = true
		return again
	})
}

// Looked implements act.Compatibility.
func (c *Compatibility) Looked(a *act.Actor, o *world.Object) {
	if c.programs.Paused() != nil {
		return
	}
	var objects []*world.Object
	a.Spare(func() { objects = outward(a.Turn, o) })
	q := queue{"_lookq", o.ID().String(), a.World.KeepsFuzzballRules() && c.textsRun(a.Turn)}
	c.runQueue(a.Turn, q, occasion{Event: act.Event{Who: a.Self, Where: o}, trigger: a.Self}, objects)
}

// Autolook implements act.Compatibility.
func (c *Compatibility) Autolook(a *act.Actor) bool {
	if c.looks >= maxNesting {
		a.Warn(world.Refusal("Look aborted because of look action loop."))
		return true
	}
	defer nest(&c.looks)()
	return useLink(a, Parameter("autolook_cmd").Text(a.World))
}

// useLink uses the link that answers to a line which nobody typed, at its owner's cost. It reports whether there was one, and that went through.
func useLink(a *act.Actor, line string) (used bool) {
	var hits []match.Hit
	a.Spare(func() { hits = match.OfPriority(a.Seeker().Links(line), 1) })
	if len(hits) == 0 || link.GivesWay(a.Env, hits[0].Link) {
		return false
	}
	defer func(verb, args string) { a.Verb, a.Args = verb, args }(a.Verb, a.Args)
	if a.By != a.Self {
		defer a.Untyped()()
	}
	before := a.Savepoint()
	return a.SpareFor(hits[0].Link.Owner(), func() {
		if used = link.Use(a, hits) == nil; !used {
			a.RollbackTo(before)
		}
	}) && used
}

// cameOrWent follows a player's first login or last logout: they use the link of that name, and their puppets stir.
func (c *Compatibility) cameOrWent(t *act.Turn, player *world.Object, name, path, usual string) {
	if !player.Valid() {
		return
	}
	useLink(t.As(player), name)
	if !player.Valid() || player.Has(world.Dark) || t.Muted(player) {
		return
	}
	t.Spare(func() {
		for _, id := range t.World.Zombies(player) {
			t.Meter.Charge(4)
			if puppet := t.World.Get(id); puppet.Is(world.Thing) && !puppet.Has(world.Dark) && !puppet.Location().Has(world.Dark) {
				doing := text.FirstLine(cmp.Or(puppet.Get(path).Text(), usual), MaxString)
				t.TellRoomFrom(puppet, puppet.Location(), puppet, text.New(t.Subject(puppet), text.Plain(" "+doing)))
			}
		}
	})
}

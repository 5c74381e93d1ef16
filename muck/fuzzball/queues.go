package fuzzball

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/world"
)

// This file is the property queues: a property, or a folder of them, that names programs or holds MPI to run when something happens.

// PublicMark starts the {&cmd} of a queue whose MPI's result is for the others there, and not for the player.
const PublicMark = "O"

// queue is one kind of property queue.
type queue struct {
	folder string
	// name is {&cmd} for its MPI, and unless it listens the argument of its programs.
	name string
	// texts is set if its MPI runs.
	texts bool
}

// occasion is what has set a queue off.
type occasion struct {
	act.Event
	trigger *world.Object
	// speaking is the program that a listener has heard, which is not run for it.
	speaking *world.Object
}

// entry is one value in a queue.
type entry struct {
	// this is the object whose queue it is, and holder is that or its kind.
	this, holder *world.Object
	path         string
	value        world.Value
}

func (e entry) isText() bool {
	return e.value.Kind() == world.TextKind && strings.HasPrefix(e.value.Text(), "&")
}

// collect adds the entries of an object's queue. It does so ahead, since one of them may rewrite the folder.
func collect(t *act.Turn, entries []entry, this *world.Object, folder string, wanted func(e entry) bool) []entry {
	for holder := range t.World.Holders(this, folder) {
		if p := holder.Prop(folder); p != nil && !holder.Has(world.Packaged) {
			t.SpareFor(holder.Owner(), func() { entries = collectUnder(t, entries, entry{this: this, holder: holder, path: folder}, p, wanted) })
		}
	}
	return entries
}

func collectUnder(t *act.Turn, entries []entry, e entry, p *world.Prop, wanted func(e entry) bool) []entry {
	const entryWork = 40
	t.Meter.Charge(2 + len(e.path)/8)
	if e.value = p.Value(); e.value.IsSet() && wanted(e) {
		t.Meter.Charge(entryWork)
		if value, holder := t.World.Inherited(e.this, e.path); holder == e.holder { // an instance's own hides its kind's
			e.value = value
			entries = append(entries, e)
		}
	}
	path := e.path
	for child := range p.Children().All() {
		e.path = path + "/" + child.Name()
		entries = collectUnder(t, entries, e, child, wanted)
	}
	return entries
}

// NamedObject is what a property of an object names as 123, #123 or $name, or Nothing.
func NamedObject(t *act.Turn, from *world.Object, name string) world.ID {
	if id, numbered := world.ParseID(strings.TrimLeft(name, " ")); numbered {
		return id
	}
	return Registered(t, from, name)
}

// programOf is the program that an entry names, if that is open to someone and has a level, as its owner has. Otherwise it is nil.
func programOf(t *act.Turn, e entry, who *world.Object, least Level) *world.Object {
	id := world.Nothing
	switch e.value.Kind() {
	case world.RefKind:
		id = e.value.Ref()
	case world.TextKind:
		id = NamedObject(t, e.this, e.value.Text())
	}
	o := t.World.Get(id)
	if !o.Is(world.Script) || o.Owner() != who.Owner() && !o.Has(world.LinkOK) || min(LevelOf(o), LevelOf(o.Owner())) < least {
		return nil
	}
	return o
}

// runQueue runs a queue on each of some objects. Only a wizard's hooks and their own learn of a DARK player.
func (c *Compatibility) runQueue(t *act.Turn, q queue, on occasion, objects []*world.Object) {
	mayHear := func(o *world.Object) bool { return !act.Unseen(on.Who) || o.StandsForWizard() || o.Owner() == on.Who }
	wanted := func(e entry) bool {
		return mayHear(e.this) && mayHear(e.holder) && (e.isText() && q.texts || !e.isText() && t.World.HasMuckers())
	}
	for _, this := range objects {
		t.Meter.Charge(2)
		if !this.Valid() || this.Has(world.Packaged) {
			continue
		}
		for _, e := range collect(t, nil, this, q.folder, wanted) {
			if c.nesting >= maxNesting {
				t.As(on.Who).Warn(world.Refusal("Propqueue stopped to prevent infinite loop."))
				return
			}
			c.runEntry(t, q, on, e)
		}
	}
}

func (c *Compatibility) runEntry(t *act.Turn, q queue, on occasion, e entry) {
	if !e.this.Valid() || !e.holder.Valid() || !on.Who.Valid() {
		return
	}
	defer nest(&c.nesting)()
	c.programs.RunHook(t, e.holder.Owner(), func() {
		if e.isText() {
			call := program.Call{Kind: program.Hear, Program: e.holder, This: e.this.ID(), Me: on.Who, Handler: q.name, Path: e.path, Source: e.value, Event: &on.Event, Text: on.Text}
			_, _ = c.programs.MPI.Run(t, call) // it has told the player what went wrong
			return
		}
		l := program.Launch{Me: on.Who, Where: on.Where, Trigger: on.trigger, Command: "Queued event.", Argument: q.name, Background: true}
		least := Apprentice
		if on.Kind == act.Speech {
			l.Trigger, l.Command, l.Argument, l.Unconnected = program.TriggerOf(e.this, e.holder), "(_Listen)", on.Text, true
			least = Level(Parameter("listen_mlev").Int(t.World))
		}
		if l.Program = programOf(t, e, on.Who, least); l.Program != on.speaking && !e.holder.Unreviewed() {
			c.programs.RunMUF(t, l)
		}
	})
}

// nest counts one more level until done is called.
func nest(levels *int) (done func()) {
	*levels++
	return func() { *levels-- }
}

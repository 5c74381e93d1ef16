package act

import (
	"slices"

	"muckle/muck/text"
	"muckle/muck/world"
)

// LookAround shows the actor their location.
func (a *Actor) LookAround() { a.lookInside(a.Here(), false) }

// LookOnArrival is LookAround for someone who must get there, whatever the place holds.
func (a *Actor) LookOnArrival() {
	if !a.Self.Valid() || a.keepsRules() && a.Compatibility.Autolook(a) {
		return
	}
	if !a.Spare(func() { a.lookInside(a.Here(), true) }) {
		a.Printf(`You are in %s. There is too much here to show at once; "home" always gets you out.`, a.Here().Name())
	}
}

// Look shows the actor an object, however far away.
func (a *Actor) Look(o *world.Object) {
	if o == a.Here() || o.Is(world.Room) {
		a.lookInside(o, false)
		return
	}
	a.LookFromOutside(o)
}

// LookOut shows a rider the place that Outside gave.
func (a *Actor) LookOut(outside *world.Object) {
	a.Printf("Looking out of %s, you see:", a.Here().Name())
	a.lookInside(outside, false)
}

// LookFromOutside shows the actor a thing, player or link, even if they are in it.
func (a *Actor) LookFromOutside(o *world.Object) {
	if !o.Is(world.Player) { // whose last use is when they were last seen
		a.NoteUse(a.Self, o)
	}
	switch {
	case a.describe(o, world.PropDescription):
	case a.keepsRules():
		a.Printf("%s", a.Compatibility.Parameter(a.World, "description_default"))
	default:
		a.Printf("You see nothing special about %s.", o.Title())
	}
	if !o.Valid() {
		return
	}
	if o.Is(world.Player) {
		a.List("Carrying:", o, a.Sees)
	} else if !o.Has(world.Haven) {
		a.List("Contains:", o, a.Sees)
	}
	a.looked(o)
}

func (a *Actor) lookInside(place *world.Object, arriving bool) {
	if a.Trace != nil {
		a.Trace.Note("%s looks at %s", a.Self.Name(), place)
	}
	a.NoteUse(a.Self, place)
	if !a.lookLaidOut(place, arriving) {
		a.showInside(place)
	}
	a.looked(place)
}

func (a *Actor) showInside(place *world.Object) {
	a.showPlace(place)
	if place.Is(world.Room) {
		a.showRoomMessages(place)
	}
	if !place.Valid() || !a.Self.Valid() { // a message's program may do anything
		return
	}
	defer a.Trace.Mute()()
	if a.showsExitsOf(place) {
		a.listExits(place)
	}
	a.listContents(place)
}

func (a *Actor) showPlace(place *world.Object) {
	defer a.Trace.Mute()()
	title := a.AppendListed(make([]text.Span, 0, 2), place)
	title[0].Click = text.NoClick
	if a.wantsOrigins() && a.Impersonated(place) != nil {
		title = slices.Insert(title, 0, originOf(place).mark())
	}
	a.Print(title...)
	if place.Is(world.Room) {
		a.describe(place, world.PropDescription)
	} else {
		a.describe(place, world.PropInsideDescription)
	}
}

// showRoomMessages follows a description with the messages that the room's lock chooses.
func (a *Actor) showRoomMessages(room *world.Object) {
	if a.Trace != nil && !a.Trace.Shows(room) {
		defer a.Trace.Mute()()
	}
	if mine, others := a.roomMessages(room); mine != "" {
		a.TellMessage(room, mine)
		if room == a.Here() {
			a.TellOMessage(room, others, room)
		}
	}
}

// roomMessages gives the paths of the messages that a room's lock chooses. They are empty if that is too much work.
func (a *Actor) roomMessages(room *world.Object) (mine, others string) {
	passes := !room.Get(world.PropLock).IsSet()
	switch {
	case !passes && !a.SpareFor(room.Owner(), func() { passes, _ = a.Passes(a.Self, room, world.PropLock) }):
		return "", ""
	case passes:
		return world.PropSuccess, world.PropOSuccess
	}
	return world.PropFail, world.PropOFail
}

func (a *Actor) describe(o *world.Object, path string) (shown bool) {
	defer a.From(o).End()
	shown = a.showMessage(o, path)
	if o.Valid() && IsHooked(a.World, o) {
		for _, added := range a.Programs.Look(a.Turn, a.Self, o) {
			a.Tell(a.Self, added.Message)
			shown = true
		}
	}
	return shown
}

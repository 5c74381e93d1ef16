package act

import "muckle/muck/world"

// maxEventDepth is how long a chain of events, each set off by a handler of the last, may grow.
const maxEventDepth = 8

// EventKind names what happened. The names are those of the scripts' handlers.
type EventKind string

// The events.
const (
	Speech     EventKind = "speech"
	Leave      EventKind = "leave"
	Arrive     EventKind = "arrive"
	Connect    EventKind = "connect"
	Disconnect EventKind = "disconnect"
	Rename     EventKind = "rename"
	Recycle    EventKind = "recycle"
	// Revoke says that a player's saved logins are void, but for Conn's if that is set: the password changed, or they were put out.
	Revoke EventKind = "revoke"
	// MissedPage says that Who paged To, who is away, with Text.
	MissedPage EventKind = "missed_page"
	// Refused says that a lock or a script turned an Attempt down, with Text as the reason.
	Refused EventKind = "refused"
	// Signalled says that a script has announced a Signal about Who. No script hears it.
	Signalled EventKind = "signal"
)

// Cause is why something moved or a connection ended, or what kind of speech it was.
type Cause string

// The causes of a move, of a disconnection, and the kinds of speech.
const (
	ByLink     Cause = "link"
	ByHome     Cause = "home"
	ByTeleport Cause = "teleport"
	ByCarry    Cause = "carry"
	ByHand     Cause = "hand"
	BySweep    Cause = "sweep"
	ByScript   Cause = "script"
	BySignal   Cause = "signal"

	ByQuit Cause = "quit"
	ByDrop Cause = "drop"
	ByBoot Cause = "boot"
	ByIdle Cause = "idle"

	Said     Cause = "say"
	Posed    Cause = "pose"
	narrated Cause = "other"
)

// Event is something that scripts may hear of. By the time it is delivered,
// any of its objects may have moved on or been recycled.
type Event struct {
	Kind  EventKind
	Who   *world.Object
	Where *world.Object // the location in which it happened
	Cause Cause

	From, To *world.Object // of a move
	Link     *world.Object // by which Who moved, if they took one
	Text     string        // what was said, or the name before a rename or recycle
	Channel  string        // of speech that a script narrated
	Conn     *Conn         // that connected or disconnected
	Attempt  *Attempt
	Signal   *Signal
	Count    int // of Who's connections after that

	later  func() // in place of all the rest
	depth  int
	bill   Bill // of the work that set it off
	veiled bool // it happened in a part that a trace leaves out
}

// Emit queues an event. One that lies too deep in a chain is dropped.
func (t *Turn) Emit(e Event) {
	const eventWork = 10
	t.Meter.Charge(eventWork)
	e.depth, e.bill, e.veiled = t.depth+1, t.Meter.bill, t.Trace.hides() && !t.Trace.showsSignal(e.Signal)
	if e.depth <= maxEventDepth {
		t.events = append(t.events, e)
	}
}

// passOnEvents leaves the queue's room to the next turn. Making it anew would be most of what a link allocates.
func (t *Turn) passOnEvents() {
	const keepAtMost = 32
	if cap(t.events) <= keepAtMost {
		t.spareEvents, t.events = t.events[:0], nil
	}
}

// Later does something among the events, after the command's own work. Like an event, it is dropped if it lies too deep in a chain.
func (t *Turn) Later(do func()) { t.Emit(Event{later: do}) }

// DeliverEvents hands the queued events, and those that they set off, to the features.
func (t *Turn) DeliverEvents() { t.DeliverEventsSince(Savepoint{}) }

// DeliverEventsSince is DeliverEvents for the events queued since a savepoint. Whoever acts on a signal delivers what that sets off.
func (t *Turn) DeliverEventsSince(s Savepoint) {
	if len(t.events) == s.events {
		return
	}
	bill, depth := t.Meter.bill, t.depth
	t.Meter.Whole(func() {
		var signals []Event // come last, so that what their links cost is never taken from a game's own hooks
		for i := s.events; i < len(t.events); i++ {
			if t.events[i].Kind == Signalled {
				signals = append(signals, t.events[i])
			} else {
				t.deliverEvent(t.events[i])
			}
		}
		for _, e := range signals {
			t.deliverEvent(e)
		}
	})
	t.Meter.setBill(bill)
	t.events, t.depth = t.events[:s.events], depth
}

func (t *Turn) deliverEvent(e Event) {
	t.depth = e.depth
	t.Meter.setBill(e.bill)
	if e.veiled {
		defer t.Trace.Mute()()
	}
	if e.later != nil {
		t.IfWritable(e.later)
		return
	}
	for _, f := range t.Features {
		if f.Event != nil {
			t.IfWritable(func() { f.Event(t, e) })
		}
	}
}

// NoteLink lets scripts know by which link the actor has made their moves since a savepoint.
func (a *Actor) NoteLink(link *world.Object, since Savepoint) {
	for i := since.events; i < len(a.events); i++ {
		if e := &a.events[i]; e.Who == a.Self && e.Cause == ByLink && e.Link == nil {
			e.Link = link
		}
	}
}

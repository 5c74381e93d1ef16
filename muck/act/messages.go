package act

import (
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// Message is the message at a path of this, as the viewer reads it. It is nil if there is none.
func (t *Turn) Message(viewer, this *world.Object, path string) []text.Span {
	value, holder := t.World.Inherited(this, path)
	if value.String() == "" {
		return nil
	}
	const tagWork = 10
	t.Meter.Charge(len(value.Text())/8 + tagWork*strings.Count(value.Text(), "["))
	if holder.Owner() != this.Owner() {
		defer t.Trace.Veil(holder)()
	}
	spans := t.Programs.Message(t, viewer, this, holder, path, value)
	for _, span := range spans {
		if span.Text != "" {
			return spans
		}
	}
	return nil
}

// MayHoldMPI reports whether a message could read differently from one time to the next.
func MayHoldMPI(message world.Value) bool { return strings.Contains(message.Text(), "{") }

// TellMessage shows the actor the message at a path, and reports whether there was one.
func (a *Actor) TellMessage(this *world.Object, path string) bool {
	defer a.Trace.Veil(this)()
	defer a.From(this).End()
	spans := a.Message(a.Self, this, path)
	if spans != nil {
		a.Print(spans...)
	}
	return spans != nil
}

// TellOMessage shows the others in a location the o-message at a path, after
// the actor's name. It reports whether there was one.
func (a *Actor) TellOMessage(this *world.Object, path string, where *world.Object) bool {
	defer a.Trace.Veil(this)()
	defer a.From(this).End()
	message := a.Message(a.Self, this, path)
	if message == nil || a.Muted(a.Self) || Unseen(a.Self) {
		return false
	}
	spans := append(make([]text.Span, 0, len(message)+2), Name(a.Self), text.Plain(a.PoseGap(a.Self, text.String(message))))
	pronouns := a.PronounsOf(a.Self)
	for _, span := range message { // after the markup, so that a name stays text
		span.Text = text.Pronouns(span.Text, pronouns)
		spans = append(spans, span)
	}
	a.TellRoomFrom(a.Self, where, a.Self, a.Continued(a.Self, text.New(spans...)))
	if !this.Has(world.Packaged) {
		a.Emit(Event{Kind: Speech, Who: a.Self, Where: where, Cause: narrated, Text: text.String(spans[2:])})
	}
	return true
}

// Fail shows an object's @fail, or else the fallback, and its @ofail.
func (a *Actor) Fail(this *world.Object, fallback string) {
	defer a.From(this).End() // the fallback may be a script's reason
	if !a.TellMessage(this, world.PropFail) {
		a.Print(text.As(text.RoleRefusal, fallback))
	}
	a.TellOMessage(this, world.PropOFail, a.Here())
}

// announce tells the others where someone is that they came or went, unless either is dark.
func (t *Turn) announce(who *world.Object, what string) {
	where := who.Location()
	if !who.Has(world.Dark) && !where.Has(world.Dark) {
		t.Spare(func() { t.TellRoom(where, who, text.New(t.Subject(who), text.Plain(what))) })
	}
}

package script

import (
	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/world"
)

func (rt *Runtime) hear(t *act.Turn, c call, e *act.Event) error {
	by := t.By
	if c.me == nil { // a DARK player, whom the script is not to know of
		by = nil
	}
	c.fill = func(fields event) { describeEvent(fields, e, by) }
	if e.Kind == act.Leave || e.Kind == act.Refused {
		c.leaver = e.Who
	}
	c.optional = e.Kind == act.Refused
	return rt.notify(t, c)
}

// describeEvent fills in what a handler is told of an event.
func describeEvent(fields event, e *act.Event, by *world.Object) {
	who := e.Who
	switch e.Kind {
	case act.Speech:
		fields.text("kind", string(e.Cause))
		fields.text("text", e.Text)
		if e.Channel != "" {
			fields.text("channel", e.Channel)
		}
	case act.Leave, act.Arrive:
		fields.object("from", e.From)
		fields.object("to", e.To)
		if fields.in.rights.Wizard && e.Link.Valid() { // it may be a secret way
			fields.object("link", e.Link)
		}
		fields.text("cause", string(e.Cause))
	case act.Connect:
		fields.set("count", lua.LNumber(e.Count))
	case act.Disconnect:
		fields.set("count", lua.LNumber(e.Count))
		fields.text("cause", string(e.Cause))
	case act.Rename, act.Recycle:
		fields.text("old", e.Text)
	case act.Refused:
		describeAttempt(fields, e.Attempt)
		fields.text("reason", e.Text)
	case act.MissedPage:
		who, by = e.To, e.Who
		fields.text("text", e.Text)
	}
	fields.object("who", who)
	fields.object("by", by)
}

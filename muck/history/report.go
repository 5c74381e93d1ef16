package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// MaxReported is how many commands a report lists.
const MaxReported = 50

// Item is one command in a report.
type Item struct {
	At      time.Time
	Builder string
	What    string
	Undone  bool
}

// Of lists a builder's recent commands as they typed them, newest first.
func (h *History) Of(t *act.Turn, builder *world.Object) []Item {
	var items []Item
	for _, at := range slices.Backward(h.kept(t, builder)) {
		if e, err := decode(t.World.Record(Kind, at.key)); err == nil && len(items) < MaxReported {
			items = append(items, Item{at.at, builder.Name(), e.typed(), e.Undone})
		}
	}
	return items
}

// About lists what commands did to an object, newest first, as far as the actor
// could examine it. Of a recycled object, that is nothing unless they controlled its owner.
// From before it last changed hands with someone beyond their control, it is only their own commands.
func (h *History) About(a *act.Actor, id world.ID) []Item {
	var items []Item
	mention, oldest := `{"object":`+id.Key()+`,`, oldestKept(a.Turn)
	owner, wasAnothers := a.World.Get(id), false
	for _, at := range slices.Backward(h.ledger.lines) {
		stored := a.World.Record(Kind, at.key)
		if at.at.Before(oldest) || len(items) == MaxReported {
			break
		}
		if !strings.Contains(stored, mention) {
			continue
		}
		own := at.player == a.Rights.Owner.ID()
		if wasAnothers && !own {
			continue
		}
		e, _ := decode(stored) // a damaged one has no cells
		var parts []string
		for _, c := range e.Cells {
			if c.Object != id {
				continue
			}
			if c.is(world.FieldOwner) {
				before, after := a.World.Get(c.Before.Ref()), a.World.Get(c.After.Ref())
				owner = cmp.Or(owner, before)
				wasAnothers = wasAnothers || before != nil && after != nil && (!a.Rights.Controls(before) || !a.Rights.Controls(after))
			}
			if e.Undone {
				c.Before, c.After = c.After, c.Before
			}
			parts = append(parts, describe(a, c, own))
		}
		if what := summarise(parts); what != "" && a.World.Get(at.player) != nil {
			items = append(items, Item{at.at, a.World.Get(at.player).Name(), e.Command + ": " + what, e.Undone})
		}
	}
	if !a.Rights.Controls(owner) {
		return nil
	}
	a.UsedPower = a.UsedPower || owner.Owner() != a.Rights.Owner
	return items
}

func summarise(parts []string) string {
	for _, whole := range []string{"made", "recycled"} {
		if slices.Contains(parts, whole) {
			return whole
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

// describe is empty for what the actor may not see. A private property that another wrote may be from before the object was theirs.
func describe(a *act.Actor, c cell, own bool) string {
	path := string(c.Path)
	switch {
	case c.is(world.FieldType) && c.After.IsSet():
		return "made"
	case c.is(world.FieldType):
		return "recycled"
	case c.is(world.FieldFlags):
		before, after := world.Flags(c.Before.Int()), world.Flags(c.After.Int())
		names := (after &^ before).Names()
		for _, name := range (before &^ after).Names() {
			names = append(names, "!"+name)
		}
		return strings.Join(names, " ")
	case !c.is(world.FieldProp):
		return fieldNames[c.Field] + " " + show(a, c, c.Before.Value) + " -> " + show(a, c, c.After.Value)
	case !a.Rights.CanRead(a.Rights.Owner, path) || world.IsPrivate(path) && !own && !a.Rights.Wizard:
		return ""
	}
	return path + " " + show(a, c, c.Before.Value) + " -> " + show(a, c, c.After.Value)
}

func show(a *act.Actor, c cell, v world.Value) string {
	switch {
	case v.String() == "":
		return "(none)"
	case v.Kind() == world.LockKind:
		return brief(a.ShowLock(v))
	case v.Kind() != world.RefKind && !c.is(world.FieldDestinations):
		return `"` + brief(v.String()) + `"`
	}
	var names []string
	for _, id := range targets(v) {
		names = append(names, act.Brief(a.World, a.Rights, id))
	}
	return brief(strings.Join(names, ", "))
}

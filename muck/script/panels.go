package script

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file remembers the status panels that scripts have put up, so that they can be taken down, and shown to a new connection.

const (
	// maxPanels is how many a browser shows. As there, the one that changed longest ago makes way.
	maxPanels = 8
	// maxKeptBytes is the most data and layout that is kept for a new connection.
	maxKeptBytes = 4 << 10
	// resumeTime is how long panels outlast a connection that dropped.
	resumeTime = 15 * time.Minute
	// layoutSuffix ends the name of a message that says how to show the panel that follows it.
	layoutSuffix = ".Panel"
)

var panelName = regexp.MustCompile(`^(Game\.[^.]+|Char\.Status|Char\.Vitals)$`)

type panel struct {
	name string
	// sender is the script, or for @lua its player.
	sender       world.ID
	data, layout []byte // nil if they are too large
	sent         time.Time
}

// screen is what one player's clients show. It is replaced rather than changed, which makes it easy to roll back.
type screen struct {
	panels []panel
	// coming is a layout that waits for its data.
	coming panel
	// dropped is when the last connection was lost, if there is none now.
	dropped time.Time
}

type droppedPlayer struct {
	id world.ID
	at time.Time
}

type panels struct {
	screens map[world.ID]screen // by player
	counts  map[world.ID]int    // of panels, by sender
	dropped []droppedPlayer     // oldest first
}

func newPanels() *panels { return &panels{screens: map[world.ID]screen{}, counts: map[world.ID]int{}} }

// Panels is the feature that looks after scripts' status panels.
func (rt *Runtime) Panels() act.Feature {
	return act.Feature{Login: rt.panels.showAgain, Event: rt.panels.noteLeaving, Finish: rt.panels.dropStopped}
}

func (s screen) find(name string) (panel, bool) {
	if i := slices.IndexFunc(s.panels, func(p panel) bool { return p.name == name }); i >= 0 {
		return s.panels[i], true
	}
	return panel{}, false
}

func (s screen) without(name string) screen {
	s.panels = slices.DeleteFunc(slices.Clone(s.panels), func(p panel) bool { return p.name == name })
	return s
}

// set replaces a player's screen, as part of the transaction.
func (all *panels) set(t *act.Turn, player world.ID, s screen) {
	before := all.screens[player]
	all.put(player, s)
	t.Tx.OnRollback(func() { all.put(player, before) })
}

func (all *panels) put(player world.ID, s screen) {
	for _, p := range all.screens[player].panels {
		all.counts[p.sender]--
		if all.counts[p.sender] == 0 {
			delete(all.counts, p.sender)
		}
	}
	for _, p := range s.panels {
		all.counts[p.sender]++
	}
	if len(s.panels) == 0 && s.coming.name == "" {
		delete(all.screens, player)
	} else {
		all.screens[player] = s
	}
}

// senderOf is who put up a player's panel, or Nothing.
func (all *panels) senderOf(player *world.Object, name string) world.ID {
	if p, ok := all.screens[player.ID()].find(name); ok {
		return p.sender
	}
	return world.Nothing
}

func isEmptyJSON(data []byte) bool { return string(data) == "[]" || string(data) == "null" }

// note follows a message that a script has sent to a player.
func (all *panels) note(t *act.Turn, player *world.Object, sender world.ID, sent *text.Data) {
	const noteWork = 20
	name, isLayout := strings.CutSuffix(sent.Name, layoutSuffix)
	if !isLayout || !panelName.MatchString(name) {
		name, isLayout = sent.Name, false
	}
	s, known := all.screens[player.ID()]
	if !panelName.MatchString(name) || !known && !t.Connected(player) {
		return
	}
	t.Meter.Charge(noteWork)
	p, _ := s.find(name)
	switch {
	case isLayout:
		// One byte too many is enough to show that it is not to be kept.
		s.coming = panel{name: name, layout: bytes.Clone(sent.JSON[:min(len(sent.JSON), maxKeptBytes+1)])}
	case isEmptyJSON(sent.JSON):
		s = s.without(name)
		s.coming = panel{}
	default:
		if s.coming.name == name {
			p.layout = s.coming.layout
		}
		p.name, p.sender, p.data, p.sent = name, sender, sent.JSON, t.Now
		if len(p.data)+len(p.layout) > maxKeptBytes {
			p.data = nil
		}
		s = s.without(name)
		s.panels, s.coming = append(s.panels[max(0, len(s.panels)+1-maxPanels):], p), panel{}
	}
	all.set(t, player.ID(), s)
}

func dataMessage(name string, data []byte) *text.Message {
	return &text.Message{Data: &text.Data{Name: name, JSON: data}}
}

// showAgain gives a new connection the player's panels. Each layout gains its age, so that clocks go on from where they are.
func (all *panels) showAgain(t *act.Turn, c *act.Conn) {
	all.expire(t)
	s, known := all.screens[c.Player().ID()]
	if !known {
		return
	}
	s.dropped = time.Time{}
	all.set(t, c.Player().ID(), s)
	t.Spare(func() {
		for _, p := range s.panels {
			if p.data == nil {
				continue
			}
			if fields, ok := bytes.CutPrefix(p.layout, []byte("{")); ok {
				t.Send(c, dataMessage(p.name+layoutSuffix, fmt.Appendf(nil, `{"age":%.3f,%s`, t.Now.Sub(p.sent).Seconds(), fields)))
			}
			t.Send(c, dataMessage(p.name, p.data))
		}
	})
}

// noteLeaving forgets a player's panels with their last connection, unless that may be resumed.
func (all *panels) noteLeaving(t *act.Turn, e act.Event) {
	if e.Kind != act.Disconnect || t.Connected(e.Who) {
		return
	}
	s, known := all.screens[e.Who.ID()]
	if known && e.Cause == act.ByDrop {
		s.dropped = t.Now
		all.set(t, e.Who.ID(), s)
		act.Assign(t, &all.dropped, append(all.dropped, droppedPlayer{e.Who.ID(), t.Now}))
	} else if known {
		all.set(t, e.Who.ID(), screen{})
	}
	all.expire(t)
}

func (all *panels) expire(t *act.Turn) {
	for len(all.dropped) > 0 && t.Now.Sub(all.dropped[0].at) > resumeTime {
		if first := all.dropped[0]; all.screens[first.id].dropped.Equal(first.at) {
			all.set(t, first.id, screen{})
		}
		act.Assign(t, &all.dropped, all.dropped[1:])
	}
}

// dropStopped takes down the panels of the scripts that a turn paused, recycled or gave away, in whatever way it did so.
func (all *panels) dropStopped(t *act.Turn) {
	if len(all.counts) == 0 {
		return
	}
	for _, change := range t.Tx.Changes() {
		o := change.Object
		if change.Field == world.FieldProp || o == nil || all.counts[o.ID()] == 0 {
			continue
		}
		if !o.Valid() || o.Is(world.Script) && (o.Has(world.Quell) || change.Field == world.FieldOwner) {
			all.dropAllOf(t, o.ID())
		}
	}
}

// dropAllOf takes down all that a script has put up.
func (all *panels) dropAllOf(t *act.Turn, sender world.ID) {
	if all.counts[sender] == 0 {
		return
	}
	t.Meter.Count(len(all.screens))
	for id, s := range all.screens {
		for _, p := range s.panels {
			if p.sender != sender {
				continue
			}
			all.set(t, id, all.screens[id].without(p.name))
			if player := t.World.Get(id); player != nil {
				t.Tell(player, dataMessage(p.name, []byte("[]")))
			}
		}
	}
}

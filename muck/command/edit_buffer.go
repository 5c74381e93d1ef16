package command

import (
	"fmt"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// This file is what the editors of scripts and of texts share.

// buffer is lines being edited. Those within its length never change, so a rollback can put an earlier one back.
type buffer struct {
	lines []string
	at    int // where the next line goes
	size  int
}

func sourceLines(source string) []string {
	if source == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(source, "\r\n", "\n"), "\n"), "\n")
}

func newBuffer(lines []string, at int) buffer {
	b := buffer{lines: lines, at: at}
	b.size = len(b.source())
	return b
}

func bufferOf(source string) buffer {
	lines := sourceLines(source)
	return newBuffer(lines, len(lines))
}

func (b buffer) source() string {
	if len(b.lines) == 0 {
		return ""
	}
	return strings.Join(b.lines, "\n") + "\n"
}

// with is the buffer after a line is typed into it.
func (b buffer) with(meter *act.Meter, line string) buffer {
	if b.at < len(b.lines) {
		meter.Charge(len(b.lines) / 2)
		b.lines = slices.Clip(b.lines)
	}
	return buffer{lines: slices.Insert(b.lines, b.at, line), at: b.at + 1, size: b.size + len(line) + 1}
}

// spliced is the buffer with some lines, counted from 1, replaced by others. The next line goes before those.
func (b buffer) spliced(first, last int, lines ...string) buffer {
	return newBuffer(slices.Concat(b.lines[:first-1], lines, b.lines[last:]), first-1)
}

// cursor says where the next line goes.
func (b buffer) cursor() string {
	if b.at == len(b.lines) {
		return "The next lines go at the end."
	}
	return fmt.Sprintf("The next lines go before line %d.", b.at+1)
}

// mayOpenEditor refuses anyone but a player at the keyboard.
func (c *Call) mayOpenEditor() error {
	if c.Forced || c.Conn == nil || c.Self != c.By {
		return world.Refusal("The editor reads what you type, so it cannot be forced.")
	}
	return nil
}

func leaveEditor(a *act.Actor, dropsWork bool) {
	a.SetCapture(a.Conn, nil)
	if dropsWork {
		a.Printf("Left the editor, without saving your last changes.")
	} else {
		a.Printf("Left the editor.")
	}
}

// unsaved is an editor that can keep its work when the connection ends.
type unsaved interface{ keep(a *act.Actor) }

func keepWorkOnLeaving(t *act.Turn, event act.Event) {
	if event.Kind == act.Disconnect && event.Who.Valid() {
		keepWork(t, event.Conn, event.Who)
	}
}

func keepAllWork(t *act.Turn) {
	for _, c := range t.Online() {
		keepWork(t, c, c.Player())
	}
}

func keepWork(t *act.Turn, c *act.Conn, player *world.Object) {
	if e, ok := c.Capture().(unsaved); ok {
		e.keep(t.As(player))
	}
}

func showLines(a *act.Actor, lines []string, first, last int) {
	const lineWork = 10
	a.Meter.Charge((last - first + 1) * lineWork)
	listing := &text.Message{Pre: true}
	for n := first; n <= last; n++ {
		line := lines[n-1]
		if n < last {
			line += "\n"
		}
		listing.Spans = append(listing.Spans, text.As(text.RoleQuiet, fmt.Sprintf("%3d: ", n)), text.Plain(line))
	}
	a.Tell(a.Self, listing)
}

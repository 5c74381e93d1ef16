package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// The limits of a text in the editor.
const (
	maxDocumentLines = 512 // as many as MPI reads
	maxDocumentBytes = 64 << 10
	// maxUnsaved is how many texts are kept for a player whose connections ended in the editor.
	maxUnsaved = 5
)

var errDocumentTooLong = world.Refuse("The editor holds at most %d lines and %d KB, and that would be more.", maxDocumentLines, maxDocumentBytes>>10)

// document is a list on an object, as act.ListLines reads it, or with no list its description.
type document struct {
	object world.ID
	list   string
}

func (d document) path() string {
	if d.list == "" {
		return world.PropDescription
	}
	return d.list + "#"
}

func (d document) linePath(n int) string { return d.path() + "/" + strconv.Itoa(n) }

// title names the document in a sentence.
func (d document) title(o *world.Object) string {
	if d.list == "" {
		return "the description of " + o.Title()
	}
	return "the list " + d.list + " on " + o.Title()
}

// holder is the object, if the actor may write the document now.
func (d document) holder(c *Call) (*world.Object, error) {
	o := c.World.Get(d.object)
	if o == nil {
		return nil, world.Refusal("What you were editing has been recycled.")
	}
	c.touch(o)
	if err := act.CheckProp(d.linePath(maxDocumentLines), world.Text(" ")); err != nil {
		return nil, err
	}
	return o, c.MayWrite(o, d.path())
}

// read gives the stored lines. A list's blank line is stored as a space, since an empty property is none.
func (d document) read(c *Call, o *world.Object) (lines []string, err error) {
	const lineWork = 10
	if d.list == "" {
		stored := o.Get(d.path())
		c.Meter.Charge(len(stored.Text()) / 8)
		lines = sourceLines(stored.String())
		return lines, checkDocument(lines)
	}
	for line := range act.ListLines(o, d.path()) {
		if len(lines) == maxDocumentLines {
			return nil, errDocumentTooLong
		}
		c.Meter.Charge(lineWork + len(d.list)/8)
		if line == " " {
			line = ""
		}
		lines = append(lines, line)
	}
	return lines, checkDocument(lines)
}

func checkDocument(lines []string) error {
	size := 0
	for _, line := range lines {
		size += len(line) + 1
	}
	if len(lines) > maxDocumentLines || size > maxDocumentBytes {
		return errDocumentTooLong
	}
	return nil
}

// write stores lines. It leaves alone those that are as they were, and whatever else lies in the list's folder.
func (d document) write(c *Call, o *world.Object, lines []string) error {
	set := func(path, s string) error {
		if old := o.Get(path); old.String() == s && old.IsSet() == (s != "") {
			return nil
		}
		return c.SetProp(o, path, textOrNothing(s))
	}
	if d.list == "" {
		return set(d.path(), strings.Join(lines, "\n"))
	}
	var stale []string
	for p := range o.Props(d.path()).All() {
		c.Meter.Charge(2)
		if n, _ := strconv.Atoi(p.Name()); text.IsDigits(p.Name()) && n > len(lines) {
			stale = append(stale, d.path()+"/"+p.Name())
		}
	}
	for _, path := range stale {
		if err := set(path, ""); err != nil {
			return err
		}
	}
	for i, line := range lines {
		if err := set(d.linePath(i+1), cmp.Or(line, " ")); err != nil {
			return err
		}
	}
	if len(lines) == 0 {
		return set(d.path(), "")
	}
	return set(d.path(), strconv.Itoa(len(lines)))
}

// heading is the first line of a kept text, which says what it is a version of.
func (d document) heading() string { return d.object.String() + " " + strings.ToLower(d.list) + "\n" }

// unsavedTexts lists what has been kept for a player, newest first.
func unsavedTexts(player *world.Object) (kept []string) {
	for p := range player.Props(world.PropUnsaved).All() {
		kept = append(kept, p.Value().Text())
	}
	return kept
}

// unsaved is the version of the document that was kept for a player, if any.
func (d document) unsaved(player *world.Object) (source string, found bool) {
	for _, kept := range unsavedTexts(player) {
		if source, found = strings.CutPrefix(kept, d.heading()); found {
			return source, true
		}
	}
	return "", false
}

// setUnsaved keeps a version of the document for a player in place of any other, or with nil keeps none.
func (d document) setUnsaved(a *act.Actor, work *buffer) {
	before := unsavedTexts(a.Self)
	kept := slices.DeleteFunc(slices.Clone(before), func(s string) bool { return strings.HasPrefix(s, d.heading()) })
	if work != nil {
		kept = slices.Insert(kept, 0, d.heading()+work.source())
	} else if len(kept) == len(before) {
		return
	}
	a.Tx.RemoveProps(a.Self, world.PropUnsaved)
	for i, s := range kept[:min(len(kept), maxUnsaved)] {
		a.Tx.SetProp(a.Self, world.PropUnsaved+"/"+strconv.Itoa(i+1), world.Text(s))
	}
}

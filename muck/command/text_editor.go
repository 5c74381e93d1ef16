package command

import (
	"errors"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

const rangeHelp = "LINES is one line or two, as in 3 or 2 $. ^ is the first, $ the last, and . the\n" +
	"one where you are; each may take +N or -N. To add a line that starts with a\ndot, type two."

func listEditCommands() []Command {
	return []Command{{
		Name: "lsedit", Aliases: []string{"lse", "lsed"}, Syntax: "lsedit OBJECT=LIST", Group: Describing, Who: NotGuests, Needs: NeedsBoth, Rank: Second, Run: runListEdit,
		Help: "Edits a list of lines on something of yours.\n" +
			"Scripts read the lines as the properties LIST#/1, LIST#/2 and so on. Where MPI is on, {list:LIST} shows them in any message. " +
			"For a long description, \"@edit OBJECT\" is simpler.\n" +
			"Each line that you type or paste is added as it is. .end saves and leaves, .abort only leaves, " +
			"and .h lists the other commands, such as .p, .i, .del, .repl and .format. @undo takes a save back.\n" +
			"If your connection ends first, the same command brings your work back.",
		Examples: []string{"lsedit here=walls", "Oak panels line the hall.", "A stair climbs into the dark.", ".end", "examine here=walls#/"},
	}}
}

func runListEdit(c *Call) error {
	o, err := c.matchControlled(c.Left, anyType, "change")
	if err != nil {
		return err
	}
	names := strings.FieldsFunc(c.Right, func(r rune) bool { return r == '/' })
	list := strings.TrimSuffix(strings.Join(names, "/"), "#")
	if list == "" || strings.Contains(list, ":") {
		return world.Refusal(`A list needs a name with no colon in it, as in: lsedit me=notes`)
	}
	return c.openTextEditor(document{object: o.ID(), list: list})
}

// textEditor takes a connection's lines into a list or a description.
type textEditor struct {
	document
	// opening is the command that opened it, under whose name and rights it saves.
	opening Call
	buffer  buffer
	// stored is what the document held when the editor last looked, and saved what the buffer held then.
	// They differ where storing changes a text, as a description loses a blank line at its end.
	stored, saved []string
	// replacing is set while the next line is to take the place of the one at the cursor.
	replacing bool
}

func (c *Call) openTextEditor(d document) error {
	if err := c.mayOpenEditor(); err != nil {
		return err
	}
	o, err := d.holder(c)
	if err != nil {
		return err
	}
	stored, err := d.read(c, o)
	if err != nil {
		return err
	}
	saving := *c.Command
	saving.Undoable = true
	e := &textEditor{document: d, opening: *c, stored: stored, saved: stored, buffer: newBuffer(slices.Clip(stored), len(stored))}
	e.opening.Command = &saving
	if source, found := d.unsaved(c.Self); found {
		e.buffer = bufferOf(source)
		c.Print(text.As(text.RoleNotice, "This is the work that you left unsaved. .revert loads what is stored."))
	}
	c.SetCapture(c.Conn, e)
	c.Printf("Editing %s, which has %s.", d.title(o), text.Count(len(e.buffer.lines), "line"))
	c.Printf("Type or paste lines. .end saves and leaves, .abort only leaves, and .h helps.")
	return nil
}

// Line runs an editor command, or adds the line.
func (e *textEditor) Line(t *act.Turn, line string) (taken bool, err error) {
	if t.By == nil || line == "QUIT" {
		return false, nil
	}
	rest, dotted := strings.CutPrefix(line, ".")
	switch {
	case !dotted:
		return true, e.add(t, line)
	case rest != "" && strings.Contains(`.":`, rest[:1]):
		return true, e.add(t, rest)
	}
	t.Meter.Charge(len(e.buffer.lines) + e.buffer.size/16) // most commands go through every line
	act.Assign(t, &e.replacing, false)
	head, arg, _ := strings.Cut(rest, "=")
	word, place := cutAtSpace(head)
	for _, command := range dotCommands() {
		if slices.Contains(command.names, strings.ToLower(word)) {
			return true, command.run(&edit{Actor: t.As(t.By), textEditor: e, place: place, arg: arg})
		}
	}
	return true, world.Refuse("The editor has no command .%s, and that line was not added.\n.h lists them. To add a line that starts with a dot, type two.", text.Shorten(word, 12))
}

func (e *textEditor) add(t *act.Turn, line string) error {
	b := e.buffer
	if e.replacing {
		t.Meter.Charge(len(b.lines) + b.size/16)
		b = b.spliced(b.at+1, b.at+1)
		act.Assign(t, &e.replacing, false)
	}
	if len(b.lines) >= maxDocumentLines || b.size+len(line)+1 > maxDocumentBytes {
		return errDocumentTooLong
	}
	act.Assign(t, &e.buffer, b.with(&t.Meter, line))
	return nil
}

func (e *textEditor) changed() bool { return !slices.Equal(e.buffer.lines, e.saved) }

func (e *textEditor) noteStored(t *act.Turn, stored, saved []string) {
	act.Assign(t, &e.stored, stored)
	act.Assign(t, &e.saved, slices.Clip(saved))
}

func (e *textEditor) keep(a *act.Actor) {
	if e.changed() {
		e.setUnsaved(a, &e.buffer)
	}
}

// withDocument runs a step as the command that opened the editor, with the rights that the player has now, on what is stored now.
func (e *edit) withDocument(step func(c *Call, o *world.Object, stored []string) error) error {
	c, err := e.opening.in(e.Turn)
	if err != nil {
		return err
	}
	return c.run(func(c *Call) error {
		o, err := e.holder(c)
		if err != nil {
			return err
		}
		stored, err := e.read(c, o)
		if err != nil {
			return err
		}
		return step(c, o, stored)
	})
}

// store saves the buffer, unless it has to warn of another's change first.
func (e *edit) store() (saved bool, err error) {
	err = e.withDocument(func(c *Call, o *world.Object, stored []string) error {
		saved = slices.Equal(stored, e.stored)
		if !saved {
			e.noteStored(e.Turn, stored, stored)
			e.Warn(world.Refusal("Not saved: it has changed since you opened it.\nSaving again replaces that change, and .revert loads it."))
			return nil
		}
		if err := e.write(c, o, e.buffer.lines); err != nil {
			return err
		}
		written, err := e.read(c, o)
		e.noteStored(e.Turn, written, e.buffer.lines)
		e.Printf("Saved %s: %s.", e.title(o), text.Count(len(e.buffer.lines), "line"))
		return err
	})
	if refusal, refused := errors.AsType[world.Refusal](err); refused {
		return false, world.Refuse("Not saved. %s\nYou are still in the editor: .l shows your lines, and .abort leaves.", refusal)
	}
	if saved && err == nil {
		e.setUnsaved(e.Actor, nil)
	}
	return saved, err
}

func (e *edit) save() error {
	_, err := e.store()
	return err
}

func (e *edit) end() error {
	saved, err := e.store()
	if saved && err == nil {
		return e.abort()
	}
	return err
}

func (e *edit) abort() error {
	leaveEditor(e.Actor, e.changed())
	e.IfWritable(func() { e.setUnsaved(e.Actor, nil) }) // a full disk must not hold anyone in the editor
	return nil
}

func (e *edit) revert() error {
	return e.withDocument(func(_ *Call, _ *world.Object, stored []string) error {
		e.noteStored(e.Turn, stored, stored)
		return e.become(newBuffer(slices.Clip(stored), len(stored)), "Back to what is stored: %s.", text.Count(len(stored), "line"))
	})
}

func (e *edit) help() error {
	table := &text.Table{Columns: make([]text.Column, 2)}
	for _, command := range dotCommands() {
		form := strings.TrimSpace("." + command.names[0] + " " + command.usage)
		table.Rows = append(table.Rows, []text.Cell{{text.As(text.RoleCommand, form)}, {text.Plain(command.help)}})
	}
	e.Tell(e.Self, &text.Message{Table: table})
	e.Printf("%s", rangeHelp)
	return nil
}

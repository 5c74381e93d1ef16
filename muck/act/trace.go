package act

import (
	"fmt"
	"strings"

	"muckle/muck/lock"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// MaxTraceLines is how long a trace may grow.
const MaxTraceLines = 500

// Trace is the account of a rehearsed command. It leaves out all that happens
// within an object that its reader could not examine. A nil Trace does nothing.
type Trace struct {
	env    *Env
	reader world.Rights
	here   *world.Object // where the reader really is

	lines   []string
	skipped int
	depth   int
	veils   int
	veiled  bool
	pried   bool
}

// NewTrace starts a trace for an actor to read.
func NewTrace(reader *Actor) *Trace {
	return &Trace{env: reader.Env, reader: reader.Rights, here: reader.Here()}
}

// Lines is the account so far.
func (tr *Trace) Lines() []string {
	if tr.skipped > 0 {
		return append(tr.lines, fmt.Sprintf("… and %d more steps: a trace shows at most %d.", tr.skipped, MaxTraceLines))
	}
	return tr.lines
}

// Veiled reports whether anything was left out that could decide the outcome.
func (tr *Trace) Veiled() bool { return tr.veiled }

// Pried reports whether it took wizard power to show some of the steps.
func (tr *Trace) Pried() bool { return tr.pried }

// Shows reports whether there is a trace, and its reader could examine the object.
func (tr *Trace) Shows(o *world.Object) bool {
	if tr == nil || !tr.reader.Controls(o) {
		return false
	}
	tr.pried = tr.pried || o.Owner() != tr.reader.Owner
	return true
}

// hides reports whether steps are being left out just now.
func (tr *Trace) hides() bool { return tr != nil && tr.veils > 0 }

// Note adds a step. Objects, numbers and locks among the arguments are named as the reader may see them.
func (tr *Trace) Note(format string, args ...any) {
	switch {
	case tr == nil || tr.hides():
		return
	case len(tr.lines) >= MaxTraceLines:
		tr.skipped++
		return
	}
	name := func(id world.ID) string { return Brief(tr.env.World, tr.reader, id) }
	named := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case *world.Object:
			named[i] = name(arg.ID())
		case world.ID:
			named[i] = name(arg)
		case *lock.Lock:
			named[i] = arg.Show(name)
		default:
			named[i] = arg
		}
	}
	tr.lines = append(tr.lines, strings.Repeat("  ", tr.depth)+fmt.Sprintf(format, named...))
}

func nothing() {}

// Enter adds a step, under which the next ones stand until leave is called.
// They are left out if the reader could not examine the subject.
func (tr *Trace) Enter(subject *world.Object, format string, args ...any) (leave func()) {
	if tr == nil {
		return nothing
	}
	tr.Note(format, args...)
	tr.depth++
	if !tr.Shows(subject) {
		tr.Note("(not yours to examine, so its workings are left out)")
	}
	lift := tr.Veil(subject)
	return func() {
		lift()
		tr.depth--
	}
}

// Mark is the present place in the account, for EnterAt.
func (tr *Trace) Mark() int {
	if tr == nil {
		return 0
	}
	return len(tr.lines)
}

// EnterAt is Enter for a step that also stands over those that were added since a mark.
func (tr *Trace) EnterAt(mark int, subject *world.Object, format string, args ...any) (leave func()) {
	heading := tr.Mark()
	leave = tr.Enter(subject, format, args...)
	if heading < tr.Mark() {
		line := tr.lines[heading]
		for i := heading; i > mark; i-- {
			tr.lines[i] = "  " + tr.lines[i-1]
		}
		tr.lines[mark] = line
	}
	return leave
}

// Stop ends the account at a step that the reader could not examine, and whose outcome all later steps would give away.
func (tr *Trace) Stop(format string, args ...any) {
	if tr != nil && !tr.hides() {
		tr.Note(format+": not yours to examine, so the rest is left out", args...)
		tr.veils++
		tr.veiled = true
	}
}

// Veil leaves out the next steps, until lift is called, if the reader could not examine the subject.
func (tr *Trace) Veil(subject *world.Object) (lift func()) {
	if tr == nil || tr.Shows(subject) {
		return nothing
	}
	tr.veiled = tr.veiled || !tr.hides()
	return tr.hush()
}

// hush leaves out the next steps, which decide nothing, until lift is called.
func (tr *Trace) hush() (lift func()) {
	if tr == nil {
		return nothing
	}
	tr.veils++
	return func() { tr.veils-- }
}

// sees reports whether the reader knows who and what is in a location.
func (tr *Trace) sees(where *world.Object) bool {
	return where == tr.here || where == tr.reader.Owner || tr.Shows(where)
}

func (tr *Trace) told(to *world.Object, m *text.Message) {
	if tr != nil {
		tr.quote(to.Name(), m)
	}
}

func (tr *Trace) toldRoom(speaker, where, except *world.Object, m *text.Message) {
	if tr == nil {
		return
	}
	if !tr.sees(where) {
		tr.quote("anyone in "+tr.reader.Show(where), m)
		return
	}
	var names []string
	for o := range where.Contents() {
		if o != except && tr.hears(o, speaker) && match.Visible(tr.reader, o) {
			names = append(names, o.Name())
		}
	}
	if names == nil {
		names = []string{"nobody"}
	}
	tr.quote(strings.Join(names, ", ")+" in "+tr.reader.Show(where), m)
}

// hears reports whether, for all that the reader may know, a player or puppet would hear a speaker.
func (tr *Trace) hears(o, speaker *world.Object) bool {
	if tr.env.Ignores(o, speaker) && tr.Shows(o) {
		return false
	}
	return tr.env.Connected(o) || o.Is(world.Thing) && o.Has(world.Zombie) && tr.Shows(o)
}

func (tr *Trace) quote(hearers string, m *text.Message) {
	const width = 72
	if m.Data == nil {
		for _, line := range m.PlainLines(width) {
			tr.Note("to %s: %s", hearers, line)
		}
	}
}

func (tr *Trace) sentHome(o *world.Object) {
	if tr.sees(o.Location()) && match.Visible(tr.reader, o) {
		tr.Note("%s goes home", o)
	}
}

func (tr *Trace) moved(o, from, to *world.Object) {
	switch {
	case tr == nil:
	case tr.Shows(o) || tr.sees(from) && match.Visible(tr.reader, o):
		tr.Note("move %s from %s to %s", o, from, to)
	case tr.sees(to) && match.Visible(tr.reader, o):
		tr.Note("move %s to %s", o, to)
	}
}

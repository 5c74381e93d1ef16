// Package mpi runs MPI, the {…} language in the descriptions, messages, locks
// and hooks of worlds that come from Fuzzball.
package mpi

import (
	"maps"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/lock"
	"muckle/muck/text"
	"muckle/muck/world"
)

// maxWork is what all the texts of one command may do together. The limits on
// calls and turns alone would let a command that shows many texts stall the world.
const maxWork = 8 << 20

// Interpreter runs the MPI of one world. It is an act.Interpreter.
type Interpreter struct {
	functions map[string]function
	delays    *delays

	turn   *act.Turn // whose budget this is
	budget int
}

// New is an interpreter that takes up the world's waiting {delay}s.
func New(w *world.World) *Interpreter {
	return &Interpreter{functions: builtins(), delays: watchDelays(w)}
}

// Functions lists the names of the built-in functions.
func (in *Interpreter) Functions() []string { return slices.Sorted(maps.Keys(in.functions)) }

// evaluation is one text at work.
type evaluation struct {
	*Interpreter
	world *world.World
	occasion

	variables    []*variable
	macros       []macro
	calls, depth int
}

// occasion is why a text runs.
type occasion struct {
	me            *world.Object
	how, cmd, arg string
	public        bool // the result is for the others in the room
}

// begin gives a turn its budget, the first time that it is seen.
func (in *Interpreter) begin(t *act.Turn) {
	if in.turn != t {
		in.turn, in.budget = t, maxWork
	}
}

// evaluate runs one text. If that fails, it takes back what the text did, and tells the player why.
func (in *Interpreter) evaluate(t *act.Turn, o occasion, this *world.Object, source string, blessed bool) (result string, ok bool) {
	if !strings.ContainsAny(source, special) {
		return source, true
	}
	in.begin(t)
	before := t.Savepoint()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			t.RollbackTo(before)
			t.Tell(o.me, text.New(text.As(text.RoleRefusal, text.Clean(o.how+" "+cause.String()))))
		default:
			panic(cause)
		}
	}()
	e := &evaluation{Interpreter: in, world: t.World, occasion: o}
	e.variables = []*variable{{"how", o.how}, {"cmd", shield(o.cmd)}, {"arg", shield(o.arg)}}
	top := call{evaluation: e, frame: frame{this: this, acting: this, author: this, blessed: blessed}}
	return top.expand(top.frame, source), true
}

// Expand turns the message stored at a path of this into what the viewer reads.
func (in *Interpreter) Expand(t *act.Turn, viewer, this *world.Object, path string, message world.Value) []text.Span {
	if isPackaged(this) {
		return text.Markup(message.String())
	}
	source, on := message.String(), act.MPIParsing.Bool(t.World)
	how, public := describePath(path)
	source = reshield(this, path, source)
	if program, rest := CutProgram(source); program != "" && !public && (on || Program(t.World, this, program) != nil) {
		source = rest
	}
	if on {
		source, _ = in.evaluate(t, occasion{viewer, how, t.Verb, t.Args, public}, this, source, message.Blessed())
	}
	if public {
		// Pronouns are filled in after this, and "%%" comes through that as "%".
		source = strings.ReplaceAll(source, shield("%"), "%%")
	}
	return styled(source)
}

// Lock judges a {…} term. One that cannot run shuts the lock, so that no ! opens it.
func (in *Interpreter) Lock(t *act.Turn, actor, this *world.Object, _, term string) lock.Verdict {
	if !act.MPIParsing.Bool(t.World) {
		return lock.Jammed
	}
	result, ok := in.evaluate(t, occasion{me: actor, how: "(Lock)", cmd: t.Verb, arg: t.Args}, this, term, false)
	if !ok {
		return lock.Jammed
	}
	return lock.VerdictOf(result != "" && result != "0")
}

// describePath gives the {&how} of the message at a path, and whether it is an o-message.
func describePath(path string) (how string, public bool) {
	switch path {
	case world.PropDescription:
		return "(@Desc)", false
	case world.PropInsideDescription:
		return "(@Idesc)", false
	case world.PropSuccess:
		return "(@Succ)", false
	case world.PropFail:
		return "(@Fail)", false
	case world.PropDrop:
		return "(@Drop)", false
	case world.PropOSuccess:
		return "(@Osucc)", true
	case world.PropOFail:
		return "(@Ofail)", true
	case world.PropODrop:
		return "(@Odrop)", true
	}
	return "(@detail)", false
}

// styled turns a result into spans. The shield comes off only once the markup has been read.
func styled(result string) []text.Span {
	spans := text.Markup(result)
	for i := range spans {
		spans[i].Text = text.CleanLines(unshield(spans[i].Text))
	}
	return spans
}

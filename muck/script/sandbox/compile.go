package sandbox

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"muckle/muck/text"
)

// MaxSource is the most bytes that Compile takes. Compiling cannot be stopped,
// so its work is bounded beforehand.
const MaxSource = 256 << 10

// A Program is compiled code. It never changes, so any VM may run it.
type Program struct {
	proto   *lua.FunctionProto
	size    int
	globals map[string]bool // that it assigns to
}

// SetsGlobal reports whether the program assigns to a global anywhere, by its name.
func (p *Program) SetsGlobal(name string) bool { return p.globals[name] }

// Size is about how many bytes of memory the program takes.
func (p *Program) Size() int { return p.size }

// What compiling costs, in steps and in bytes kept.
const (
	nodeSteps, nodeBytes         = 25, 64
	functionSteps, functionBytes = 600, 2048
	comparisonsPerStep           = 30

	// MostCompileSteps is what the dearest source costs.
	MostCompileSteps = MaxSource + maxNodes*nodeSteps + (maxFunctions+1)*functionSteps + maxConstantWork/comparisonsPerStep
)

// A SyntaxError says why a source was refused.
type SyntaxError struct {
	Name    string
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message) }

// Compile compiles Lua 5.1 source, on any goroutine. The name is shown in
// errors and tracebacks. The error is a [*SyntaxError].
func Compile(name, source string) (*Program, error) { return CompileFor(func(int) {}, name, source) }

// CompileFor is Compile that tells charge of the steps of each stage before it begins.
func CompileFor(charge func(steps int), name, source string) (*Program, error) {
	program, refusal := compile(charge, name, source)
	if refusal != nil {
		refusal.Name = name
		return nil, refusal
	}
	return program, nil
}

func compile(charge func(steps int), name, source string) (*Program, *SyntaxError) {
	if len(source) > MaxSource {
		return nil, &SyntaxError{Line: 1, Message: fmt.Sprintf("the source is over %d KB; split it into libraries", MaxSource>>10)}
	}
	charge(len(source))
	source = strings.TrimPrefix(source, byteOrderMark)
	if strings.HasPrefix(source, "#!") {
		source = "--" + source
	}
	chunk, refusal := parseSource(source)
	if refusal != nil {
		return nil, refusal
	}
	// No source can hold its own hash, so none can spell an operation's name.
	hash := sha256.Sum256([]byte(source))
	w := &rewriter{marker: string(hash[:]), table: &siteTable{}}
	chunk = w.chunk(chunk)
	charge(w.nodes*nodeSteps + (w.functions+1)*functionSteps + w.constantWork/comparisonsPerStep)
	if w.refusal != nil {
		return nil, w.refusal
	}
	proto, err := lua.Compile(chunk, name)
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, &SyntaxError{Line: max(w.line(e.Line), 1), Message: e.Message}
	}
	program := &Program{proto, len(source) + w.nodes*nodeBytes + (w.functions+1)*functionBytes, map[string]bool{}}
	program.findGlobals(proto)
	return program, w.link(proto)
}

func (p *Program) findGlobals(proto *lua.FunctionProto) {
	for _, code := range proto.Code {
		if i := instruction(code); i.opcode() == lua.OP_SETGLOBAL && i.bx() < len(proto.Constants) {
			p.globals[proto.Constants[i.bx()].String()] = true
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		p.findGlobals(inner)
	}
}

// Detach returns a function as a program, so that another run can load it with
// its own globals. The error names a local from outside that prevents this.
func Detach(fn *lua.LFunction) (*Program, error) {
	if fn.IsG {
		return nil, errors.New("the function is not written in Lua")
	}
	if outer := fn.Proto.DbgUpvalues; len(outer) > 0 {
		return nil, fmt.Errorf("the function uses the outer local '%s'", outer[0])
	}
	return &Program{proto: fn.Proto}, nil
}

const byteOrderMark = "\xef\xbb\xbf"

// link swaps each operation's name, among the constants, for its function.
func (w *rewriter) link(proto *lua.FunctionProto) *SyntaxError {
	if len(proto.DbgUpvalues) > math.MaxUint8 {
		return &SyntaxError{Line: proto.LineDefined, Message: "the function has more than 255 upvalues"}
	}
	for i, constant := range proto.Constants {
		if s, ok := constant.(lua.LString); ok {
			if name, ok := strings.CutPrefix(string(s), w.marker); ok {
				proto.Constants[i] = operation(name)
			}
		}
	}
	w.recordSites(proto)
	// The compiler leaves 12 KB of spare room in each function.
	proto.Code = slices.Clone(proto.Code)
	proto.DbgSourcePositions = slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls = slices.Clone(proto.DbgCalls)
	proto.DbgUpvalues = slices.Clone(proto.DbgUpvalues)
	proto.Constants = slices.Clone(proto.Constants)
	proto.FunctionPrototypes = slices.Clone(proto.FunctionPrototypes)
	proto.DbgLocals = nil // only the debug library reads them, and scripts have none
	for _, inner := range proto.FunctionPrototypes {
		if refusal := w.link(inner); refusal != nil {
			return refusal
		}
	}
	return nil
}

func parseSource(source string) ([]ast.Stmt, *SyntaxError) {
	tokens := newScanner(source)
	refusal, missing := checkBrackets(tokens)
	if refusal != nil {
		return nil, refusal
	}
	chunk, err := parse.Parse(strings.NewReader(tokens.forParser()), "")
	if err == nil {
		return chunk, nil
	}
	e, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return nil, &SyntaxError{Line: 1, Message: err.Error()}
	}
	line, near := locate(e.Pos.Line, e.Token, source)
	if missing != nil && missing.Line == line && strings.HasSuffix(missing.Message, near) {
		return nil, tokens.withHint(missing)
	}
	message := strings.ToLower(strings.Replace(e.Message, "parse error", "syntax error", 1))
	if e.Message == "unterminated string" && e.Pos.Line != parse.EOF {
		line-- // the scanner has read the end of the line
	}
	return nil, tokens.withHint(&SyntaxError{Line: line, Message: message + " " + near})
}

// abridge shortens a script's text for use in a message.
func abridge(s string) string { return strings.ToValidUTF8(text.Shorten(s, 40), "") }

package sandbox

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// MaxSource is the most bytes that Compile takes. Compiling cannot be stopped,
// so its work is bounded beforehand.
const MaxSource = 256 << 10

// A Program is compiled code. It never changes, so any VM may run it.
type Program struct{ proto *lua.FunctionProto }

// A SyntaxError says why a source was refused.
type SyntaxError struct {
	Name    string
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message) }

// Compile compiles Lua 5.1 source, on any goroutine. The name is shown in
// errors and tracebacks. The error is a [*SyntaxError].
func Compile(name, source string) (*Program, error) {
	proto, refusal := compile(name, source)
	if refusal != nil {
		refusal.Name = name
		return nil, refusal
	}
	return &Program{proto}, nil
}

func compile(name, source string) (*lua.FunctionProto, *SyntaxError) {
	if len(source) > MaxSource {
		return nil, &SyntaxError{Line: 1, Message: fmt.Sprintf("the source is over %d KB; split it into libraries", MaxSource>>10)}
	}
	source = strings.TrimPrefix(source, byteOrderMark)
	if strings.HasPrefix(source, "#!") {
		source = "--" + source
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if err != nil {
		return nil, syntaxError(err, source)
	}
	// No source can hold its own hash, so none can spell an operation's name.
	hash := sha256.Sum256([]byte(source))
	w := &rewriter{marker: string(hash[:])}
	if chunk = w.chunk(chunk); w.refusal != nil {
		return nil, w.refusal
	}
	proto, err := lua.Compile(chunk, name)
	if err != nil {
		return nil, syntaxError(err, source)
	}
	return proto, link(proto, w.marker)
}

const byteOrderMark = "\xef\xbb\xbf"

// link swaps each operation's name, among the constants, for its function.
func link(proto *lua.FunctionProto, marker string) *SyntaxError {
	if len(proto.DbgUpvalues) > math.MaxUint8 {
		return &SyntaxError{Line: proto.LineDefined, Message: "the function has more than 255 upvalues"}
	}
	for i, constant := range proto.Constants {
		if s, ok := constant.(lua.LString); ok {
			if name, ok := strings.CutPrefix(string(s), marker); ok {
				proto.Constants[i] = operation(name)
			}
		}
	}
	// The compiler leaves 12 KB of spare room in each function.
	proto.Code = slices.Clone(proto.Code)
	proto.DbgSourcePositions = slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls = slices.Clone(proto.DbgCalls)
	for _, inner := range proto.FunctionPrototypes {
		if refusal := link(inner, marker); refusal != nil {
			return refusal
		}
	}
	return nil
}

func syntaxError(err error, source string) *SyntaxError {
	if e, ok := errors.AsType[*lua.CompileError](err); ok {
		return &SyntaxError{Line: max(e.Line, 1), Message: e.Message}
	}
	e, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return &SyntaxError{Line: 1, Message: err.Error()}
	}
	if e.Pos.Line == parse.EOF {
		return &SyntaxError{Line: strings.Count(strings.TrimRight(source, "\r\n"), "\n") + 1, Message: e.Message + " near <eof>"}
	}
	return &SyntaxError{Line: e.Pos.Line, Message: fmt.Sprintf("%s near '%s'", e.Message, abridge(e.Token))}
}

// abridge shortens a script's text for use in a message.
func abridge(s string) string {
	const most = 40
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most], "") + "..."
}

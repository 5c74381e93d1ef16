package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A site is an expression that can fail, with the names of its operands for
// the error message. The compiler carries only a line number from the tree to
// each instruction, so a site travels as a negative one, which link undoes.
type site struct {
	line     int
	operands []variable
	method   bool // a call, whose operands are the receiver and the method
}

type variable struct{ kind, name string }

// A local is a name in scope, and how deep its function is.
type local struct {
	name  string
	level int
}

// mark makes node a site. Nothing may read its line afterwards but w.line.
func (w *rewriter) mark(node ast.Expr, s site) {
	s.line = w.line(node.Line())
	w.sites = append(w.sites, s)
	node.SetLine(-len(w.sites))
}

// line returns the real line for one that may stand for a site.
func (w *rewriter) line(n int) int {
	if n < 0 {
		return w.sites[-n-1].line
	}
	return n
}

func (w *rewriter) variables(operands ...ast.Expr) []variable {
	names := make([]variable, len(operands))
	for i, operand := range operands {
		switch e := operand.(type) {
		case *ast.IdentExpr:
			names[i] = w.resolve(e.Value)
		case *ast.AttrGetExpr:
			names[i] = variable{"field", "?"}
			if key, ok := e.Key.(*ast.StringExpr); ok {
				names[i].name = key.Value
			}
		}
	}
	return names
}

func (w *rewriter) resolve(name string) variable {
	if name[0] == '(' { // one of the rewriter's own
		return variable{}
	}
	for i := len(w.locals) - 1; i >= 0; i-- {
		if found := w.locals[i]; found.name == name && found.level == w.level {
			return variable{"local", name}
		} else if found.name == name {
			return variable{"upvalue", name}
		}
	}
	return variable{"global", name}
}

func (w *rewriter) bind(where ast.PositionHolder, names ...string) {
	for _, name := range names {
		w.locals = append(w.locals, local{name, w.level})
	}
	if len(w.locals) > maxLocals {
		w.refuse(where, "too many local variables")
	}
}

// recordSites restores a function's line numbers, and keeps its sites in a
// last constant that no instruction loads.
func (w *rewriter) recordSites(proto *lua.FunctionProto) {
	sites := map[int]site{}
	for pc, line := range proto.DbgSourcePositions {
		if line < 0 {
			proto.DbgSourcePositions[pc] = w.line(line)
			if op := instruction(proto.Code[pc]).opcode(); op != lua.OP_LOADK && op != lua.OP_MOVE {
				sites[pc] = w.sites[-line-1]
			}
		}
	}
	proto.Constants = append(proto.Constants, &lua.LUserData{Value: sites})
}

func sitesOf(proto *lua.FunctionProto) map[int]site {
	return proto.Constants[len(proto.Constants)-1].(*lua.LUserData).Value.(map[int]site)
}

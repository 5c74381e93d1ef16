package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A site is an expression that can fail, with the names of its operands for
// the error message. The compiler carries only a line number from the tree to
// each instruction, so a site travels as a negative one, which link undoes.
type site struct {
	line            int32
	first, operands int32 // which of the table's names are its own
	method          bool  // a call, whose operands are the receiver and the method
}

// siteTable is the sites of one program. They outnumber all else that it keeps,
// so they hold no pointers for the garbage collector to follow.
type siteTable struct {
	sites []site
	names []byte  // such as "local 'x'", one after another
	ends  []int32 // of each name
}

func (t *siteTable) name(i int) string {
	start := int32(0)
	if i > 0 {
		start = t.ends[i-1]
	}
	return string(t.names[start:t.ends[i]])
}

type variable struct{ kind, name string }

// A local is a name in scope, and how deep its function is.
type local struct {
	name  string
	level int
}

// mark makes node a site. Nothing may read its line afterwards but w.line.
func (w *rewriter) mark(node ast.Expr, operands []variable) {
	t := w.table
	s := site{line: int32(w.line(node.Line())), first: int32(len(t.ends)), operands: int32(len(operands))}
	for _, v := range operands {
		if v.kind != "" {
			t.names = append(t.names, v.kind+" '"+abridge(v.name)+"'"...)
		}
		t.ends, s.method = append(t.ends, int32(len(t.names))), v.kind == "method"
	}
	t.sites = append(t.sites, s)
	node.SetLine(-len(t.sites))
}

// line returns the real line for one that may stand for a site.
func (w *rewriter) line(n int) int {
	if n < 0 {
		return int(w.table.sites[-n-1].line)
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

// functionSites gives each instruction of a function the number of its site, counted from 1, or 0.
type functionSites struct {
	table   *siteTable
	numbers []int32
}

// recordSites restores a function's line numbers, and keeps its sites in a
// last constant that no instruction loads.
func (w *rewriter) recordSites(proto *lua.FunctionProto) {
	sites := functionSites{w.table, make([]int32, len(proto.DbgSourcePositions))}
	for pc, line := range proto.DbgSourcePositions {
		if line < 0 {
			proto.DbgSourcePositions[pc] = w.line(line)
			if op := instruction(proto.Code[pc]).opcode(); op != lua.OP_LOADK && op != lua.OP_MOVE {
				sites.numbers[pc] = int32(-line)
			}
		}
	}
	proto.Constants = append(proto.Constants, &lua.LUserData{Value: sites})
}

func sitesOf(proto *lua.FunctionProto) functionSites {
	return proto.Constants[len(proto.Constants)-1].(*lua.LUserData).Value.(functionSites)
}

// at is the site of an instruction, or else one with no operands.
func (f functionSites) at(pc int) site {
	if pc < 0 || f.numbers[pc] == 0 {
		return site{}
	}
	return f.table.sites[f.numbers[pc]-1]
}

package sandbox

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"
)

// The compiler is recursive and, in places, quadratic. These bound its work.
const (
	maxSyntaxDepth  = 200
	maxBranches     = 500    // elseif, in one if
	maxNodes        = 50_000 // statements and expressions
	maxFunctions    = 2000
	maxLocals       = 1000       // in scope at once; one function may have 200
	maxConstantWork = 30_000_000 // comparisons made in looking up constants
)

const tooDeep = "the code is nested or chained more than 200 deep"

// A rewriter turns a syntax tree into one that charges for what it makes and
// that gopher-lua compiles correctly. This file has the statements.
type rewriter struct {
	marker  string // starts the name of an operation
	refusal *SyntaxError
	table   *siteTable
	locals  []local // in scope
	level   int     // of the function being rewritten

	depth        int
	held         int // registers that the records being rewritten take
	nodes        int
	branches     int
	functions    int
	constantWork int
	constants    map[string]struct{} // of the function being rewritten
	breaks       bool                // whether the loop being rewritten has a break
}

func (w *rewriter) refuse(where ast.PositionHolder, format string, args ...any) {
	if w.refusal == nil {
		w.refusal = &SyntaxError{Line: w.line(where.Line()), Message: fmt.Sprintf(format, args...)}
	}
}

// descend reports whether to go on into node. The caller undoes w.depth.
func (w *rewriter) descend(node ast.PositionHolder) bool {
	w.depth++
	if w.depth > maxSyntaxDepth {
		w.refuse(node, tooDeep)
	}
	w.nodes++
	if w.nodes > maxNodes {
		w.refuse(node, "more than %d statements and expressions; split the script into libraries", maxNodes)
	}
	return w.refusal == nil
}

// chunk rewrites the body of a function.
func (w *rewriter) chunk(stmts []ast.Stmt, parameters ...string) []ast.Stmt {
	outer := w.constants
	w.constants = map[string]struct{}{}
	w.level++
	stmts = w.block(stmts, parameters...)
	w.level--
	w.constants = outer
	return stmts
}

// block rewrites statements in a scope that starts with the given locals.
func (w *rewriter) block(stmts []ast.Stmt, names ...string) []ast.Stmt {
	outer := len(w.locals)
	if len(stmts) > 0 {
		w.bind(stmts[0], names...)
	}
	stmts = w.statements(stmts)
	w.locals = w.locals[:outer]
	return stmts
}

func (w *rewriter) statements(stmts []ast.Stmt) []ast.Stmt {
	out := make([]ast.Stmt, 0, len(stmts))
	for _, s := range stmts {
		if w.descend(s) {
			out = append(out, w.statement(s)...)
		}
		w.depth--
	}
	return out
}

func (w *rewriter) statement(stmt ast.Stmt) []ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		stmt = w.assignment(s)
	case *ast.LocalAssignStmt:
		if s.LastLine() != 0 { // the parser's only sign of "local function"
			w.bind(s, s.Names...)
			return []ast.Stmt{declare(s, s.Names), w.assign(s, name(s, s.Names[0]), w.expr(s.Exprs[0]))}
		}
		w.exprs(s.Exprs)
		w.bind(s, s.Names...)
	case *ast.FuncCallStmt:
		if call, ok := s.Expr.(*ast.FuncCallExpr); ok && call.AdjustRet {
			w.refuse(s, "syntax error near ')'")
		}
		s.Expr = w.expr(s.Expr)
	case *ast.FuncDefStmt:
		stmt = w.definition(s)
	case *ast.DoBlockStmt:
		s.Stmts = w.block(s.Stmts)
	case *ast.IfStmt:
		w.conditional(s)
	case *ast.WhileStmt:
		s.Condition = w.expr(s.Condition)
		s.Stmts = w.loopBody(s, s.Stmts, nil)
	case *ast.RepeatStmt:
		s.Stmts = w.loopBody(s, s.Stmts, &s.Condition)
	case *ast.NumberForStmt:
		w.numericFor(s)
	case *ast.GenericForStmt:
		stmt = w.genericFor(s)
	case *ast.ReturnStmt:
		w.exprs(s.Exprs)
	case *ast.BreakStmt:
		w.breaks = true
	default:
		w.refuse(s, "Lua 5.1 has no goto or labels")
	}
	return []ast.Stmt{stmt}
}

func (w *rewriter) conditional(s *ast.IfStmt) {
	s.Condition = w.expr(s.Condition)
	s.Then = w.block(s.Then)
	if len(s.Else) == 1 {
		if elseif, ok := s.Else[0].(*ast.IfStmt); ok {
			w.branches++
			if w.branches > maxBranches {
				w.refuse(elseif, "more than %d elseif branches; look the cases up in a table", maxBranches)
			} else {
				w.conditional(elseif)
			}
			w.branches--
			return
		}
	}
	s.Else = w.block(s.Else)
}

func (w *rewriter) definition(s *ast.FuncDefStmt) ast.Stmt {
	target := s.Name.Func
	if target == nil {
		target = at(s, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: at(s, &ast.StringExpr{Value: s.Name.Method})})
		s.Func.ParList.Names = append([]string{"self"}, s.Func.ParList.Names...)
	}
	return w.assign(s, w.expr(target), w.expr(s.Func))
}

// assignment evaluates the targets' tables and keys, then the values, into
// fresh locals, and assigns one by one. gopher-lua assigns to locals as it
// goes, which breaks "a, b = b, a".
func (w *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	w.exprs(s.Lhs)
	w.exprs(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return w.assign(s, s.Lhs[0], s.Rhs[0])
	}
	var stmts []ast.Stmt
	values := make([]string, len(s.Lhs))
	for i, target := range s.Lhs {
		values[i] = fmt.Sprintf("(value %d)", i)
		if field, ok := target.(*ast.AttrGetExpr); ok {
			object, key := fmt.Sprintf("(table %d)", i), fmt.Sprintf("(key %d)", i)
			stmts = append(stmts, declare(s, []string{object, key}, field.Object, field.Key))
			field.Object, field.Key = name(s, object), name(s, key)
		}
	}
	stmts = append(stmts, declare(s, values, s.Rhs...))
	for i := len(s.Lhs) - 1; i >= 0; i-- {
		stmts = append(stmts, w.assign(s, s.Lhs[i], name(s, values[i])))
	}
	return scope(s, stmts...)
}

// assign makes one assignment out of parts that are rewritten already.
func (w *rewriter) assign(where ast.Stmt, target, value ast.Expr) ast.Stmt {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return at(where, &ast.FuncCallStmt{Expr: w.call(field, opSet, field.Object, field.Key, value)})
	}
	// These forms would be computed in the target's own register, spoiling it
	// and its neighbours while they are still needed.
	switch v := value.(type) {
	case *ast.FuncCallExpr:
		v.AdjustRet = false
	case *ast.Comma3Expr:
		v.AdjustRet = false
	case *ast.LogicalOpExpr:
		const temporary = "(value)"
		return scope(where, declare(where, []string{temporary}, value), w.assign(where, target, name(where, temporary)))
	}
	return at(where, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

// at gives a new node the line of an old one.
func at[N ast.PositionHolder](where ast.PositionHolder, node N) N {
	node.SetLine(where.Line())
	node.SetLastLine(where.Line())
	return node
}

func name(where ast.PositionHolder, value string) ast.Expr {
	return at(where, &ast.IdentExpr{Value: value})
}

func declare(where ast.Stmt, names []string, values ...ast.Expr) ast.Stmt {
	return at(where, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func scope(where ast.Stmt, stmts ...ast.Stmt) ast.Stmt {
	return at(where, &ast.DoBlockStmt{Stmts: stmts})
}

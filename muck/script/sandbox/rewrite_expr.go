package sandbox

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (w *rewriter) exprs(list []ast.Expr) {
	for i, e := range list {
		list[i] = w.expr(e)
	}
}

func (w *rewriter) expr(e ast.Expr) ast.Expr {
	if w.descend(e) {
		e = w.rewriteExpr(e)
	}
	w.depth--
	return e
}

func (w *rewriter) rewriteExpr(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.NumberExpr:
		w.number(e)
	case *ast.StringExpr:
		w.countConstant(e, e.Value)
	case *ast.IdentExpr:
		w.countConstant(e, e.Value)
	case *ast.AttrGetExpr:
		e.Object, e.Key = w.expr(e.Object), w.expr(e.Key)
		w.mark(e, w.variables(e.Object))
	case *ast.FuncCallExpr:
		if e.Func != nil {
			e.Func = w.expr(e.Func)
			w.mark(e, w.variables(e.Func))
		} else {
			e.Receiver = w.expr(e.Receiver)
			w.countConstant(e, e.Method)
			w.mark(e, append(w.variables(e.Receiver), variable{"method", e.Method}))
		}
		w.exprs(e.Args)
	case *ast.FunctionExpr:
		w.functions++
		if w.functions > maxFunctions {
			w.refuse(e, "more than %d functions; split the script into libraries", maxFunctions)
		}
		e.Stmts = w.chunk(e.Stmts, e.ParList.Names...)
		return w.call(e, opClosure, e)
	case *ast.TableExpr:
		if isRecord(e) && len(w.locals)+w.held < spareRegisters {
			return w.record(e)
		}
		return w.constructor(e)
	case *ast.StringConcatOpExpr:
		return w.concatenation(e)
	default:
		return w.operator(expr)
	}
	return expr
}

func (w *rewriter) operator(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
		if e.Operator == "%" { // gopher-lua's is slow, and rounds differently
			return w.call(e, opModulo, e.Lhs, e.Rhs)
		}
		w.mark(e, w.variables(e.Lhs, e.Rhs))
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
	case *ast.LogicalOpExpr:
		// Constants are folded, so that no expression starts with a jump.
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
		if value, constant := truth(e.Lhs); constant && value == (e.Operator == "or") {
			return e.Lhs
		} else if constant {
			return single(e.Rhs)
		}
	case *ast.UnaryNotOpExpr:
		e.Expr = w.expr(e.Expr)
		if value, constant := truth(e.Expr); constant && value {
			return at(e, &ast.FalseExpr{})
		} else if constant {
			return at(e, &ast.TrueExpr{})
		}
	case *ast.UnaryMinusOpExpr:
		e.Expr = w.expr(e.Expr)
		w.mark(e, w.variables(e.Expr))
	case *ast.UnaryLenOpExpr:
		return w.call(e, opLength, w.expr(e.Expr))
	}
	return expr
}

// number respells a literal so that gopher-lua reads it as Lua does: not 0010
// as octal, nor 1e999 as NaN.
func (w *rewriter) number(e *ast.NumberExpr) {
	n, ok := parseNumber(e.Value)
	if !ok {
		w.refuse(e, "malformed number near '%s'", abridge(e.Value))
	}
	e.Value = strconv.FormatFloat(n, 'g', -1, 64)
	w.countConstant(e, e.Value)
}

func (w *rewriter) countConstant(where ast.Expr, value string) {
	w.constants[value] = struct{}{}
	w.constantWork += len(w.constants)
	if w.constantWork > maxConstantWork {
		w.refuse(where, "too many constants in one function; keep large data in a JSON file")
	}
}

// concatenation joins a whole chain a .. b .. c in one call.
func (w *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	parts := []ast.Expr{w.expr(e.Lhs)}
	rest := e.Rhs
	for {
		link, ok := rest.(*ast.StringConcatOpExpr)
		if !ok {
			return w.call(e, opConcat, append(parts, w.expr(rest))...)
		}
		parts, rest = append(parts, w.expr(link.Lhs)), link.Rhs
	}
}

// spareRegisters is how many of a function's 200 registers may be in use where
// a record is made by a call, which holds all its names and values at once.
const spareRegisters = 50

// isRecord reports whether a constructor has only a few named fields, each named once.
func isRecord(e *ast.TableExpr) bool {
	names := map[string]bool{}
	for _, field := range e.Fields {
		key, named := field.Key.(*ast.StringExpr)
		if !named || names[key.Value] || len(names) == smallHash {
			return false
		}
		names[key.Value] = true
	}
	return len(names) > 0
}

func (w *rewriter) record(e *ast.TableExpr) ast.Expr {
	var args []ast.Expr
	for _, field := range e.Fields {
		args = append(args, field.Key, field.Value)
	}
	w.held += 1 + len(args)
	w.exprs(args)
	w.held -= 1 + len(args)
	return w.call(e, opRecord, args...)
}

// constructor gives explicit keys to list items from the 50th on, since
// gopher-lua mishandles whatever follows a full batch of them.
func (w *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	items := 0
	for i, field := range e.Fields {
		field.Value = w.expr(field.Value)
		if field.Key != nil {
			field.Key, field.Value = w.expr(field.Key), single(field.Value)
			continue
		}
		items++
		if items < lua.FieldsPerFlush {
			continue
		}
		key := w.expr(at(field.Value, &ast.NumberExpr{Value: strconv.Itoa(items)}))
		if i == len(e.Fields)-1 {
			e.Fields = e.Fields[:i]
			call := w.call(e, opSpread, w.call(e, opTable, e), key)
			call.Args = append(call.Args, field.Value)
			return call
		}
		field.Key, field.Value = key, single(field.Value)
	}
	return w.call(e, opTable, e)
}

// call makes a call of an operation, with one value from each argument.
func (w *rewriter) call(where ast.PositionHolder, op string, args ...ast.Expr) *ast.FuncCallExpr {
	for _, arg := range args {
		single(arg)
	}
	fn := at(where, &ast.StringExpr{Value: w.marker + op})
	w.countConstant(fn, fn.Value)
	call := at(where, &ast.FuncCallExpr{Func: fn, Args: args, AdjustRet: true})
	w.mark(call, w.variables(args...))
	return call
}

// single cuts a call or "..." to one value, as parentheses do.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

// truth reports whether e is a constant, and if so whether it counts as true.
func truth(e ast.Expr) (value, constant bool) {
	switch e.(type) {
	case *ast.NilExpr, *ast.FalseExpr:
		return false, true
	case *ast.TrueExpr, *ast.NumberExpr, *ast.StringExpr:
		return true, true
	}
	return false, false
}

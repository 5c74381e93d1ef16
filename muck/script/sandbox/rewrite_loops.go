package sandbox

import "github.com/yuin/gopher-lua/ast"

func (w *rewriter) numericFor(s *ast.NumberForStmt) {
	s.Init, s.Limit = w.loopBound(s.Init), w.loopBound(s.Limit)
	if s.Step != nil {
		s.Step = w.loopBound(s.Step)
	}
	s.Stmts = w.loopBody(s, s.Stmts, nil, s.Name)
}

// loopBound lets a numeric for take a string that spells a number.
func (w *rewriter) loopBound(e ast.Expr) ast.Expr {
	switch e.(type) {
	case *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryLenOpExpr, *ast.UnaryMinusOpExpr:
		return w.expr(e)
	}
	return w.call(e, opBound, w.expr(e))
}

// genericFor evaluates the loop's three values first. gopher-lua counts them by
// the loop's names, which leaves junk in "for k, v in next, t".
func (w *rewriter) genericFor(s *ast.GenericForStmt) ast.Stmt {
	names := []string{"(iterator)", "(state)", "(control)"}
	w.exprs(s.Exprs)
	values := declare(s, names, s.Exprs...)
	s.Exprs = []ast.Expr{name(s, names[0]), name(s, names[1]), name(s, names[2])}
	s.Stmts = w.loopBody(s, s.Stmts, nil, s.Names...)
	return scope(s, values, s)
}

// loopBody rewrites a loop's scope, which has its names and, for a repeat, its condition.
func (w *rewriter) loopBody(loop ast.Stmt, stmts []ast.Stmt, until *ast.Expr, names ...string) []ast.Stmt {
	outerBreaks, outerLocals, functions := w.breaks, len(w.locals), w.functions
	w.breaks = false
	w.bind(loop, names...)
	stmts = w.statements(stmts)
	if until != nil {
		*until = w.expr(*until)
	}
	w.locals = w.locals[:outerLocals]
	const dummy = "(loop)"
	var prelude []ast.Stmt
	switch {
	case w.breaks && w.functions > functions:
		// A break closes the upvalues of the loop's inner blocks only if the
		// loop's own block has one, so give it one, in code that never runs.
		capture := at(loop, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{
			at(loop, &ast.ReturnStmt{Exprs: []ast.Expr{name(loop, dummy)}}),
		}})
		prelude = []ast.Stmt{declare(loop, []string{dummy}), at(loop, &ast.IfStmt{
			Condition: at(loop, &ast.FalseExpr{}), Then: []ast.Stmt{declare(loop, []string{"(closure)"}, capture)},
		})}
	case mayStartWithJump(stmts):
		// A jump back to a jump is sent to the wrong place.
		prelude = []ast.Stmt{declare(loop, []string{dummy})}
	}
	w.breaks = outerBreaks
	return append(prelude, stmts...)
}

func mayStartWithJump(stmts []ast.Stmt) bool {
	if len(stmts) == 0 {
		return true
	}
	switch s := stmts[0].(type) {
	case *ast.DoBlockStmt:
		return mayStartWithJump(s.Stmts)
	case *ast.IfStmt:
		_, constant := truth(s.Condition)
		return constant
	case *ast.BreakStmt, *ast.WhileStmt, *ast.RepeatStmt:
		return true
	}
	return false
}

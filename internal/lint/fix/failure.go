package fix

import (
	"go/ast"
	"go/token"
	"go/types"
)

// leavesOnError reports whether a branch of an if statement is "err != nil", and it and those before it all leave.
func (s *site) leavesOnError(stmt ast.Stmt, err types.Object) bool {
	test, ok := stmt.(*ast.IfStmt)
	return ok && s.leaves(test.Body) && (s.comparesWithNil(test.Cond, err, token.NEQ) || s.leavesOnError(test.Else, err))
}

// leavesOnNil reports whether an if statement leaves where an object is nil, and does nothing else with it but look.
func (s *site) leavesOnNil(test *ast.IfStmt, object types.Object) bool {
	first := test.Cond
	for or, ok := first.(*ast.BinaryExpr); ok && or.Op == token.LOR; or, ok = first.(*ast.BinaryExpr) {
		first = or.X
	}
	onlyLooks := test.Init == nil && test.Else == nil && s.isInert(test.Cond) && !s.mentions(test.Body, object)
	return onlyLooks && s.comparesWithNil(first, object, token.EQL) && s.leaves(test.Body)
}

func (s *site) comparesWithNil(cond ast.Expr, object types.Object, op token.Token) bool {
	comparison, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	return ok && comparison.Op == op && s.variable(comparison.X) == object && s.info.Types[comparison.Y].IsNil()
}

// leaves reports whether a block ends in a return, a jump or a panic.
func (s *site) leaves(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch last := block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && s.variable(call.Fun) == types.Universe.Lookup("panic")
	}
	return false
}

// outlivesGet reports whether the call can be reached after an earlier Get in its declaration has failed.
func (s *site) outlivesGet() (outlives bool) {
	ast.PreorderStack(s.declaration(), nil, func(node ast.Node, parents []ast.Node) bool {
		if call, ok := node.(*ast.CallExpr); ok && call.End() <= s.call.Pos() && s.isGet(call) {
			outlives = outlives || !s.stopsOnFailure(parents[len(parents)-1], parents[len(parents)-2])
		}
		return !outlives
	})
	return outlives
}

func (s *site) isGet(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	sig, _ := s.info.TypeOf(call.Fun).(*types.Signature)
	return ok && method.Sel.Name == "Get" && endsInError(sig)
}

// stopsOnFailure reports whether a statement assigns an error, which the tests straight after it leave on.
func (s *site) stopsOnFailure(stmt, parent ast.Node) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok {
		return false
	}
	tests, _ := following(parent, stmt)
	if test, ok := parent.(*ast.IfStmt); ok {
		tests = []ast.Stmt{test}
	}
	err := s.variable(assign.Lhs[len(assign.Lhs)-1])
	for _, test := range tests {
		if _, ok := test.(*ast.IfStmt); !ok || err == nil {
			break
		}
		if s.leavesOnError(test, err) {
			return true
		}
	}
	return false
}

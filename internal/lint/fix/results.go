package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// resultsOnFailure spells what a new return at the call hands back beside the error, given the return that it
// cuts short. Callers have never seen that error and may not look at it, so they get the same values as before.
// Only a reconciler's Result is emptied, since the work queue ignores it beside an error.
func (s *site) resultsOnFailure(success *ast.ReturnStmt) (results []string, ok bool) {
	for _, e := range success.Results[:len(success.Results)-1] {
		if !s.isInert(e) {
			return nil, false
		}
		spelt, suffix := e, ""
		if literal, ok := e.(*ast.CompositeLit); ok && isResult(s.info.TypeOf(e)) {
			spelt, suffix = literal.Type, "{}"
		} else if !s.isZero(e) && !s.isVariable(e) {
			return nil, false
		}
		if !s.meansTheSame(spelt) {
			return nil, false
		}
		results = append(results, s.text(spelt.Pos(), spelt.End())+suffix)
	}
	return results, true
}

// isResult reports whether t has the shape of a reconciler's Result.
func isResult(t types.Type) bool {
	field, _, _ := types.LookupFieldOrMethod(t, false, nil, "RequeueAfter")
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct && field != nil
}

// isInert reports whether nothing is lost if an expression is not evaluated.
func (s *site) isInert(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !s.info.Types[node.Fun].IsType() {
				return false
			}
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return false
			}
		}
	}
	return true
}

func (s *site) isZero(e ast.Expr) bool {
	if literal, ok := e.(*ast.CompositeLit); ok {
		return len(literal.Elts) == 0
	}
	value := s.info.Types[e].Value
	if value == nil {
		return s.info.Types[e].IsNil()
	}
	switch value.Kind() {
	case constant.Bool:
		return !constant.BoolVal(value)
	case constant.String:
		return constant.StringVal(value) == ""
	}
	return constant.Sign(value) == 0
}

func (s *site) isVariable(e ast.Expr) bool {
	_, ok := s.variable(e).(*types.Var)
	return ok
}

// meansTheSame reports whether the names in an expression keep their meaning at the call, beside a new err.
func (s *site) meansTheSame(e ast.Expr) bool {
	if qualified, ok := e.(*ast.SelectorExpr); ok {
		return s.meansTheSame(qualified.X)
	}
	if literal, ok := e.(*ast.CompositeLit); ok {
		return s.meansTheSame(literal.Type)
	}
	if id, ok := e.(*ast.Ident); ok {
		return id.Name != "err" && s.lookUp(id.Name) == s.info.Uses[id]
	}
	_, literal := e.(*ast.BasicLit)
	return literal
}

// isBuiltIn reports whether a predeclared name is not hidden at the call.
func (s *site) isBuiltIn(name string) bool { return s.lookUp(name) == types.Universe.Lookup(name) }

func (s *site) lookUp(name string) types.Object {
	_, object := s.info.Scopes[s.file].Innermost(s.call.Pos()).LookupParent(name, s.call.Pos())
	return object
}

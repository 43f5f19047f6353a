package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// CopyResult follows "x, err := call" and the tests of its success with "x = x.DeepCopy()".
func CopyResult(pass *analysis.Pass, at source.Pos) *analysis.SuggestedFix {
	s := locate(pass, at)
	if s == nil {
		return nil
	}
	assign, ok := s.parents[0].(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 || len(assign.Rhs) != 1 {
		return nil
	}
	object, err := s.variable(assign.Lhs[0]), s.variable(assign.Lhs[1])
	if !s.isLocal(object) || err == nil || s.onlyHandsOn(object) {
		return nil
	}
	if _, ok := types.Unalias(object.Type()).(*types.Pointer); !ok || !s.copies(object.Type(), true, object.Type()) {
		return nil
	}

	rest, _ := following(s.parents[1], assign)
	end, succeeded := token.NoPos, false
	for ; len(rest) > 0; rest = rest[1:] {
		test, ok := rest[0].(*ast.IfStmt)
		if ok && !succeeded && s.leavesOnNil(test, object) {
			end, succeeded = test.End(), true
			continue
		}
		if !ok || test.Init != nil || !s.mentions(test.Cond, err) {
			break
		}
		if s.mentions(test, object) {
			return nil // the copy would come too late for this use
		}
		end, succeeded = test.End(), succeeded || s.leavesOnError(test, err)
	}
	statement := object.Name() + " = " + object.Name() + ".DeepCopy()"
	// After a failure the object is nil, which not every DeepCopy allows for.
	if !succeeded || len(rest) == 0 || strings.HasPrefix(s.text(rest[0].Pos(), rest[0].End()), statement) {
		return nil
	}
	end, alone := s.endOfLine(end)
	if !alone {
		return nil
	}
	return suggest("Copy the cached object", insert(end, s.newline(assign.Pos())+statement))
}

// onlyHandsOn reports whether the function returns the object, and neither assigns to it nor lends it to a call.
// Such a getter serves readers too, who would all pay for a copy: that belongs with the caller that makes the change.
func (s *site) onlyHandsOn(object types.Object) bool {
	returned, changed := false, false
	names := func(e ast.Expr) bool { return s.variable(e) == object }
	isPart := func(e ast.Expr) bool { return !names(e) && names(rootOf(e)) }
	isLent := func(e ast.Expr) bool {
		_, byValue := s.info.TypeOf(e).Underlying().(*types.Basic)
		return !byValue && names(rootOf(e))
	}
	for node := range ast.Preorder(s.declaration()) {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			returned = returned || slices.ContainsFunc(node.Results, names)
		case *ast.AssignStmt:
			changed = changed || slices.ContainsFunc(node.Lhs, isPart)
		case *ast.IncDecStmt:
			changed = changed || isPart(node.X)
		case *ast.CallExpr:
			changed = changed || slices.ContainsFunc(node.Args, isLent)
		}
	}
	return returned && !changed
}

// rootOf returns the x of &x.a[i].b.
func rootOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return rootOf(e.X)
	case *ast.UnaryExpr:
		return rootOf(e.X)
	case *ast.IndexExpr:
		return rootOf(e.X)
	}
	return e
}

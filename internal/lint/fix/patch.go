package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// OptimisticLock makes a MergeFrom patch carry the resourceVersion, if the library can.
func OptimisticLock(pass *analysis.Pass, at source.Pos) *analysis.SuggestedFix {
	const withOptions, lock = "MergeFromWithOptions", "MergeFromWithOptimisticLock"
	s := locate(pass, at)
	if s == nil {
		return nil
	}
	callee := typeutil.StaticCallee(s.info, s.call)
	name, qualified := s.call.Fun.(*ast.SelectorExpr)
	if callee == nil || !qualified || callee.Name() != "MergeFrom" || callee.Signature().Recv() != nil || len(s.call.Args) != 1 {
		return nil
	}
	if !s.isPassedOnce() || s.outlivesGet() { // a Get that fails leaves its object with no resourceVersion
		return nil
	}
	if library := callee.Pkg().Scope(); library.Lookup(withOptions) == nil || library.Lookup(lock) == nil {
		return nil
	}
	return suggest("Add an optimistic lock",
		replace(name.Sel.Pos(), name.Sel.End(), withOptions),
		insert(s.call.Args[0].End(), ", "+s.text(name.X.Pos(), name.X.End())+"."+lock+"{}"))
}

// isPassedOnce reports whether the call's result is an argument of one call, and goes nowhere else.
// The first patch that is sent spends the lock.
func (s *site) isPassedOnce() bool {
	switch parent := s.parents[0].(type) {
	case *ast.CallExpr:
		return true
	case *ast.AssignStmt:
		return parent.Tok == token.DEFINE && s.isSoleArgument(s.variable(parent.Lhs[slices.Index(parent.Rhs, ast.Expr(s.call))]))
	case *ast.ValueSpec:
		return s.isSoleArgument(s.variable(parent.Names[slices.Index(parent.Values, ast.Expr(s.call))]))
	}
	return false
}

// isSoleArgument reports whether the only use of a local variable is as an argument.
func (s *site) isSoleArgument(object types.Object) bool {
	if !s.isLocal(object) || s.uses(s.declaration(), object) != 1 {
		return false
	}
	for node := range ast.Preorder(s.declaration()) {
		if call, ok := node.(*ast.CallExpr); ok && slices.ContainsFunc(call.Args, func(e ast.Expr) bool { return s.variable(e) == object }) {
			return true
		}
	}
	return false
}

// CopyBase gives a call such as MergeFrom a copy of its first argument, the base of a patch.
func CopyBase(pass *analysis.Pass, at source.Pos) *analysis.SuggestedFix {
	s := locate(pass, at)
	if s == nil || len(s.call.Args) == 0 {
		return nil
	}
	base := s.call.Args[0]
	object := base
	var edits []analysis.TextEdit
	if address, ok := base.(*ast.UnaryExpr); ok && address.Op == token.AND {
		object = address.X
		edits = append(edits, replace(base.Pos(), object.Pos(), ""))
	}
	switch object.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
	default:
		return nil
	}
	pointer := s.info.TypeOf(base)
	if _, ok := types.Unalias(pointer).(*types.Pointer); !ok || !s.copies(s.info.TypeOf(object), object != base, pointer) {
		return nil
	}
	return suggest("Patch from a copy", append(edits, insert(base.End(), ".DeepCopy()"))...)
}

package report

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// names tells a baseline which names a package has today. It is a baseline.Code.
type names struct {
	pass     *analysis.Pass
	declared source.Declared // nil until needed
}

// Declares reads the package's folder, since the pass lacks the files of other builds.
func (n *names) Declares(function string) bool {
	if n.declared == nil {
		n.declared = source.DeclaredIn(source.Dir(n.pass))
	}
	return n.declared.FindFunction(function) != nil
}

// Replaces holds if the package calls a function of the one name, and nothing within its reach has the other.
func (n *names) Replaces(subject, old string) bool {
	last := func(spelling string) string { return spelling[strings.LastIndexByte(spelling, '.')+1:] }
	subject, old = last(subject), last(old)
	isCalled := false
	for ident, object := range n.pass.TypesInfo.Uses {
		if ident.Name == old {
			return false
		}
		if _, isFunc := object.(*types.Func); isFunc && ident.Name == subject {
			isCalled = true
		}
	}
	hasOld := func(pkg *types.Package) bool { return hasFunction(pkg, old) }
	return isCalled && !hasOld(n.pass.Pkg) && !slices.ContainsFunc(n.pass.Pkg.Imports(), hasOld)
}

// hasFunction reports whether a package has a function or a method of a name.
func hasFunction(pkg *types.Package, name string) bool {
	return slices.ContainsFunc(pkg.Scope().Names(), func(member string) bool {
		if t, isType := pkg.Scope().Lookup(member).(*types.TypeName); isType {
			method, _, _ := types.LookupFieldOrMethod(t.Type(), true, pkg, name)
			return method != nil
		}
		return member == name
	})
}

package report

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/lint/suggest"
)

// auditHelpers looks for the helpers that the settings name. A name that places a helper in this package
// is an error if the package lacks it, unless some of its files were left out of the build.
// Whether any other name is wrong shows only after the whole run.
func (j *judge) auditHelpers() {
	j.result.Named = j.Settings.Named
	for _, n := range j.Settings.Named {
		rest, here := strings.CutPrefix(n.Name, j.result.Package+".")
		switch {
		case j.mentions(n.Name):
			j.result.Seen = append(j.result.Seen, n.Name)
		case here && !strings.Contains(rest, "/") && len(j.TypeErrors) == 0 && len(j.IgnoredFiles) == 0:
			err := suggest.Unknown("helper", n.Name, j.declared())
			j.result.Errors = append(j.result.Errors, Problem{Message: fmt.Sprintf("%s: %v", n.Place, err)})
		}
	}
}

// mentions reports whether the package declares or uses the named function, field or variable.
func (j *judge) mentions(name string) bool {
	short := name[strings.LastIndexByte(name, '.')+1:]
	for _, idents := range []map[*ast.Ident]types.Object{j.TypesInfo.Defs, j.TypesInfo.Uses} {
		for id, obj := range idents {
			if id.Name == short && obj != nil && (name == short || obj.Pkg() != nil && has(obj.Pkg(), name)) {
				return true
			}
		}
	}
	return has(j.Pkg, name)
}

// has reports whether a qualified name could refer to something in pkg.
func has(pkg *types.Package, name string) bool {
	rest, ok := strings.CutPrefix(name, catalog.Unvendor(pkg.Path())+".")
	if !ok {
		return false
	}
	first, member, nested := strings.Cut(rest, ".")
	obj := pkg.Scope().Lookup(first)
	if obj == nil || !nested {
		return obj != nil
	}
	found, _, _ := types.LookupFieldOrMethod(obj.Type(), true, pkg, member)
	return found != nil
}

// declared returns the qualified names of the package's functions, variables, methods and fields.
func (j *judge) declared() []string {
	names := map[string]bool{}
	for _, name := range j.Pkg.Scope().Names() {
		prefix := j.result.Package + "." + name
		t, ok := j.Pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok {
			names[prefix] = true
			continue
		}
		for _, recv := range []types.Type{t.Type(), types.NewPointer(t.Type())} {
			for m := range types.NewMethodSet(recv).Methods() {
				names[prefix+"."+m.Obj().Name()] = true
			}
		}
		if s, ok := t.Type().Underlying().(*types.Struct); ok {
			for f := range s.Fields() {
				names[prefix+"."+f.Name()] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

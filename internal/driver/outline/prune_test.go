package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"
)

type stubImporter struct{}

func (stubImporter) Import(from string) (*types.Package, error) {
	pkg := types.NewPackage(from, path.Base(from))
	pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, "T", types.Typ[types.Int]))
	pkg.MarkComplete()
	return pkg, nil
}

func TestPrune(t *testing.T) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, src := range []string{
		`import ("x/field"; "x/hidden"; _ "x/effect"; renamed "x/result"; "x/elsewhere")
		type Public struct { part[int]; unused field.T }
		var Value = build()
		func build() renamed.T {}
		func unused() hidden.T {}
		var _, table = 1, elsewhere.T(0)
		const (first = iota; Second)
		const lonely = 1`,
		`import "x/method"
		type part[E any] struct{}
		func (*part[E]) get() method.T {}
		type alias = Public
		func (alias) put(argument) {}
		type argument int
		type orphan int
		func (orphan) Exported() {}
		func init() {}`,
	} {
		file, err := parser.ParseFile(fset, "", "package p; "+src, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	if got, want := Prune(files, path.Base), []string{"x/field", "x/method", "x/result"}; !slices.Equal(got, want) {
		t.Errorf("imports are %q, want %q", got, want)
	}
	pkg, err := (&types.Config{IgnoreFuncBodies: true, Importer: stubImporter{}}).Check("p", fset, files, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(pkg.Scope().Names(), " "), "Public Second Value alias argument build first part"; got != want {
		t.Errorf("kept %s, want %s", got, want)
	}
	if methods := types.NewMethodSet(types.NewPointer(pkg.Scope().Lookup("Public").Type())); methods.Len() != 2 {
		t.Errorf("Public has %v", methods)
	}
}

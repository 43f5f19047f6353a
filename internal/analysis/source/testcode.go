package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// IsTestFile reports whether the go command builds the named file only for tests.
func IsTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// TestCode holds, by file name, a package's test declarations outside its _test.go files. The zero value holds none.
type TestCode map[string][]Extent

// Extent is the first and the last position of a declaration.
type Extent struct{ Start, End Pos }

// Contains reports whether pos is in a _test.go file or in a test declaration.
func (t TestCode) Contains(pos Pos) bool {
	return IsTestFile(pos.File) || slices.ContainsFunc(t[pos.File], func(e Extent) bool { return e.Start.Compare(pos) <= 0 && pos.Compare(e.End) < 0 })
}

// FindTestCode classifies the declarations outside a package's _test.go files. It ignores those files, so that the
// package and its test variant agree. A declaration is test code if:
//
//   - it is a function with a parameter that only a test can supply, such as a testing.TB;
//   - it uses such a value or a test library, and no reconciler, work queue consumer or admission hook reaches it;
//   - or it is unexported, and only test code reaches it.
//
// Importing testing decides nothing, since production code may call testing.Testing.
func FindTestCode(fset *token.FileSet, files []*ast.File, info *types.Info) TestCode {
	files = slices.DeleteFunc(slices.Clone(files), func(f *ast.File) bool { return IsTestFile(Name(fset, f)) })
	if !slices.ContainsFunc(files, importsTestPackage) {
		return nil
	}
	graph := buildReferenceGraph(files, info)
	controllerCode := graph.findReachable((*declaration).isControllerEntry, (*declaration).takesTestValue)
	needsTest := func(d *declaration) bool { return !controllerCode[d] && slices.ContainsFunc(d.uses, isTestObject) }
	usedByTests := graph.findReachable(needsTest, func(d *declaration) bool { return controllerCode[d] })
	production := graph.findReachable(func(d *declaration) bool { return d.isExported() || !usedByTests[d] }, needsTest)

	testCode := TestCode{}
	for _, d := range graph {
		if !production[d] {
			extent := Extent{Span(fset, d.node.Pos(), d.node.Pos()), Span(fset, d.node.End(), d.node.End())}
			testCode[extent.Start.File] = append(testCode[extent.Start.File], extent)
		}
	}
	return testCode
}

func importsTestPackage(f *ast.File) bool {
	return slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool {
		path := catalog.Unvendor(strings.Trim(spec.Path.Value, "\"`"))
		return path == "testing" || catalog.IsTestLibrary(path)
	})
}

// isTestObject reports whether obj belongs to a test library, or names or holds a value that only a test can supply.
func isTestObject(obj types.Object) bool {
	return obj.Pkg() != nil && catalog.IsTestLibrary(catalog.Unvendor(obj.Pkg().Path())) || isTestType(obj.Type())
}

func isTestType(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	path := catalog.Unvendor(named.Obj().Pkg().Path())
	return path == "testing" && catalog.IsTestHandle(named.Obj().Name()) || catalog.IsTestLibrary(path)
}

func (d *declaration) takesTestValue() bool {
	return d.function != nil && slices.ContainsFunc(slices.Collect(d.function.Signature().Params().Variables()), func(p *types.Var) bool { return isTestType(p.Type()) })
}

// isControllerEntry reports whether a framework calls the declaration for each request, or it reads a work queue.
func (d *declaration) isControllerEntry() bool {
	if d.function == nil {
		return false
	}
	entry := catalog.EntryOf(d.function.Name(), d.function.Signature())
	return entry != catalog.NoEntry && entry != catalog.RunsOnce || slices.ContainsFunc(d.uses, isDequeue)
}

func isDequeue(obj types.Object) bool {
	method, ok := obj.(*types.Func)
	if !ok || method.Pkg() == nil || method.Signature().Recv() == nil {
		return false
	}
	receiver := method.Signature().Recv().Type()
	return catalog.Classify(catalog.Func{
		Pkg: catalog.Unvendor(method.Pkg().Path()), Recv: catalog.Short(catalog.TypeName(receiver)), Name: method.Name(), Sig: method.Signature(), Receiver: receiver,
	}).Role == catalog.Dequeue
}

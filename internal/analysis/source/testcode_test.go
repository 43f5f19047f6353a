package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// stubImporter type-checks minimal stand-ins for the libraries that FindTestCode knows.
type stubImporter struct{ t *testing.T }

func (s stubImporter) Import(path string) (*types.Package, error) {
	text, ok := map[string]string{
		"testing":                         "package testing; type T struct{}; func (*T) Log() {}; type TB interface{ Log() }; func Testing() bool { return false }",
		"github.com/onsi/gomega":          "package gomega; type Gomega interface{}; func Expect(any) bool { return true }",
		"k8s.io/client-go/util/workqueue": "package workqueue; type Typed[T any] interface{ Get() (T, bool) }",
	}[path]
	if !ok {
		return nil, fmt.Errorf("no stub for %s", path)
	}
	fset, file := parse(s.t, "stub.go", text)
	return new(types.Config).Check(path, fset, []*ast.File{file}, nil)
}

// Each declaration has its own line, which ends in "// test" if it is test code.
func TestFindTestCode(t *testing.T) {
	for name, text := range map[string]string{
		"helper beside a reconciler": `import "testing"
			type R struct{}
			func (r *R) Reconcile() error { return r.save() }
			func (r *R) save() error { return nil }
			func (r *R) RunOnce(t *testing.T) { _ = r.Reconcile(); _ = r.save() } // test
			func NewForTest(testing.TB) *R { return new(R) } // test`,
		"helper beside a library": `import "testing"
			type Store struct{ tb testing.TB } // test
			func (s *Store) Save() { s.encode() }
			func (s *Store) encode() {}
			func (s *Store) Check() { s.tb.Log() } // test`,
		"renamed import": `import gotest "testing"
			var current *gotest.T // test
			func Log() { current.Log() } // test
			func IsTest() bool { return gotest.Testing() }`,
		"dot import": `import . "testing"
			func Seed(*T) {} // test
			func Other(x struct{ T int }) bool { return Testing() && x.T > 0 }`,
		"alias": `import "testing"
			type Handle = testing.TB // test
			func Seed(Handle) {} // test`,
		"unexported helpers": `import . "github.com/onsi/gomega"
			var _ = Expect(onlyTests()) // test
			func onlyTests() int { return deeper[int]() + shared() + Exported() } // test
			func deeper[T any]() int { _ = fake{}; return 0 } // test
			type fake struct{} // test
			func (fake) Update() {} // test
			func shared() int { return 0 }
			func Exported() int { return shared() }
			func unused() {}
			func Check(Gomega) {} // test`,
		"reconciler that logs to a test": `import "testing"
			type reconciler struct{ tb testing.TB }
			func (r *reconciler) Reconcile() error { r.trace(); return nil }
			func (r *reconciler) trace() { r.tb.Log() }`,
		"queue worker that asserts": `import ("github.com/onsi/gomega"; "k8s.io/client-go/util/workqueue")
			func work(q workqueue.Typed[string]) { key, _ := q.Get(); sync(key) }
			func sync(key string) { gomega.Expect(key) }
			func Assert(key string) { gomega.Expect(key) } // test`,
	} {
		t.Run(name, func(t *testing.T) {
			fset, file := parse(t, "/p/a.go", "package p; "+text)
			testCode := FindTestCode(fset, []*ast.File{file}, checkTypes(t, fset, file))
			for i, line := range strings.Split(text, "\n")[1:] {
				pos := Pos{File: "/p/a.go", Line: int32(i + 2), Col: int32(len(line) - len(strings.TrimLeft(line, "\t")) + len("func x"))}
				if expected := strings.HasSuffix(line, "// test"); testCode.Contains(pos) != expected {
					t.Errorf("expected test code to be %t: %s", expected, strings.TrimSpace(line))
				}
			}
		})
	}
}

func checkTypes(t *testing.T, fset *token.FileSet, file *ast.File) *types.Info {
	t.Helper()
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: stubImporter{t}}).Check("p", fset, []*ast.File{file}, info); err != nil {
		t.Fatal(err)
	}
	return info
}

func TestTestFilesAreTestCode(t *testing.T) {
	if none := TestCode(nil); !none.Contains(Pos{File: "/p/a_test.go", Line: 1}) || none.Contains(Pos{File: "/p/test.go", Line: 1}) {
		t.Error("expected only the _test.go file to be test code")
	}
}

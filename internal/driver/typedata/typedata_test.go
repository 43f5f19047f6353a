package typedata

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

var cases = []struct{ name, src string }{
	{"constants", `const (A = iota; B); const C, D, E, F = "\x00é", 1 < 2, -1 << 200, 'x'; const G, H, I = -1.0 / 3, 1e5000, 2 - 0.5i; const J float32 = 0.1`},
	{"composites", `var A map[string][]*[1 << 40]byte; var B <-chan chan<- rune; func F(a, _ int, b ...any) (err error)`},
	{"struct", "type T struct { *T; error; a, B int `json:\"b\"` }; func (t *T) m() {}; func (T) A(T) {}"},
	{"predeclared", `type A any; type B interface{}; type C comparable; type D error; type E interface{ comparable; error }`},
	{"interfaces", `type A interface{ B; m() A }; type B interface{ N() A }; type C A; var V interface{ A; O() }`},
	{"aliases", `type A = struct{ *T }; type T struct{ a A }; type B = A; type S[E any] = []E; var V S[B]; type U = L[int]; type L[E any] []E`},
	{"generics", `type L[E any] struct{ next *L[E]; v E }; func (l *L[X]) Get() X { return l.v }; var V L[L[int]]; type M L[string]`},
	{"constraints", `type O[T O[T]] interface{ Less(T) bool }; func F[S ~[]E, E int | ~string, P interface{ *E; m() }](S, P) {}`},
	{"generic interface", `type I[T any] interface{ Get() T }; type J I[int]; type K interface{ I[K] }`},
}

func TestRoundTrip(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			pkg, err := check(c.src)
			if err != nil {
				t.Fatal(err)
			}
			if !roundTrip(t, pkg) {
				t.Error("refused")
			}
		})
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, c := range cases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if pkg, err := check(src); err == nil {
			roundTrip(t, pkg)
		}
	})
}

func TestStandardLibrary(t *testing.T) {
	from := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, path := range []string{"go/types", "iter", "math", "reflect", "slices", "sync/atomic"} {
		pkg, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		if !roundTrip(t, pkg) {
			t.Errorf("%s is refused", path)
		}
	}
}

func TestRefusesAnInterfaceThatIsNeededTooSoon(t *testing.T) {
	// The encoder starts at A. B is declared first, because go/types crashes if it starts there too.
	pkg, err := check(`type G[T any] struct{}; type B struct{ g G[interface{ A }] }; type A interface{ M() B }`)
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := Encode(pkg, (*types.Package).Path); ok {
		t.Error("encoded")
	}
}

func TestTruncated(t *testing.T) {
	pkg, err := check(`type T struct{ a []int }; func (T) M() {}`)
	if err != nil {
		t.Fatal(err)
	}
	encoded, _ := Encode(pkg, (*types.Package).Path)
	for n := range encoded {
		if data := Open(encoded[:n]); data != nil && data.Decode(nil) != nil {
			t.Errorf("decoded %d bytes of %d", n, len(encoded))
		}
	}
}

func check(src string) (*types.Package, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p; "+src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return (&types.Config{IgnoreFuncBodies: true}).Check("p", fset, []*ast.File{file}, nil)
}

// roundTrip reports whether pkg can be encoded, and fails the test if it then comes back changed.
func roundTrip(t *testing.T, pkg *types.Package) bool {
	t.Helper()
	others := map[string]*types.Package{}
	encoded, ok := Encode(pkg, func(p *types.Package) string {
		others[p.Path()] = p
		return p.Path()
	})
	if !ok {
		return false
	}
	decoded := Open(encoded).Decode(func(id string) *types.Package { return others[id] })
	if decoded == nil {
		t.Fatalf("%s cannot be decoded", pkg.Path())
	}
	if !slices.Equal(decoded.Imports(), pkg.Imports()) {
		t.Errorf("%s imports %v, want %v", pkg.Path(), decoded.Imports(), pkg.Imports())
	}
	if got, want := describe(decoded), describe(pkg); !slices.Equal(got, want) {
		t.Errorf("got\n\t%q\nwant\n\t%q", got, want)
	}
	return true
}

func describe(pkg *types.Package) []string {
	lines := []string{pkg.String()}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		t := obj.Type()
		lines = append(lines, fmt.Sprint(obj, t.Underlying(), types.Comparable(t)))
		if c, ok := obj.(*types.Const); ok {
			lines = append(lines, fmt.Sprint(c.Val().Kind(), c.Val().ExactString()))
		}
		for _, t := range []types.Type{t, types.NewPointer(t)} {
			for m := range types.NewMethodSet(t).Methods() {
				lines = append(lines, fmt.Sprint(m.Obj(), m.Index()))
			}
		}
	}
	return lines
}

package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

var cases = []struct{ name, src, want string }{
	{"body", "func f() int {\n\treturn 1\n}", "func f() int {\n\n}"},
	{"comments", "// a {\nvar x /* }\n */ int", " \nvar x  \n int"},
	{"braces in text", "func f() { _ = \"}\\\"\" + `}\\` + string('}') /* } */ }; var x int", "func f() {}; var x int"},
	{"types in a signature", "func f(struct{ a int }) interface{ M() } { return nil }", "func f(struct{ a int }) interface{ M() } {}"},
	{"comment after struct", "type T struct /* c */ { a int `json:\"//{\"` }", "type T struct   { a int `json:\"//{\"` }"},
	{"name that ends in struct", "type mystruct struct{ a int }; var x = mystruct{1}", "type mystruct struct{ a int }; var x = mystruct{}"},
	{"table", "var m = map[string]struct{ a int }{\"a\": {1}}", "var m = map[string]struct{ a int }{}"},
	{"counted array", "var a, b = [ ...]struct{ a int }{{1}, {2}}, []int{3}", "var a, b = [ ...]struct{ a int }{{1}, {2}}, []int{}"},
	{"function literal", "var n = func(a ...int) int { return 6 / 3 }()", "var n = func(a ...int) int {}()"},
	{"constraint", "func f[T interface{ ~int }](T) { println() }", "func f[T interface{ ~int }](T) {}"},
	{"unclosed", "func f() { if", "func f() { if"},
}

func TestAppend(t *testing.T) {
	for _, c := range cases {
		if got := string(Append(nil, []byte(c.src))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// FuzzAppend checks that a file that compiles declares the same things, on the same lines, as its outline.
func FuzzAppend(f *testing.F) {
	for _, c := range cases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, decls string) {
		src := []byte("package p\n" + decls)
		outline := Append(nil, src)
		want, err := declared(src, false)
		if err != nil {
			return
		}
		if got, err := declared(outline, true); err != nil || !slices.Equal(got, want) {
			t.Errorf("outline %q declares %v (%v), want %v", outline, got, err, want)
		}
	})
}

type object struct {
	text string
	line int
}

func declared(src []byte, ignoreBodies bool) ([]object, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	pkg, err := (&types.Config{IgnoreFuncBodies: ignoreBodies}).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		return nil, err
	}
	var all []object
	for _, name := range pkg.Scope().Names() {
		o := pkg.Scope().Lookup(name)
		all = append(all, object{o.String(), fset.PositionFor(o.Pos(), false).Line})
	}
	return all, nil
}

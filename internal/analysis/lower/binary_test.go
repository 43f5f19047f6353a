package lower

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

func TestNormalizeBinary(t *testing.T) {
	for expression, expected := range map[string]string{
		"nil != err":     "err != nil:error",
		"3 < n":          "n > 3:int",
		"1 + n":          "n + 1:int",
		"1 - n":          "1:int - n",
		`"a" + text`:     `"a":string + text`,
		"n <= 0":         "n <= 0:int",
		"0 >= len(text)": "t0 == 0:int",
		"len(text) < 1":  "t0 == 0:int",
		"1 <= len(text)": "t0 > 0:int",
		"len(text) <= 1": "t0 <= 1:int",
	} {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", "package p; func f(err error, n int, text string) any { return "+expression+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, _, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("p", "p"), []*ast.File{file}, 0)
		if err != nil {
			t.Fatal(err)
		}
		actual := ""
		for _, in := range pkg.Func("f").Blocks[0].Instrs {
			if binary, ok := in.(*ssa.BinOp); ok {
				x, operator, y := normalizeBinary(binary)
				actual = fmt.Sprint(x.Name(), " ", operator, " ", y.Name())
			}
		}
		if actual != expected {
			t.Errorf("%s: got %q, expected %q", expression, actual, expected)
		}
	}
}

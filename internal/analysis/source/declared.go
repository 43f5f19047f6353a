package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
)

// GoFiles returns the Go files in a folder, whatever their build constraints.
func GoFiles(dir string) []string {
	var files []string
	entries, _ := os.ReadDir(dir) // a folder that is gone has none
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_' {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

// Declared holds the positions that declare each function of a directory.
type Declared map[string][]Pos

// DeclaredIn reads the Go files in a folder, whatever their build constraints.
func DeclaredIn(dir string) Declared {
	d := Declared{}
	for _, path := range GoFiles(dir) {
		fset := token.NewFileSet()
		file, _ := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution) // one that is left out need not compile
		if file == nil {
			continue
		}
		for _, decl := range file.Decls {
			if name := FuncName(decl); name != "" {
				d[name] = append(d[name], Span(fset, decl.End()-1, decl.End()))
			}
		}
	}
	return d
}

// FindFunction returns a position within each declaration of a function, named as in a baseline.
func (d Declared) FindFunction(function string) []Pos {
	name, _, _ := strings.Cut(function, "#") // init functions are numbered
	return d[name]
}

// FuncName returns the function to which the code in a declaration belongs: "Func", "Type.Method", or "init" for
// the values of variables. It returns "" for a declaration that calls nothing.
func FuncName(decl ast.Decl) string {
	fn, ok := decl.(*ast.FuncDecl)
	if !ok {
		for n := range ast.Preorder(decl) {
			if _, ok := n.(*ast.CallExpr); ok {
				return "init"
			}
		}
		return ""
	}
	if fn.Recv.NumFields() == 0 {
		return fn.Name.Name
	}
	receiver, _, _ := strings.Cut(strings.Trim(types.ExprString(fn.Recv.List[0].Type), "(*)"), "[")
	return receiver + "." + fn.Name.Name
}

package driver

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"os"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// resolveCgo makes the files of a cgo package ordinary Go, and returns them with one more that
// declares the C names. The copies of the source that cgo writes would do for the type checker, but
// they are marked as generated and their offsets are not those of the files that users edit.
func (r *run) resolveCgo(u *unit, files []*ast.File) ([]*ast.File, error) {
	declarations, err := r.cgoDeclarations(u)
	if err != nil {
		return nil, err
	}
	declared := map[string]bool{}
	for node := range ast.Preorder(declarations) {
		if id, ok := node.(*ast.Ident); ok {
			declared[id.Name] = true
		}
	}
	for _, file := range files {
		called, errno := map[ast.Expr]bool{}, map[ast.Expr]bool{}
		astutil.Apply(file, func(c *astutil.Cursor) bool {
			switch node := c.Node().(type) {
			case *ast.ImportSpec:
				if node.Path.Value == `"C"` {
					node.Name, node.Path.Value = &ast.Ident{NamePos: node.Pos(), Name: "_"}, `"unsafe"`
				}
			case *ast.SelectorExpr:
				if x, ok := node.X.(*ast.Ident); ok && x.Name == "C" {
					c.Replace(cgoName(node, declared, called[node], errno[node]))
				}
			case *ast.AssignStmt:
				errno[soleCallee(node.Rhs)] = len(node.Lhs) == 2
			case *ast.ValueSpec:
				errno[soleCallee(node.Values)] = len(node.Names) == 2
			case *ast.CallExpr:
				called[node.Fun] = true
			}
			return true
		}, nil)
	}
	return append(files, declarations), nil
}

func (r *run) cgoDeclarations(u *unit) (*ast.File, error) {
	names, err := r.Load.CgoOutput(r.ctx, u.Package)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		src, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if bytes.Contains(src, []byte("\ntype _Ctype_void ")) {
			return parser.ParseFile(r.fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
		}
	}
	return nil, errors.New("it wrote no declarations")
}

// cgoName returns the expression that stands for C.name. A function has one name for its value,
// one for a call, and one for a call that also yields errno.
func cgoName(ref *ast.SelectorExpr, declared map[string]bool, called, errno bool) ast.Expr {
	name := ref.Sel.Name
	if name == "malloc" {
		name = "_CMalloc"
	}
	function := "_Cfpvar_fp_"
	if errno {
		function = "_C2func_"
	} else if called {
		function = "_Cfunc_"
	}
	prefixes := []string{"_Ciconst_", "_Cfconst_", "_Csconst_", "_Ctype_", "_Cvar_", "_Cmacro_", function}
	i := slices.IndexFunc(prefixes, func(prefix string) bool { return declared[prefix+name] })
	if i < 0 {
		return ref
	}
	id := &ast.Ident{NamePos: ref.Pos(), Name: prefixes[i] + name}
	switch prefixes[i] {
	case "_Cvar_":
		return &ast.ParenExpr{Lparen: ref.Pos(), X: &ast.StarExpr{Star: ref.Pos(), X: id}, Rparen: ref.End() - 1}
	case "_Cmacro_":
		return &ast.CallExpr{Fun: id, Lparen: ref.End() - 1, Rparen: ref.End() - 1}
	}
	return id
}

// soleCallee returns the function that values call, if they are one call.
func soleCallee(values []ast.Expr) ast.Expr {
	if len(values) == 1 {
		if call, ok := values[0].(*ast.CallExpr); ok {
			return call.Fun
		}
	}
	return nil
}

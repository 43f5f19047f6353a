package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var download = flag.Bool("libraries", false, "also hold the rows against the releases in docs/libraries.md, which are downloaded")

// release is one version of a library, with the declarations of the packages that the tests ask about.
type release struct {
	module, version string
	newest          bool
	packages        map[string][]declaration // by import path, as the tables spell it
}

// declaration is an exported function, method or function variable.
type declaration struct {
	name         string // "Func" or "Type.Method"
	params       []ast.Expr
	takesContext bool
	imports      map[string]string // of its file, by the name that each has there
}

// releases reads the libraries that the docs claim. It only parses them, so it needs none of their dependencies.
func releases(t *testing.T) []release {
	if !*download {
		t.Skip("needs -libraries")
	}
	all, err := readReleases()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// claim matches a row of the table in the docs: a module, and its releases with the newest last.
var claim = regexp.MustCompile("(?m)^\\|[^|]*\\| `([^`]+)` \\| (v[^|]+) \\|")

var readReleases = sync.OnceValues(func() ([]release, error) {
	page, err := os.ReadFile("../../../docs/libraries.md")
	if err != nil {
		return nil, err
	}
	standard := release{version: "the standard library", newest: true}
	if err := standard.read(filepath.Join(build.Default.GOROOT, "src")); err != nil {
		return nil, err
	}
	all := []release{standard}
	for _, cells := range claim.FindAllStringSubmatch(string(page), -1) {
		for version := range strings.SplitSeq(cells[2], ", ") {
			r := release{module: cells[1], version: version, newest: true}
			dir, err := moduleDir(r.module + "@" + version)
			if err == nil {
				err = r.read(dir)
			}
			if err != nil {
				return nil, err
			}
			if last := &all[len(all)-1]; unversioned(last.module) == unversioned(r.module) {
				last.newest = false
			}
			all = append(all, r)
		}
	}
	return all, nil
})

func moduleDir(release string) (string, error) {
	cmd := exec.Command("go", "mod", "download", "-json", release)
	cmd.Dir, cmd.Stderr = os.TempDir(), os.Stderr // outside our module, whose go.sum must not grow
	out, runErr := cmd.Output()
	var module struct{ Dir, Error string }
	if err := json.NewDecoder(bytes.NewReader(out)).Decode(&module); err != nil {
		return "", errors.Join(runErr, err)
	}
	if module.Error != "" {
		return "", errors.New(module.Error)
	}
	return module.Dir, runErr
}

func (r *release) read(root string) error {
	r.packages = map[string][]declaration{}
	return fs.WalkDir(os.DirFS(root), ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		pkg := unversioned(path.Join(r.module, path.Dir(file)))
		if findRows(pkg) == nil && !isClient(pkg) {
			return nil
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, file), nil, parser.SkipObjectResolution)
		if err == nil {
			r.packages[pkg] = append(r.packages[pkg], declarations(syntax)...)
		}
		return err
	})
}

func declarations(file *ast.File) []declaration {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil {
			imports[spec.Name.Name] = imported
		} else {
			imports[path.Base(imported)] = imported
		}
	}
	var found []declaration
	add := func(recv string, name *ast.Ident, sig *ast.FuncType) {
		if name.IsExported() || file.Name.Name == "builtin" {
			found = append(found, declaration{recv + name.Name, parameters(sig), takesContext(sig), imports})
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				add("", n.Name, n.Type)
			} else {
				add(baseName(n.Recv.List[0].Type)+".", n.Name, n.Type)
			}
			return false
		case *ast.TypeSpec:
			if iface, ok := n.Type.(*ast.InterfaceType); ok {
				for _, m := range iface.Methods.List {
					if sig, ok := m.Type.(*ast.FuncType); ok {
						add(n.Name.Name+".", m.Names[0], sig)
					}
				}
			}
		case *ast.GenDecl:
			return n.Tok != token.CONST
		case *ast.ValueSpec: // a variable that is set to a name may pass on a function
			if len(n.Values) == 1 && baseName(n.Values[0]) != "" {
				add("", n.Names[0], nil)
			}
			return false
		}
		return true
	})
	return found
}

// parameters lists the types of a function's parameters, with any context left out. It is nil if they are not known.
func parameters(sig *ast.FuncType) []ast.Expr {
	if sig == nil {
		return nil
	}
	params := []ast.Expr{}
	for _, field := range sig.Params.List {
		if baseName(field.Type) != "Context" {
			params = append(params, slices.Repeat([]ast.Expr{field.Type}, max(len(field.Names), 1))...)
		}
	}
	return params
}

// takesContext reports whether sig, which may be nil, has a context parameter.
func takesContext(sig *ast.FuncType) bool {
	return sig != nil && slices.ContainsFunc(sig.Params.List, func(param *ast.Field) bool { return baseName(param.Type) == "Context" })
}

// baseName returns the name of a type, without its package, pointer or type arguments.
func baseName(typ ast.Expr) string {
	switch typ := typ.(type) {
	case *ast.Ident:
		return typ.Name
	case *ast.SelectorExpr:
		return typ.Sel.Name
	case *ast.StarExpr:
		return baseName(typ.X)
	case *ast.Ellipsis:
		return baseName(typ.Elt)
	case *ast.IndexExpr:
		return baseName(typ.X)
	case *ast.IndexListExpr:
		return baseName(typ.X)
	}
	return ""
}

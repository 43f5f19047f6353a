package driver

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"go/version"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/outline"
)

// maxErrors bounds the errors reported for one package. The later ones mostly follow from the first.
const maxErrors = 10

// syntax is a package as analyzers see it.
type syntax struct {
	files []*ast.File
	text  map[string][]byte
	info  *types.Info
}

// needTypes makes sure that the packages have types, and reports whether they are sound.
// Those that are not analysed in this run get theirs here, from the cache or their outlines.
func (r *run) needTypes(units []*unit) bool {
	var wg sync.WaitGroup
	for _, u := range units {
		if !u.typed.Load() {
			wg.Go(func() { u.typeOnce.Do(func() { r.checkOutline(u) }) })
		}
	}
	wg.Wait()
	return !slices.ContainsFunc(units, func(u *unit) bool { return u.types == nil })
}

func (r *run) checkOutline(u *unit) {
	defer u.typed.Store(true)
	if u.Path == "unsafe" {
		r.setTypes(u, types.Unsafe)
		return
	}
	if r.restoreTypes(u) {
		return
	}
	var files []*ast.File
	deps := u.deps
	r.work(u, func(w *worker) {
		files = r.parseOutlines(w, u)
		// A package that may be analysed keeps all, so that it looks the same whether or not it was cached.
		if u.settings == nil && !u.Cgo && len(u.errors) == 0 {
			deps = r.prune(u, files)
		}
	})
	if r.needTypes(deps) {
		r.work(u, func(*worker) { r.check(u, files, nil, &types.Config{IgnoreFuncBodies: true}, nil) })
	}
}

func (r *run) parseOutlines(w *worker, u *unit) []*ast.File {
	var files []*ast.File
	for _, name := range u.Files {
		src, err := r.read(w, u, name)
		if err != nil {
			u.fail(source.Pos{}, err.Error())
			continue
		}
		w.outline = outline.Append(w.outline[:0], src)
		files = append(files, r.parse(u, name, w.outline, 0))
	}
	return files
}

// prune cuts outlines down to the package's API, and returns the imports that this still needs.
func (r *run) prune(u *unit, files []*ast.File) []*unit {
	nameOf := func(path string) string {
		if dep := u.Imports[path]; dep != nil {
			return dep.Name
		}
		return ""
	}
	var deps []*unit
	for _, path := range outline.Prune(files, nameOf) {
		if dep := u.Imports[path]; dep != nil {
			deps = append(deps, r.units[dep])
		}
	}
	return deps
}

// checkBodies type-checks u in full. It returns nil if u does not compile.
func (r *run) checkBodies(w *worker, u *unit) *syntax {
	s := &syntax{text: map[string][]byte{}, info: &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}}
	hollow := map[string]bool{}
	for _, name := range u.Files {
		src, err := r.read(w, u, name)
		if err != nil {
			u.fail(source.Pos{}, err.Error())
			continue
		}
		s.text[name] = slices.Clone(src)
		file := r.parse(u, name, src, parser.ParseComments)
		if !u.Named && ast.IsGenerated(file) { // the engine reads no generated bodies
			dropBodies(file)
			hollow[name] = true
		}
		s.files = append(s.files, file)
	}
	config := new(types.Config)
	if u.Module != nil {
		config.GoVersion = u.Module.GoVersion
	}
	if s.files = r.check(u, s.files, s.info, config, hollow); u.types == nil {
		return nil
	}
	return s
}

func dropBodies(file *ast.File) {
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
}

func (r *run) parse(u *unit, name string, src []byte, mode parser.Mode) *ast.File {
	file, err := parser.ParseFile(r.fset, name, src, mode|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		u.fail(source.Span(r.fset, file.FileStart+token.Pos(list[0].Pos.Offset), 0), list[0].Msg+r.newerGo(u))
	}
	return file
}

// check sets u.types, unless u has errors, and returns the files that it checked. Hollow files have
// lost their function bodies, and so the uses of some imports.
func (r *run) check(u *unit, files []*ast.File, info *types.Info, config *types.Config, hollow map[string]bool) []*ast.File {
	if len(u.errors) > 0 {
		return nil
	}
	// The standard library exports no C types, which spares running cgo on it.
	config.FakeImportC = u.Standard
	if u.Cgo && !u.Standard {
		var err error
		if files, err = r.resolveCgo(u, files); err != nil {
			u.fail(source.Pos{}, fmt.Sprintf("cgo failed: %v", err))
			return nil
		}
	}
	config.Sizes = r.sizes
	config.Importer = importerFunc(func(path string) (*types.Package, error) {
		if dep := u.Imports[path]; dep != nil {
			return r.units[dep].types, nil
		}
		return nil, errors.New("import cycle") // the listing leaves out no other import
	})
	config.Error = func(err error) {
		e, _ := errors.AsType[types.Error](err)
		pos := source.Span(r.fset, e.Pos, 0)
		e.Msg, _, _ = strings.Cut(e.Msg, " (declared at ") // types from the cache have no positions
		switch {
		case e.Soft && hollow[pos.File], strings.HasPrefix(e.Msg, "\t"): // the latter continues another error
		case len(u.errors) == 0:
			u.fail(pos, e.Msg+r.newerGo(u))
		case len(u.errors) < maxErrors:
			u.fail(pos, e.Msg)
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			u.fail(source.Pos{}, fmt.Sprintf("Go's type checker crashed (%v); if \"go vet\" fails on the package too, "+
				"rewrite or reorder the declarations that it names, and otherwise report this as a bug in conflictlint", cause))
		}
	}()
	if pkg, _ := config.Check(u.Path, r.fset, files, info); len(u.errors) == 0 {
		r.setTypes(u, pkg)
		r.storeTypes(u)
	}
	return files
}

// newerGo explains an error in source that is written for a later Go than this program's.
func (r *run) newerGo(u *unit) string {
	ours, theirs := version.Lang(runtime.Version()), ""
	if u.Standard {
		theirs = r.graph.Toolchain.Language()
	} else if u.Module != nil {
		theirs = version.Lang(u.Module.GoVersion)
	}
	if ours == "" || version.Compare(theirs, ours) <= 0 {
		return ""
	}
	return fmt.Sprintf("; this code is written for %s, which is newer than the %s that conflictlint was built with: rebuild conflictlint with the newer Go", theirs, ours)
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

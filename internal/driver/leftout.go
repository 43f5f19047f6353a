package driver

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// LeftOut is a file that uses a Kubernetes client, and that its build constraints kept from being checked.
type LeftOut struct {
	File string
	Tags []string // those that its constraints name, its platform included
}

func (r *run) leftOut() []LeftOut {
	var files []LeftOut
	clients := r.clients()
	for _, name := range r.graph.LeftOut {
		if !r.Load.Tests && source.IsTestFile(name) {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly|parser.ParseComments) // nothing says that it compiles
		if file == nil || ast.IsGenerated(file) || !importsClient(file, clients) {
			continue
		}
		// By convention, a file with the tag "ignore" is part of no build.
		if tags := r.tagsOf(name); len(tags) > 0 && !slices.Contains(tags, "ignore") {
			files = append(files, LeftOut{name, tags})
		}
	}
	return files
}

// clients returns the listed packages that lead to a client library, such as generated clients and wrappers.
func (r *run) clients() map[string]bool {
	clients := map[string]bool{}
	for _, u := range r.order {
		if catalog.IsClientLibrary(u.Path) || slices.ContainsFunc(u.deps, func(dep *unit) bool { return clients[catalog.Unvendor(dep.Path)] }) {
			clients[catalog.Unvendor(u.Path)] = true
		}
	}
	return clients
}

func importsClient(file *ast.File, clients map[string]bool) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		path, _ := strconv.Unquote(spec.Path.Value) // a broken import is no client
		blank := spec.Name != nil && spec.Name.Name == "_"
		return !blank && (clients[path] || catalog.IsClientLibrary(path))
	})
}

// tagsOf returns the tags that a file's name, its constraint lines and its use of cgo bring into play.
func (r *run) tagsOf(file string) []string {
	context := build.Context{GOOS: r.graph.Toolchain.GOOS, GOARCH: r.graph.Toolchain.GOARCH, Compiler: "gc"}
	context.ReadDir = func(string) ([]fs.FileInfo, error) {
		info, err := os.Stat(file)
		return []fs.FileInfo{info}, err
	}
	pkg, _ := context.ImportDir(filepath.Dir(file), 0) // that no file is left is the expected error
	return pkg.AllTags
}

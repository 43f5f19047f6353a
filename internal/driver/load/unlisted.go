package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// findUnlisted looks below the wildcard patterns for what the go command passes over without a word: nested
// modules, and folders whose every file is behind a build constraint.
func (g *Graph) findUnlisted() {
	named := map[string]bool{}
	for _, p := range g.Packages {
		if p.Named {
			named[p.Dir] = true
			g.LeftOut = append(g.LeftOut, p.Ignored...)
		}
	}
	for _, top := range g.trees {
		modules, files := walk(top)
		if g.Toolchain.GOMOD != "" { // a GOPATH tree has no boundaries
			g.PassedOver = append(g.PassedOver, slices.DeleteFunc(modules, g.namesAnyIn)...)
		}
		g.LeftOut = append(g.LeftOut, slices.DeleteFunc(files, func(file string) bool { return named[filepath.Dir(file)] || g.isPassedOver(file) })...)
	}
	slices.Sort(g.PassedOver)
	slices.Sort(g.LeftOut)
	g.PassedOver, g.LeftOut = slices.Compact(g.PassedOver), slices.Compact(g.LeftOut)
	for _, dir := range g.PassedOver {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // a module that cannot be read has no path to claim
		if path := modfile.ModulePath(text); path != "" {
			g.modules[path] = dir
		}
	}
}

func (g *Graph) namesAnyIn(dir string) bool {
	return slices.ContainsFunc(g.Packages, func(p *Package) bool { return p.Named && within(dir, p.Dir) })
}

func (g *Graph) isPassedOver(path string) bool {
	return slices.ContainsFunc(g.PassedOver, func(dir string) bool { return within(dir, path) })
}

// walk returns the folders of the modules below top, and the Go files. It skips what the go command does.
func walk(top string) (modules, files []string) {
	// The go command has reported any folder that cannot be read.
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || path == top {
			return nil
		}
		name := entry.Name()
		switch {
		case entry.IsDir() && isSkipped(name):
			return filepath.SkipDir
		case name == "go.mod" && filepath.Dir(path) != top:
			modules = append(modules, filepath.Dir(path))
		case strings.HasSuffix(name, ".go") && !isHidden(name):
			files = append(files, path)
		}
		return nil
	})
	return modules, files
}

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

// isSkipped reports whether wildcard patterns leave out the folders of a name.
func isSkipped(name string) bool {
	return isHidden(name) || slices.Contains([]string{"testdata", "vendor", "node_modules"}, name)
}

// Gone reports whether a wildcard pattern would have named the package, had its folder still held Go files.
func (g *Graph) Gone(path string) bool {
	dir := g.folderOf(path)
	if dir == "" || g.isPassedOver(dir) {
		return false
	}
	return len(source.GoFiles(dir)) == 0 && slices.ContainsFunc(g.trees, func(top string) bool { return within(top, dir) })
}

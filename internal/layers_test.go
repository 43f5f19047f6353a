package internal_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. Each may import only from its own layer and those below it.
// A package belongs to the layer that names it, or else to the first whose pattern it matches.
var layers = [][]string{
	{"internal/analysis/catalog", "internal/analysis/field", "internal/analysis/source", "internal/analysis/term", "internal/analysis/tristate", "internal/driver/git"},
	{"internal/lint/*", "internal/analysis/kindname"},
	{"internal/analysis/ir"},
	{"internal/analysis/valueflow"},
	{"internal/analysis/provenance"},
	{"internal/analysis/*"},
	{"internal/analysis/lower"}, // above the queries, which see IR and never syntax
	{"internal/analysis/model"},
	{"internal/lint/report"},
	{"analyzers/*"},
	{"analyzers"},
	{"internal/audit/*", "internal/analysis/inventory"},
	{"internal/driver", "internal/driver/*"},
	{"internal/driver/change"},
	{"internal/driver/gate"},
	{"internal/output", "internal/output/*", "internal/audit/auditreport"},
	{"cmd/*", "plugin", "plugin/*", "internal/testutil/*"},
}

// hiddenFromChecks lists what a check may learn of only through answers.
var hiddenFromChecks = []string{"internal/analysis/ir", "internal/analysis/lower", "internal/analysis/valueflow"}

func layerOf(pkg string) int {
	if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(pattern string) bool { ok, _ := path.Match(pattern, pkg); return ok })
	})
}

// imports returns what each package imports outside its tests. It reads the files itself, so that go test sees when they change.
func imports(t *testing.T) map[string][]string {
	found := map[string][]string{}
	for _, top := range []string{"analyzers", "cmd", "internal", "plugin"} {
		err := fs.WalkDir(os.DirFS(".."), top, func(dir string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
				return err
			case entry.Name() == "testdata":
				return fs.SkipDir
			}
			pkg, err := build.ImportDir(filepath.Join("..", dir), 0)
			if len(pkg.GoFiles) == 0 {
				return nil
			}
			found[dir] = pkg.Imports
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

func TestLayers(t *testing.T) {
	const module = "github.com/conflictlint/conflictlint/"
	checks := 0
	for pkg, paths := range imports(t) {
		if layerOf(pkg) < 0 {
			t.Errorf("%s is in no layer", pkg)
			continue
		}
		isCheck := path.Dir(pkg) == "analyzers"
		if isCheck {
			checks++
		}
		for _, imported := range paths {
			switch imported, isOurs := strings.CutPrefix(imported, module); {
			case isOurs && layerOf(imported) > layerOf(pkg):
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			case isOurs && isCheck && slices.Contains(hiddenFromChecks, imported):
				t.Errorf("%s imports %s; put the query in a package under internal/analysis", pkg, imported)
			}
		}
	}
	if checks == 0 {
		t.Error("no package of checks was listed")
	}
}

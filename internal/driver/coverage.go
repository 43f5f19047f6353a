package driver

import (
	"maps"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Coverage knows where a run looked, and for what. It is not safe for concurrent use.
type Coverage struct {
	graphs  []*load.Graph
	folders map[string]*folder // by package path; a package and its external tests share one
}

// folder holds the files of a checked package.
type folder struct {
	dir      string
	settings *config.Settings
	checked  []string
	testCode source.TestCode
	declared source.Declared // in any file, checked or not; nil until needed
}

func newCoverage() *Coverage { return &Coverage{folders: map[string]*folder{}} }

func (c *Coverage) add(r *run) {
	c.graphs = append(c.graphs, r.graph)
	for _, u := range r.order {
		if !u.reported() || u.entry == nil {
			continue
		}
		path := catalog.Unvendor(u.Path)
		if u.ForTest && strings.HasSuffix(u.Name, "_test") {
			path = strings.TrimSuffix(path, "_test")
		}
		if c.folders[path] == nil {
			c.folders[path] = &folder{dir: u.Dir, settings: u.settings, testCode: source.TestCode{}}
		}
		c.folders[path].checked = append(c.folders[path].checked, u.Files...)
		maps.Copy(c.folders[path].testCode, u.entry.TestCode)
	}
}

// Baselines returns the baselines that apply to the checked packages, by file.
func (c *Coverage) Baselines() map[string]*baseline.Baseline {
	files := map[string]*baseline.Baseline{}
	for _, f := range c.folders {
		if f.settings.Baseline != nil {
			files[f.settings.BaselineFile] = f.settings.Baseline
		}
	}
	return files
}

// stale returns the entries that stand for nothing any more, sorted. They are among those that the analyzers have
// left over, and those for packages that no analyzer has seen.
func (c *Coverage) stale(leftOver []baseline.Key, results []*report.Result) []baseline.Key {
	seen := map[string]bool{}
	for _, r := range results {
		seen[r.Package] = true
	}
	for _, b := range c.Baselines() {
		for _, pkg := range b.Packages() {
			if !seen[pkg] {
				leftOver = append(leftOver, b.Of(pkg)...)
			}
		}
	}
	slices.SortFunc(leftOver, baseline.Key.Compare)
	return slices.DeleteFunc(leftOver, func(k baseline.Key) bool { return !c.Covers(k) })
}

// Covers reports whether the run would have found what a baseline's entry stands for, if it were still there.
func (c *Coverage) Covers(k baseline.Key) bool {
	if _, known := check.Lookup(k.Check); !known {
		return false
	}
	f := c.folders[k.Package]
	if f == nil {
		f = c.folders[strings.TrimSuffix(k.Package, "_test")]
	}
	if f == nil {
		return slices.ContainsFunc(c.graphs, func(g *load.Graph) bool { return g.Gone(k.Package) && g.Gone(strings.TrimSuffix(k.Package, "_test")) })
	}
	runs := func(at config.Site) bool {
		at.Kind = k.Kind
		return f.settings.Level(k.Check, check.Note, at) != check.Off
	}
	sites := f.declaring(k.Func)
	if len(sites) == 0 { // the function is gone, though files that were named one by one cannot show that
		return k.Package != "command-line-arguments" && runs(config.Site{File: f.dir})
	}
	return !slices.ContainsFunc(sites, func(at config.Site) bool { return !slices.Contains(f.checked, at.File) || !runs(at) })
}

// declaring returns the files that declare a baseline's function.
func (f *folder) declaring(name string) (sites []config.Site) {
	if f.declared == nil {
		f.declared = source.DeclaredIn(f.dir)
	}
	for _, pos := range f.declared.FindFunction(name) {
		sites = append(sites, config.Site{File: pos.File, Test: f.testCode.Contains(pos)})
	}
	return sites
}

package analyzers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// fixtureModule is the path of the module in testdata/src.
const fixtureModule = "example.com/fixtures"

// resolveDirectory returns the absolute path, free of symlinks, of a directory that must exist.
func resolveDirectory(t *testing.T, path string) string {
	t.Helper()
	dir, err := filepath.Abs(path)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// scratchModule returns the root of a copy of the fixture module, to which a test may add packages.
func scratchModule(t *testing.T) string {
	t.Helper()
	dir := resolveDirectory(t, t.TempDir())
	if err := os.CopyFS(dir, os.DirFS("../testdata/src")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// lint runs every analyzer with default settings. Anything that could not be analysed is an error.
func lint(t *testing.T, dir string, patterns ...string) (*driver.Outcome, error) {
	outcome, err := driver.Run(t.Context(), driver.Options{
		Load:      load.Config{Dir: dir, Tests: true},
		Patterns:  patterns,
		Analyzers: analyzers.All(),
		Settings:  new(config.Resolver),
	})
	if err != nil {
		return nil, err
	}
	var problems []string
	for _, p := range outcome.Errors {
		problems = append(problems, fmt.Sprintf("%s: %s", p.Pos, p.Message))
	}
	if len(problems) > 0 {
		return outcome, fmt.Errorf("not everything was analysed:\n%s", strings.Join(problems, "\n"))
	}
	return outcome, nil
}

// batch lints in one run the folders of all the subtests that -run selects, and no others.
type batch struct {
	parent   *testing.T
	root     string
	patterns []string
	once     sync.Once
	outcome  *driver.Outcome
}

// findings returns the findings below a folder of the root. It makes the subtest parallel, so that it
// goes on only once all its siblings have named their folders.
func (b *batch) findings(t *testing.T, dir string) []report.Item {
	b.patterns = append(b.patterns, "./"+dir+"/...")
	t.Parallel()
	b.once.Do(func() {
		var err error
		if b.outcome, err = lint(t, b.root, b.patterns...); err != nil {
			b.parent.Error(err)
		}
	})
	if b.outcome == nil {
		t.FailNow()
	}
	return below(b.outcome.Findings, filepath.Join(b.root, dir))
}

func below(items []report.Item, dir string) []report.Item {
	var found []report.Item
	for _, it := range items {
		if strings.HasPrefix(it.Pos.File, dir+string(filepath.Separator)) {
			found = append(found, it)
		}
	}
	return found
}

// describe returns the text that expectations are matched against: "unretried warning: message".
func describe(it report.Item) string {
	_, category, _ := strings.Cut(it.Check, "/")
	return fmt.Sprintf("%s %s: %s", category, it.Level, it.Message)
}

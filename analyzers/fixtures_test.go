package analyzers_test

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

var slow = flag.Bool("analysistest", false, "also run all of testdata/src through analysistest, which takes gigabytes")

// TestFixtures holds the findings in testdata/src against the "want" comments and the golden files there.
// To run one check's fixtures: go test ./analyzers -run Fixtures/rawupdate/plain
func TestFixtures(t *testing.T) {
	root := resolveDirectory(t, "../testdata/src")
	runFixtures(t, root, fixtureFolders(t, root))
}

// TestLatestFixtures is TestFixtures for testdata/latest, which has cases for only some checks.
func TestLatestFixtures(t *testing.T) {
	root := resolveDirectory(t, "../testdata/latest")
	dirs, err := fs.Glob(os.DirFS(root), "*/*")
	if err != nil || len(dirs) == 0 {
		t.Fatalf("no fixtures in %s: %v", root, err)
	}
	runFixtures(t, root, dirs)
}

// runFixtures runs a subtest for each of dirs, which are relative to the module at root.
func runFixtures(t *testing.T, root string, dirs []string) {
	b := &batch{parent: t, root: root}
	for _, dir := range dirs {
		t.Run(dir, func(t *testing.T) {
			wants := readWants(t, filepath.Join(b.root, dir))
			if len(wants) == 0 {
				t.Fatal("the fixtures expect nothing")
			}
			found := b.findings(t, dir)
			matchGolden(t, filepath.Join(b.root, dir), found)
			for _, it := range found {
				if len(it.Related) == 0 || len(it.Calls) == 0 {
					t.Errorf("%s: %s has %d related places and %d calls; it needs both", it.Pos, it.Check, len(it.Related), len(it.Calls))
				}
			}
			found = slices.DeleteFunc(found, func(it report.Item) bool { return it.Overruled || !judges(dir, it.Check) })
			if wrong := mismatches(wants, found); len(wrong) > 0 {
				t.Error("\n" + strings.ReplaceAll(strings.Join(wrong, "\n"), b.root+string(filepath.Separator), ""))
			}
		})
	}
}

// TestStubs runs the fixtures that need no real library through the standard driver.
func TestStubs(t *testing.T) {
	t.Run("homemade", func(t *testing.T) { analysistest.Run(t, resolveDirectory(t, "../testdata/demo"), suite(), "./...") })
	t.Run("gopath", func(t *testing.T) {
		analysistest.Run(t, resolveDirectory(t, "../testdata/gopath"), suite(), "short", "legacy")
	})
}

// TestAnalysistest shows that the standard driver meets the same expectations as ours.
func TestAnalysistest(t *testing.T) {
	if !*slow {
		t.Skip("needs -analysistest")
	}
	analysistest.Run(t, resolveDirectory(t, "../testdata/src"), suite(), "./...")
}

// fixtureFolders returns the folder of each check, and those that all checks judge.
func fixtureFolders(t *testing.T, root string) []string {
	var dirs []string
	for _, c := range check.All() {
		dirs = append(dirs, c.Name)
	}
	for _, group := range []string{"incidents", "displacement"} {
		entries, err := os.ReadDir(filepath.Join(root, group))
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			dirs = append(dirs, group+"/"+e.Name())
		}
	}
	return dirs
}

// judges reports whether a check's findings count in a folder. Below a folder named for a check, only its own do.
// Those in phased are for TestPhases to judge, since only the command settles which of them stand.
func judges(dir, name string) bool {
	if strings.HasPrefix(dir+"/", "phased/") {
		return false
	}
	for _, c := range check.All() {
		if strings.HasPrefix(dir+"/", c.Name+"/") {
			return c.Name == name
		}
	}
	return true
}

// suite returns one analyzer that reports what all would, at every level, in the form of describe.
func suite() *analysis.Analyzer {
	a := &analysis.Analyzer{Name: "suite", Doc: "run all analyzers"}
	for _, one := range analyzers.All() {
		a.Requires = append(a.Requires, report.Quiet(one))
	}
	a.Run = func(pass *analysis.Pass) (any, error) {
		dir := strings.TrimPrefix(pass.Pkg.Path(), fixtureModule+"/")
		emit := report.NewEmitter(pass)
		for _, one := range a.Requires {
			result := pass.ResultOf[one].(*report.Result)
			for _, p := range result.Errors {
				emit.Problem(p)
			}
			for _, it := range result.Findings {
				if judges(dir, it.Check) {
					it.Message = describe(it)
					emit.Item(it)
				}
			}
		}
		return nil, nil
	}
	return a
}

// want is one pattern of a "want" comment.
type want struct {
	file    string
	line    int
	pattern *regexp.Regexp
}

// readWants returns the expectations in all Go files below dir.
func readWants(t *testing.T, dir string) []want {
	var wants []want
	err := filepath.WalkDir(dir, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".go" {
			return err
		}
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		for i, line := range strings.Split(string(text), "\n") {
			_, rest, _ := strings.Cut(line, "// want ")
			for rest = strings.TrimSpace(rest); rest != ""; {
				quoted, err := strconv.QuotedPrefix(rest)
				if err != nil {
					return fmt.Errorf("%s:%d: %w", file, i+1, err)
				}
				expr, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
				pattern, err := regexp.Compile(expr)
				if err != nil {
					return fmt.Errorf("%s:%d: %w", file, i+1, err)
				}
				wants = append(wants, want{file, i + 1, pattern})
				rest = strings.TrimSpace(rest[len(quoted):])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return wants
}

// mismatches returns a line for each finding that is not expected and each expectation that is not met.
func mismatches(wants []want, found []report.Item) []string {
	type mismatch struct {
		file string
		line int
		text string
	}
	var all []mismatch
	wants = slices.Clone(wants)
	for _, it := range found {
		i := slices.IndexFunc(wants, func(w want) bool {
			return w.file == it.Pos.File && w.line == int(it.Pos.Line) && w.pattern.MatchString(describe(it))
		})
		if i >= 0 {
			wants = slices.Delete(wants, i, i+1)
			continue
		}
		all = append(all, mismatch{it.Pos.File, int(it.Pos.Line), fmt.Sprintf("unexpected %.90s", describe(it))})
	}
	for _, w := range wants {
		all = append(all, mismatch{w.file, w.line, "missing " + w.pattern.String()})
	}
	slices.SortStableFunc(all, func(a, b mismatch) int { return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line) })
	var lines []string
	for _, m := range all {
		lines = append(lines, fmt.Sprintf("%s:%d: %s%s", m.file, m.line, m.text, caseName(m.file, m.line)))
	}
	return lines
}

// caseName returns the nearest top-level comment above a line, which names the case that the line is part of.
func caseName(file string, line int) string {
	text, _ := os.ReadFile(file) // the name is only a help
	lines := strings.Split(string(text), "\n")
	for _, above := range slices.Backward(lines[:min(line, len(lines))]) {
		if name, ok := strings.CutPrefix(above, "// "); ok {
			return " [" + strings.TrimSpace(name) + "]"
		}
	}
	return ""
}

// TestMismatches shows that the comparison fails when it should, since all fixtures rest on it.
func TestMismatches(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.go")
	text := "// A case.\nf() // want \"plain warning\" `discarded (error|note)`\ng() // want \"plain warning\"\nh()\n"
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	finding := func(line int32, name string, level check.Level) report.Item {
		return report.Item{Check: name, Level: level, Pos: source.Pos{File: file, Line: line}, Message: "m"}
	}
	got := mismatches(readWants(t, filepath.Dir(file)), []report.Item{
		finding(2, "uncheckederr/discarded", check.Error),
		finding(2, "rawupdate/plain", check.Warning),
		finding(2, "rawupdate/plain", check.Warning),
		finding(3, "rawupdate/plain", check.Note),
		finding(4, "rawupdate/plain", check.Warning),
	})
	expected := []string{
		file + ":2: unexpected plain warning: m [A case.]",
		file + ":3: unexpected plain note: m [A case.]",
		file + ":3: missing plain warning [A case.]",
		file + ":4: unexpected plain warning: m [A case.]",
	}
	if !slices.Equal(got, expected) {
		t.Errorf("got %q\nwant %q", got, expected)
	}
}

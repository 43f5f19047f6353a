package report_test

import (
	"fmt"
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// on returns a check that reports each call of a function whose name starts with prefix. All findings at
// one call are one fault, which leads through the body of the callee.
func on(prefix, name string, level check.Level) func(*report.Pass) {
	return func(p *report.Pass) {
		for _, file := range p.Files {
			for n := range ast.Preorder(file) {
				id, ok := n.(*ast.Ident)
				if !ok || !strings.HasPrefix(id.Name, prefix) || p.TypesInfo.Uses[id] == nil {
					continue
				}
				at, callee := source.Span(p.Fset, id.Pos(), id.End()), p.TypesInfo.Uses[id].Pos()
				c := p.Claim(name, nil)
				c.CapSeverity(level, "the test says so", tristate.Bool(true))
				c.AtPlace(at, "f", nil, source.Span(p.Fset, callee, callee))
				c.AddRelatedPos(source.Span(p.Fset, callee, callee), "callee")
				c.Subject = id.Name
				c.Reportf("bad")
			}
		}
	}
}

var toy = report.NewAnalyzer[struct{}]("rawupdate",
	on("WriteStale", "rawupdate/stale-retry", check.Error),
	on("Write", "rawupdate/plain", check.Note),
	on("WriteLoud", "rawupdate/plain", check.Warning),
	func(p *report.Pass) {
		if p.Pkg.Name() == "boom" {
			panic("boom")
		}
	},
)

const library = `
-- go.mod --
module m
go 1.27
-- w/w.go --
package w
func Write() {}
func WriteLoud() {}
func WriteStale() {}
`

// analyze runs an analyzer on a module, and describes the merged results and the diagnostics.
func analyze(t *testing.T, a *analysis.Analyzer, archive string) (results, diagnostics []string) {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(library + archive)))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	pkgs, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{a}, pkgs, &checker.Options{SanityCheck: true})
	if err != nil {
		t.Fatal(err)
	}
	var all []*report.Result
	for _, root := range graph.Roots {
		if root.Err != nil {
			t.Fatal(root.Err)
		}
		all = append(all, root.Result.(*report.Result))
		for _, d := range root.Diagnostics {
			at := root.Package.Fset.Position(d.Pos)
			text := fmt.Sprintf("%s:%d %s %s", filepath.Base(at.Filename), at.Line, d.Category, d.Message)
			for _, r := range d.Related {
				at := root.Package.Fset.Position(r.Pos)
				text += fmt.Sprintf(" <%s:%d>", filepath.Base(at.Filename), at.Line)
			}
			diagnostics = append(diagnostics, text)
		}
	}
	s := report.Merge(all)
	add := func(p source.Pos, what ...any) {
		text := fmt.Sprintf("%s:%d %s", filepath.Base(p.File), p.Line, fmt.Sprintln(what...))
		results = append(results, strings.TrimSpace(strings.TrimPrefix(strings.ReplaceAll(text, dir+string(filepath.Separator), ""), ".:0")))
	}
	for _, it := range s.Findings {
		if it.Baselined {
			add(it.Pos, "baselined")
		} else {
			add(it.Pos, it.Level, it.Check)
		}
	}
	for _, p := range s.Errors {
		add(p.Pos, p.Message)
	}
	for _, d := range s.Unused {
		add(d.Pos, "unused", d.Name)
	}
	for _, k := range s.Stale {
		add(source.Pos{}, "stale", k)
	}
	for _, n := range s.Unmatched {
		add(source.Pos{}, "unmatched", n.Name)
	}
	return results, diagnostics
}

// Each archive holds a module, and in the file "want" the start of each line that analyze gives for it.
func TestResults(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no archives", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			text, want, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), "-- want --\n")
			got, _ := analyze(t, toy, text[strings.Index(text, "-- "):])
			if !slices.EqualFunc(got, strings.Split(strings.TrimSpace(want), "\n"), strings.HasPrefix) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
			}
		})
	}
}

func TestDiagnostics(t *testing.T) {
	const module = `-- a.go --
package a
import "m/w"
func f() {
	w.Write()
	w.WriteLoud()
	w.WriteStale() //nolint:conflictlint
}
`
	for _, c := range []struct {
		analyzer *analysis.Analyzer
		settings string
		want     []string
	}{
		{toy, "", []string{"a.go:5 plain bad <w.go:3>"}},
		{toy, "fail-on: never", nil},
		{toy, "fail-on: note", []string{"a.go:4 plain bad <w.go:2>", "a.go:5 plain bad <w.go:3>"}},
		{toy, "fail-on: nothing", []string{"a.go:1 error ", "w.go:1 error "}},
		{report.Quiet(toy), "", nil},
		{report.AllLevels(toy), "", []string{"a.go:4 plain note: bad (rawupdate/plain)", "a.go:5 plain warning: bad (rawupdate/plain)"}},
	} {
		_, got := analyze(t, c.analyzer, module+"-- .conflictlint.yaml --\n"+c.settings)
		if slices.Sort(got); !slices.EqualFunc(got, c.want, strings.HasPrefix) {
			t.Errorf("%q: got %q, want %q", c.settings, got, c.want)
		}
	}
}

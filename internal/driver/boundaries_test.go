package driver_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
	"github.com/conflictlint/conflictlint/internal/testutil/synth"
)

// enterLayers makes a project in which package top may import mid, and both may import lib. Each argument holds the
// declarations of one package, in which "(...)" stands for the parameters of a client c and a Widget w.
func enterLayers(t *testing.T, lib, mid, top string) {
	t.Helper()
	base := synth.Around("", "")
	project := synth.Project{"go.mod": base["go.mod"], "api/api.go": base["api/api.go"]}
	for name, decls := range map[string]string{"lib": lib, "mid": mid, "top": top} {
		decls = strings.ReplaceAll(decls, "(...)", synth.Params)
		text := "package " + name + "\n"
		for _, imported := range []string{"api", "lib", "mid"} {
			if strings.Contains(decls, imported+".") {
				text += fmt.Sprintf("import %q\n", "demo/"+imported)
			}
		}
		project[name+"/"+name+".go"] = text + decls + "\n"
	}
	enter(t, project)
}

// expectShown runs the command's driver on pattern, and compares the packages and checks of the failing entries.
func expectShown(t *testing.T, pattern string, expected ...string) {
	t.Helper()
	o := options(t, pattern)
	o.Analyzers = analyzers.All()
	outcome, err := driver.Run(t.Context(), o)
	drivertest.Must(t, err)
	var actual []string
	for _, it := range report.Shown(outcome.Findings) {
		if it.Fails {
			actual = append(actual, it.Key.Package+" "+it.Check)
		}
		if slices.ContainsFunc(it.Also, func(also report.Also) bool { return also.Check == it.Check }) {
			t.Errorf("%s: several packages report %s", it.Pos, it.Check)
		}
	}
	if len(outcome.Errors) > 0 || !slices.Equal(actual, expected) {
		t.Errorf("%s: got %q with errors %v, expected %q", pattern, actual, outcome.Errors, expected)
	}
}

const (
	// dropsIfAsync has a defect that only a caller in another package can prove.
	dropsIfAsync = `func Save(c api.Client, w *api.Widget, isAsync bool) error {
		if isAsync {
			c.Status().Update(w)
		}
		return nil
	}
	func Check(...) error { return Save(c, w, false) }`
	callsAsync = "func Sync(...) error { return lib.Save(c, w, true) }"
	callsMid   = "func Run(...) error { return mid.Sync(c, w) }"
)

func TestFirstPackageWithProofReports(t *testing.T) {
	enterLayers(t, dropsIfAsync, callsAsync, callsMid)
	expectShown(t, "./top") // mid is not named, and still owns the defect
	expectShown(t, "./mid", "demo/mid uncheckederr/discarded")
	expectShown(t, "./...", "demo/mid uncheckederr/discarded")

	for _, pattern := range []string{"./top", "./..."} {
		drivertest.Write(t, "top/top.go", drivertest.Read(t, "top/top.go")+"\n")
		o := options(t, pattern)
		o.Analyzers = analyzers.All()
		outcome, err := driver.Run(t.Context(), o)
		drivertest.Must(t, err)
		isInTop := func(it report.Item) bool { return it.Key.Package == "demo/top" }
		if !slices.Equal(outcome.Analysed, []string{"demo/top"}) || slices.ContainsFunc(outcome.Findings, isInTop) {
			t.Errorf("%s with cached facts: analysed %q and found %v", pattern, outcome.Analysed, outcome.Findings)
		}
	}
}

func TestSuppressedDefectStaysSuppressedInImporters(t *testing.T) {
	enterLayers(t, dropsIfAsync, callsAsync, callsMid)
	drivertest.Write(t, "mid/.conflictlint.yaml", "checks: {all: off}")
	expectShown(t, "./...")

	enterLayers(t, dropsIfAsync, callsAsync+" //nolint:conflictlint // accepted", callsMid)
	expectShown(t, "./...")
}

func TestThirdPartyDefectIsNotReported(t *testing.T) {
	base := synth.Around("", "")
	library := "package lib\nimport (\"demo/api\"; _ \"sigs.k8s.io/controller-runtime/pkg/client\")\n" +
		"func Save" + synth.Params + " error { api.Flush(c, w); return nil }\n" +
		"func Send" + synth.Params + " error { return api.Flush(c, w) }"
	enter(t, synth.Project{
		"go.mod":     base["go.mod"] + "require (\nx.org/lib v1.0.0\nsigs.k8s.io/controller-runtime v0.1.0\n)\n",
		"api/api.go": base["api/api.go"] + "func Flush(c Client, w *Widget) error { return c.Status().Update(w) }",
		"vendor/modules.txt": "# sigs.k8s.io/controller-runtime v0.1.0\n## explicit\nsigs.k8s.io/controller-runtime/pkg/client\n" +
			"# x.org/lib v1.0.0\n## explicit\nx.org/lib\n",
		"vendor/sigs.k8s.io/controller-runtime/pkg/client/client.go": "package client",
		"vendor/x.org/lib/lib.go":                                    library,
		"mid/mid.go":                                                 "package mid\nimport (\"demo/api\"; \"x.org/lib\")\nfunc Sync" + synth.Params + " error { return lib.Save(c, w) }",
		"top/top.go":                                                 "package top\nimport (\"demo/api\"; \"x.org/lib\")\nfunc Run" + synth.Params + " { lib.Send(c, w) }",
	})
	expectShown(t, "./mid")
	expectShown(t, "./top", "demo/top rawupdate/unretried", "demo/top uncheckederr/discarded")
}

// The standard driver also encodes and decodes each fact.
func TestStandardDriverReportsOnce(t *testing.T) {
	enterLayers(t, dropsIfAsync, callsAsync, callsMid)
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}, "./...")
	drivertest.Must(t, err)
	graph, err := checker.Analyze(analyzers.All(), loaded, &checker.Options{SanityCheck: true})
	drivertest.Must(t, err)
	var files []string
	for _, action := range graph.Roots {
		drivertest.Must(t, action.Err)
		for _, d := range action.Diagnostics {
			if d.Category == "discarded" {
				files = append(files, filepath.Base(action.Package.Fset.Position(d.Pos).Filename))
			}
		}
	}
	if !slices.Equal(files, []string{"mid.go"}) {
		t.Errorf("discarded errors in %q, expected one in mid.go", files)
	}
}

func TestPlainUpdateInImportedHelper(t *testing.T) {
	const helper = "func Save(...) error { return c.Update(w) }\n"
	retrying := func(call string) string {
		return `func Retry(...) (err error) {
			for range 5 {
				if err = c.Get(w.Name, w); err != nil {
					return err
				}
				if err = ` + call + `(c, w); err == nil {
					break
				}
			}
			return err
		}`
	}
	const forwards = "func Save(...) error { return lib.Save(c, w) }"
	for _, c := range []struct {
		name, lib, mid, top string
		expected            []string
	}{
		{"no caller", helper, "", "", []string{"demo/lib rawupdate/plain"}},
		{"the only caller retries", helper, retrying("lib.Save"), "", nil},
		{"an indirect caller retries", helper, forwards, retrying("mid.Save"), nil},
		{"one of two callers retries", helper, retrying("lib.Save"), forwards, []string{"demo/lib rawupdate/plain"}},
		{"no caller retries", helper, forwards, forwards, []string{"demo/lib rawupdate/plain"}},
		{"only a caller in the helper's package does not retry", helper + "func Run(...) error { return Save(c, w) }", retrying("lib.Save"), "", []string{"demo/lib rawupdate/plain"}},
		{"only the helper's package retries", helper + retrying("Save"), forwards, "func Run(...) error { return mid.Save(c, w) }", []string{"demo/mid rawupdate/plain"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			enterLayers(t, c.lib, c.mid, c.top)
			expectShown(t, "./...", c.expected...)
		})
	}
}

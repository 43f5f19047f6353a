package main

import (
	"os/exec"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
	"github.com/conflictlint/conflictlint/internal/testutil/synth"
)

func TestEnginePanicNamesTheFunction(t *testing.T) {
	p := synth.Packages(0)
	p["q/q.go"] = "package q\nimport (\"demo/api\"; \"demo/p\")\n" +
		"func Unlucky" + synth.Params + " error { return p.Step(c, w) }\n" +
		"func Spared" + synth.Params + " { c.Status().Update(w) }\n"
	drivertest.Must(t, p.Write(drivertest.Enter(t, "")))

	// Once package p is done, its summary of Step is spoilt, so that following a call of it panics.
	run := model.Analyzer.Run
	t.Cleanup(func() { model.Analyzer.Run = run })
	model.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		result, err := run(pass)
		if pass.Pkg.Name() == "p" {
			result.(*model.Package).Traces[0].Root.Fn.Unit.Func("demo/p.Step").Params = 1 << 20
		}
		return result, err
	}
	for range 2 { // the failure is not cached as a success
		conflictlint(t, only, "./q").want(exitTrouble, "q/q.go:4:", "q/q.go:3:6", "internal error: Unlucky was not analysed")
	}
}

// go/types crashes on each of these cycles unless it checks B before A.
var orderSensitiveCycles = map[string]string{
	"literal": "type G[T any] struct{}; type A interface{ M() B }; type B struct{ g G[interface{ A }] }",
	"nested":  "type G[T any] struct{}; type A interface{ M() B }; type B struct{ g G[[]interface{ A }] }",
	"alias":   "type G[T any] struct{}; type A interface{ M() B }; type B struct{ g G[x] }; type x = interface{ A }",
}

func TestPrunedDependencyKeepsTheOrderOfTypes(t *testing.T) {
	for name, cycle := range orderSensitiveCycles {
		t.Run(name, func(t *testing.T) {
			drivertest.Enter(t, project+"-- vendor/modules.txt --\n# x.org/lib v1.0.0\n## explicit; go 1.27\nx.org/lib\n"+
				"-- go.mod --\nmodule demo\ngo 1.27\nrequire x.org/lib v1.0.0\n-- ctl/lib.go --\npackage ctl\nimport \"x.org/lib\"\nvar _ lib.A\n"+
				"-- vendor/x.org/lib/lib.go --\npackage lib\ntype first struct{ b B }\n"+cycle)
			conflictlint(t, "./ctl").want(exitFindings, discarded)
			drivertest.Edit(t, "ctl/lib.go", "lib.A", "lib.B") // the types of lib now come from the cache, if it took them
			conflictlint(t, "./ctl").want(exitFindings, discarded)
		})
	}
}

func TestTypeCheckerCrashIsAnError(t *testing.T) {
	drivertest.Enter(t, project+"-- ctl/cycle.go --\npackage ctl\n"+orderSensitiveCycles["literal"])
	if exec.CommandContext(t.Context(), "go", "vet", "./ctl").Run() == nil { // a release of Go that has fixed the crash
		conflictlint(t, "./ctl").want(exitFindings, discarded)
		return
	}
	conflictlint(t, "./ctl").want(exitTrouble, "", "demo/ctl: Go's type checker crashed", "packages not analysed")
}

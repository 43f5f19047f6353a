package main

import (
	"os"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// faulty is a file that needs no other, and discards the error of a write.
const faulty = "package lib\n\ntype Thing struct{ ResourceVersion string }\n\ntype Client interface{ Update(*Thing) error }\n\n" +
	"func SyncStatus(*Thing) error { return nil }\n\nfunc F(t *Thing) { SyncStatus(t) }\n"

func moduleIn(dir string) string {
	return "-- " + dir + "/go.mod --\nmodule x.org/" + dir + "\ngo 1.22\n-- " + dir + "/lib.go --\n" + faulty
}

func TestAllModules(t *testing.T) {
	modules := moduleIn("a") + moduleIn("a/inner") + moduleIn("b") + moduleIn("testdata/c") + "-- site/go.mod --\nmodule x.org/site\n"
	for name, root := range map[string]string{
		"no root module":  "",
		"a root module":   "-- go.mod --\nmodule demo\n",
		"part in go.work": "-- go.work --\ngo 1.22\nuse ./a\nuse ./b\n",
	} {
		t.Run(name, func(t *testing.T) {
			drivertest.Enter(t, root+modules)
			conflictlint(t, "-all-modules").want(exitFindings, "a/inner/lib.go:9:20: ", "3 packages,", "3 findings,")
		})
	}
}

func TestAllModulesGoesOnPastABrokenOne(t *testing.T) {
	drivertest.Enter(t, moduleIn("a")+"-- hack/go.mod --\nmodel hack\n-- docs/README --\n")
	conflictlint(t, "-all-modules").want(exitTrouble, "a/lib.go:9:20: ", "hack/...: ", "unknown directive")
	drivertest.Write(t, ".conflictlint.yaml", "exclude: [hack]")
	conflictlint(t, "-all-modules").want(exitFindings, "a/lib.go:9:20: ", "passed over 1 nested module (hack)")
	conflictlint(t, "-all-modules", "./docs/...").want(exitTrouble, "", "go.mod")
}

func TestAllModulesAgainstABase(t *testing.T) {
	enterRepository(t, moduleIn("a")+moduleIn("b"))
	drivertest.Must(t, os.Rename("a", "moved"))
	drivertest.Write(t, "b/more.go", "package lib\n\nfunc G(t *Thing) { SyncStatus(t) }\n")
	conflictlint(t, "-all-modules", sinceHead).want(exitFindings, "b/more.go:3:20: ", "1 finding,", "left out 2 old findings")
}

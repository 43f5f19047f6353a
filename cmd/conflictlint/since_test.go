package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

const sinceHead = "-new-from-rev=HEAD"

// poke is a second faulty function for the package ctl.
const poke = "package ctl\n\nimport \"demo/store\"\n\nfunc Poke(c store.Client, w *store.Widget) {\n\tc.Update(w)\n}\n"

func enterRepository(t *testing.T, archive string) (dir string) {
	dir = drivertest.Enter(t, archive)
	drivertest.Commit(t)
	return dir
}

func TestNewFromRevTakesInUncommittedWork(t *testing.T) {
	enterRepository(t, project)
	drivertest.Write(t, "ctl/ctl.go", strings.ReplaceAll("\n\n"+drivertest.Read(t, "ctl/ctl.go"), "\n", "\r\n"))
	drivertest.Write(t, "ctl/new one.go", poke)
	index, status := drivertest.Read(t, ".git/index"), drivertest.Git(t, "--no-optional-locks", "status", "--short", "--ignored")
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Setenv("CONFLICTLINT_CACHE", "off")

	conflictlint(t, only, sinceHead).want(exitFindings, "ctl/new one.go:6:2: ", "1 finding,", "left out 1 old finding")
	if drivertest.Read(t, ".git/index") != index || drivertest.Git(t, "status", "--short", "--ignored") != status {
		t.Error("the index or the work tree has changed")
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestNewFromMergeBase(t *testing.T) {
	const branch = "-$(odd);'name'"
	enterRepository(t, project)
	fork := drivertest.Git(t, "rev-parse", "HEAD")
	drivertest.Edit(t, "ctl/ctl.go", "status.Publish(r.c, w)\n\treturn nil", "return status.Publish(r.c, w)")
	drivertest.Commit(t)
	drivertest.Git(t, "update-ref", "refs/heads/"+branch, "HEAD")
	drivertest.Git(t, "reset", "--hard", fork)

	conflictlint(t, only, "-new-from-merge-base", branch).want(exitClean, "", "compared with "+fork[:10])
	conflictlint(t, only, "-new-from-rev", branch).want(exitFindings, discarded)
}

func TestBaseThatCannotBeUsed(t *testing.T) {
	dir := drivertest.Enter(t, project+"-- bad/bad.go --\npackage bad\nvar _ = nothing\n")
	conflictlint(t, sinceHead).want(exitTrouble, "", "no git repository")
	drivertest.Commit(t)
	drivertest.Git(t, "branch", "old")
	drivertest.Must(t, os.RemoveAll("bad"))
	drivertest.Commit(t)
	conflictlint(t, only, "-new-from-rev=old").want(exitTrouble, "", "does not compile", "name a revision that does", "bad/bad.go:2:9: undefined: nothing")

	for args, message := range map[string]string{
		"-new-from-rev=mian":                     `no commit "mian"; check its spelling, or fetch it`,
		"-new-from-rev=--all":                    `no commit "--all"`,
		"-new-from-rev=":                         "needs a revision",
		sinceHead + " -new-from-merge-base=main": "cannot be combined with -new-from-rev",
		sinceHead + " -write-baseline=b":         "cannot be combined with -new-from-rev",
	} {
		conflictlint(t, strings.Fields(args)...).want(exitTrouble, "", message)
	}

	clone := t.TempDir()
	drivertest.Git(t, "clone", "--no-local", "--depth=1", "--no-single-branch", dir, clone)
	t.Chdir(clone)
	conflictlint(t, "-new-from-rev=old").want(exitTrouble, "", `name "origin/old"`)
	conflictlint(t, "-new-from-rev=HEAD~1").want(exitTrouble, "", "shallow", "git fetch --unshallow")
	conflictlint(t, "-new-from-merge-base=origin/old").want(exitTrouble, "", "no commit in common", "fetch-depth: 0")
}

func TestBaseOfMovedCode(t *testing.T) {
	nested := strings.ReplaceAll(project, "\n-- ", "\n-- old/")
	for name, c := range map[string]struct{ archive, from, to, in string }{
		"a package, from its new folder": {project, "ctl", "web", "web"},
		"a module, from its new folder":  {nested, "old", "new", "new"},
	} {
		t.Run(name, func(t *testing.T) {
			enterRepository(t, c.archive)
			drivertest.Must(t, os.Rename(c.from, c.to))
			t.Chdir(c.in)
			conflictlint(t, only, sinceHead).want(exitClean, "", "left out 1 old finding")
		})
	}
}

func TestBaseWithModuleInSubdirectory(t *testing.T) {
	enterRepository(t, strings.ReplaceAll(project, "\n-- ", "\n-- old/"))
	for _, name := range []string{"go.mod", "ctl", "status", "store"} {
		moveFile(t, filepath.Join("old", name), name)
	}
	conflictlint(t, only, sinceHead).want(exitClean, "", oneOld)
}

func TestBaseWithNoCode(t *testing.T) {
	enterRepository(t, "-- README --\n")
	drivertest.Write(t, "go.mod", "module demo\n")
	drivertest.Write(t, "lib.go", faulty)
	conflictlint(t, sinceHead).want(exitFindings, "lib.go:", "left out 0 old findings")
}

// The go command's overlay does not cover the list of vendored modules.
func TestBaseWithOtherVendoredModules(t *testing.T) {
	enterRepository(t, project+"-- a.go --\npackage a\nimport _ \"x.org/lib\"\n-- vendor/x.org/lib/lib.go --\npackage lib\n"+
		"-- vendor/modules.txt --\n# x.org/lib v1.0.0\n## explicit\nx.org/lib\n"+"-- go.mod --\nmodule demo\ngo 1.22\nrequire x.org/lib v1.0.0\n")
	drivertest.Must(t, os.Rename("vendor/x.org", "vendor/y.org"))
	for _, file := range []string{"a.go", "go.mod", "vendor/modules.txt"} {
		drivertest.Write(t, file, strings.ReplaceAll(drivertest.Read(t, file), "x.org", "y.org"))
	}
	conflictlint(t, only, sinceHead).want(exitClean, "", "left out 1 old finding")
}

func TestBaseWithIgnoredVendorFolder(t *testing.T) {
	enterRepository(t, project+"-- .gitignore --\nvendor\n")
	drivertest.Write(t, "go.mod", "module demo\ngo 1.22\nrequire x.org/lib v1.0.0\n")
	drivertest.Write(t, "vendor/modules.txt", "# x.org/lib v1.0.0\n## explicit\n")
	conflictlint(t, only, sinceHead).want(exitClean, "", "left out 1 old finding")
}

func TestFixMendsOnlyWhatIsNew(t *testing.T) {
	enterRepository(t, project)
	drivertest.Write(t, "ctl/poke.go", strings.NewReplacer(") {", ") error {", "(w)\n", "(w)\n\treturn nil\n").Replace(poke))
	conflictlint(t, only, sinceHead, "-fix").want(exitClean, "", "fixed ctl/poke.go", "left out 1 old finding")
	if changed := drivertest.Git(t, "diff", "--name-only"); changed != "" {
		t.Errorf("%s was changed", changed)
	}
}

func TestFindingInUntouchedFileIsAnnotatedAtTheChange(t *testing.T) {
	const write = "return c.UpdateStatus(w)"
	dir := enterRepository(t, strings.Replace(project, write, "return nil", 1))
	drivertest.Edit(t, "store/store.go", "return nil", write)
	summary := filepath.Join(t.TempDir(), "summary")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	t.Chdir(filepath.Join(dir, "ctl"))

	conflictlint(t, only, sinceHead, "-format=github").want(exitFindings, "::error file=store/store.go,line=17,")
	if got := drivertest.Read(t, summary); !strings.Contains(got, "ctl/ctl.go:15:2: the fault is here") {
		t.Errorf("the job summary is\n%s", got)
	}
	conflictlint(t, only, sinceHead).want(exitFindings, ": the change is here\n")
	var document struct {
		Findings []struct {
			File    string
			Changed struct{ File string }
		}
	}
	drivertest.Must(t, json.Unmarshal([]byte(conflictlint(t, only, sinceHead, "-format=json").stdout), &document))
	if f := document.Findings; len(f) != 1 || f[0].File != "ctl.go" || f[0].Changed.File != "../store/store.go" {
		t.Errorf("JSON has %+v", f)
	}
}

func TestBaselineDoesNotCoverAnEqualNewFinding(t *testing.T) {
	enterRepository(t, project+"-- ctl/poke.go --\n"+poke)
	conflictlint(t, only, "-write-baseline=accepted").want(exitClean, "")
	drivertest.Edit(t, "ctl/poke.go", "\tc.Update(w)", "\tif spare := new(store.Widget); spare != w {\n\t\tc.Update(spare)\n\t}\n\tc.Update(w)")
	conflictlint(t, only, "-baseline=accepted", sinceHead).want(exitFindings, "ctl/poke.go:7:3: ", "1 finding,", "2 in the baseline")
}

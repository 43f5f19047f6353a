package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/output/whyreport"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func TestWhyOnTheExample(t *testing.T) {
	const update, comparison = "internal/controller/website.go:50", "internal/controller/website.go:45:"
	t.Chdir("../../examples/operator")
	t.Setenv("CONFLICTLINT_CACHE", t.TempDir())

	r := conflictlint(t, "why", update)
	for _, text := range []string{
		"update of k8s.io/api/core/v1.ConfigMap", "Data (data)", "controller.WebsiteReconciler", "ConfigMap (", "Reconcile calls publish",
		"uncheckederr/swallowed: warning at " + update, "printed as part of uncheckederr/swallowed at " + update,
	} {
		r.want(exitClean, text)
	}
	_, quiet, _ := strings.Cut(r.stdout, "statuswrite/unguarded: quiet")
	if lines := strings.Split(quiet, "\n"); len(lines) < 2 || !strings.Contains(lines[1], comparison) {
		t.Errorf("the comparison is not what keeps unguarded quiet: %v", r)
	}

	writes := decode[whyreport.Report](conflictlint(t, "why", "-format=json", update)).Writes
	if len(writes) != 1 || len(writes[0].Calls) != 2 || len(writes[0].Controllers) != 1 {
		t.Fatalf("got %+v", writes)
	}
	var reasons []string
	for _, v := range writes[0].Checks {
		for _, p := range v.Premises {
			if v.Check == "statuswrite/unguarded" && v.Verdict == "quiet" && p.Decisive {
				reasons = append(reasons, p.Reasons[0].String())
			}
		}
	}
	if len(reasons) != 1 || !strings.HasPrefix(reasons[0], comparison) {
		t.Errorf("the reasons for unguarded are at %q", reasons)
	}
}

func TestWhyTellsAWriteOnceForEachWay(t *testing.T) {
	drivertest.Enter(t, project)
	for _, at := range []string{"store/store.go:17", "status/status.go:7", "ctl/ctl.go:15", "ctl/ctl.go:10"} {
		writes := decode[whyreport.Report](conflictlint(t, "why", at, "-format=json")).Writes
		if len(writes) != 1 || len(writes[0].Calls) != 3 {
			t.Errorf("%s: got %+v", at, writes)
		}
	}
	// Only the write's own package has the finding of policy.
	conflictlint(t, "why", "store/store.go:17").want(exitClean, "rawupdate/plain: warning").want(exitClean, "uncheckederr/discarded: error at ctl/ctl.go:15")
}

func TestWhyTellsWhatWithholdsAFinding(t *testing.T) {
	drivertest.Enter(t, project)
	drivertest.Edit(t, "ctl/ctl.go", "status.Publish(r.c, w)", "r.c.Update(w); _ = status.Publish")
	why := func() result { return conflictlint(t, "why", "ctl/ctl.go:15") }
	const accepted = "rawupdate/unretried: quiet, since a directive or the baseline accepts another check's finding"

	undo := comment(t, place{File: "ctl/ctl.go", Line: 15}, "//conflictlint:ignore uncheckederr best effort")
	why().want(exitClean, "uncheckederr/discarded: quiet, since the directive on line 15 of ctl.go").want(exitClean, accepted)
	undo()
	conflictlint(t, only, "-write-baseline=accepted").want(exitClean, "")
	for settings, want := range map[string]string{
		"baseline: accepted":           "uncheckederr/discarded: quiet, since the baseline accepts it",
		"checks: {uncheckederr: off}":  "uncheckederr/discarded: quiet, since the settings switch the check off",
		"checks: {uncheckederr: note}": "level: the settings give the check a level of their own",
	} {
		drivertest.Write(t, ".conflictlint.yaml", settings)
		why().want(exitClean, want)
	}
}

func TestWhyNamesTheNearestWrite(t *testing.T) {
	drivertest.Enter(t, project+"-- idle/idle.go --\npackage idle\n-- store/doc.go --\npackage store\n")
	conflictlint(t, "why", "ctl/ctl.go:13").want(exitTrouble, "", "no write is at or behind ctl/ctl.go:13; the nearest is Publish, at ctl/ctl.go:15")
	conflictlint(t, "why", "store/doc.go:1").want(exitTrouble, "", "the nearest is UpdateStatus, at store/store.go:17")
	conflictlint(t, "why", "idle/idle.go:1").want(exitTrouble, "", "nor in its package or those that import it")
}

func TestWhyIsTheSameHoweverTheFileIsSavedOrNamed(t *testing.T) {
	dir := drivertest.Enter(t, project)
	drivertest.Edit(t, "ctl/ctl.go", "(r.c, w)", "(\n\t\tr.c,\n\t\tw)")
	want := conflictlint(t, "why", "ctl/ctl.go:17").want(exitClean, "uncheckederr/discarded: error").stdout
	same := func(at string) {
		t.Helper()
		if r := conflictlint(t, "why", at); r.stdout != want {
			t.Errorf("%s: got %v\nwant %s", at, r, want)
		}
	}
	for _, at := range []string{"ctl/ctl.go:17:3", "ctl/ctl.go:17:3:", "./status/../ctl/ctl.go:17", filepath.Join(dir, "ctl", "ctl.go:17")} {
		same(at)
	}
	drivertest.Write(t, "ctl/ctl.go", "\ufeff"+strings.ReplaceAll(drivertest.Read(t, "ctl/ctl.go"), "\n", "\r\n"))
	same("ctl/ctl.go:17")
	conflictlint(t, "why", "ctl/ctl.go:18").want(exitTrouble, "", "the nearest is Publish")

	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	same(filepath.Join(link, "ctl", "ctl.go:17"))
	t.Chdir(link)
	same("ctl/ctl.go:17")
	t.Chdir("status")
	conflictlint(t, "why", "../ctl/ctl.go:17").want(exitClean, "error at ../ctl/ctl.go:15")
}

func TestWhyOnFilesOutOfSight(t *testing.T) {
	drivertest.Enter(t, project+"-- tools/go.mod --\nmodule tools\n-- tools/a/a.go --\npackage a\n")
	conflictlint(t, "why", "tools/a/a.go:1").want(exitTrouble, "", "is in the nested module tools; run why in that folder")
	conflictlint(t, "why", "ctl/extra.go:8").want(exitTrouble, "", "its build tags with -tags")
	conflictlint(t, "why", "-tags=extra", "ctl/extra.go:8").want(exitClean, "uncheckederr/discarded: error")
	conflictlint(t, "why", "ctl/ctl.go:15", "./store").want(exitTrouble, "", "name its package")
	drivertest.Edit(t, "store/store.go", "return c.", "return d.")
	if r := conflictlint(t, "why", "ctl/ctl.go:15").want(exitTrouble, "", "undefined: d"); strings.Contains(r.stderr, "no write") {
		t.Error(r)
	}
}

func TestWhyCalledWrongly(t *testing.T) {
	drivertest.Enter(t, project)
	for args, message := range map[string]string{
		"":                            "why needs a place",
		"ctl/ctl.go":                  "why needs a place",
		"ctl/ctl.go:0":                "why needs a place",
		"ctl/ctl.go:99999999999":      "why needs a place",
		"ctl/ctl.go:99":               "ctl/ctl.go ends at line 17",
		"absent.go:1":                 "absent.go",
		"ctl:1":                       "ctl is no Go file",
		"go.mod:1":                    "go.mod is no Go file",
		"-format=sarif ctl/ctl.go:15": `unknown format "sarif"`,
		"ctl/ctl.go:15 ./absent":      "directory not found",
	} {
		conflictlint(t, slices.Insert(strings.Fields(args), 0, "why")...).want(exitTrouble, "", message)
	}
	conflictlint(t, "why", "-h").want(exitClean, "FILE:LINE")
}

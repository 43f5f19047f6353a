package main

import (
	"os"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

const baselineHeader = "# conflictlint baseline v1\n"

func TestWriteBaselineSparesOtherFiles(t *testing.T) {
	drivertest.Enter(t, project)
	for _, c := range []struct{ file, text, message string }{
		{"ctl/more.go", "package ctl\n", "not a baseline"},
		{"notes.txt", "# only a heading\n", "not a baseline"},
		{"other.yaml", "", "no name for a baseline"},
		{config.FileName, "", "no name for a baseline"},
		{config.FileName, "fail-on: note\n", "not a baseline"},
		{"newer", "# conflictlint baseline v2\n", "use a newer one"},
		{"merged", baselineHeader + "<<<<<<< HEAD\n", "merge conflict; mend it, or delete it"},
	} {
		drivertest.Write(t, "other.yaml", "")
		drivertest.Write(t, c.file, c.text)
		drivertest.Must(t, os.Symlink(c.file, "link"))
		conflictlint(t, "-config=other.yaml", "-write-baseline", c.file).want(exitTrouble, "", "will not write "+c.file, c.message)
		conflictlint(t, "-config=other.yaml", "-write-baseline=link").want(exitTrouble, "", c.message)
		if got := drivertest.Read(t, c.file); got != c.text {
			t.Errorf("%s is now %q", c.file, got)
		}
		drivertest.Must(t, os.Remove("link"))
	}

	drivertest.Must(t, os.Symlink("absent", "dangling"))
	for file, message := range map[string]string{
		"ctl": "a folder", "dangling": "link to nothing", "absent/accepted": "stat absent",
		"./...": "no name", "-tests=false": "no name", "ctl/new.go": "no name", "go.work": "no name",
	} {
		conflictlint(t, "-write-baseline", file).want(exitTrouble, "", "will not write "+file, message)
	}
}

func TestWriteBaselineFillsEmptyFileThroughLink(t *testing.T) {
	drivertest.Enter(t, project+"-- empty --\n\n")
	drivertest.Must(t, os.Symlink("empty", "link"))
	conflictlint(t, "-write-baseline=link").want(exitClean, "", "wrote link")
	conflictlint(t, "-baseline=empty").want(exitClean, "", "in the baseline")
}

// spread adds findings to the project: in a second package, in a test, and in variants of one function.
const spread = `-- batch/batch.go --
package batch

import "demo/store"

type Job[T any] struct{}

func (*Job[T]) Run(c store.Client, w *store.Widget) { c.Update(w) }
-- batch/tagged.go --
//go:build extra

package batch

import "demo/store"

var Hook = func(c store.Client, w *store.Widget) { c.Update(w) }

func Either(c store.Client, w *store.Widget) { c.Update(w) }
-- batch/untagged.go --
//go:build !extra

package batch

func Either() {}
-- e2e/e2e.go --
//go:build extra

package e2e

import "demo/store"

func Poke(c store.Client, w *store.Widget) { c.Update(w) }
-- batch/batch_test.go --
package batch_test

import "demo/store"

func again(f func() error) error { return f() }

func replay(c store.Client) error {
	w, _ := c.Get("a")
	return again(func() error { return c.Update(w) })
}
-- .conflictlint.yaml --
helpers: {retries: [again]}
-- off.yaml --
checks: {uncheckederr: off}
helpers: {retries: [again]}
-- excluded.yaml --
exclude: [batch/batch.go]
helpers: {retries: [again]}
-- kinds.yaml --
rules: [{kinds: [Widget], checks: {rawupdate: off}}]
`

func TestNarrowRunKeepsOtherEntries(t *testing.T) {
	drivertest.Enter(t, project+spread)
	conflictlint(t, "-tags=extra", "-write-baseline=accepted").want(exitClean, "")
	whole := drivertest.Read(t, "accepted")
	for _, entry := range []string{"demo/batch_test replay", "demo/batch Job.Run", "demo/batch init", "demo/batch Either", "demo/e2e Poke"} {
		if !strings.Contains(whole, entry) {
			t.Fatalf("no entry for %s in\n%s", entry, whole)
		}
	}
	for _, narrow := range []string{
		"./ctl", "./batch/...", "-enable=uncheckederr", "-disable=uncheckederr/discarded", "-tests=false", "-tags=",
		"-config=off.yaml", "-config=excluded.yaml", "-config=kinds.yaml",
	} {
		conflictlint(t, "-tags=extra", narrow, "-write-baseline=accepted").want(exitClean, "", "wrote accepted; kept ")
		if got := drivertest.Read(t, "accepted"); got != whole {
			t.Fatalf("%s: got\n%swant\n%s", narrow, got, whole)
		}
		if r := conflictlint(t, "-tags=extra", narrow, "-baseline=accepted").want(exitClean, ""); strings.Contains(r.stderr, "stale") {
			t.Errorf("%s: %v", narrow, r)
		}
	}
}

func TestWriteBaselineDropsWhatIsGone(t *testing.T) {
	const (
		gone = "demo/ctl Deleted uncheckederr/discarded - f\n" +
			"demo/ctl_test Deleted rawupdate/stale-retry - f\n" +
			"demo/deleted F uncheckederr/discarded - f\n" +
			"demo/store Save uncheckederr/discarded - mended\n"
		foreign = "demo/ctl Reconciler.Reconcile future/check - f\n" +
			"demo/plugin F uncheckederr/discarded - f\n" +
			"elsewhere F uncheckederr/discarded - f\n"
	)
	drivertest.Enter(t, project+"-- staging/go.mod --\nmodule demo/plugin\n-- accepted --\n"+baselineHeader+gone+foreign)
	conflictlint(t, "-write-baseline=accepted", "./status").want(exitClean, "", "kept 7 entries")
	conflictlint(t, "-write-baseline=accepted").want(exitClean, "", "kept 3 entries", "dropped 4 stale entries")
	for entry := range strings.Lines(gone + foreign) {
		if kept := strings.Contains(drivertest.Read(t, "accepted"), entry); kept != strings.Contains(foreign, entry) {
			t.Errorf("%q: kept is %t", entry, kept)
		}
	}
}

func TestPruneBaseline(t *testing.T) {
	const (
		live    = "demo/ctl Reconciler.Reconcile uncheckederr/discarded demo/store.Widget Publish\r\n"
		gone    = "demo/deleted F uncheckederr/discarded - f"
		foreign = "elsewhere F uncheckederr/discarded - f\r\n"
		head    = "# conflictlint baseline v1\r\n# accepted for now\r\n"
	)
	drivertest.Enter(t, project+"-- ctl/poke.go --\n"+poke)
	conflictlint(t, only, "-prune-baseline").want(exitTrouble, discarded, "there is no baseline")
	drivertest.Write(t, "accepted", head+live+live+gone+"\r\n"+foreign)
	conflictlint(t, "-prune-baseline", "accepted").want(exitTrouble, "", "takes no file")
	conflictlint(t, only, "-baseline=accepted").want(exitFindings, "ctl/poke.go", "drops it: "+gone, "2 stale baseline entries")

	conflictlint(t, only, "-baseline=accepted", "-prune-baseline").want(exitFindings, "ctl/poke.go", "dropped 2 stale entries")
	if got := drivertest.Read(t, "accepted"); got != head+live+foreign {
		t.Errorf("got\n%s", got)
	}
}

func TestBaselineFollowsRenames(t *testing.T) {
	drivertest.Enter(t, project)
	conflictlint(t, only, "-write-baseline=accepted").want(exitClean, "")
	drivertest.Edit(t, "ctl/ctl.go", "Reconcile(", "Sync(")
	conflictlint(t, only, "-baseline=accepted", "-prune-baseline").want(exitClean, "", "renamed 1 entry", "1 in the baseline")

	drivertest.Edit(t, "ctl/ctl.go", "Publish", "Announce")
	drivertest.Edit(t, "status/status.go", "Publish", "Announce")
	conflictlint(t, only, "-baseline=accepted").want(exitClean, "", "1 in the baseline")

	// The old function is still there, so the call is of another one.
	drivertest.Write(t, "status/old.go", "package status\n\nfunc Publish() {}\n")
	conflictlint(t, only, "-baseline=accepted").want(exitFindings, discarded, "demo/ctl Reconciler.Sync ")
}

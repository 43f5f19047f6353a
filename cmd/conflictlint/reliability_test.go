package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func same(t *testing.T, what string, got, want result) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v\nwant %v", what, got, want)
	}
}

func withCache(t *testing.T, cache string, args ...string) result {
	t.Setenv("CONFLICTLINT_CACHE", cache)
	return conflictlint(t, args...)
}

func TestCacheFollowsRandomEdits(t *testing.T) {
	drivertest.Enter(t, project+"-- "+config.FileName+" --\nchecks: {uncheckederr/discarded: error}\nhelpers: {status-syncs: []}\n")
	cache, tags, pattern := t.TempDir(), "", "./..."
	swap := func(file, a, b string) func() {
		return func() {
			drivertest.Edit(t, file, a, b)
			a, b = b, a
		}
	}
	edits := []func(){
		swap("store/store.go", "return c.UpdateStatus(w)", "return error(nil)"),
		swap("store/store.go", "func Save", "\nfunc  Save"),
		swap("store/store.go", "error {\n", "error { //conflictlint:ignore rawupdate/plain on purpose\n"),
		swap("status/status.go", `w.Status = "ready"`, `if w.Status == "ready" { return nil }; w.Status = "ready"`),
		swap("ctl/ctl.go", "status.Publish(r.c, w)", "_ = status.Publish(r.c, w)"),
		swap("ctl/ctl_test.go", "Reconciler", "Undefined"),
		swap(config.FileName, "discarded: error", "discarded: note"),
		swap(config.FileName, "[]", "[Save]"),
		func() { tags = map[string]string{"": "extra"}[tags] },
		func() { pattern = map[string]string{"./...": "./ctl", "./ctl": "./..."}[pattern] },
	}
	random, outputs := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for step := range 40 {
		edits[random.IntN(len(edits))]()
		args := []string{"-format=json", "-tags=" + tags, pattern}
		want := withCache(t, "off", args...)
		same(t, fmt.Sprint("step ", step), withCache(t, cache, args...), want)
		outputs[want.stdout] = true
	}
	if len(outputs) < 10 {
		t.Errorf("the edits gave only %d different outputs", len(outputs))
	}
}

func TestOutputIsTheSameEverywhere(t *testing.T) {
	dir := drivertest.Enter(t, project)
	cache := t.TempDir()
	for _, args := range [][]string{{"-format=json", "-tags=extra"}, {"map"}} {
		t.Chdir(dir)
		want := withCache(t, "off", args...)
		if !strings.Contains(want.stdout, "ctl/ctl.go") {
			t.Fatal(want)
		}
		for _, threads := range []int{1, 8} {
			old := runtime.GOMAXPROCS(threads)
			got := withCache(t, "off", args...)
			runtime.GOMAXPROCS(old)
			same(t, fmt.Sprint(threads, " threads"), got, want)
		}
		same(t, "unwritable cache", withCache(t, filepath.Join(dir, "go.mod", "cache"), args...), want)
		same(t, "empty cache", withCache(t, cache, args...), want)
		same(t, "full cache", withCache(t, cache, args...), want)

		link, moved := filepath.Join(t.TempDir(), "link"), t.TempDir()
		drivertest.Must(t, os.Symlink(dir, link))
		t.Chdir(link)
		same(t, "symbolic link", withCache(t, cache, args...), want)
		drivertest.Must(t, os.CopyFS(moved, os.DirFS(dir)))
		t.Chdir(moved)
		same(t, "moved checkout", withCache(t, cache, args...), want)
	}
}

// Whenever the kills land, what is left must be usable, so the machine's speed cannot fail this test.
func TestKilledRuns(t *testing.T) {
	self, err := os.Executable()
	drivertest.Must(t, err)
	drivertest.Enter(t, project)
	t.Setenv("CONFLICTLINT_TEST_MAIN", "1")
	original := drivertest.Read(t, "ctl/ctl.go")
	start := time.Now()
	drivertest.Must(t, exec.Command(self, only, "-fix").Run())
	whole, fixed := time.Since(start), drivertest.Read(t, "ctl/ctl.go")
	drivertest.Write(t, "ctl/ctl.go", original)
	conflictlint(t, "-write-baseline=accepted").want(exitClean, "")
	accepted, want := drivertest.Read(t, "accepted"), withCache(t, "off")

	const kills = 8
	for i := range time.Duration(kills) {
		t.Setenv("CONFLICTLINT_CACHE", t.TempDir())
		for _, action := range []string{"-write-baseline=accepted", "-fix"} {
			cmd := exec.Command(self, action)
			drivertest.Must(t, cmd.Start())
			time.Sleep(whole * (i + 1) / kills)
			_ = cmd.Process.Kill() // it may have ended
			_ = cmd.Wait()
		}
		if text := drivertest.Read(t, "ctl/ctl.go"); text != original && text != fixed {
			t.Fatalf("the source is now %q", text)
		}
		if text := drivertest.Read(t, "accepted"); text != accepted {
			t.Fatalf("the baseline is now %q", text)
		}
		drivertest.Write(t, "ctl/ctl.go", original)
		same(t, "after a kill", conflictlint(t), want)
	}
}

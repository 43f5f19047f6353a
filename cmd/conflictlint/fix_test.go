package main

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// enterChain makes a project in which each fix uncovers the next, in another package.
func enterChain(t *testing.T) {
	drivertest.Enter(t, project)
	drivertest.Edit(t, "store/store.go", "return c.UpdateStatus(w)", "c.UpdateStatus(w)\n\treturn nil")
	drivertest.Edit(t, "status/status.go", "return store.Save(c, w)", "store.Save(c, w)\n\treturn nil")
}

func chainTexts(t *testing.T) string {
	return drivertest.Read(t, "store/store.go") + drivertest.Read(t, "status/status.go") + drivertest.Read(t, "ctl/ctl.go")
}

func gitApply(t *testing.T, patch string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	cmd := exec.Command("git", "-c", "core.autocrlf=false", "apply")
	cmd.Stdin = strings.NewReader(patch)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, out, patch)
	}
}

func TestOneRunFixesAll(t *testing.T) {
	enterChain(t)
	patch := conflictlint(t, only, "-diff").stdout
	conflictlint(t, only, "-fix").want(exitClean, "", "fixed ctl/ctl.go", "fixed status/status.go", "fixed store/store.go")
	conflictlint(t, only, "-diff").want(exitClean, "")
	fixed := chainTexts(t)

	enterChain(t)
	gitApply(t, patch)
	if patched := chainTexts(t); patched != fixed {
		t.Errorf("-diff gives\n%s\nand -fix\n%s", patched, fixed)
	}
}

func TestDiffDoesNotMisleadTheCache(t *testing.T) {
	enterChain(t)
	want := withCache(t, "off")
	cache := t.TempDir()
	withCache(t, cache, "-diff")
	same(t, "after -diff", withCache(t, cache), want)
}

func TestDiffInSubfolder(t *testing.T) {
	root := drivertest.Enter(t, project)
	t.Chdir("ctl")
	conflictlint(t, only, "-diff").want(exitFindings, "--- a/ctl.go\n")
	t.Chdir("../store")
	r := conflictlint(t, only, "-diff", "../...").want(exitFindings, "--- a/ctl/ctl.go\n+++ b/ctl/ctl.go\n", "apply it in ..\n")
	t.Chdir(root)
	gitApply(t, r.stdout)
	conflictlint(t, only).want(exitClean, "")
}

func TestFixKeepsHowFileIsSaved(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	drivertest.Enter(t, project)
	save := func(text string) string {
		return "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n")
	}
	text := drivertest.Read(t, "ctl/ctl.go")
	want := save(strings.Replace(text, "status.Publish(r.c, w)\n\treturn nil", "return status.Publish(r.c, w)", 1))
	drivertest.Must(t, os.Remove("ctl/ctl.go"))
	drivertest.Must(t, os.Mkdir("twin", 0o750))
	links := []string{"ctl/ctl.go", "twin/ctl.go"}
	for _, link := range links {
		drivertest.Must(t, os.Symlink("../shared.txt", link))
	}
	for name, fix := range map[string]func(){
		"-fix":  func() { conflictlint(t, only, "-fix").want(exitClean, "", "fixed shared.txt") },
		"-diff": func() { gitApply(t, conflictlint(t, only, "-diff").stdout) },
	} {
		drivertest.Write(t, "shared.txt", save(text))
		fix()
		for _, file := range append(links, "shared.txt") {
			if got := drivertest.Read(t, file); got != want {
				t.Errorf("after %s, %s holds %q, want %q", name, file, got, want)
			}
		}
	}
}

// No fix is known to break the code, so this test spoils one.
func TestFixThatDoesNotCompile(t *testing.T) {
	for _, spoilt := range []string{"return (", "return nowhere, "} {
		drivertest.Enter(t, project)
		before := drivertest.Read(t, "ctl/ctl.go")
		var stderr strings.Builder
		c := &command{ctx: t.Context(), stdout: io.Discard, stderr: &stderr}
		c.options.Patterns = []string{"./..."}
		r := c.analyse()
		for _, it := range r.Findings {
			if it.Fix != nil {
				it.Fix.Edits[0].New = spoilt
			}
		}
		_, err := c.fix(r)
		drivertest.Must(t, err)
		const want = `ctl/ctl.go:15:2: the fix "Return the error" for uncheckederr/discarded is left out`
		if after := drivertest.Read(t, "ctl/ctl.go"); after != before || !strings.Contains(stderr.String(), want) {
			t.Errorf("with %q, the messages are\n%s\nand the file is\n%s", spoilt, &stderr, after)
		}
	}
}

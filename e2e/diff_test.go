//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMakeDiff(t *testing.T) {
	p := stubs(t)
	diff := func(base string) (string, int) {
		stdout, _, code := p.run("make", "-s", "-o", "build", "-C", must(filepath.Abs("..")), "diff", "BASE="+base, "DIR="+p.dir)
		return stdout, code
	}
	if got, code := diff(bin("conflictlint")); got != "" || code != 0 {
		t.Errorf("against itself: exit %d\n%s", code, got)
	}
	old := filepath.Join(p.dir, "old build")
	if err := os.WriteFile(old, []byte("#!/bin/sh\nexec '"+bin("conflictlint")+"' -disable "+discarded+" \"$@\"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	if got, code := diff(old); code != 0 || !strings.Contains("\n"+got, "\n+ctl/ctl.go:9:2: error: ") {
		t.Errorf("against a build that lacks a check: exit %d\n%s", code, got)
	}
	p.write("bad/bad.go", "package bad\nvar _ = nothing")
	if got, code := diff(old); got != "" || code == 0 {
		t.Errorf("on code that does not compile: exit %d\n%s", code, got)
	}
}

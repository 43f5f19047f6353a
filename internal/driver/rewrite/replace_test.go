package rewrite

import (
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

func TestReplaceKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs file modes and symbolic links")
	}
	drivertest.Enter(t, "-- f --\nold")
	drivertest.Must(t, os.Chmod("f", 0o751))
	drivertest.Must(t, os.Symlink("f", "link"))
	drivertest.Must(t, Replace("link", []byte("new")))
	info, err := os.Stat("f")
	drivertest.Must(t, err)
	if text := drivertest.Read(t, "f"); text != "new" || info.Mode() != 0o751 {
		t.Errorf("the file holds %q, with mode %v", text, info.Mode())
	}
	if entries, _ := os.ReadDir("."); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestReplaceRefusesFolder(t *testing.T) {
	drivertest.Enter(t, "-- d/f --\nold")
	wantError(t, Replace("d", nil), "not a regular file")
}

// TestDraftIsOutOfSight leaves a draft behind, as a kill would.
func TestDraftIsOutOfSight(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	drivertest.Enter(t, "-- go.mod --\nmodule m\n-- p/p.go --\npackage p\n")
	look := func() (seen string) {
		for _, args := range [][]string{{"git", "status", "--short", "--untracked-files=all"}, {"go", "list", "-f={{.GoFiles}}{{.IgnoredGoFiles}}", "./..."}} {
			out, err := exec.Command(args[0], args[1:]...).Output()
			drivertest.Must(t, err)
			seen += string(out)
		}
		return seen
	}
	drivertest.Must(t, exec.Command("git", "init").Run())
	before := look()
	draft, _, err := stage("p", []byte("package p\n"))
	drivertest.Must(t, err)
	if after := look(); after != before || drivertest.Read(t, draft) == "" {
		t.Errorf("the tools see\n%s\nand saw\n%s", after, before)
	}
}

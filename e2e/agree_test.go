//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	discarded = "uncheckederr/discarded"
	plain     = "rawupdate/plain"
)

func ofCheck(name string) func(finding) bool {
	return func(f finding) bool { return f.Check == name }
}

func onLine(file string, line int) func(finding) bool {
	return func(f finding) bool { return f.File == file && f.Line == line }
}

// Each step below runs with the caches that the one before it left.
func TestStubs(t *testing.T) {
	p := stubs(t)
	want := p.conflictlint()
	if crossPackage := (finding{"ctl/ctl.go", 9, 2, discarded}); !slices.Contains(want, crossPackage) {
		t.Fatalf("%v is not among %v", crossPackage, want)
	}
	p.vet("./ctl") // go vet now holds results for the imports, which it wanted only facts from
	p.agree("no settings", want)

	// What a check has told as part of its findings shows on its own once that check is off.
	uncovered := p.conflictlint("-disable", "uncheckederr")
	if slices.ContainsFunc(uncovered, ofCheck(discarded)) || !slices.Contains(uncovered, finding{"ctl/ctl.go", 14, 2, "rawupdate/unretried"}) {
		t.Fatalf("without uncheckederr: %v", uncovered)
	}
	p.write(".conflictlint.yaml", "checks: {uncheckederr: off}")
	p.agree("a check off", uncovered)

	p.write(".conflictlint.yaml", "checks: {uncheckederr: default}")
	p.write("status/.conflictlint.yaml", "checks: {all: note}")
	p.agree("a nested file", p.without(want, func(f finding) bool { return f.File == "status/status.go" }))

	p.write("status/.conflictlint.yaml", "")
	p.comment("store/store.go", 16, "//conflictlint:ignore uncheckederr best effort")
	want = p.without(want, func(f finding) bool { return onLine("ctl/ctl.go", 9)(f) && f.Check == discarded })
	p.agree("a directive at a write two packages away", want)

	p.comment("ctl/ctl.go", 14, "//nolint:conflictlint // best effort")
	want = p.without(want, onLine("ctl/ctl.go", 14))
	p.agree("nolint", want)

	p.write(".conflictlint.yaml", "baseline: accepted")
	p.write("status/.conflictlint.yaml", "baseline: ../accepted")
	if _, stderr, code := p.run(bin("conflictlint"), "-write-baseline", "accepted", "./..."); code != 0 {
		t.Fatal(stderr)
	}
	p.agree("a full baseline", nil)

	p.write("accepted", strings.ReplaceAll(p.read("accepted"), discarded, "uncheckederr/swallowed"))
	p.agree("an edited baseline", p.without(want, func(f finding) bool { return f.Check != discarded }))
}

func TestHelpers(t *testing.T) {
	p := stubs(t)
	p.write("store/flush.go", "package store\n\nfunc Flush() error { return nil }\n\nfunc Close() error { return Flush() }\n")
	p.write("ctl/close.go", "package ctl\n\nimport \"example.com/stubs/store\"\n\nfunc Close() {\n\tstore.Close()\n}\n")
	want := p.conflictlint("-enable", discarded)
	p.write(".conflictlint.yaml", "checks: {all: off, "+discarded+": default}")
	p.agree("no helper", want)
	p.write(".conflictlint.yaml", p.read(".conflictlint.yaml")+"\nhelpers: {status-syncs: [example.com/stubs/store.Flush]}")
	p.agree("a helper", sorted(append(want, finding{"ctl/close.go", 6, 2, discarded})))
}

func TestCgo(t *testing.T) {
	p := stubs(t)
	if enabled, _, _ := p.run("go", "env", "CGO_ENABLED"); strings.TrimSpace(enabled) != "1" {
		t.Skip("cgo is off")
	}
	p.write("native/native.go", `package native

// int one() { return 1; }
import "C"

import "example.com/stubs/store"

func Sync(c store.Client, w *store.Widget) {
	_ = C.one()
	store.Save(c, w)
	store.Save(c, w) //conflictlint:ignore uncheckederr,rawupdate best effort
}
`)
	want := p.conflictlint()
	if !slices.Contains(want, finding{"native/native.go", 10, 2, discarded}) || slices.Contains(want, finding{"native/native.go", 11, 2, discarded}) {
		t.Errorf("got %v", want)
	}
	for driver, got := range map[string][]finding{"go vet": p.vet("./..."), "golangci-lint": p.golangci()} {
		if !slices.Equal(got, want) {
			t.Errorf("%s gives\n%v\nwant\n%v", driver, got, want)
		}
	}
}

func TestBadSettingsFailEveryDriver(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{".conflictlint.yaml", "\nchekcs:", `.conflictlint.yaml:2: unknown key "chekcs"; the nearest is "checks"`},
		{"ctl/.conflictlint.yaml", "baseline: ctl.go", "ctl.go:1: not a baseline"},
		{"ctl/b.go", "package ctl\n\n//conflictlint:ignore rawupdat why\nvar _ = 0\n", `the nearest is "rawupdate"`},
	} {
		p := stubs(t)
		p.write(c.file, c.content)
		for _, args := range [][]string{
			{bin("conflictlint"), "-fail-on", "never", "./..."},
			{"go", "vet", "-vettool=" + bin("conflictlint"), "-fail-on=never", "./..."},
			{bin("golangci-lint"), "run", "--allow-parallel-runners"},
			{bin("rawupdate"), "-fail-on", "never", "./..."},
		} {
			// golangci-lint's log escapes quotes.
			stdout, stderr, code := p.run(args[0], args[1:]...)
			if out := strings.ReplaceAll(stdout+stderr, `\"`, `"`); code == 0 || !strings.Contains(out, c.want) {
				t.Errorf("%s exited %d, and does not say %s:\n%s", args[0], code, c.want, out)
			}
		}
		if got := p.gopls(); !slices.ContainsFunc(got, func(f finding) bool { return strings.Contains(f.Check, c.want) }) {
			t.Errorf("gopls does not say %s: %v", c.want, got)
		}
	}
}

func TestExample(t *testing.T) {
	p := example(t)
	want := p.conflictlint()
	first := func(check string) finding {
		i := slices.IndexFunc(want, ofCheck(check))
		if i < 0 {
			t.Fatalf("%s is not among %v", check, want)
		}
		return want[i]
	}
	crossPackage, swallowed, unguarded := first(discarded), first("uncheckederr/swallowed"), first("statuswrite/unguarded")
	if line := strings.Split(p.read(crossPackage.File), "\n")[crossPackage.Line-1]; !strings.Contains(line, "status.SyncStatus(") {
		t.Fatalf("%v is not at the call into another package", crossPackage)
	}
	p.agree("no settings", want)

	// No source changes in this step, so only our hash tells the drivers that their caches are out of date.
	if _, stderr, code := p.run(bin("conflictlint"), "-enable", discarded, "-write-baseline", "accepted", "./..."); code != 0 {
		t.Fatal(stderr)
	}
	p.write(".conflictlint.yaml", "baseline: accepted\nrules: [{kinds: ConfigMap, checks: {all: note}}]")
	p.agree("settings and a baseline", p.without(p.without(want, ofCheck(discarded)), ofCheck(swallowed.Check)))

	// Each of these lines has a finding of rawupdate too, which is the same fault.
	if err := os.Remove(filepath.Join(p.dir, ".conflictlint.yaml")); err != nil {
		t.Fatal(err)
	}
	p.comment(unguarded.File, unguarded.Line, "//conflictlint:ignore statuswrite the count changes often")
	p.comment(swallowed.File, swallowed.Line, "//nolint:conflictlint // best effort")
	p.agree("directives", []finding{crossPackage})
}

// The finding stands at line 9, and stood at the write on line 11 in the first release.
func TestNolintAtTheWriteOfAMovedFinding(t *testing.T) {
	const file = "ctl/order.go"
	p := stubs(t)
	p.write(file, `package ctl

import "example.com/stubs/store"

type Reconciler struct{ client store.Client }

func (r *Reconciler) Reconcile(w *store.Widget, names map[string]bool) error {
	for name := range names {
		w.Members = append(w.Members, name)
	}
	return r.client.Update(w)
}
`)
	p.write("store/store.go", strings.Replace(p.read("store/store.go"), "Spec, Status string", "Spec, Status string; Members []string", 1))
	p.write(".conflictlint.yaml", "checks: {all: off, statuswrite/unstable-order: default}")
	p.agree("no comment", []finding{{file, 9, 15, "statuswrite/unstable-order"}})
	p.comment(file, 11, "//nolint:conflictlint // one name at most")
	p.agree("nolint", nil)
}

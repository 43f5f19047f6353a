//go:build e2e

package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestPluginSettings(t *testing.T) {
	p := stubs(t)
	all, base := p.conflictlint(), p.read(".golangci.yml")
	set := func(settings string) {
		p.write(".golangci.yml", strings.Replace(base, "# settings:", "settings: "+settings, 1))
	}

	p.write("other.yaml", "checks: {all: off}")
	set("{config: other.yaml, checks: {" + discarded + ": default}}")
	if got, want := p.golangci(), p.without(all, func(f finding) bool { return f.Check != discarded }); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}

	set("{failon: note}")
	if _, stderr, code := p.run(bin("golangci-lint"), golangciArgs...); code < 2 || !strings.Contains(stderr, "the nearest is") {
		t.Errorf("a misspelt setting: exit %d\n%s", code, stderr)
	}
}

// golangci-lint is given no notes, but the editor shows them, so a comment that silences one is in use.
func TestNolintOnNote(t *testing.T) {
	p := stubs(t)
	p.write(".conflictlint.yaml", "checks: {all: note}")
	p.comment("ctl/ctl.go", 14, "//nolint:conflictlint // best effort")
	p.comment("ctl/ctl.go", 13, "//nolint:conflictlint // silences nothing")
	if got := p.golangci(); len(got) != 1 || got[0].Line != 13 || !strings.Contains(got[0].Check, "is unused") {
		t.Errorf("got %v, want only nolintlint's finding on line 13", got)
	}
}

func TestVetFlags(t *testing.T) {
	p := stubs(t)
	want := p.conflictlint("-disable=" + discarded)
	if slices.Equal(want, p.conflictlint()) {
		t.Fatalf("the flag changes nothing: %v", want)
	}
	if got := p.vet("-disable="+discarded, "./..."); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSingleAnalyzerCommands(t *testing.T) {
	p := stubs(t)
	p.write("ctl/reconcile.go", `package ctl

import "example.com/stubs/store"

type Reconciler struct{ client store.Client }

func (r *Reconciler) Reconcile(w *store.Widget) error {
	w.Status = "ready"
	return r.client.UpdateStatus(w)
}
`)
	for _, name := range []string{"rawupdate", "uncheckederr", "statuswrite"} {
		want := p.conflictlint("-enable", name)
		if len(want) == 0 {
			t.Errorf("%s has nothing to find", name)
		}
		for _, args := range [][]string{{bin(name), "./..."}, {"go", "vet", "-vettool=" + bin(name), "./..."}} {
			_, stderr, code := p.run(args[0], args[1:]...)
			for _, f := range want {
				if code == 0 || !strings.Contains(stderr, f.File+":"+strconv.Itoa(f.Line)+":") {
					t.Errorf("%s exited %d, and misses %v:\n%s", args, code, f, stderr)
				}
			}
		}
	}
}

func TestEditor(t *testing.T) {
	const file = "ctl/new.go"
	const clean = "package ctl\n\nimport (\n\t\"example.com/stubs/status\"\n\t\"example.com/stubs/store\"\n)\n\n" +
		"func Finish(c store.Client, w *store.Widget) error {\n\treturn status.Publish(c, w)\n}\n"
	faulty := strings.Replace(clean, "return status.Publish(c, w)", "status.Publish(c, w)\n\treturn nil", 1)
	p := stubs(t)
	p.write(".conflictlint.yaml", "checks: {rawupdate: off}")
	p.write(file, clean)
	e := p.startEditor()
	defer e.stop()
	e.open(file)
	if got := e.pull(file); len(got) != 0 {
		t.Fatalf("before the edit: %+v", got)
	}

	e.change(file, nil, faulty)
	if len(e.pull(file)) == 0 { // or await would never return
		t.Fatal("the edit gives no diagnostic")
	}
	e.change(file, nil, "\n"+faulty)
	d := e.await(file, 10)
	if d.Severity != severityError || !strings.HasSuffix(d.CodeDescription.Href, "uncheckederr.md#discarded") {
		t.Errorf("after the edit: %+v", d)
	}
	if len(d.RelatedInformation) == 0 || d.RelatedInformation[0].Location.URI != e.uri("store/store.go") {
		t.Errorf("the write is not the related place: %+v", d.RelatedInformation)
	}

	e.quickFix(file, d)
	if got := e.pull(file); len(got) != 0 {
		t.Errorf("after the fix: %+v", got)
	}

	p.write(".conflictlint.yaml", "checks: {rawupdate: off, uncheckederr: note}")
	e.change(file, nil, faulty+"\n// Settings are read again at the next edit.\n")
	if got := e.pull(file); len(got) != 1 || got[0].Severity != severityInformation {
		t.Errorf("as a note: %+v", got)
	}

	e.open("status/status.go")
	e.change("status/status.go", nil, p.read("status/status.go")+"\nvar _ int = half\n")
	e.change(file, nil, strings.Replace(faulty, "status.Publish(c, w)", "_ = status.Publish\n\tc.Update(w)", 1))
	if got := e.pull(file); len(got) != 1 {
		t.Errorf("with a type error in an import: %+v", got)
	}
	if p.read(file) != clean {
		t.Error("the buffer was saved")
	}
}

package driver_test

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
	"github.com/conflictlint/conflictlint/internal/testutil/synth"
)

// enterImporters makes a project whose findings in package top need the summaries of an indirect import,
// and the controllers of a direct one. It returns the outcome of a first run.
func enterImporters(t *testing.T) *driver.Outcome {
	t.Helper()
	p := synth.Imports(2)
	p["save/save.go"] = "package save\nimport \"demo/api\"\nfunc Status" + synth.Params + " error { return c.Status().Update(w) }"
	p["via/via.go"] = "package via\nimport (\"demo/api\"; \"demo/save\")\nfunc Save" + synth.Params + " error { return save.Status(c, w) }"
	p["top/top.go"] = "package top\nimport (\"demo/api\"; \"demo/via\"; _ \"demo/p1\")\nfunc Reconcile" + synth.Params + " { via.Save(c, w) }\n"
	enter(t, p)
	first := lint(t)
	for _, name := range []string{"uncheckederr/discarded", "writefight/shared-status"} {
		if !slices.ContainsFunc(first.Findings, func(it report.Item) bool { return it.Check == name && filepath.Base(it.Pos.File) == "top.go" }) {
			t.Fatalf("no %s in top.go among %v", name, first.Findings)
		}
	}
	return first
}

func wantSame(t *testing.T, got, want *driver.Outcome) {
	t.Helper()
	if !reflect.DeepEqual(got.Findings, want.Findings) {
		t.Errorf("got\n%v\nwant\n%v", got.Findings, want.Findings)
	}
}

func TestFactsSurviveGob(t *testing.T) {
	first := enterImporters(t)
	t.Setenv("CONFLICTLINT_CACHE", "off")
	var decoded atomic.Int32
	run := model.Analyzer.Run
	t.Cleanup(func() { model.Analyzer.Run = run })
	model.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		export := pass.ExportPackageFact
		pass.ExportPackageFact = func(fact analysis.Fact) {
			var wire bytes.Buffer
			back := new(model.Fact)
			if err := gob.NewEncoder(&wire).Encode(fact); err != nil {
				t.Error(err)
			} else if err := gob.NewDecoder(&wire).Decode(back); err != nil {
				t.Error(err)
			}
			decoded.Add(1)
			export(back)
		}
		return run(pass)
	}
	wantSame(t, lint(t), first)
	if got := int(decoded.Load()); got != first.Packages {
		t.Errorf("decoded %d facts, want %d", got, first.Packages)
	}
}

func TestCachedFacts(t *testing.T) {
	first := enterImporters(t)
	edit := func() { drivertest.Write(t, "top/top.go", drivertest.Read(t, "top/top.go")+"\n") }
	edit()
	restored := lint(t)
	if want := []string{"demo/top"}; !slices.Equal(restored.Analysed, want) {
		t.Errorf("analysed %q, want %q", restored.Analysed, want)
	}
	if got, want := len(restored.Findings), len(first.Findings); got != want {
		t.Errorf("%d findings from cached facts, want %d", got, want)
	}

	for eighth := range 8 {
		entries, err := filepath.Glob(filepath.Join(os.Getenv("CONFLICTLINT_CACHE"), "*"))
		drivertest.Must(t, err)
		for _, entry := range entries {
			data := []byte(drivertest.Read(t, entry))
			data[len(data)*eighth/8] ^= 1
			drivertest.Write(t, entry, string(data))
		}
		again := lint(t)
		wantSame(t, again, first)
		if !slices.Equal(again.Analysed, first.Analysed) {
			t.Errorf("with a bit flipped at %d/8, analysed %q, want %q", eighth, again.Analysed, first.Analysed)
		}
	}
}

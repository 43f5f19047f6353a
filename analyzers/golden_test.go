package analyzers_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/output"
)

var update = flag.Bool("update", false, "rewrite the findings.golden files")

// inLibrary matches a place in the module cache, which differs between machines and releases.
var inLibrary = regexp.MustCompile(`[^\s(]*@v[^/]*/(\S+\.go):\d+(:\d+)?`)

// matchGolden holds a folder's findings, of every check and with all their words and places, against its findings.golden.
func matchGolden(t *testing.T, dir string, found []report.Item) {
	t.Helper()
	var text bytes.Buffer
	for _, it := range report.Shown(found) {
		// One at a time, or the text would reorder them and cut some short.
		r := &output.Report{Outcome: &driver.Outcome{Summary: report.Summary{Findings: []report.Item{it}}}, Dir: dir}
		if err := output.Formats["text"](&text, r); err != nil {
			t.Fatal(err)
		}
	}
	got, file := inLibrary.ReplaceAll(text.Bytes(), []byte("library/$1")), filepath.Join(dir, "findings.golden")
	if *update {
		if err := os.WriteFile(file, got, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := udiff.Unified(file, "now", string(bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n"))), string(got)); diff != "" {
		t.Errorf("the findings have changed; if that is right, run go test ./analyzers -run Fixtures -update\n%s", diff)
	}
}

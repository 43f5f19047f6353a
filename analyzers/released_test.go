package analyzers_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// unpackReleased copies an archive into the directory "released" of a scratch module, and returns the module's root.
func unpackReleased(t *testing.T, name string) (root string, archive *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	root = scratchModule(t)
	if err := os.CopyFS(filepath.Join(root, "released"), files); err != nil {
		t.Fatal(err)
	}
	return root, archive
}

// TestReleasedFiles shows that an upgrade does not fail a project which the first release passed: its settings
// and comments still hold, and each entry of its baseline still accepts a finding.
func TestReleasedFiles(t *testing.T) {
	root, archive := unpackReleased(t, "testdata/released.txtar")
	outcome, err := lint(t, root, "./released/...")
	if err != nil {
		t.Fatal(err)
	}
	accepted := 0
	for _, it := range outcome.Findings {
		switch {
		case it.Baselined:
			accepted++
		case it.Fails:
			t.Errorf("%s: the baseline does not accept %q", it.Pos, it.Key)
		}
		if filepath.Base(it.Pos.File) == "legacy.go" && it.Level != check.Note {
			t.Errorf("%s: a rule makes this a note, not a %s", it.Pos, it.Level)
		}
	}
	entries := strings.Count(string(archive.Files[len(archive.Files)-1].Data), "\n"+fixtureModule)
	if accepted != entries || entries == 0 {
		t.Errorf("%d of %d entries accept a finding; stale: %q", accepted, entries, outcome.Stale)
	}
	if len(outcome.Unused)+len(outcome.Unmatched)+len(outcome.Hints) > 0 {
		t.Errorf("these have no effect: %v %v %v", outcome.Unused, outcome.Unmatched, outcome.Hints)
	}
}

func TestReleasedBaselinesAcceptCoveredFindings(t *testing.T) {
	for baseline, expectedFailureCount := range map[string]int{"baseline-6715dda": 0, "baseline-01ef5fc": 0, "none": 4} {
		t.Run(baseline, func(t *testing.T) {
			root, _ := unpackReleased(t, "testdata/released-notes.txtar")
			if expectedFailureCount == 0 {
				drivertest.Write(t, filepath.Join(root, "released", config.FileName), "baseline: "+baseline)
			}
			outcome, err := lint(t, root, "./released/...")
			if err != nil {
				t.Fatal(err)
			}
			failures := slices.DeleteFunc(report.Shown(outcome.Findings), func(it report.Item) bool { return !it.Fails })
			if len(failures) != expectedFailureCount || len(outcome.Stale)+len(outcome.Unused) > 0 {
				t.Errorf("expected %d failures, got %v; stale entries: %v; unused directives: %v", expectedFailureCount, failures, outcome.Stale, outcome.Unused)
			}
		})
	}
}

package analyzers_test

import (
	"slices"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// TestAssumedPremises checks that a claim which depends on an assumed watch, start or writer is a note with a gap.
func TestAssumedPremises(t *testing.T) {
	tests := []struct {
		check, directory string
		expected         tristate.Cause
	}{
		{"statuswrite/unstable-value", "queues/unregistered", tristate.AssumedWatch},
		{"rawupdate/flaky-test", "cluster", tristate.AssumedStart},
		{"writefight/blind-replace", "answered", tristate.AssumedWriter},
	}
	var patterns []string
	for _, test := range tests {
		patterns = append(patterns, "./"+test.check+"/"+test.directory)
	}
	outcome, err := lint(t, resolveDirectory(t, "../testdata/src"), patterns...)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		index := slices.IndexFunc(outcome.Gaps, func(v report.OpenVerdict) bool { return v.Check == test.check && v.Gap.Cause == test.expected })
		if index < 0 {
			t.Errorf("%s has no gap with cause %q", test.check, test.expected)
			continue
		}
		file := outcome.Gaps[index].Pos.File
		if !slices.ContainsFunc(outcome.Findings, func(it report.Item) bool {
			return it.Check == test.check && it.Pos.File == file && it.Level == check.Note
		}) {
			t.Errorf("%s has a gap in %s, but no note", test.check, file)
		}
	}
}

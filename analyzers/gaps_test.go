package analyzers_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

// TestUnknownOptionsLeaveGaps checks that the fixtures which have no finding because an option is unknown have a gap.
func TestUnknownOptionsLeaveGaps(t *testing.T) {
	for _, test := range []struct {
		module, check, directory string
		expected                 []string
	}{
		{"src", "statuswrite/unstable-order", "encoding", []string{
			"unknown.go: the source of an option of Marshal is not known",
			"unknown.go: the source of an option of Marshal is not known",
			"unknown.go: the source of an interface value that Marshal encodes is not known",
		}},
		{"latest", "runaway/duplicate-create", "...", []string{
			"configured.go: the source of EnableReadYourWritesConsistency is not known",
			"flagged.go: the source of EnableReadYourWritesConsistency is not known",
		}},
	} {
		t.Run(test.check, func(t *testing.T) {
			outcome, err := lint(t, resolveDirectory(t, "../testdata/"+test.module), "./"+test.check+"/"+test.directory)
			if err != nil {
				t.Fatal(err)
			}
			var gaps []string
			for _, verdict := range outcome.Gaps {
				if verdict.Check == test.check {
					gaps = append(gaps, fmt.Sprintf("%s: %s", filepath.Base(verdict.Pos.File), verdict.Gap))
				}
			}
			if !slices.Equal(gaps, test.expected) {
				t.Errorf("got gaps %q\nexpected %q", gaps, test.expected)
			}
		})
	}
}

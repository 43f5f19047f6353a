package analyzers_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// TestExamples holds the example operators to what their README says.
func TestExamples(t *testing.T) {
	for name, want := range map[string][]string{
		"operator": {
			"health.go statuswrite/unguarded",
			"website.go uncheckederr/discarded",
			"website.go uncheckederr/swallowed",
		},
		"corrected": nil,
	} {
		t.Run(name, func(t *testing.T) {
			outcome, err := lint(t, resolveDirectory(t, "../examples/"+name), "./...")
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, it := range report.Shown(outcome.Findings) {
				if it.Fails {
					got = append(got, fmt.Sprintf("%s %s", filepath.Base(it.Pos.File), it.Check))
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("failing findings:\n got %q\nwant %q", got, want)
			}
			if len(outcome.Controllers) != 2 || outcome.UnknownKind != 0 {
				t.Errorf("%d controllers and %d writes of unknown kind, want 2 and 0", len(outcome.Controllers), outcome.UnknownKind)
			}
		})
	}
}

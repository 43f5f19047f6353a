package analyzers_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// A limit may cut off any call, a retry's predicate too. That leaves gaps, and is no reason for an analyzer to fail.
func TestTightLimitsCauseNoInternalError(t *testing.T) {
	for _, limit := range []*tristate.Limit{tristate.Steps, tristate.HelperShare, tristate.CallDepth} {
		t.Run(string(limit.Name), func(t *testing.T) {
			defer limit.SetForTest(2)()
			outcome, err := lint(t, resolveDirectory(t, "../testdata/src"), "./rawupdate/...", "./uncheckederr/...")
			if err != nil || len(outcome.Findings) == 0 {
				t.Errorf("want findings and no error, got %v", err)
			}
		})
	}
}

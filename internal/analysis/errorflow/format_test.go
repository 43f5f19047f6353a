package errorflow

import (
	"slices"
	"testing"
)

func TestWrappedOperands(t *testing.T) {
	for format, want := range map[string][]int{
		"saving: %v":        nil,
		"%w: %v":            {0},
		"%s: %w, %w":        {1, 2},
		"100%% of %d: %w":   {1},
		"%%w":               nil,
		"%*d %-8.2f %w":     {3},
		"%[2]w after %[1]s": {1},
		"%[3]s %[1]s %w":    {1},
		"ends in %":         nil,
	} {
		if got := wrappedOperands(format); !slices.Equal(got, want) {
			t.Errorf("%q wraps operands %v, want %v", format, got, want)
		}
	}
}

package nondeterminism

import (
	"strconv"
	"time"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// isFine reports whether a time is stored to better than a second.
func isFine(s *provenance.Step) bool {
	fine := false
	for step := range s.Trail {
		switch v := step.Value; {
		case v == nil:
		case catalog.SecondTimes.Has(v.Type.Name) && step.Whole, v.Call.Names(catalog.ToSeconds):
			return false
		case v.Role() == catalog.Rounds:
			if unitOf(v) >= time.Second {
				return false
			}
		case v.Call.Names(catalog.TimeLayouts):
			layout, _ := v.Call.Args[len(v.Call.Args)-1].Const()
			return catalog.FineLayouts.Has(layout)
		case v.Call != nil && v.Call.Effect.Is(catalog.Fine), catalog.FineTimes.Has(v.Type.Name):
			fine = true
		case v.Call.Names(catalog.Printers):
			return true
		}
	}
	return fine
}

// unitOf returns the unit to which a value is rounded, or an hour if that is not a constant.
func unitOf(rounded *valueflow.Value) time.Duration {
	text, _ := rounded.Call.Operands()[0].Const()
	nanoseconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return time.Hour
	}
	return time.Duration(nanoseconds)
}

// isRoundedAway reports whether a time is rounded so far that one pass after another finds the same.
func isRoundedAway(rounded *valueflow.Value) bool { return unitOf(rounded) > time.Second }

package tristate_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

const collectKeys = "var keys []string; for k := range w.Spec.Settings { keys = append(keys, k) }; "

// defects holds reconcilers that each have a finding of the check in Want.
var defects = []flowtest.Case{
	{Want: "lostwrite/wrong-endpoint", Body: `w.Spec.Size = 1; w.Status.Size = 1; w.Status.Phase = "Ready"` + send},
	{Want: "statuswrite/unstable-value", Body: "w.Status.Phase = fmt.Sprint(time.Now()); w.Status.Size = 1" + send},
	{Want: "statuswrite/unstable-order", Body: collectKeys + "w.Status.Members = keys; w.Status.Size = 1" + send},
	{
		Want: "statuswrite/unstable-order",
		Body: collectKeys + "if reflect.DeepEqual(keys, w.Status.Members) { return nil }; w.Status.Size = 1" + send,
	},
	{
		Want: "statuswrite/unstable-order",
		Body: collectKeys + "var all []string; for _, k := range append(append(keys, name), name) { all = append(all, k) }; w.Status.Members = all" + send,
	},
	{
		Want: "statuswrite/broken-guard",
		Body: `w.Status.Size = 1; w.Status.Phase = "Ready"; old := w.DeepCopy(); if reflect.DeepEqual(old.Status, w.Status) { return nil }` + send,
	},
	{
		Want: "statuswrite/flip-flop",
		Body: `w.Status.Phase = "Busy"; if err := c.Status().Update(w); err != nil { return err }; w.Status.Phase = "Ready"; w.Status.Size = 1` + send,
	},
	{Want: "uncheckederr/swallowed", Body: "w.Spec.Size = 1; if err := c.Update(w); err != nil { log.Print(err) }; return nil"},
}

// TestNoLimitHidesFindingSilently checks that a finding stays, or leaves a gap of its check, under each limit of a search.
func TestNoLimitHidesFindingSilently(t *testing.T) {
	check := func(t *testing.T, allowsGap bool) {
		_, outcome := flowtest.Load(t, defects, analyzers.All()...)
		for i, defect := range defects {
			isInCase := func(file string) bool { return filepath.Base(filepath.Dir(file)) == fmt.Sprint("case", i) }
			hasFinding := slices.ContainsFunc(outcome.Findings, func(it report.Item) bool { return it.Check == defect.Want && isInCase(it.Pos.File) })
			hasGap := slices.ContainsFunc(outcome.Gaps, func(v report.OpenVerdict) bool { return v.Check == defect.Want && isInCase(v.Pos.File) })
			if !hasFinding && (!allowsGap || !hasGap) {
				t.Errorf("case %d has no finding of %s; it has a gap: %t", i, defect.Want, hasGap)
			}
		}
	}
	t.Run("default", func(t *testing.T) { check(t, false) })
	for _, limit := range []*tristate.Limit{
		tristate.SourceSteps, tristate.BranchSteps, tristate.OrderSteps, tristate.Stores, tristate.Ancestors, tristate.LoadWork, tristate.FailureWalk,
	} {
		t.Run(string(limit.Name), func(t *testing.T) {
			defer limit.SetForTest(1)()
			check(t, true)
		})
	}
}

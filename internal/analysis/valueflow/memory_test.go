package valueflow_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestRepeatedLoadsYieldLinearlyManyValues(t *testing.T) {
	counts := []int{100, 1000}
	var cases []flowtest.Case
	for _, count := range counts {
		body := ""
		for i := range count {
			body += fmt.Sprintf("if w.Status.Size == %d { w.Status.Size = %d }\n", i, i+1)
		}
		cases = append(cases, flowtest.Case{Body: body + "return c.Status().Update(w)"})
	}
	packages, _ := flowtest.Load(t, cases)
	for i, count := range counts {
		valueCount, isCut := 0, false
		for w := range packages[i].Writes {
			for _, compare := range w.Graph().Compares {
				values := compare.Args[0].Args
				valueCount, isCut = valueCount+len(values), isCut || slices.ContainsFunc(values, (*valueflow.Value).IsCut)
			}
		}
		if valueCount < count || valueCount > 100*count || isCut != (count == 1000) {
			t.Errorf("%d loads yield %d values; a limit cuts some off: %t", count, valueCount, isCut)
		}
	}
}

package loops_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/loops"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestStops(t *testing.T) {
	stops := func(w *valueflow.Write) string {
		if !loops.InLoop(w) {
			return "no loop"
		}
		return flowtest.List(loops.Stops(w), func(s loops.Stop) string { return "stops, fixed " + s.IsFixed().Truth.String() })
	}
	each := func(list, onFailure string) string {
		return "var last error; for _, target := range " + list + ` {
			child := &api.Widget{}
			child.Name = target
			if err := c.Update(child); err != nil { ` + onFailure + " } }; return last"
	}
	flowtest.Ask(t, stops, []flowtest.Case{
		{Name: "one write", Body: "return c.Update(w)", Want: "no loop"},
		{Name: "a return", Body: each("w.Spec.Targets", "return err"), Want: "stops, fixed no"},
		{Name: "a break", Body: each("w.Spec.Targets", "last = err; break"), Want: "stops, fixed no"},
		{Name: "it goes on", Body: each("w.Spec.Targets", "last = err"), Want: "no"},
		{Name: "items written out", Body: each(`[]string{"a", "b"}`, "return err"), Want: "stops, fixed yes"},
	})
}

package provenance_test

import (
	"fmt"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestHistory(t *testing.T) {
	describe := func(w *valueflow.Write) string {
		h := provenance.ComputeHistory(w)
		var changed []string
		for _, c := range h.Changes {
			changed = append(changed, c.Path.String())
		}
		return fmt.Sprint("read ", h.IsRead(), ", changed ", changed, ", more ", h.Unseen().Truth)
	}
	flowtest.Ask(t, describe, []flowtest.Case{
		{Name: "untouched", Body: "return c.Update(w)", Want: "read true, changed [], more no"},
		{Name: "the latest first", Body: "w.Spec.Size = 1; w.Spec.Paused = true; return c.Update(w)", Want: "read true, changed [Spec.Paused Spec.Size], more no"},
		{Name: "in a helper", Body: "grow(&w.Spec); return c.Update(w)", Decls: "func grow(s *api.Spec) { s.Size++ }", Want: "read true, changed [Spec.Size], more no"},
		{Name: "before a copy", Body: "w.Spec.Size = 1; d := w.DeepCopy(); w.Spec.Paused = true; return c.Update(d)", Want: "read true, changed [Spec.Size], more no"},
		{Name: "wiped by a read", Body: "w.Spec.Size = 1; _ = c.Get(name, w); return c.Update(w)", Want: "read true, changed [], more no"},
		{Name: "handed to unseen code", Body: "r.unseen(w); return c.Update(w)", Want: "read true, changed [], more unknown"},
		{Name: "built", Body: "d := &api.Widget{}; d.Spec.Size = 1; return c.Update(d)", Want: "read false, changed [Spec.Size], more no"},
	})
}

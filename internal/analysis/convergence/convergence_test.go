package convergence_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestOnEveryPass(t *testing.T) {
	const send = "w.Status.Size = w.Spec.Size; return c.Status().Update(w)"
	onEveryPass := func(w *valueflow.Write) string {
		answer := convergence.GetQuery(w).RunsOnEveryReconcile(w.At)
		if answer.IsNo() && len(answer.Because) == 0 {
			return "no, with no reason"
		}
		return answer.Truth.String()
	}
	flowtest.Ask(t, onEveryPass, []flowtest.Case{
		{Name: "no branch", Body: send, Want: "yes"},
		{Name: "a branch on the spec", Body: "if w.Spec.Paused { return nil }; " + send, Want: "yes"},
		{Name: "a comparison of the field", Body: "if w.Status.Size == w.Spec.Size { return nil }; " + send, Want: "no"},
		{Name: "a comparison in a helper", Body: "if done(w) { return nil }; " + send,
			Decls: "func done(w *api.Widget) bool { return w.Status.Size == w.Spec.Size }", Want: "no"},
		{Name: "a flag", Body: "changed := false; if w.Status.Size != w.Spec.Size { changed = true }; if !changed { return nil }; " + send, Want: "no"},
		{Name: "a snapshot", Want: "no", Body: `old := w.DeepCopy(); w.Status.Size = w.Spec.Size
			if reflect.DeepEqual(old.Status, w.Status) { return nil }
			return c.Status().Update(w)`},
	})
}

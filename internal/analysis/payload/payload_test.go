package payload_test

import (
	"fmt"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestEdits(t *testing.T) {
	describe := func(w *valueflow.Write) string {
		set := payload.Of(w)
		var sent, dropped []string
		for _, e := range set.Edits {
			sent = append(sent, fmt.Sprint(e.Field, " ", e.How))
		}
		for _, e := range set.Dropped {
			dropped = append(dropped, e.Field.String())
		}
		return fmt.Sprint(sent, " without ", dropped, ", complete ", set.Complete.Truth)
	}
	flowtest.Ask(t, describe, []flowtest.Case{
		{Name: "a value", Body: "w.Spec.Size = 1; return c.Update(w)", Want: fmt.Sprintf("[Spec.Size %s] without [], complete yes", payload.Sets)},
		{Name: "an entry", Body: `w.Labels["a"] = "b"; return c.Update(w)`, Want: fmt.Sprintf("[Labels %s] without [], complete yes", payload.Merges)},
		{Name: "a deleted entry", Body: `delete(w.Labels, "a"); return c.Update(w)`, Want: fmt.Sprintf("[Labels %s] without [], complete yes", payload.Removes)},
		{Name: "a whole map", Body: "w.Labels = w.Spec.Settings; return c.Update(w)", Want: fmt.Sprintf("[Labels %s] without [], complete yes", payload.Replaces)},
		{Name: "the other endpoint's", Body: "w.Spec.Size = 1; return c.Status().Update(w)", Want: "[] without [Spec.Size], complete yes"},
		{Name: "unseen changes", Body: "r.unseen(w); return c.Update(w)", Want: "[] without [], complete unknown"},
	})
}

func TestMisrouted(t *testing.T) {
	misrouted := func(w *valueflow.Write) string {
		return flowtest.List(payload.Misrouted(w, w.Kind), func(e payload.Stray) string { return e.Field.String() })
	}
	flowtest.Ask(t, misrouted, []flowtest.Case{
		{Name: "status to main", Body: `w.Status.Phase = "Ready"; return c.Update(w)`, Want: "Status.Phase"},
		{Name: "spec to status", Body: "w.Spec.Size = 1; return c.Status().Update(w)", Want: "Spec.Size"},
		{Name: "status to status", Body: `w.Status.Phase = "Ready"; return c.Status().Update(w)`, Want: "no"},
	})
}

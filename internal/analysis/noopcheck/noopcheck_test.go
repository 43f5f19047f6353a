package noopcheck_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestBroken(t *testing.T) {
	names := map[noopcheck.FaultKind]string{noopcheck.MixedTypes: "mixed types", noopcheck.Pointers: "pointers", noopcheck.SameState: "same state"}
	broken := func(w *valueflow.Write) string {
		return flowtest.List(noopcheck.FindBrokenChecks(w, func(field.Path) bool { return true }), func(f noopcheck.Fault) string { return names[f.Is] })
	}
	unless := func(snapshot, same string) string {
		return "old := " + snapshot + "; w.Status.Size = w.Spec.Size; if " + same + " { return nil }; return c.Status().Update(w)"
	}
	const replicas = "{ return nil }; w.Spec.Replicas = &n; return c.Update(w)"
	flowtest.Ask(t, broken, []flowtest.Case{
		{Name: "a copy", Body: unless("w.DeepCopy()", "reflect.DeepEqual(old.Status, w.Status)"), Want: "no"},
		{Name: "an alias", Body: unless("w", "reflect.DeepEqual(old.Status, w.Status)"), Want: "same state"},
		{Name: "a pointer and a value", Body: unless("w.DeepCopy()", "reflect.DeepEqual(&old.Status, w.Status)"), Want: "mixed types"},
		{Name: "two pointers", Body: "n := w.Spec.Size; if w.Spec.Replicas == &n " + replicas, Want: "pointers"},
		{Name: "what they point to", Body: "n := w.Spec.Size; if *w.Spec.Replicas == n " + replicas, Want: "no"},
	})
}

func TestUnknownIsNotNo(t *testing.T) {
	const (
		declarations = "var (Equal func(a, b api.Status) bool; IsPaused func(api.Status) bool; Compute func(int) api.Status; Count func(int) int; Mutate func(*api.Widget))"
		send         = "; return c.Status().Update(w)"
	)
	cases := []flowtest.Case{
		{Name: "an unresolved comparison", Body: "old := w.DeepCopy(); w.Status.Size = 1; if Equal(old.Status, w.Status) { return nil }" + send, Want: "unknown"},
		{Name: "an unresolved call that compares nothing", Body: "w.Status.Size = 1; if IsPaused(w.Status) { return nil }" + send, Want: "no"},
		{Name: "an unresolved operand", Body: "s := Compute(1); if reflect.DeepEqual(s, w.Status) { return nil }; w.Status = s" + send, Want: "unknown"},
		{Name: "an unresolved scalar", Body: "n := Count(1); if n == w.Status.Size { return nil }; w.Status.Size = n" + send, Want: "no"},
		{
			Name: "a late snapshot, then an unresolved mutation", Want: "unknown",
			Body: "w.Status.Size = 1; old := w.DeepCopy(); Mutate(w); if reflect.DeepEqual(old.Status, w.Status) { return nil }" + send,
		},
		{
			Name: "an early snapshot, then an unresolved mutation", Want: "no",
			Body: "old := w.DeepCopy(); w.Status.Size = 1; Mutate(w); if reflect.DeepEqual(old.Status, w.Status) { return nil }" + send,
		},
	}
	for i := range cases {
		cases[i].Decls = declarations
	}
	flowtest.Ask(t, func(w *valueflow.Write) string {
		return flowtest.List(noopcheck.FindBrokenChecks(w, func(field.Path) bool { return true }), func(noopcheck.Fault) string { return "defect" })
	}, cases)
}

package valueflow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestWritesAreSeenThroughCalls(t *testing.T) {
	describe := func(w *valueflow.Write) string {
		var calls []string
		for p := range w.At.Stack {
			calls = append(calls, p.Func())
		}
		return fmt.Sprint(w.Kind, " ", w.Endpoint, " in ", strings.Join(calls, " < "))
	}
	const save = "func save(c api.Client, w *api.Widget) error { return c.Update(w) }"
	flowtest.Ask(t, describe, []flowtest.Case{
		{Name: "direct", Body: "return c.Status().Update(w)", Want: "demo/api.Widget status in Reconciler.Reconcile"},
		{Name: "a helper", Body: "return save(c, w)", Decls: save, Want: "demo/api.Widget main in save < Reconciler.Reconcile"},
		{Name: "a function value", Body: "f := save; return f(c, w)", Decls: save, Want: "demo/api.Widget main in save < Reconciler.Reconcile"},
		{Name: "a table", Body: "for _, f := range []func(api.Client, *api.Widget) error{save} { _ = f(c, w) }; return nil", Decls: save,
			Want: "demo/api.Widget main in save < Reconciler.Reconcile"},
		{Name: "an interface", Body: "var s interface{ run(*api.Widget) error } = saver{c}; return s.run(w)",
			Decls: "type saver struct{ c api.Client }\nfunc (s saver) run(w *api.Widget) error { return s.c.Update(w) }",
			Want:  "demo/api.Widget main in saver.run < Reconciler.Reconcile"},
		{Name: "a branch that a constant closes", Body: "_ = c.Update(w); return maybe(c, w, false)",
			Decls: "func maybe(c api.Client, w *api.Widget, on bool) error { if on { return c.Status().Update(w) }; return nil }",
			Want:  "demo/api.Widget main in Reconciler.Reconcile"},
	})
}

func TestOrderOfPoints(t *testing.T) {
	order := func(w *valueflow.Write) string {
		first := w.Graph().Writes[0].At
		return fmt.Sprint("reaches ", valueflow.Reaches(first, w.At), ", dominates ", valueflow.Dominates(first, w.At))
	}
	flowtest.Ask(t, order, []flowtest.Case{
		{Name: "in a row", Body: "_ = c.Update(w); return c.Update(w)", Want: "reaches true, dominates true"},
		{Name: "after a branch", Body: "if w.Spec.Paused { _ = c.Update(w) }; return c.Update(w)", Want: "reaches true, dominates false"},
		{Name: "after a return", Body: "if w.Spec.Paused { return c.Update(w) }; return c.Update(w)", Want: "reaches false, dominates false"},
		{Name: "after a helper", Body: "save(c, w); return c.Update(w)", Decls: "func save(c api.Client, w *api.Widget) { _ = c.Update(w) }",
			Want: "reaches true, dominates true"},
	})
}

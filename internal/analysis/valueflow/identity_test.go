package valueflow_test

import (
	"fmt"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

func TestIsSameObject(t *testing.T) {
	isSame := func(w *valueflow.Write) string {
		return fmt.Sprint(w.Graph().Writes[0].Identify().IsSame(w.Identify()))
	}
	read := func(key, expected string) flowtest.Case {
		return flowtest.Case{Name: "read by " + key, Body: "_ = c.Update(w); o := &api.Widget{}; _ = c.Get(" + key + ", o); return c.Update(o)", Want: expected}
	}
	flowtest.Ask(t, isSame, []flowtest.Case{
		{Name: "itself", Body: "_ = c.Update(w); return c.Update(w)", Want: "true"},
		{Name: "a copy", Body: "_ = c.Update(w.DeepCopy()); return c.Update(w)", Want: "true"},
		{Name: "a renamed copy", Body: `d := w.DeepCopy(); d.Name += "-canary"; _ = c.Update(d); return c.Update(w)`, Want: "false"},
		{Name: "after an unresolved call", Body: "_ = c.Update(w); r.unseen(w); return c.Update(w)", Want: "true"},
		{Name: "a response", Body: "o, _ := r.widgets.Update(w); _, err := r.widgets.UpdateStatus(o); return err", Want: "true"},
		{Name: "two without names", Body: "_ = c.Update(&api.Widget{}); return c.Update(&api.Widget{})", Want: "false"},
		{Name: "one item", Body: "for _, o := range All { _ = c.Update(o); _ = c.Update(o.DeepCopy()) }; return nil", Decls: "var All []*api.Widget", Want: "true"},
		{Name: "two items", Body: "_ = c.Update(All[0]); return c.Update(All[1])", Decls: "var All []*api.Widget", Want: "false"},
		{Name: "a chain of names", Body: "_ = c.Update(w); for range 3 { _ = c.Get(w.Name+name, w) }; return c.Update(w)", Want: "false"},
		read("name", "true"),
		read("w.Name", "true"),
		read(`"other"`, "false"),
	})
}

func TestAreEqual(t *testing.T) {
	compare := func(w *valueflow.Write) string {
		a, b := w.Object.Scalar(field.Status+".Phase", w.At), w.Object.Scalar(field.Namespace, w.At)
		return fmt.Sprint(w.Graph().AreEqual(a, b), w.Graph().AreDifferent(a, b))
	}
	assign := func(a, b, expected string) flowtest.Case {
		return flowtest.Case{
			Name: a + " and " + b, Body: "w.Status.Phase, w.Namespace = " + a + ", " + b + "; return c.Update(w)", Want: expected,
			Decls: `func getChildName(w *api.Widget) string { if w.Spec.Paused { return "idle" }; return fmt.Sprintf("%s-%d", w.Name, w.Spec.Size) }`,
		}
	}
	flowtest.Ask(t, compare, []flowtest.Case{
		assign(`w.Name + "-a" + "b"`, `name + "-ab"`, "true false"),
		assign("getChildName(w)", "getChildName(w.DeepCopy())", "true false"),
		assign(`w.Name + "-a"`, `w.Name`, "false false"),
		assign("time.Now().String()", "time.Now().String()", "false false"),
		assign(`"a"`, `"b"`, "false true"),
	})
}

package nondeterminism_test

import (
	"fmt"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/nondeterminism"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

const send = "; return c.Status().Update(w)"

func TestOrders(t *testing.T) {
	orders := func(w *valueflow.Write) string {
		return flowtest.List(nondeterminism.Orders(w), func(u nondeterminism.Unordered) string { return u.List.String() })
	}
	const fromMap = "var keys []string; for k := range w.Spec.Settings { keys = append(keys, k) }; "
	flowtest.Ask(t, orders, []flowtest.Case{
		{Name: "a map's keys", Body: fromMap + "w.Status.Members = keys" + send, Want: "Status.Members"},
		{Name: "sorted", Body: fromMap + "sort.Strings(keys); w.Status.Members = keys" + send, Want: "no"},
		{Name: "only counted", Body: fromMap + "w.Status.Size = len(keys)" + send, Want: "no"},
		{Name: "a slice's items", Body: "var all []string; for _, s := range w.Spec.Targets { all = append(all, s) }; w.Status.Members = all" + send, Want: "no"},
	})
}

func TestOrdersAmongManyValues(t *testing.T) {
	const valueCount = 100
	overwrite := func(name, prepare, expected string) flowtest.Case {
		body := "var keys []string; for k := range w.Spec.Settings { keys = append(keys, k) }; " + prepare + `
			text := new(string); *text = fmt.Sprint(keys)
		`
		for i := range valueCount {
			body += fmt.Sprintf("if w.Spec.Size == %d { *text = \"%[1]d\" }\n", i)
		}
		return flowtest.Case{Name: name, Body: body + "w.Status.Phase = *text" + send, Want: expected}
	}
	flowtest.Ask(t, func(w *valueflow.Write) string {
		return flowtest.List(nondeterminism.Orders(w), func(u nondeterminism.Unordered) string { return u.List.String() })
	}, []flowtest.Case{
		overwrite("the oldest value is unordered", "", "Status.Phase"),
		overwrite("the oldest value is sorted", "sort.Strings(keys)", "no"),
	})
}

func TestFlips(t *testing.T) {
	flips := func(w *valueflow.Write) string {
		return flowtest.List(nondeterminism.Flips(w), func(f nondeterminism.Flip) string { return f.Second.Field.String() })
	}
	const first = `w.Status.Phase = "Busy"; if err := c.Status().Update(w); err != nil { return err }; `
	flowtest.Ask(t, flips, []flowtest.Case{
		{Name: "two values", Body: first + `w.Status.Phase = "Ready"` + send, Want: "Status.Phase"},
		{Name: "one value twice", Body: first + `w.Status.Phase = "Busy"` + send, Want: "no"},
		{Name: "two fields", Body: first + "w.Status.Size = 1" + send, Want: "no"},
		{Name: "the first is not sent", Body: `w.Status.Phase = "Busy"; w.Status.Phase = "Ready"` + send, Want: "no"},
	})
}

package valueflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

// requests lists the verb and endpoint of each write in the trace, with the name of its object where that is a constant.
func requests(last *valueflow.Write) string {
	var all []string
	for _, w := range last.Graph().Writes {
		name, _ := w.Object.Scalar(".ObjectMeta.Name", w.At).Const()
		all = append(all, strings.TrimSpace(fmt.Sprint(w.Verb, " ", w.Endpoint, " ", name)))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

const (
	saves = `type step func(api.Client, *api.Widget) error
		func spec(c api.Client, w *api.Widget) error { return c.Update(w) }
		func status(c api.Client, w *api.Widget) error { return c.Status().Update(w) }
		`
	both = "update main, update status"
)

func TestStepsInTables(t *testing.T) {
	const each = "for _, s := range steps { _ = s(c, w) }; return nil"
	flowtest.Ask(t, requests, []flowtest.Case{
		{Name: "a variable", Body: each, Decls: saves + "var steps = []step{spec, status}", Want: both},
		{Name: "an array", Body: each, Decls: saves + "var steps = [...]step{spec, status}", Want: both},
		{Name: "a map", Body: each, Decls: saves + `var steps = map[string]step{"a": spec, "b": status}`, Want: both},
		{Name: "one key of a map", Body: `return steps["b"](c, w)`, Decls: saves + `var steps = map[string]step{"a": spec, "b": status}`, Want: "update status"},
		{Name: "any key of a map", Body: `return steps[w.Status.Phase](c, w)`, Decls: saves + `var steps = map[string]step{"a": spec, "b": status}`, Want: both},
		{Name: "built by a call", Body: each, Decls: saves + "var steps = append(first(), status)\nfunc first() []step { return []step{spec} }", Want: both},
		{Name: "registered", Body: each, Want: both,
			Decls: saves + "var steps []step\nfunc add(s ...step) { steps = append(steps, s...) }\nfunc init() { add(spec); add(status) }"},
		{Name: "registered by key", Body: each, Want: both,
			Decls: saves + `var steps = map[string]step{"a": spec}; func init() { steps["b"] = status }`},
		{Name: "a field that a constructor sets", Body: "for _, s := range Current.steps { _ = s.run(c, w) }; return nil", Want: both,
			Decls: saves + `type Plan struct{ steps []struct{ run, undo step } }; var Current *Plan
				func (p *Plan) spec(c api.Client, w *api.Widget) error { return spec(c, w) }
				func undo(c api.Client, w *api.Widget) error { return c.Update(&api.Widget{}) }
				func New() *Plan { p := &Plan{}; p.steps = []struct{ run, undo step }{{p.spec, undo}, {status, undo}}; return p }`},
		{Name: "a step that is switched off", Body: "for _, s := range steps { if s.on { _ = s.run(c, w) } }; return nil", Want: "update status",
			Decls: saves + "var steps = []struct{ on bool; run step }{{run: spec}, {on: true, run: status}}"},
	})
}

func TestLongTablesKeepEveryStep(t *testing.T) {
	const n = 300
	count := func(w *valueflow.Write) string { return fmt.Sprint(len(w.Graph().Writes)) }
	const each, one = "for _, s := range steps { _ = s(c, w) }; return nil", "func(c api.Client, w *api.Widget) error { return c.Update(w) }"
	flowtest.Ask(t, count, []flowtest.Case{
		{Name: "a literal", Body: each, Decls: saves + "var steps = []step{" + strings.Repeat(one+",", n) + "}", Want: fmt.Sprint(n)},
		{Name: "appends", Body: "var steps []step; " + strings.Repeat("steps = append(steps, "+one+"); ", n) + each, Decls: saves, Want: fmt.Sprint(n)},
	})
}

func TestConstantsSettleBranchesOnlyWhereSure(t *testing.T) {
	const do = saves + `type action struct{ kind string }
		func do(c api.Client, w *api.Widget, a action) error { switch a.kind { case "spec": return spec(c, w) }; return status(c, w) }
		`
	flowtest.Ask(t, requests, []flowtest.Case{
		{Name: "a literal argument", Body: `return do(c, w, action{kind: "spec"})`, Decls: do, Want: "update main"},
		{Name: "a field that is left out", Body: `return do(c, w, action{})`, Decls: do, Want: "update status"},
		{Name: "a pointer", Body: `a := &action{kind: "spec"}; return do(c, w, *a)`, Decls: do, Want: "update main"},
		{Name: "a field of the object", Body: `return do(c, w, action{kind: w.Status.Phase})`, Decls: do, Want: both},
		{Name: "changed in a later round", Body: `a := action{kind: "spec"}; for range 2 { _ = do(c, w, a); a.kind = "" }; return nil`, Decls: do, Want: both},
		{Name: "replaced in a later round", Body: `a := action{kind: "spec"}; for range 2 { _ = do(c, w, a); a = action{} }; return nil`, Decls: do, Want: both},
		{Name: "changed out of sight", Body: `a := action{kind: "spec"}; Hook = func() { a.kind = "" }; return do(c, w, a)`, Decls: do + "var Hook func()", Want: both},
		{Name: "a variable that is changed", Body: `return do(c, w, usual)`, Decls: do + `var usual = action{"spec"}; func Set(k string) { usual.kind = k }`, Want: both},
		{Name: "a variable that is not", Body: `return do(c, w, usual)`, Decls: do + `var usual = action{"spec"}`, Want: "update main"},
	})
}

func TestEachItemKeepsItsAction(t *testing.T) {
	const decls = saves + `type action struct{ main bool; w *api.Widget }
		func named(name string) *api.Widget { return &api.Widget{ObjectMeta: api.ObjectMeta{Name: name}} }
		func do(c api.Client, a action) error { if a.main { return spec(c, a.w) }; return status(c, a.w) }
		func plan() (all []action) { all = append(all, action{true, named("a")}); return append(all, action{w: named("b")}) }
		type edit struct{ w *api.Widget }; type report struct{ w *api.Widget }
		func each[T any](all []T, f func(T)) { for i := range all { f(all[i]) } }
		`
	const want = "update main a, update status b"
	flowtest.Ask(t, requests, []flowtest.Case{
		{Name: "a literal", Body: `for _, a := range []action{{true, named("a")}, {w: named("b")}} { _ = do(c, a) }; return nil`, Decls: decls, Want: want},
		{Name: "appends in a callee", Body: `for _, a := range plan() { if err := do(c, a); err != nil { return err } }; return nil`, Decls: decls, Want: want},
		{Name: "by index", Body: `all := plan(); for i := 0; i < len(all); i++ { _ = do(c, all[i]) }; return nil`, Decls: decls, Want: want},
		{Name: "a map", Body: `for _, a := range map[int]*action{1: {true, named("a")}, 2: {w: named("b")}} { _ = do(c, *a) }; return nil`, Decls: decls, Want: want},
		{Name: "a generic visitor", Body: `each(plan(), func(a action) { _ = do(c, a) }); return nil`, Decls: decls, Want: want},
		{Name: "an iterator", Body: `for _, a := range slices.All(plan()) { _ = do(c, a) }; return nil`, Decls: decls, Want: want},
		{Name: "collected", Body: `for _, a := range slices.Collect(slices.Values(plan())) { _ = do(c, a) }; return nil`, Decls: decls, Want: want},
		{Name: "a type switch", Decls: decls, Want: want, Body: `for _, a := range []any{edit{named("a")}, report{named("b")}} {
			switch a := a.(type) { case edit: _ = spec(c, a.w); case report: _ = status(c, a.w) } }; return nil`},
		{Name: "nested lists", Decls: decls, Want: "update main a, update main a, update status b, update status b", Body: `
			outer: for _, a := range plan() { for _, b := range plan() { if a.w.Spec.Paused { continue outer }; if do(c, b) != nil { break outer } } }; return nil`},
	})
}

func TestOutcomesSteerTheCaller(t *testing.T) {
	order := func(w *valueflow.Write) string {
		first := w.Graph().Writes[0].At
		return fmt.Sprint(valueflow.Reaches(first, w.At), valueflow.Dominates(first, w.At), valueflow.IsPostDominatedBy(first, w.At))
	}
	const (
		never, maybe, tied = "false false false", "true false false", "true true true"
		flag               = "func try(c api.Client, w *api.Widget) bool { if w.Spec.Paused { _ = c.Update(w); return true }; return false }"
		pointer            = "func try(c api.Client, w *api.Widget, did *bool) { if w.Spec.Paused { _ = c.Update(w); *did = true } }"
		enum               = "func try(c api.Client, w *api.Widget) int { if w.Spec.Paused { _ = c.Update(w); return 2 }; return 1 }"
		record             = `type result struct{ stop bool }
			func try(c api.Client, w *api.Widget) result { if w.Spec.Paused { _ = c.Update(w); return result{stop: true} }; return result{} }`
		ends, leads = " { return nil }; return c.Update(w)", " { return c.Update(w) }; return nil"
	)
	flowtest.Ask(t, order, []flowtest.Case{
		{Name: "a flag ends the pass", Body: "if try(c, w)" + ends, Decls: flag, Want: never},
		{Name: "a flag leads on", Body: "if try(c, w)" + leads, Decls: flag, Want: tied},
		{Name: "by address, ending", Body: "var did bool; try(c, w, &did); if did" + ends, Decls: pointer, Want: never},
		{Name: "by address, leading on", Body: "var did bool; try(c, w, &did); if did" + leads, Decls: pointer, Want: tied},
		{Name: "a local flag", Body: "did := false; if w.Spec.Paused { _ = c.Update(w); did = true }; if !did" + leads, Want: never},
		{Name: "an enum", Body: "if try(c, w) == 2" + ends, Decls: enum, Want: never},
		{Name: "a struct", Body: "if res := try(c, w); res.stop" + ends, Decls: record, Want: never},
		{Name: "either answer", Body: "if try(c, w)" + ends, Want: maybe,
			Decls: "func try(c api.Client, w *api.Widget) bool { if w.Spec.Paused { _ = c.Update(w) }; if w.Spec.Size > 0 { return true }; return false }"},
		{Name: "a later round answers", Body: "if try(c, w)" + leads, Want: maybe,
			Decls: "func try(c api.Client, w *api.Widget) bool { for _, s := range w.Spec.Targets { if s == `` { return true }; _ = c.Update(w) }; return false }"},
	})
}

func TestLibraryCallsThatMayFillAPointer(t *testing.T) {
	isKnown := func(w *valueflow.Write) string {
		_, known := w.Object.Scalar(".Status.Phase", w.At).Const()
		return fmt.Sprint(known)
	}
	around := func(call string) string {
		return `phase := "A"; ` + call + "; w.Status.Phase = phase; return c.Update(w)"
	}
	flowtest.Ask(t, isKnown, []flowtest.Case{
		{Name: "a scan", Body: around(`fmt.Sscan(w.Name, &phase)`), Want: "false"},
		{Name: "a print", Body: around(`_ = fmt.Sprint(&phase)`), Want: "true"},
	})
}

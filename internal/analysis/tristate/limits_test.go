package tristate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/analysis/eventfilter"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

const send = "; return c.Status().Update(w)"

// calls returns a reconciler that calls one function again and again.
func calls(body string) flowtest.Case {
	return flowtest.Case{
		Body:  strings.Repeat("step(c, w); ", 4) + send,
		Decls: "func step(c api.Client, w *api.Widget) { w.Status.Size = w.Spec.Size; " + body + " }",
	}
}

var (
	guarded = flowtest.Case{Body: `if w.Spec.Paused || w.Spec.Size == 0 || w.Status.Size == w.Spec.Size+1 { return nil }
		w.Status.Phase = "Ready"; w.Status.Size = w.Spec.Size + 1` + send}
	copied = flowtest.Case{Body: "w.Spec.Size = 1; w = w.DeepCopy().DeepCopy().DeepCopy(); w.Status.Size = w.Spec.Size" + send}
	chosen = flowtest.Case{Body: `a, b := &api.Widget{}, &api.Widget{}; p, phase := w, "A"
		if w.Spec.Paused { p, phase = a, "B" }
		if w.Spec.Size > 0 { p, phase = b, "C" }
		if w.Spec.Size > 1 { phase = "D" }
		if phase != "E" { p.Status.Phase = phase }` + send}
	replayed = flowtest.Case{Body: `if w.Status.Size > 5 || w.Status.Size < 1 { return nil }
		if w.Status.Phase != "" { w.Status.Phase = "A"; w.Status.Phase = "B"; w.Status.Phase = "C"` + send + " }; return nil"}
	listed = flowtest.Case{Body: "for _, a := range []struct{ w *api.Widget }{{w}, {w.DeepCopy()}} { _ = c.Update(a.w) }; return nil"}
	nested = flowtest.Case{
		Body: "w.Status.Size = 1; return outer(c.Status().Update(w))",
		Decls: `func outer(err error) error { if err == nil { return nil }; return inner(err) }
			func inner(err error) error { if err == nil { return nil }; return err }`,
	}
)

// passing holds, for each limit, code that passes it when it is 1.
var passing = map[tristate.Cause]flowtest.Case{
	"blocks":       guarded,
	"steps":        calls(""),
	"call-depth":   nested,
	"writer-share": calls("_ = c.Update(w)"),
	"reader-share": calls(`_ = c.Get("other", &api.Widget{})`),
	"helper-share": calls(""),
	"targets": {
		Body: "Step(w)" + send,
		Decls: `var Step = one; func Switch() { Step = two }
			func one(w *api.Widget) { w.Status.Size = 1 }; func two(w *api.Widget) { w.Status.Size = 2 }`,
	},
	"table-size": {Body: "w.Status.Members = names" + send, Decls: `var names = []string{"a", "b"}`},
	"rounds":     listed,
	"unrolled":   listed,
	"embeddings": {
		Body: "var s step = wrapper{wrapper{wrapper{last{}}}}; s.run(w)" + send,
		Decls: `type step interface{ run(*api.Widget) }; type wrapper struct{ step }; type last struct{}
			func (last) run(w *api.Widget) { w.Status.Size = 1 }`,
	},
	"places":         chosen,
	"path-length":    guarded,
	"stores":         guarded,
	"copies":         copied,
	"load-work":      copied,
	"outcomes":       {Body: "ready := false; if w.Spec.Paused { ready = true; w.Status.Size = 1 }; if ready { return nil }" + send},
	"joins":          chosen,
	"branches":       guarded,
	"terms":          guarded,
	"solver-steps":   guarded,
	"ancestors":      copied,
	"sources":        guarded,
	"branch-sources": guarded,
	"replay-steps":   replayed,
	"replays":        replayed,
	"order-sources": {Body: `var all []string; names := append(append(w.Spec.Targets, "a"), "b")
		for _, s := range names { all = append(all, s) }; w.Status.Members = all` + send},
	"predicate-ways": guarded, // see askOfPredicate
	"failure-steps":  nested,
	"failure-paths":  {Body: "err := c.Update(w); var kept error; if w.Spec.Paused { kept = err }; if w.Spec.Size > 0 { println() }; return kept"},
}

func TestPassingALimitRecordsAGap(t *testing.T) {
	var all []flowtest.Case
	for _, limit := range tristate.Limits {
		c, ok := passing[limit.Name]
		if !ok {
			t.Errorf("the limit %s has no case", limit.Name)
			continue
		}
		all = append(all, c)
		t.Run(string(limit.Name), func(t *testing.T) {
			defer limit.SetForTest(1)()
			packages, _ := flowtest.Load(t, []flowtest.Case{c}, analyzers.All()...)
			askOfPredicate(packages)
			if gaps := limitsPassed(packages); !slices.ContainsFunc(gaps, func(g tristate.Gap) bool { return g.Cause == limit.Name && g.At.IsValid() }) {
				t.Errorf("the gaps are %v", gaps)
			}
		})
	}
	packages, _ := flowtest.Load(t, all, analyzers.All()...)
	askOfPredicate(packages)
	if gaps := limitsPassed(packages); len(gaps) > 0 {
		t.Errorf("within the limits, the gaps are %v", gaps)
	}
}

// askOfPredicate reads a predicate with two ways through it, since the stubs have no library of them.
func askOfPredicate(packages []*model.Package) {
	changed := &valueflow.Predicate{Is: valueflow.OnChange, Fields: []string{string(field.Labels), string(field.Generation)}}
	for w := range packages[0].Writes {
		eventfilter.OfWatch(&valueflow.Call{At: w.At, Predicate: &valueflow.Predicate{Is: valueflow.AnyOf, Parts: []*valueflow.Predicate{changed}}}, w.Kind)
	}
}

func limitsPassed(packages []*model.Package) (gaps []tristate.Gap) {
	for _, p := range packages {
		for _, skipped := range p.Stats.Skipped {
			gaps = append(gaps, skipped.Gap)
		}
		for _, t := range p.Traces {
			for gap := range t.Limited {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}

// Each step swallows an error, which is a fault only where a reconciler is seen to reach it.
func TestEveryStepKeepsItsFinding(t *testing.T) {
	const (
		params  = "(c api.Client, w *api.Widget) error"
		swallow = ` { o := &api.Widget{}; if err := c.Get("o#", o); err != nil { return err }
			o.Spec.Size = #; if err := c.Update(o); err != nil { log.Print(err) }; return nil }` + "\n"
		function, method = "func step#" + params + swallow, "type step# struct{}\nfunc (step#) run" + params + swallow
		stepType         = "type step interface{ run" + params + " }\n"
	)
	loop := func(list, call string) string {
		return "for _, s := range " + list + " { if err := " + call + "(c, w); err != nil { return err } }; return nil"
	}
	for _, n := range []int{25, 100} {
		each := func(text string) (all string) {
			for i := range n {
				all += strings.ReplaceAll(text, "#", fmt.Sprint(i))
			}
			return all
		}
		cases := []flowtest.Case{
			{Name: "a table of functions", Body: loop("[]func"+params+"{"+each("step#,")+"}", "s"), Decls: each(function)},
			{Name: "a table of interfaces", Body: loop("[]step{"+each("step#{},")+"}", "s.run"), Decls: stepType + each(method)},
			{Name: "implementations", Body: loop("Steps", "s.run"), Decls: stepType + "var Steps []step\n" + each(method)},
		}
		_, outcome := flowtest.Load(t, cases, analyzers.All()...)
		for i, c := range cases {
			found := slices.DeleteFunc(slices.Clone(outcome.Findings), func(it report.Item) bool {
				return it.Check != "uncheckederr/swallowed" || it.Key.Package != fmt.Sprint("demo/case", i)
			})
			if len(found) != n {
				t.Errorf("%s: %d of %d findings", c.Name, len(found), n)
			}
		}
	}
}

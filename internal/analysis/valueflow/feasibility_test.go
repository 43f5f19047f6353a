package valueflow_test

import (
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/testutil/flowtest"
)

// Each case has two writes, spelled FIRST and SECOND. It has no witness if $ stands for !, and has one if $ stands for nothing.
var correlatedCases = []flowtest.Case{
	{Name: "field", Body: "if w.Spec.Paused { FIRST }; if $w.Spec.Paused { SECOND }"},
	{Name: "early return", Body: "if w.Spec.Paused { FIRST }; if !$w.Spec.Paused { return nil }; SECOND"},
	{Name: "copy", Body: "d := w.DeepCopy(); if w.Spec.Paused { FIRST }; if $d.Spec.Paused { SECOND }"},
	{Name: "constants", Body: `if w.Status.Phase == "A" { FIRST }; if !$("B" == w.Status.Phase) { SECOND }`},
	{Name: "bounds", Body: "if w.Spec.Size > 3 { FIRST }; if $(w.Spec.Size-1 >= 2) { SECOND }"},
	{Name: "length", Body: "if len(w.Spec.Targets) > 1 { FIRST }; if $(len(w.Spec.Targets) != 0) { SECOND }"},
	{Name: "range", Body: "for range w.Spec.Targets { FIRST }; if $(len(w.Spec.Targets) > 0) { SECOND }"},
	{Name: "map entry", Body: `if w.Labels["a"] == "x" { FIRST }; if $(w.Labels["a"] != "") { SECOND }`},
	{Name: "map membership", Body: `if _, ok := w.Labels["a"]; ok { FIRST }; if _, ok := w.Labels["a"]; $ok { SECOND }`},
	{Name: "pointer field", Body: "if *w.Spec.Replicas == 1 { FIRST }; if $(int64(0) == 0 && *w.Spec.Replicas > 0) { SECOND }"},
	{Name: "library call", Body: `if slices.Contains(w.Spec.Targets, "a") { FIRST }; if $slices.Contains(w.Spec.Targets, "a") { SECOND }`},
	{Name: "comparison", Body: `d := w.DeepCopy(); if reflect.DeepEqual(d.Spec, w.Spec) { FIRST }; if $reflect.DeepEqual(w.Spec, d.Spec) { SECOND }`},
	{
		Name: "returned bool", Body: "if isActive(w) { FIRST }; if $(w.Spec.Size > 0) { SECOND }",
		Decls: "func isActive(w *api.Widget) bool { return !w.Spec.Paused && w.Spec.Size > 0 }",
	},
	{
		Name: "returned enum", Body: `if w.Spec.Paused { FIRST }; if $(getMode(w) == "idle") { SECOND }`,
		Decls: `func getMode(w *api.Widget) string { if w.Spec.Paused { return "idle" }; if w.Spec.Size > 1 { return "many" }; return "one" }`,
	},
	{
		Name: "returned struct", Body: "if w.Spec.Paused { FIRST }; if $plan(w).skip { SECOND }",
		Decls: "type step struct{ skip bool }; func plan(w *api.Widget) step { if w.Spec.Paused { return step{true} }; return step{} }",
	},
	{
		Name: "bool beside an error", Body: "done, err := step(c, w); if err != nil { return err }; if $done { SECOND }",
		Decls: `func step(c api.Client, w *api.Widget) (bool, error) {
			if w.Spec.Size < 0 { return false, errors.New("negative") }
			if w.Spec.Paused { FIRST; return true, nil }; return false, nil }`,
	},
	{
		Name: "sentinel", Body: "if w.Spec.Paused { FIRST }; if err := check(w); $errors.Is(err, errPaused) { SECOND }",
		Decls: `var errPaused, errEmpty = errors.New("paused"), errors.New("empty")
			func check(w *api.Widget) error { if w.Spec.Paused { return errPaused }; if w.Spec.Size == 0 { return errEmpty }; return nil }`,
	},
	{
		Name: "callee's error", Body: "if err := step(c, w); $(err != nil) { SECOND }",
		Decls: `func step(c api.Client, w *api.Widget) error { if w.Spec.Paused { FIRST; return errors.New("paused") }; return nil }`,
	},
	{
		Name: "flag behind a pointer", Body: "changed := false; step(c, w, &changed); if $changed { SECOND }",
		Decls: "func step(c api.Client, w *api.Widget, changed *bool) { if w.Spec.Paused { FIRST; *changed = true } }",
	},
	{
		Name: "flag behind an interface", Body: "var t tracker = &flag{}; if w.Spec.Paused { FIRST; t.mark() }; if $t.isMarked() { SECOND }",
		Decls: `type tracker interface{ mark(); isMarked() bool }; type flag struct{ set bool }
			func (f *flag) mark() { f.set = true }; func (f *flag) isMarked() bool { return f.set }`,
	},
	{Name: "flag of a loop", Body: `changed := false; for _, s := range w.Spec.Targets { if s == "a" { FIRST; changed = true } }; if $changed { SECOND }`},
	{
		Name: "field set in a loop",
		Body: `state := &struct{ changed bool }{}; for _, s := range w.Spec.Targets { if s == "a" { FIRST; state.changed = true } }; if $state.changed { SECOND }`,
	},
	{Name: "list of a loop", Body: `var done []string; for _, s := range w.Spec.Targets { if s == "a" { FIRST; done = append(done, s) } }; if $(len(done) > 0) { SECOND }`},
	{Name: "invariant of a loop", Body: "for range w.Spec.Targets { if w.Spec.Paused { FIRST } }; if $w.Spec.Paused { SECOND }"},
	{Name: "item of a loop", Body: `for i := range w.Spec.Targets { if w.Spec.Targets[i] == "a" { FIRST }; if $(w.Spec.Targets[i] == "a") { SECOND } }`},
}

var expandWrites = strings.NewReplacer("FIRST", "_ = c.Update(w)", "SECOND", "_ = c.Status().Update(w)")

// askFeasibility expects a truth value for the first and the last write of each case.
func askFeasibility(t *testing.T, cases []flowtest.Case) {
	t.Helper()
	for i := range cases {
		cases[i].Body, cases[i].Decls = expandWrites.Replace(cases[i].Body)+"; return nil", expandWrites.Replace(cases[i].Decls)
	}
	flowtest.Ask(t, func(w *valueflow.Write) string {
		_, isFeasible := valueflow.FindWitness(w.Graph().Writes[0].At, w.At)
		return isFeasible.Truth.String()
	}, cases)
}

func TestCorrelatedConditions(t *testing.T) {
	var cases []flowtest.Case
	for _, c := range correlatedCases {
		for negation, expected := range map[string]string{"!": "no", "": "yes"} {
			cases = append(cases, flowtest.Case{Name: c.Name, Body: strings.ReplaceAll(c.Body, "$", negation), Decls: c.Decls, Want: expected})
		}
	}
	askFeasibility(t, cases)
}

func TestIndependentConditions(t *testing.T) {
	askFeasibility(t, []flowtest.Case{
		{Name: "other fields", Body: "if w.Spec.Paused { FIRST }; if w.Spec.Size == 0 { SECOND }", Want: "yes"},
		{Name: "other entries", Body: `if w.Labels["a"] == "x" { FIRST }; if w.Labels["b"] != "x" { SECOND }`, Want: "yes"},
		{Name: "other elements", Body: `if w.Spec.Targets[0] == "x" { FIRST }; if w.Spec.Targets[1] != "x" { SECOND }`, Want: "yes"},
		{Name: "a store between", Body: "if w.Spec.Paused { FIRST; w.Spec.Paused = false }; if !w.Spec.Paused { SECOND }", Want: "yes"},
		{Name: "a read between", Body: "if w.Spec.Paused { FIRST }; _ = c.Get(name, w); if !w.Spec.Paused { SECOND }", Want: "yes"},
		{Name: "a read between, in a loop", Body: "for range 3 { if w.Spec.Paused { FIRST }; _ = c.Get(name, w); if !w.Spec.Paused { SECOND } }", Want: "yes"},
		{Name: "a put between", Body: `if len(w.Labels) == 0 { FIRST }; w.Labels["a"] = name; if len(w.Labels) > 0 { SECOND }`, Want: "yes"},
		{
			Name: "an edit between comparisons", Want: "yes",
			Body: "d := w.DeepCopy(); if reflect.DeepEqual(d.Spec, w.Spec) { FIRST }; *w.Spec.Replicas = 1; if !reflect.DeepEqual(d.Spec, w.Spec) { SECOND }",
		},
		{Name: "a fraction", Body: "x := float64(w.Spec.Size) / 2; if x > 0 { FIRST }; if x < 1 { SECOND }", Want: "yes"},
		{Name: "the clock", Body: "if time.Now().IsZero() { FIRST }; if !time.Now().IsZero() { SECOND }", Want: "yes"},
		{Name: "a retry", Body: "var err error; for { if err = c.Get(name, w); err != nil { FIRST; continue }; break }; if err == nil { SECOND }", Want: "yes"},
		{Name: "branches of a loop", Body: `for _, s := range w.Spec.Targets { if s == "a" { FIRST } else { SECOND } }`, Want: "yes"},
		{Name: "a flag that is reset", Body: `isA := false; for _, s := range w.Spec.Targets { if isA = s == "a"; isA { FIRST } }; if !isA { SECOND }`, Want: "yes"},
		{Name: "a field that is reset", Body: `for _, s := range w.Spec.Targets { if w.Spec.Paused = false; s == "a" { FIRST; w.Spec.Paused = true } }; if !w.Spec.Paused { SECOND }`, Want: "yes"},
		{Name: "an earlier iteration's store", Body: "if w.Spec.Paused { return nil }; FIRST; for range w.Spec.Targets { if w.Spec.Paused { SECOND }; w.Spec.Paused = true }", Want: "yes"},
		{
			Name: "a deferred result", Body: "FIRST; if step(w) { SECOND }", Want: "yes",
			Decls: "func step(w *api.Widget) (ok bool) { defer func() { ok = w.Spec.Paused }(); return false }",
		},
		{Name: "a package's error", Body: "FIRST; if setupError != nil { return setupError }; SECOND", Decls: "var setupError error; func Fail(err error) { setupError = err }", Want: "yes"},
		{
			Name: "a cleanup after a failure", Want: "yes",
			Body: "FIRST; succeeded := false; defer func() { if !succeeded { SECOND } }(); if err := c.Get(name, w); err != nil { return err }; succeeded = true",
		},
		{
			Name: "a callee that fails before its store", Body: "FIRST; done := false; if err := step(w, &done); err != nil && !done { SECOND }", Want: "yes",
			Decls: `func step(w *api.Widget, done *bool) error { if w.Spec.Paused { return errors.New("paused") }; *done = true; return nil }`,
		},
		{Name: "a pointer in an argument", Body: "FIRST; done := false; r.unseen(&struct{ flag *bool }{&done}); if done { SECOND }", Want: "yes"},
		{Name: "a closure in an argument", Body: "FIRST; done := false; r.unseen(&struct{ finish func() }{func() { done = true }}); if done { SECOND }", Want: "yes"},
		{Name: "a pointer in no argument", Body: "FIRST; done := false; h := &struct{ flag *bool }{&done}; r.unseen(w); if *h.flag { SECOND }", Want: "no"},
		{Name: "an unresolved call before both", Body: "if !r.unseen(w) { return nil }; if w.Spec.Paused { FIRST }; if w.Spec.Size == 0 { SECOND }", Want: "yes"},
		{Name: "an unresolved call on other data", Body: "if r.unseen(name) { FIRST }; if w.Spec.Paused { SECOND }", Want: "yes"},
		{Name: "an unresolved call, twice", Body: "if r.unseen(name) { FIRST }; if !r.unseen(name) { SECOND }", Want: "unknown"},
		{Name: "an unresolved call, twice alike", Body: "if r.unseen(name) { FIRST }; if r.unseen(name) { SECOND }", Want: "yes"},
		{Name: "an unresolved call on two constants", Body: "if r.unseen(1) { FIRST }; if r.unseen(2) { SECOND }", Want: "unknown"},
		{Name: "an unresolved call on the object", Body: "if w.Spec.Paused { FIRST }; if r.unseen(w) { SECOND }", Want: "unknown"},
		{Name: "an unresolved call on a list", Body: "if len(w.Status.Members) > 1 { FIRST }; if r.unseen(w.Status.Members) { SECOND }", Want: "unknown"},
		{Name: "an unresolved call on an element", Body: "if len(w.Status.Members) > 1 { FIRST }; if r.unseen(w.Status.Members[0]) { SECOND }", Want: "yes"},
		{Name: "an unresolved change", Body: "if w.Spec.Paused { FIRST }; r.unseen(w); if !w.Spec.Paused { SECOND }", Want: "unknown"},
	})
}

func TestWitness(t *testing.T) {
	describe := func(w *valueflow.Write) string {
		conditions, _ := valueflow.FindWitness(w.At)
		return strings.Join(conditions, "; ")
	}
	guard := func(condition, expected string) flowtest.Case {
		return flowtest.Case{Name: condition, Body: "if " + condition + " { return c.Update(w) }; return nil", Want: expected}
	}
	flowtest.Ask(t, describe, []flowtest.Case{
		{Name: "a branch that joins again", Body: "if w.Spec.Paused { println() }; return c.Update(w)", Want: ""},
		guard("!w.Spec.Paused && w.Status.Size == 0", "Widget.Spec.Paused is false; Widget.Status.Size is 0"),
		guard(`w.Labels["a"] != "b"`, `Widget.Labels["a"] is not "b"`),
		guard("w.Spec.Size > 2 && w.Status.Size != w.Spec.Size", "Widget.Spec.Size >= 3; Widget.Spec.Size differs from Widget.Status.Size"),
		guard("len(w.Spec.Targets) > 0 && w.Spec.Replicas == nil", "Widget.Spec.Targets is not empty; Widget.Spec.Replicas is unset"),
		guard(`slices.Contains(w.Spec.Targets, "a")`, `Contains("a", ...) is true`),
		guard(`c.Get("other", w) != nil`, "Get fails"),
	})
}

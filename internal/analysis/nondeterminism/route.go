// Package nondeterminism finds what differs from one pass to the next in what a write sends.
package nondeterminism

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// keepsValue reports whether what varies in a value's sources makes the value vary.
func keepsValue(v *valueflow.Value) bool {
	forgets := v.Is == valueflow.OrderFree || v.Is == valueflow.Opaque && v.Role() != catalog.Decode || v.Is == valueflow.Changed
	return !forgets && v.Type.Shape != ir.Bool && !catalog.Context.Has(v.Type.Name)
}

// keepsOrder reports whether the order of a step's sources shows in the step.
func keepsOrder(s *provenance.Step) bool {
	return !s.IsSorted() && (s.Value == nil || keepsValue(s.Value))
}

// onSteadyTrail answers whether each choice and store on a step's trail is made in steady state.
func onSteadyTrail(q *convergence.Query, s *provenance.Step, passes convergence.BranchFilter) tristate.Answer {
	all := q.RunsOnEveryReconcileGiven(s.Value.At, passes)
	for step := range s.Trail {
		if all.IsNo() {
			break
		}
		all = all.And(q.Chooses(step, passes))
	}
	return all
}

// branchTest is a convergence.BranchFilter whose answer may be Unknown.
type branchTest func(valueflow.Cond) tristate.Answer

// applyFilter runs query with the branches that accepts must accept. A No becomes Unknown if the branches that it
// may accept change the result.
func applyFilter(accepts branchTest, query func(convergence.BranchFilter) tristate.Answer) tristate.Answer {
	var gaps []tristate.Gap
	is := query(func(c valueflow.Cond) bool {
		accepted := accepts(c)
		if gaps == nil {
			gaps = accepted.Gaps
		}
		return accepted.IsYes()
	})
	if is.IsNo() && gaps != nil && !query(func(c valueflow.Cond) bool { return !accepts(c).IsNo() }).IsNo() {
		return tristate.Maybe(gaps...)
	}
	return is
}

// arrives answers whether a step's value is written in steady state, by its own trail or by another.
// If it is not written while all goes well, it says whether it is while a step keeps failing.
func arrives(w *valueflow.Write, s *provenance.Step, passes branchTest) (is tristate.Answer, failing bool) {
	if is = getsThrough(w); is.IsNo() {
		return is, false
	}
	q := convergence.GetQuery(w)
	arrivesGiven := func(q *convergence.Query) tristate.Answer {
		return applyFilter(passes, func(filter convergence.BranchFilter) tristate.Answer { return arrivesIn(q, w, s, filter) })
	}
	if is = arrivesGiven(q); !is.IsNo() || !passesFailure(w, s) {
		return is, false
	}
	if then := arrivesGiven(q.WhileFailing()); then.IsYes() {
		return then, true
	}
	return is, false
}

// getsThrough answers whether a write can change anything at all. One that cannot has a fault that another check tells.
func getsThrough(w *valueflow.Write) tristate.Answer {
	if at := noopcheck.Shut(w); at.IsValid() {
		return tristate.False(at.Pos(), "this comparison never finds a difference, so the write is not sent")
	}
	if payload.IsRefused(w) {
		return tristate.False(w.At.Pos(), "the server refuses this patch")
	}
	return tristate.Bool(true)
}

// passesFailure reports whether a write, or a step on the way of a value to it, runs only after a failure.
func passesFailure(w *valueflow.Write, s *provenance.Step) bool {
	for step := range s.Trail {
		if step.Via.IsValid() && !step.Via.IsOnSuccessPath() {
			return true
		}
	}
	return !w.At.IsOnSuccessPath()
}

func arrivesIn(q *convergence.Query, w *valueflow.Write, s *provenance.Step, passes convergence.BranchFilter) tristate.Answer {
	runs := q.RunsOnEveryReconcileGiven(s.Value.At, passes)
	if !runs.IsNo() {
		runs = runs.And(q.RunsOnEveryReconcileGiven(w.At, passes))
	}
	if runs.IsNo() {
		return runs
	}
	route := onSteadyTrail(q, s, passes)
	if !route.IsYes() {
		found := false
		missed := payload.Sources(w, func(o *provenance.Step) bool {
			if found || o.IsSorted() || !q.Chooses(o, passes).IsYes() {
				return false
			}
			found = o.Value == s.Value && o.Part == s.Part
			return o.Value == nil || keepsValue(o.Value)
		})
		route = route.Or(tristate.Bool(found)).Or(missed)
	}
	return runs.And(route)
}

// outdates answers whether a branch compares the object's generation with a record of it, which the write stores
// along with a change to a field that raises the generation. The record is then always one behind.
func outdates(w *valueflow.Write, c valueflow.Cond, path field.Path) tristate.Answer {
	if test, _ := c.Test(); !test.IsEquality() || !path.Under(field.Spec) {
		return tristate.Answer{}
	}
	isGeneration := func(l valueflow.Loc) bool {
		at, holds := provenance.ComputeHistory(w).Holds(l)
		return holds && at == field.Generation
	}
	if !slices.ContainsFunc(provenance.EvidenceFor(c).Reads, isGeneration) {
		return tristate.Answer{}
	}
	records := func(e payload.Edit) tristate.Answer {
		is := false
		missed := provenance.Sources(e.Value, e.At, func(s *provenance.Step) bool {
			is = is || s.Value != nil && slices.ContainsFunc(s.Value.From, isGeneration)
			return !is
		})
		return tristate.Bool(is).Or(missed)
	}
	sent := payload.Of(w)
	return tristate.Any(slices.Concat(sent.Edits, sent.InBase), records)
}

// comparisonSees answers whether a branch may compare something that a value is part of. It then finds a difference
// whenever the value varies, and so guards nothing.
func comparisonSees(c valueflow.Cond, value *valueflow.Value) tristate.Answer {
	return tristate.Any(provenance.EvidenceFor(c).Compares, func(v *valueflow.Value) tristate.Answer {
		sources := compared.Get(c.F.Graph, v, valuesCompared)
		_, isSeen := sources.isWhole[value]
		return tristate.Bool(isSeen).Or(sources.missed)
	})
}

// comparisonSeesOrder is like comparisonSees for the order of a list, which a comparison of one of its items does not see.
func comparisonSeesOrder(c valueflow.Cond, list *valueflow.Value) tristate.Answer {
	return tristate.Any(provenance.EvidenceFor(c).Compares, func(v *valueflow.Value) tristate.Answer {
		sources := compared.Get(c.F.Graph, v, valuesCompared)
		return tristate.Bool(sources.isWhole[list]).Or(sources.missed)
	})
}

// operandSources is the result of a search for the sources of a comparison's operands.
type operandSources struct {
	isWhole map[*valueflow.Value]bool
	missed  tristate.Answer // whether there are more: No, or Unknown
}

var compared valueflow.Memo[*valueflow.Value, operandSources]

// valuesCompared returns the values whose change or order shows in the operands of a comparison, and whether all of each does.
func valuesCompared(compare *valueflow.Value) operandSources {
	if compare.Is == valueflow.Compared && ignoresOrder(compare) && compare.Args[0].Type.Shape != ir.Map {
		return operandSources{}
	}
	var missed tristate.Answer
	values, isSelective := map[*valueflow.Value]bool{}, noopcheck.IsSelective(compare)
	for _, operand := range compare.Args[:2] {
		missed = missed.Or(provenance.Sources(operand, compare.At, func(s *provenance.Step) bool {
			if isSelective && noopcheck.MayIgnore(compare, s.Path) {
				return false
			}
			if isSkippedEntry(compare, s) {
				return false
			}
			if s.Value != nil {
				values[s.Value] = values[s.Value] || !s.Part
			}
			return s.Value == nil || keepsOrder(s)
		}))
	}
	return operandSources{values, missed}
}

// isSkippedEntry reports whether a step is to a map's entry under a constant key for which the comparison must have no effect.
func isSkippedEntry(compare *valueflow.Value, s *provenance.Step) bool {
	readKey, storedKey := s.GetEntryKeys()
	return readKey != nil && storedKey.Is == valueflow.Constant && compare.IsIgnoredIfEqual(readKey, storedKey)
}

func ignoresOrder(compare *valueflow.Value) bool { return compare.Call.Effect.Is(catalog.AsSet) }

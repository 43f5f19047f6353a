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

// flippedConditions finds the lists of conditions whose times a helper cannot keep, since one is set twice.
func flippedConditions(w *valueflow.Write, noticed func(field.Path) bool) (found tristate.Found[Unstable]) {
	q, edits := convergence.GetQuery(w), payload.Of(w).Edits
	seesTimes := func(c valueflow.Cond) bool {
		return slices.ContainsFunc(provenance.EvidenceFor(c).Compares, func(v *valueflow.Value) bool { return v.Is == valueflow.Compared && !noopcheck.IsSelective(v) })
	}
	for i, e := range edits {
		list := e.List()
		known := slices.ContainsFunc(found.Items, func(u Unstable) bool { return u.Path == list })
		if e.Value.Is != valueflow.ConditionSet || !noticed(e.Path) || known || conditionStatus(e.Change) == removed {
			continue
		}
		for _, earlier := range edits[i+1:] {
			if !flips(earlier.Change, e.Change) || !valueflow.Dominates(earlier.At, e.At) || isWrittenBetween(w, earlier.At, e.At) {
				continue
			}
			always := q.RunsOnEveryReconcile(earlier.At).And(q.RunsOnEveryReconcile(e.At)).And(q.RunsOnEveryReconcileGiven(w.At, seesTimes))
			if found.Consider(Unstable{What: "a new transition time", Path: list, Source: earlier.At, Stored: e.At, Coarse: true, Steady: always}, always) {
				break
			}
		}
	}
	return found
}

func isWrittenBetween(w *valueflow.Write, from, to valueflow.Point) bool {
	return slices.ContainsFunc(w.Graph().WritesAfter(from), func(o *valueflow.Write) bool {
		return o != w && valueflow.Reaches(from, o.At) && valueflow.Reaches(o.At, to)
	})
}

// flips reports whether two changes give one type of condition different statuses.
func flips(a, b provenance.Change) bool {
	x, y := conditionStatus(a), conditionStatus(b)
	differ := x != y && (x != "" && y != "" || x == removed)
	return differ && a.SharesEntry(b)
}

// removed stands for the status of a condition that is taken out.
const removed = "absent"

// conditionStatus returns the status that a condition helper is given, if it is a constant.
func conditionStatus(c provenance.Change) string {
	if c.Value.Is != valueflow.ConditionSet || len(c.Value.Args) == 0 {
		return ""
	}
	if catalog.ConditionRemovers.Has(c.Value.Call.Callee.ID) {
		return removed
	}
	status, ok := catalog.MarkedStatus(c.Value.Call.Callee.Name)
	if !ok {
		status, _ = c.Value.Args[0].Scalar(catalog.ConditionStatus, c.At).Const()
	}
	return status
}

// conditionMessage returns the message that a condition helper is given.
func conditionMessage(c provenance.Change) *valueflow.Value {
	if c.Value.Is != valueflow.ConditionSet || len(c.Value.Args) == 0 || c.Value.Args[0].Type.Shape == ir.Scalar {
		return valueflow.Unknown
	}
	return c.Value.Args[0].Scalar(catalog.ConditionMessage, c.At)
}

// conditionHelper returns the innermost condition helper through which a step, which may be nil, goes into the object, or nil.
func conditionHelper(s *provenance.Step) *valueflow.Value {
	for step := range s.Trail {
		if step.Value != nil && step.Value.Is == valueflow.ConditionSet {
			return step.Value
		}
	}
	return nil
}

// isTransitionTime reports whether a step is the time in a condition.
func isTransitionTime(s *provenance.Step) bool {
	return s.Store != nil && s.Store.Loc.Path.Has(catalog.TransitionTime)
}

// timedField returns the field that a step's value ends up in, or the empty path if a helper chooses it.
func timedField(s *provenance.Step, helper *valueflow.Value) field.Path {
	switch {
	case s.Value.Is == valueflow.ConditionSet:
		return catalog.TransitionTime
	case helper != nil:
		return field.Whole
	}
	return s.Path
}

// helperSees reports whether a branch asks a condition helper, which may be nil, whether it has changed anything.
func helperSees(c valueflow.Cond, helper *valueflow.Value) bool {
	v, taken := c.Test()
	return helper != nil && taken && v.Is == valueflow.Changed && v.Call == helper.Call
}

// isRenewed answers whether a step puts a condition into a list that the reconcile must have started afresh, where the helper
// finds no old time to keep.
func isRenewed(s *provenance.Step) tristate.Answer {
	if s.Store == nil || !s.Whole || catalog.ConditionRemovers.Has(s.Value.Call.Callee.ID) {
		return tristate.Answer{}
	}
	list := s.Store.Loc
	if list.Object.Stores() == nil {
		return tristate.Answer{} // it is a place in the text of a patch
	}
	list.Path = list.Path.Before(field.Elem)
	fresh := len(s.Store.Among) == 1
	missed := provenance.Contents([]valueflow.Loc{list}, field.Whole, s.Store.At, func(old *provenance.Step) bool {
		v := old.Value
		if v == nil {
			return fresh
		}
		fresh = fresh && !slices.Contains([]valueflow.ValueKind{valueflow.Initial, valueflow.Input, valueflow.Fetched, valueflow.Reply, valueflow.Opaque}, v.Is)
		return fresh && v.Is != valueflow.ConditionSet
	})
	return tristate.Bool(fresh).And(missed.Not())
}

package nondeterminism

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Flip is a field to which one pass writes one value, and then another.
type Flip struct {
	First, Second payload.Edit
	Earlier       *valueflow.Write // sends First
}

// Values words the two values, for a message.
func (f Flip) Values() string {
	condition := "one condition"
	if name := f.First.Entry(); name != "" {
		condition = "the condition " + name
	}
	if f.First.Value.Is == valueflow.ConditionSet && !flips(f.First.Change, f.Second.Change) {
		return condition + " with two messages"
	}
	if first := conditionStatus(f.First.Change); first != "" {
		return fmt.Sprintf("%s as %s and then as %s", condition, first, cmp.Or(conditionStatus(f.Second.Change), "present"))
	}
	return spell(f.First.Value) + " and then " + spell(f.Second.Value)
}

// spell writes a constant as the source would.
func spell(v *valueflow.Value) string {
	text, isConstant := v.Const()
	if !isConstant {
		return "a computed text"
	}
	if v.Type.Text || text == "" {
		return strconv.Quote(text)
	}
	return text
}

// Flips finds the fields to which a write sends another value than an earlier one of the same pass has.
func Flips(w *valueflow.Write) (found tristate.Found[Flip]) {
	var fixed []payload.Edit
	for _, e := range payload.Of(w).Edits {
		if _, isConstant := e.Value.Const(); isConstant || isFormatted(e.Value) || conditionStatus(e.Change) != "" {
			fixed = append(fixed, e)
		}
	}
	if found.Rest = payload.Of(w).History.IsTruncated(); fixed == nil || getsThrough(w).IsNo() {
		return found
	}
	earlier := provenance.WritesOfKind(w.Graph(), w.Kind)
	earlier = earlier[:slices.Index(earlier, w)]
	for _, second := range fixed {
		if isSentBefore(second, provenance.Earlier(w)) {
			continue // the write that sends it first is judged
		}
		again := always(w, second)
		if again.IsNo() {
			found.Rest = found.Rest.Or(again)
			continue
		}
		for _, first := range earlier {
			if slices.ContainsFunc(found.Items, func(f Flip) bool { return f.Second.Path == second.Path }) {
				break
			}
			comesFirst := first.Rewrites() && first.Kind == w.Kind && valueflow.Reaches(first.Sent, second.At) && valueflow.Reaches(first.Sent, w.At)
			if !comesFirst {
				continue
			}
			isSame := tristate.Bool(first.Identify().IsSame(w.Identify())).Or(findCutName(first)).Or(findCutName(w))
			if isSame.IsNo() {
				continue
			}
			for _, e := range payload.Of(first).Edits {
				if e.Path == second.Path && differ(e, second) && found.Consider(Flip{e, second, first}, always(first, e).And(again).And(isSame)) {
					break
				}
			}
		}
	}
	return found
}

// findCutName answers whether a limit may hide the name of the object that w sends: No, or Unknown.
func findCutName(w *valueflow.Write) tristate.Answer {
	if w.Object == nil {
		return tristate.Answer{}
	}
	return valueflow.FindCut(w.Object.Scalar(field.Name, w.Sent).Leaves(), w.Sent)
}

// differ reports whether two edits of one field surely set different values.
func differ(a, b payload.Edit) bool {
	isOneField := a.Key == nil && b.Key == nil && !a.Path.Has(field.Elem)
	isOneEntry := a.SharesEntry(b.Change)
	switch {
	case isOneEntry && a.Value.Is == valueflow.ConditionSet:
		return flips(a.Change, b.Change) || areUnlike(a.At.F.Graph, conditionMessage(a.Change), conditionMessage(b.Change))
	case isOneField, isOneEntry && a.IsPut() && b.IsPut():
		return areUnlike(a.At.F.Graph, a.Value, b.Value)
	}
	return false
}

// areUnlike reports whether one value is a constant, and the second is another, or a text that is put together.
func areUnlike(t *valueflow.Graph, a, b *valueflow.Value) bool {
	x, constX := a.Const()
	return constX && (t.AreDifferent(a, b) || x != "" && isFormatted(b))
}

// isFormatted reports whether a value is a text that a library puts together from others.
func isFormatted(v *valueflow.Value) bool {
	v = v.Only()
	return v != nil && v.Type.Text && v.Call.Names(catalog.TextMakers)
}

// always answers whether an edit is made and written in steady state. A test for the very value that it
// sets is no obstacle, since the other write has just undone that.
func always(w *valueflow.Write, e payload.Edit) tristate.Answer {
	want, _ := e.Value.Const()
	q := convergence.GetQuery(w)
	passes := func(c valueflow.Cond) tristate.Answer {
		v, taken := c.Test()
		if v.Is == valueflow.Changed {
			return tristate.Bool(taken && v.Call.At == e.Value.At)
		}
		if v.Is == valueflow.Compared && !taken {
			return comparisonSees(c, e.Value)
		}
		if !v.IsEquality() || taken != (v.Text == "!=") {
			return tristate.Answer{}
		}
		if v.Args[0].Type.Pointers {
			return comparisonSees(c, e.Value)
		}
		for i, side := range v.Args {
			path, isField := q.FieldOf(side)
			if text, ok := v.Args[1-i].Const(); isField && path == e.Field && ok && text == want {
				return tristate.Bool(true)
			}
		}
		return tristate.Answer{}
	}
	return applyFilter(passes, func(passes convergence.BranchFilter) tristate.Answer {
		made := q.RunsOnEveryReconcileGiven(e.At, passes)
		if made.IsNo() {
			return made
		}
		return made.And(q.RunsOnEveryReconcileGiven(w.At, passes))
	})
}

// isSentBefore reports whether the first of some writes to come after an edit is on the edit's own branch, and sends it.
func isSentBefore(e payload.Edit, earlier []*valueflow.Write) bool {
	i := slices.IndexFunc(earlier, func(w *valueflow.Write) bool { return e.At.Before(w.At) })
	return i >= 0 && earlier[i].Stores(e.Path) && valueflow.IsPostDominatedBy(e.At, earlier[i].At)
}

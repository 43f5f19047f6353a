package payload

import (
	"slices"
	"strconv"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Reconciled is the Target of a write of the object that the pass is about.
const Reconciled = "$"

// Contests returns a field that two writes put to different constants, as each has it.
func (s Summary) Contests(other Summary) (ours, theirs Brief, ok bool) {
	for _, a := range s.Edits {
		for _, b := range other.Edits {
			if a.Value != "" && b.Value != "" && a.Name == b.Name && a.Value != b.Value {
				return a, b, true
			}
		}
	}
	return ours, theirs, false
}

// insistsOn returns the constant, quoted, that an edit sends on every pass in which the field holds another, or "".
func (e Edit) insistsOn() string {
	isEntry := e.Entry() != "" && e.How == Merges && e.Value.Is != valueflow.ConditionSet
	isOneField := isEntry || !e.Field.Has(field.Elem) && (e.Value.Type.Shape == ir.Scalar || e.Value.Type.Shape == ir.Bool)
	text, isConstant := e.Value.Const()
	if !isOneField || !isConstant || e.Value.IsNil() || e.identifies() || !Of(e.w).Complete.IsYes() {
		return ""
	}
	if !e.At.RunsIf(nil, e.onlyCompares) || !e.w.At.RunsIf(nil, e.onlyCompares) {
		return ""
	}
	if slices.ContainsFunc(Of(e.w).Edits, func(o Edit) bool { return o.Store != e.Store && o.Name() == e.Name() }) {
		return ""
	}
	return strconv.Quote(text)
}

// onlyCompares reports whether a branch is taken whenever the object lives and the edited field differs.
func (e Edit) onlyCompares(c valueflow.Cond) bool {
	if deleting, ok := provenance.Deleting(c); ok {
		return !deleting
	}
	isField := func(l valueflow.Loc) bool { return l.Object.Kind == e.w.Kind && l.Path.Plain() == e.Field }
	text, _ := e.Value.Const()
	if v, taken := c.Test(); v.Type.Shape == ir.Bool && slices.ContainsFunc(v.From, isField) {
		return strconv.FormatBool(taken) != text
	}
	v := difference(c)
	if v != nil && e.showsIn(v) {
		return true
	}
	if v == nil || !slices.ContainsFunc(slices.Concat(v.Args[0].From, v.Args[1].From), isField) {
		return false
	}
	return slices.ContainsFunc(v.Args[:2], func(side *valueflow.Value) bool {
		wanted, ok := side.Const()
		return ok && wanted == text
	})
}

// showsIn reports whether a comparison is of a part of the edited object that has the edit, with a copy from before it.
func (e Edit) showsIn(compare *valueflow.Value) bool {
	a, b := provenance.ComputeValueHistory(compare.Args[0], compare.At), provenance.ComputeValueHistory(compare.Args[1], compare.At)
	return !hasOptions(compare) && a.Related(b) && a.Has(e.Store) != b.Has(e.Store)
}

// targetOf identifies the object of a write by a constant name, or as the one that is reconciled.
func targetOf(w *valueflow.Write) string {
	if key, ok := w.Identify().GetConstantKey(); ok {
		return key
	}
	if w.Identify().IsReconciled() && !provenance.ComputeHistory(w).Built {
		return Reconciled
	}
	return ""
}

package noopcheck

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// findUnknownComparison answers whether the write may depend on a comparison of the written kind that is not
// recognised: one by an unresolved call, or one that a limit hides. The answer is No, or Unknown.
func findUnknownComparison(w *valueflow.Write) tristate.Answer {
	if !Updates(w) {
		return tristate.Answer{}
	}
	q := convergence.GetQuery(w)
	isOfKind := func(v *valueflow.Value) bool { _, ok := q.FieldOf(v); return ok }
	return tristate.Any(w.At.GetControlConditions(nil), func(branch valueflow.Cond) tristate.Answer {
		test := soleTest(branch)
		if test.Is == valueflow.Opaque && test.Call != nil && test.Role() == catalog.Unknown {
			args := test.Call.Args
			for i, a := range args {
				isOtherOperand := func(b *valueflow.Value) bool {
					return b.Type.Name == a.Type.Name && b.Type.Shape == a.Type.Shape && (isOfKind(a) || isOfKind(b))
				}
				if isComposite(a) && slices.ContainsFunc(args[i+1:], isOtherOperand) {
					return tristate.Maybe(test.Gap(branch.At()))
				}
			}
		}
		evidence := provenance.EvidenceFor(branch)
		readsKind := slices.ContainsFunc(evidence.Reads, func(l valueflow.Loc) bool { _, ok := q.Field(l); return ok })
		if !readsKind || slices.ContainsFunc(evidence.Compares, func(v *valueflow.Value) bool { return slices.ContainsFunc(v.Args[:2], isOfKind) }) {
			return tristate.Answer{}
		}
		if i := slices.IndexFunc(evidence.Unseen.Gaps, func(g tristate.Gap) bool { return g.Limit() != nil }); i >= 0 {
			return tristate.Maybe(evidence.Unseen.Gaps[i])
		}
		return tristate.Answer{}
	})
}

// findUnknownOperand answers whether a defect may lie in an operand of the comparison that is not known.
// The answer is No, or Unknown.
func (c comparison) findUnknownOperand() tristate.Answer {
	if !Updates(c.w) {
		return tristate.Answer{}
	}
	var is tristate.Answer
	sides := []side{sideOf(c.Args[0], c.At), sideOf(c.Args[1], c.At)}
	switch {
	case isWritten(c.Args[0]) || isWritten(c.Args[1]):
	case slices.ContainsFunc(c.Args[0].Leaves(), isComputed) && slices.ContainsFunc(c.Args[1].Leaves(), isComputed):
		is = tristate.Any(sides, func(s side) tristate.Answer { return encodings.Get(c.w.Graph(), s, subjectOf).missed })
	case c.ofKind && slices.ContainsFunc(c.Args[:2], isComposite):
		is = tristate.Any(sides, side.findLostValue)
	}
	if is.IsNo() || !c.bearsOnWrite() || !c.suffices() {
		return tristate.Answer{}
	}
	return is
}

// findLostValue answers whether the side may come from an unresolved call, or a limit hides a part of its history.
// The answer is No, or Unknown.
func (s side) findLostValue() tristate.Answer {
	h := s.history()
	if h.ComesFrom(valueflow.Fetched) { // the read fills the memory, wherever that comes from
		return h.IsTruncated()
	}
	return h.IsTruncated().Or(tristate.Any(slices.Concat(s.Leaves(), h.Origins), func(v *valueflow.Value) tristate.Answer {
		if v.IsCut() || v.Is == valueflow.Opaque && v.Role() == catalog.Unknown {
			return tristate.Maybe(v.Gap(s.at))
		}
		return tristate.Answer{}
	}))
}

// isComposite reports whether v is a struct, a slice, a map or a pointer to an API object.
func isComposite(v *valueflow.Value) bool {
	return v.Type.Object || slices.Contains([]ir.Shape{ir.Struct, ir.Slice, ir.Map}, v.Type.Shape)
}

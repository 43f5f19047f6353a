package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// LeftBehind finds the write that should save a change to an object's status, but sends a copy that it has read anew
// and given other fields.
func LeftBehind(c provenance.Change) (found tristate.Found[*valueflow.Write]) {
	isOneField := c.How == valueflow.Assign && c.Path.Under(field.Status) && c.Path != field.Status && !c.Path.Has(field.Elem)
	if !isOneField || c.At.Under(valueflow.Callback) != nil {
		return found
	}
	own := provenance.ComputeObjectHistory(c.Loc, c.After())
	var last *valueflow.Write
	for _, w := range c.At.F.Graph.WritesAfter(c.At) {
		if !w.MayBe(c.Loc.Object.Kind) || !w.Stores(c.Path) || !valueflow.Reaches(c.At, w.Sent) {
			continue
		}
		h := provenance.ComputeHistory(w)
		setsField := slices.ContainsFunc(h.Changes, func(o provenance.Change) bool { return o.Overlaps(c.Path) })
		if w.Object == nil || setsField || !provenance.IsReadAgain(w, c) {
			return found
		}
		if complete := Of(w).Complete; !complete.IsYes() {
			found.Rest = complete
			return found
		}
		if w.Endpoint == catalog.Status {
			last = w
		}
	}
	if last != nil {
		found.Consider(last, tristate.Bool(IsMeant(own, c) && !isCarriedOver(c, last)).And(isSent(c).Not()))
	}
	return found
}

// isCarriedOver reports whether a change only brings the object in hand up to date with what an earlier write has
// saved, or its value goes into another field of the write.
func isCarriedOver(c provenance.Change, w *valueflow.Write) (is bool) {
	for _, earlier := range c.At.F.Graph.Writes {
		setsField := func(o provenance.Change) bool { return o.Overlaps(c.Path) }
		if earlier.Kind == w.Kind && earlier.At.Before(c.At) && slices.ContainsFunc(provenance.ComputeHistory(earlier).Changes, setsField) {
			return true
		}
	}
	missed := Sources(w, func(s *provenance.Step) bool {
		is = is || s.Via == c.At
		return !is
	})
	return is || !missed.IsNo()
}

package resourceversion

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// An optimistic lock sends the resourceVersion of the patch's base. The client refuses a base that has
// none, and the server refuses one that is spent, so a lock in the wrong place fails every time.

// IsBlank answers whether the base of a patch is a stand-in that never met the server.
func IsBlank(w *valueflow.Write) tristate.Answer {
	h := provenance.ComputeValueHistory(w.Base(), w.Sent)
	isSet := func(v *valueflow.Value) bool { return !v.IsZero() }
	return tristate.Bool(h.FromScratch() && h.IsComplete() && !slices.ContainsFunc(provenance.Versions(w), isSet))
}

// IsCurrent reports whether the base of a patch surely came from the server, has kept its version, and has not been
// written since. What a framework hands to a reconciler counts as read.
func IsCurrent(w *valueflow.Write, inReconciler bool) bool {
	versions := provenance.Versions(w)
	if len(versions) == 0 || !provenance.ComputeValueHistory(w.Base(), w.Sent).Live() || !provenance.ComputeHistory(w).IsComplete() {
		return false
	}
	return !slices.ContainsFunc(versions, func(v *valueflow.Value) bool {
		isRead := provenance.FromServer(v) || v.Is == valueflow.Input && inReconciler
		return !isRead || mayBeSpent(w, v)
	})
}

// mayBeSpent reports whether the object may have been written since a version was current.
func mayBeSpent(w *valueflow.Write, version *valueflow.Value) bool {
	for loop := range w.At.Loops {
		if !loop.Holds(version.At) && !provenance.ComputeHistory(w).IsItem() {
			return true // by the round before
		}
	}
	return slices.ContainsFunc(w.Graph().Writes, func(o *valueflow.Write) bool {
		if o == w || !catalog.MayBeSame(o.Kind, w.Kind) {
			return false
		}
		inVersion := o.Call == version.Call || valueflow.Reaches(o.Sent, version.At)
		return !inVersion && valueflow.Reaches(o.Sent, w.At)
	})
}

// IsReadNearby reports whether the base of a patch is read within the function that gives it, so that no caller can hand in another.
func IsReadNearby(w *valueflow.Write) bool {
	return !slices.ContainsFunc(provenance.Versions(w), func(v *valueflow.Value) bool { return !v.At.IsValid() || !v.At.Within(w.Diff.At.F) })
}

// SharesBase reports whether a later patch is measured from the same base.
func SharesBase(w *valueflow.Write) bool {
	return slices.ContainsFunc(w.Graph().WritesAfter(w.Sent), func(o *valueflow.Write) bool { return o.Diff == w.Diff && valueflow.Reaches(w.Sent, o.At) })
}

package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Changes lists the stores of a trace that surely edit one API object.
func Changes(t *valueflow.Graph) []provenance.Change {
	var changes []provenance.Change
	for _, s := range t.Stores {
		inObject := len(s.Among) == 1 && s.Loc.Object.Kind != "" && !s.Loc.Path.Has(field.Items)
		if s.How.IsEdit() && inObject {
			changes = append(changes, provenance.Change{Store: s, Path: s.Loc.Path})
		}
	}
	return changes
}

// Unsaved finds a write of the same object which shows that a change should be sent, though none sends it.
func Unsaved(c provenance.Change) (found tristate.Found[*valueflow.Write]) {
	if c.At.Under(valueflow.Callback) != nil {
		return found
	}
	// With two writes to come, either one may be what saves it.
	following := writesFollowing(c)
	if len(following) > 1 && hasOtherPurpose(following[0], c) {
		following = following[1:]
	}
	if len(following) > 1 {
		found.Rest = tristate.False(following[0].At.Pos(), "this write follows")
		return found
	}
	own := provenance.ComputeObjectHistory(c.Loc, c.After())
	found.Rest = own.IsTruncated()
	if w := writeLacking(c, own, following); w != nil {
		found.Consider(w, tristate.Bool(IsMeant(own, c)).And(isSent(c).Not()))
	}
	return found
}

// writeLacking returns the write that should have sent a change, or nil. If one follows the change, it can only be that.
func writeLacking(c provenance.Change, changed *provenance.History, following []*valueflow.Write) *valueflow.Write {
	if following != nil && sendsOlderCopy(following[0], c, changed) {
		return following[0]
	}
	for _, w := range provenance.WritesRelated(c.At.F.Graph, changed) {
		if (following == nil || following[0] == w) && shouldSend(w, c) {
			return w
		}
	}
	return nil
}

// sendsOlderCopy reports whether a change to an object that has been read again is followed by an Update of the earlier,
// unchanged copy.
func sendsOlderCopy(w *valueflow.Write, c provenance.Change, changed *provenance.History) bool {
	if !w.IsRaw() || !w.Stores(c.Path) || !provenance.IsReadAgain(w, c) {
		return false
	}
	sent := provenance.ComputeHistory(w)
	isOlder := len(changed.Origins) == 1 && len(sent.Origins) == 1 && sent.Origins[0].At.Before(changed.Origins[0].At)
	return isOlder && len(sent.Changes) == 0 && valueflow.Dominates(c.At, w.At)
}

// writesFollowing returns the first three writes that can follow a change and may be of its kind.
func writesFollowing(c provenance.Change) (following []*valueflow.Write) {
	for _, w := range c.At.F.Graph.WritesAfter(c.At) {
		if w.MayBe(c.Loc.Object.Kind) && valueflow.Reaches(c.At, w.Sent) {
			if following = append(following, w); len(following) > 2 {
				break
			}
		}
	}
	return following
}

// hasOtherPurpose reports whether a write has a change of its own to store, and is not seen to send c.
func hasOtherPurpose(w *valueflow.Write, c provenance.Change) bool {
	return Of(w).Complete.IsYes() && !Of(w).storesNothing() && !sends(w, c).IsYes()
}

// shouldSend reports whether a write lacks a change that it is there to send.
func shouldSend(w *valueflow.Write, c provenance.Change) bool {
	h := provenance.ComputeHistory(w)
	storesIt := w.Object != nil && w.IsSentAsIs() && w.Kind == c.Loc.Object.Kind && (w.Stores(c.Path) || isEmptyAfter(w, c))
	if !storesIt || !h.Live() || h.IsItem() || h.Has(c.Store) {
		return false
	}
	if computedBy(w).base != nil && inBase(w, c) {
		return false // the change shapes the patch
	}
	for l := range c.At.Loops {
		if l.Holds(w.At) && c.At.IsOnSuccessPath() && !l.Holds(c.Loc.Object.At) {
			return false // the next round sends it
		}
	}
	if valueflow.Reaches(c.At, w.Sent) { // then it must have nothing else to send
		goTogether := valueflow.IsPostDominatedBy(c.At, w.At) || valueflow.Dominates(c.At, w.At)
		return goTogether && h.IsComplete() && !slices.ContainsFunc(h.Changes, func(o provenance.Change) bool { return !isSentBefore(o, w.At).IsYes() })
	}
	// Only a status is worth setting on the way out, and only on the object that is written, since a copy may be scratch.
	_, same := h.Holds(c.Loc)
	return same && c.Path.Under(field.Status)
}

// isEmptyAfter reports whether a write comes after a change, and is of an object that has no changes at all.
func isEmptyAfter(w *valueflow.Write, c provenance.Change) bool {
	return len(provenance.ComputeHistory(w).Changes) == 0 && valueflow.Reaches(c.At, w.Sent)
}

// Parting returns where the way to a change parts from the one to a write, which is outside any helper that both use.
func Parting(c provenance.Change, w *valueflow.Write) (at valueflow.Point) {
	top := valueflow.Common(c.At, w.At)
	for at = range c.At.Stack {
		if at.F == top || !at.F.Fn.Graph().IsOnSuccessPath(at.Instr().Block) {
			break
		}
	}
	return at
}

package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// content lists the parts of an object that may change while it lives, and that its children are made from.
var content = []field.Path{field.Spec, field.Status, catalog.DataField}

// ReadOver finds a field that is set before a helper such as CreateOrUpdate reads the live object over it, and is
// not set again by the helper's function. One whose value never changes is no loss: it was stored at creation.
func ReadOver(w *valueflow.Write) (found tristate.Found[provenance.Change]) {
	if len(w.Object.Locs) != 1 {
		return found
	}
	if mutate := w.Arg(w.Effect.Func); mutate != nil && !mutate.IsNil() && len(w.Frames) == 0 {
		found.Rest = tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.NotFollowed, What: "the function of " + w.Name()})
		return found
	}
	h := provenance.ComputeValueHistory(w.Object, w.At)
	found.Rest = h.IsTruncated()
	for _, c := range slices.Backward(h.Changes) {
		isContent := c.Path.Under(field.Spec) || c.Path.Under(catalog.DataField)
		if !isContent || len(c.Among) != 1 || !valueflow.MayExecuteInOrder(c.At, w.At) {
			continue
		}
		if gone := isRestored(c, w.Object.Locs[0], w.At, w.Sent).Or(isSentBefore(c, w.At)).Not(); !gone.IsNo() {
			found.Consider(c, gone.And(followsAnother(c, h)))
		}
	}
	return likeliest(found, func(c provenance.Change) provenance.Change { return c })
}

// followsAnother answers whether the value of a change is made from the content of another live object.
func followsAnother(c provenance.Change, own *provenance.History) (follows tristate.Answer) {
	isContent := func(l valueflow.Loc) bool {
		_, isOwn := own.Holds(l)
		return !isOwn && l.Object.Kind != "" && slices.ContainsFunc(content, l.Path.Under) && provenance.ComputeObjectHistory(l, c.At).Live()
	}
	missed := provenance.Sources(c.Value, c.At, func(s *provenance.Step) bool {
		if s.Value == nil && isContent(s.Loc) || s.Value != nil && slices.ContainsFunc(s.Value.From, isContent) {
			follows = tristate.True(c.At.Pos(), "this value changes with another object")
		}
		return !follows.IsYes()
	})
	return follows.Or(missed)
}

package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// identity lists the fields that only say which object an apply is about.
var identity = []field.Path{field.Whole, ".Name", ".Namespace", ".Kind", ".APIVersion"}

// applied returns the changes that make up the object of an apply, and whether that is surely all that it sets.
func applied(w *valueflow.Write) ([]provenance.Change, tristate.Answer) {
	h := provenance.ComputeHistory(w)
	if !h.IsComplete() {
		return h.Changes, h.Unseen()
	}
	// An apply configuration comes from its constructor.
	if slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool { return v.Is != valueflow.Derived }) {
		return h.Changes, tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.Untraced, What: "the applied object"})
	}
	var changes []provenance.Change
	missed := provenance.Contents(w.Object.Locs, field.Whole, w.Sent, func(s *provenance.Step) bool {
		if s.Store == nil || !s.Whole {
			return s.Whole
		}
		path := s.Path.Plain().After(field.Meta)
		isLeaf := s.Value.Type.Shape == ir.Scalar || s.Value.Type.Shape == ir.Bool || s.Store.How == valueflow.Merge
		if isLeaf && !path.Under(field.TypeMeta) && !slices.Contains(identity, path) {
			changes = append(changes, provenance.Change{Store: s.Store, Path: s.Path})
		}
		return true
	})
	return changes, missed.Not()
}

var applies valueflow.Memo[*valueflow.Graph, []*valueflow.Write]

func appliesOf(t *valueflow.Graph) []*valueflow.Write {
	return applies.Get(t, t, func(t *valueflow.Graph) []*valueflow.Write {
		return slices.DeleteFunc(slices.Clone(t.Writes), func(w *valueflow.Write) bool { return w.Verb != catalog.Apply })
	})
}

// OtherApplies finds the earlier applies of a pass that set other fields of the same object, under the same manager.
func OtherApplies(w *valueflow.Write) (found tristate.Found[*valueflow.Write]) {
	ours := Summarise(w)
	for _, first := range appliesOf(w.Graph()) {
		if first == w || ours.Object == "" {
			break
		}
		sameTarget := first.Kind == w.Kind && first.Endpoint == w.Endpoint
		if !sameTarget || first.Manager != w.Manager || !valueflow.MayExecuteInOrder(first.Sent, w.At) {
			continue
		}
		if theirs := Summarise(first); theirs.Object == ours.Object {
			known := Of(first).Complete.And(Of(w).Complete)
			found.Consider(first, known.And(tristate.Bool(!known.IsYes() || theirs.DiffersFrom(ours))))
		}
	}
	return found
}

// HasApplyPath answers whether an Update is the fallback of a function that otherwise applies the same kind.
func HasApplyPath(w *valueflow.Write) tristate.Answer {
	for _, o := range appliesOf(w.Graph()) {
		sameTarget := o.Kind == w.Kind && o.Endpoint == w.Endpoint
		if sameTarget && o.At.Within(w.At.F) && valueflow.AreExclusive(o.At, w.At) {
			return tristate.True(o.At.Pos(), "the other branch applies here")
		}
	}
	return tristate.Answer{}
}

// isConfiguration reports whether what is applied is an apply configuration, which holds just what the code sets.
func isConfiguration(w *valueflow.Write) bool {
	h := provenance.ComputeHistory(w)
	return len(h.Origins) > 0 && !slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool { return v.Is != valueflow.Derived })
}

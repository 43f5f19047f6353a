// Package payload says what a write sends, and which changes in memory reach the server.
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

// Set is what one write sends, whatever its verb.
type Set struct {
	Edits    []Edit          // what the server is asked to store, the latest first
	Dropped  []Edit          // changes to the object that the endpoint does not store
	InBase   []Edit          // changes that a patch leaves out, since its base has them too
	Complete tristate.Answer // whether that is all: Yes or Unknown

	// History is that of the object whose changes are sent: the one that the write is handed, or that its patch encodes.
	History *provenance.History

	w *valueflow.Write
}

// Edit is one change that a write carries.
type Edit struct {
	provenance.Change
	Field field.Path // without steps through pointers
	How   How

	w       *valueflow.Write
	spelled bool       // it stands in the text of a patch, and no object in memory has it
	list    field.Path // of one that is spelled
}

// List returns the path of the list that the edit replaces or changes, or the empty path.
func (e Edit) List() field.Path {
	if e.spelled {
		return e.list
	}
	return e.Change.List()
}

func (e Edit) history() *provenance.History { return Of(e.w).History }

// How says what an edit does to what the field held.
type How uint8

// The ways to edit.
const (
	Sets     How = iota // a single value
	Merges              // adds to a map or a list, or changes one of its entries
	Removes             // takes an entry out
	Replaces            // a struct, a map or a list, whole
)

func (h How) String() string { return [...]string{"set", "merged", "removed", "replaced"}[h] }

var sets valueflow.Memo[*valueflow.Write, *Set]

// Of returns what a write sends.
func Of(w *valueflow.Write) *Set { return sets.Get(w.Graph(), w, newSet) }

func newSet(w *valueflow.Write) *Set {
	h, patch := provenance.ComputeHistory(w), computedBy(w)
	if patch.object != nil {
		h = encoded(patch.object)
	}
	s := &Set{w: w, History: h, Complete: h.Unseen().Not()}
	changes := h.Changes
	switch {
	case patch.document != nil:
		var edits []Edit
		if edits, s.Complete = readDocument(w, patch.document); edits != nil || s.Complete.IsYes() {
			for _, e := range edits {
				s.add(e)
			}
			return s
		}
	case patch.object != nil:
	case w.Verb == catalog.Apply:
		changes, s.Complete = applied(w)
	case w.Verb == catalog.Patch && w.Arg(w.Effect.Patch) != nil && w.Diff == nil:
		s.Complete = tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.Untraced, What: "the patch"})
	}
	for _, c := range changes {
		s.add(Edit{Change: c, Field: c.Path.Plain(), How: how(c), w: w})
	}
	return s
}

func (s *Set) add(e Edit) {
	switch {
	case !e.spelled && inBase(s.w, e.Change):
		s.InBase = append(s.InBase, e)
	case !s.w.Stores(e.Path):
		s.Dropped = append(s.Dropped, e)
	default:
		s.Edits = append(s.Edits, e)
	}
}

func how(c provenance.Change) How {
	switch {
	case c.How == valueflow.Merge && c.Key != nil:
		return Removes
	case c.How == valueflow.Merge, c.Key != nil:
		return Merges
	case c.Value.Type.Shape == ir.Scalar, c.Value.Type.Shape == ir.Bool:
		return Sets
	}
	return Replaces
}

// Name spells the field that is edited, with the key of a map's entry.
func (e Edit) Name() string {
	name := e.Field.Spell()
	if e.Key != nil && (e.spelled || e.IsPut()) {
		key, _ := e.Key.Const()
		name += "[" + key + "]"
	}
	return name
}

var bases valueflow.Memo[*valueflow.Write, *provenance.History]

// BaseOf returns the history of what a patch is measured from, or nil.
func BaseOf(w *valueflow.Write) *provenance.History {
	if w.Base() == nil && computedBy(w).base == nil {
		return nil
	}
	return bases.Get(w.Graph(), w, func(w *valueflow.Write) *provenance.History {
		if w.Base() == nil {
			return encoded(computedBy(w).base)
		}
		if w.IsByHelper() { // which copies at once
			return provenance.ComputeValueHistory(w.Base(), w.Diff.At)
		}
		return provenance.ComputeValueHistory(w.Base(), w.Sent)
	})
}

// Sources visits the sources of what a write sends: the object, and a patch that is not made from it.
// It answers whether there are more: No, or Unknown.
func Sources(w *valueflow.Write, visit func(*provenance.Step) bool) (missed tristate.Answer) {
	stored := func(s *provenance.Step) bool {
		ownedByServer := s.Path.Under(field.ResourceVersion) || s.Path.Under(field.CreationTimestamp)
		return (s.Path == field.Whole || w.Stores(s.Path) && !ownedByServer) && !isLeftOut(w, s) && visit(s)
	}
	if w.Object != nil {
		missed = provenance.Contents(w.Object.Locs, field.Whole, w.Sent, stored)
	}
	if patch := w.Arg(w.Effect.Patch); patch != nil && w.Diff == nil {
		// The values whose fields are known come first. The rest of the patch may go anywhere in the object.
		placed := map[*valueflow.Value]bool{}
		for _, e := range slices.Concat(Of(w).Edits, Of(w).Dropped) {
			if e.spelled && e.Value != computedBy(w).document {
				placed[e.Value] = true
				missed = missed.Or(provenance.SourcesOfChange(e.Change, w.Sent, stored))
			}
		}
		missed = missed.Or(provenance.Sources(patch, w.Sent, func(s *provenance.Step) bool { return !placed[s.Value] && stored(s) }))
	}
	return missed
}

// isLeftOut reports whether a step comes by a change that the base of the patch has too, or that the endpoint drops from a computed patch.
func isLeftOut(w *valueflow.Write, s *provenance.Step) bool {
	if s.Store == nil {
		return false
	}
	isDropped := s.Path == field.Whole && slices.ContainsFunc(Of(w).Dropped, func(e Edit) bool { return e.Store == s.Store && !e.spelled })
	return isDropped || slices.ContainsFunc(Of(w).InBase, func(e Edit) bool { return e.Store == s.Store && e.Path == s.Path })
}

// IsRefused reports whether the server refuses a write whatever it holds, as it does a strategic merge patch of a custom resource.
func IsRefused(w *valueflow.Write) bool { return w.IsStrategic() && catalog.IsCustom(w.Kind) }

package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Change is a store into an object.
type Change struct {
	*valueflow.Store
	Path field.Path // from the object
}

// Entry returns the constant key of the map entry, or type of the condition, that a change sets, or "".
func (c Change) Entry() string {
	key := c.entryKey()
	if key == nil {
		return ""
	}
	text, _ := key.Const()
	return text
}

// SharesEntry reports whether two changes set one entry or condition, by a constant or by a key that is put together alike.
func (c Change) SharesEntry(o Change) bool {
	if c.Entry() != "" || o.Entry() != "" {
		return c.Entry() == o.Entry()
	}
	return c.entryKey() != nil && o.entryKey() != nil && c.At.F.Graph.AreEqual(c.entryKey(), o.entryKey())
}

func (c Change) entryKey() *valueflow.Value {
	if c.Value.Is != valueflow.ConditionSet || len(c.Value.Args) == 0 {
		return c.Key
	}
	if key := c.Value.Args[0]; key.Type.Shape == ir.Scalar {
		return key
	}
	return c.Value.Args[0].Scalar(catalog.ConditionType, c.At)
}

// List returns the path of the list that the change replaces or edits, or the empty path.
func (c Change) List() field.Path {
	path := c.Path.Plain()
	if list, _, inElement := path.Cut(field.Elem); inElement && !c.IsPut() {
		return list
	}
	if c.Value.Type.Shape == ir.Slice || c.How == valueflow.Merge && c.Key == nil {
		return path
	}
	return ""
}

// Overlaps reports whether the change is to a field, or to something around or inside it.
func (c Change) Overlaps(path field.Path) bool { return c.Path.Plain().Overlaps(path.Plain()) }

// IsEcho reports whether the change only copies back what an earlier write has sent or been answered.
func (c Change) IsEcho() bool {
	t := c.At.F.Graph
	wasSent := func(l valueflow.Loc) bool {
		if l.Object == c.Loc.Object || l.Path.Plain() != c.Path.Plain() {
			return false
		}
		return slices.ContainsFunc(t.Writes, func(w *valueflow.Write) bool {
			_, sent := ComputeHistory(w).Holds(l)
			answered := l.Object.From != nil && l.Object.From.Call == w.Call
			return w.Sent.Before(c.At) && (sent || answered)
		})
	}
	copiedBack := slices.ContainsFunc(c.Value.Leaves(), func(v *valueflow.Value) bool {
		return (v.Is == valueflow.Snapshot || v.Is == valueflow.Initial) && slices.ContainsFunc(v.Places(), wasSent)
	})
	return copiedBack || c.Path == field.Status && slices.ContainsFunc(t.Writes, func(w *valueflow.Write) bool {
		return w.Endpoint != catalog.Main && w.At.Within(c.At.F) && w.Sent.Before(c.At)
	})
}

// Place returns where the change is made, which is invalid for the zero Change.
func (c Change) Place() valueflow.Point {
	if c.Store == nil {
		return valueflow.Point{}
	}
	return c.At
}

// FillsNil reports whether a store is made only if its own place holds nil.
func FillsNil(s *valueflow.Store) bool {
	return slices.ContainsFunc(s.At.GetDirectConditions(s.At.F), func(c valueflow.Cond) bool {
		v, taken := c.Test()
		return v.IsEquality() && v.Args[1].IsNil() && taken == (v.Text == "==") && slices.Contains(v.Args[0].From, s.Loc)
	})
}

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

// computed is a patch that the code works out as bytes: an encoded object, the difference of two, or a document.
type computed struct {
	object, base *valueflow.Value // calls that encode an object
	document     *valueflow.Value // the bytes, if they are neither
}

var computeds valueflow.Memo[*valueflow.Write, computed]

func computedBy(w *valueflow.Write) computed {
	return computeds.Get(w.Graph(), w, func(w *valueflow.Write) computed {
		data := patchBytes(w)
		switch {
		case data == nil:
		case data.Call.Names(catalog.PatchDiffs):
			if base, object := data.Call.Args[0].Only(), data.Call.Args[1].Only(); encodesObject(base) && encodesObject(object) {
				return computed{object: object, base: base}
			}
		case encodesObject(data):
			return computed{object: data}
		default:
			return computed{document: data}
		}
		return computed{}
	})
}

// patchBytes returns the one value that a write sends as its patch, or nil if it is unknown.
func patchBytes(w *valueflow.Write) *valueflow.Value {
	patch := w.Arg(w.Effect.Patch)
	if patch == nil || w.Diff != nil {
		return nil
	}
	switch patch = patch.Only(); {
	case patch == nil || patch.Type.Shape == ir.Slice:
		return patch
	case patch.Role() == catalog.RawPatch:
		return patch.Call.Args[1].Only()
	}
	// A project's own type of patch holds the bytes in a field.
	var held []*valueflow.Value
	missed := provenance.Sources(patch, w.Sent, func(s *provenance.Step) bool {
		if s.Whole && s.Value != nil && s.Value.Is == valueflow.Derived && s.Value.Type.Shape == ir.Slice {
			held = append(held, s.Value)
		}
		return s.Whole
	})
	if len(held) != 1 || !missed.IsNo() {
		return nil
	}
	return held[0]
}

func encodesObject(data *valueflow.Value) bool {
	if data == nil || !data.Call.Names(catalog.WireEncoders) {
		return false
	}
	v := data.Call.Args[0].Only()
	return v != nil && v.Kind() != "" && v.Type.Shape != ir.Slice && !catalog.ApplyConfigurations.Has(v.Type.Name)
}

// encoded returns the history of an object as it stands when it is encoded.
func encoded(data *valueflow.Value) *provenance.History {
	return provenance.ComputeValueHistory(data.Call.Args[0], data.Call.At)
}

// IsComputed reports whether the write's patch is bytes that the code works out, in a way that can be read.
func IsComputed(w *valueflow.Write) bool { return computedBy(w) != computed{} }

// versionIn returns what the resourceVersion of an encoded object may be, other than empty.
func versionIn(data *valueflow.Value) (versions []*valueflow.Value) {
	for _, v := range data.Call.Args[0].Scalar(field.ResourceVersion, data.Call.At).Leaves() {
		if v.Is == valueflow.Initial {
			v = v.Args[0]
		}
		if !v.IsZero() {
			versions = append(versions, v)
		}
	}
	return versions
}

// IsUnlocked answers whether the write is a JSON merge patch that carries no resourceVersion.
func (s *Set) IsUnlocked() tristate.Answer {
	w, patch := s.w, computedBy(s.w)
	switch {
	case w.Format != valueflow.MergePatch:
		return tristate.Answer{}
	case patch.base != nil:
		return tristate.Bool(slices.Equal(versionIn(patch.base), versionIn(patch.object)))
	case patch.object != nil:
		return tristate.Bool(versionIn(patch.object) == nil)
	case patch.document != nil:
		locks := slices.ContainsFunc(slices.Concat(s.Edits, s.Dropped), func(e Edit) bool { return e.Field == field.ResourceVersion })
		return tristate.Bool(!locks).And(s.Complete)
	}
	return tristate.Bool(w.Object != nil && (w.Unlocked || w.IsByHelper()))
}

// IsFromRead answers whether what an edit of a computed patch sends is made from an object that was read or handed in.
func (e Edit) IsFromRead() (is tristate.Answer) {
	if !IsComputed(e.w) || !e.spelled && e.history().Live() {
		return tristate.Bool(true)
	}
	inList := func(l valueflow.Loc) bool {
		return l.Path.Plain().Has(e.List().Last()) && provenance.ComputeObjectHistory(l, e.At).Live()
	}
	missed := provenance.Sources(e.Value, e.At, func(s *provenance.Step) bool {
		if s.Value == nil && inList(s.Loc) || s.Value != nil && slices.ContainsFunc(s.Value.From, inList) {
			is = tristate.Bool(true)
		}
		return !is.IsYes()
	})
	return is.Or(missed)
}

// EmptyDiff finds a change that a patch computed from two objects leaves out, since both have it, and it holds nothing else.
// It returns where the base is encoded.
func EmptyDiff(w *valueflow.Write) (base valueflow.Point, found tristate.Found[Edit]) {
	if computedBy(w).base == nil {
		return base, found
	}
	s := Of(w)
	found.Rest = s.History.IsTruncated()
	for _, e := range s.InBase {
		if len(s.Edits)+len(s.Dropped) == 0 && w.Stores(e.Path) && IsMeant(s.History, e.Change) && valueflow.MayExecuteInOrder(e.At, w.At) {
			found.Consider(e, s.Complete.And(isSent(e.Change).Not()))
		}
	}
	return computedBy(w).base.Call.At, likeliest(found, func(e Edit) provenance.Change { return e.Change })
}

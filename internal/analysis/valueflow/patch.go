package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
)

// Format is the type of a patch.
type Format uint8

// The formats. A write that is no patch has none.
const (
	UnknownFormat Format = iota
	MergePatch
	StrategicPatch
	JSONPatch
)

// IsStrategic reports whether the write is a strategic merge patch.
func (w *Write) IsStrategic() bool { return w.Format == StrategicPatch }

// inspectPatch works out what sort of patch is sent, and whether it is locked.
func (t *builder) inspectPatch(w *Write) {
	if w.Verb != catalog.Patch {
		return
	}
	if slices.ContainsFunc(w.Args, isApplyType) {
		w.Verb = catalog.Apply
		return
	}
	w.Format = formatIn(w.Args)
	if w.Effect.Is(catalog.Mutates) {
		w.Format, w.Unlocked = MergePatch, true
	}
	patch := w.Arg(w.Effect.Patch)
	if patch == nil {
		patch = w.Client() // a helper
	}
	if catalog.ApplyPatch.Has(globalName(patch)) {
		w.Verb = catalog.Apply
	}
	if catalog.WholeObjectPatch.Has(globalName(patch)) && w.Object != nil {
		w.Conflicts = !w.Object.Scalar(field.ResourceVersion, w.At).isAlwaysZero()
	}
	if patch = patch.Only(); patch == nil {
		return
	}
	if patch.Call.Names(catalog.PatchData) && w.Object == nil { // a generated client is handed the bytes
		if made := patch.Call.Args[0].Only(); made != nil && made.Role() == catalog.MergeFrom {
			w.Object, patch = patch.Call.Args[1], made
		}
	}
	switch patch.Role() {
	case catalog.NewHelper:
		w.Diff, w.Format = patch.Call, MergePatch
	case catalog.RawPatch:
		w.Format = formatIn(patch.Call.Args[:1])
		if isApplyType(patch.Call.Args[0]) {
			w.Verb = catalog.Apply
		}
	case catalog.MergeFrom:
		w.Diff, w.Format = patch.Call, MergePatch
		if w.Diff.Effect.Is(catalog.Strategic) {
			w.Format = StrategicPatch
		}
		options, complete := w.Diff.Rest()
		w.Conflicts = slices.ContainsFunc(options, func(o *Value) bool { return catalog.LockOption.Has(o.Type.Name) })
		w.Unlocked = complete && len(options) == 0
	}
}

// formatIn returns the format that one of some arguments names.
func formatIn(args []*Value) Format {
	for _, a := range args {
		if !a.Type.Text {
			continue
		}
		switch text, _ := a.Const(); {
		case catalog.MergePatchType.Has(text):
			return MergePatch
		case catalog.StrategicPatchType.Has(text):
			return StrategicPatch
		case catalog.JSONPatchType.Has(text):
			return JSONPatch
		}
	}
	return UnknownFormat
}

func (v *Value) isAlwaysZero() bool {
	return !slices.ContainsFunc(v.Leaves(), func(leaf *Value) bool { return !leaf.IsZero() })
}

func isApplyType(v *Value) bool {
	text, _ := v.Const()
	return catalog.ApplyPatchType.Has(text)
}

// Base returns the object that a patch is measured from, or nil.
func (w *Write) Base() *Value {
	if w.Diff == nil {
		return nil
	}
	return w.Diff.Arg(w.Diff.Effect.Object)
}

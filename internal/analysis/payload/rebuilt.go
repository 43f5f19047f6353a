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

// NotSetBack is a change to the copy that an Unstructured's getter has returned, and the write that lacks it.
type NotSetBack struct {
	provenance.Change
	Write *valueflow.Write
}

// LostInCopy finds a change to one of a trace's Rebuilt copies that is not set on the object before that is written.
func LostInCopy(copied *valueflow.Value) (found tristate.Found[NotSetBack]) {
	stores, path := copied.Locs[0].Object.Stores(), field.Path(copied.Call.Effect.Path)
	if len(stores) == 0 || !stores[0].How.IsEdit() {
		return found
	}
	c := provenance.Change{Store: stores[0], Path: path}
	for _, w := range provenance.WritesRelated(c.At.F.Graph, provenance.ComputeValueHistory(copied.Call.Args[0], c.At)) {
		setsField := slices.ContainsFunc(provenance.ComputeHistory(w).Changes, func(o provenance.Change) bool { return o.Overlaps(path) && copied.At.Before(o.At) })
		if !w.Rewrites() || setsField || !valueflow.MayExecuteInOrder(c.At, w.Sent) {
			continue
		}
		servesNothingElse := isOnlyEdited(copied.At.F, copied.At.I) || len(provenance.ComputeHistory(w).Changes) == 0
		found.Consider(NotSetBack{c, w}, tristate.Bool(servesNothingElse).And(Of(w).Complete))
		break
	}
	return found
}

// isOnlyEdited reports whether the map that an instruction yields goes nowhere: it is only tested, looked into and changed.
func isOnlyEdited(f *valueflow.Frame, made int32) bool {
	for names := []int32{made}; len(names) > 0; names = names[1:] {
		for i := range int32(len(f.Fn.Code)) {
			in := &f.Fn.Code[i]
			if !slices.Contains(in.Args, names[0]) {
				continue
			}
			edits := in.Op == ir.Put || f.CallAt(i) != nil && f.CallAt(i).Effect.Role == catalog.Merge
			switch {
			case in.Op == ir.Phi && i > names[0]:
				names = append(names, i)
			case in.Op != ir.Binary && in.Op != ir.Lookup && (!edits || in.Args[0] != names[0]):
				return false
			}
		}
	}
	return true
}

package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Admits reports whether the trace is that of an admission mutator.
func (t *Trace) Admits() bool { return t.Root.Fn.Entry == catalog.Admits && !t.IsTest() }

// WorkloadChange returns a change that a mutator makes to the spec of a workload under admission, or nil.
// A ReplicaSet makes the best case, since a Deployment answers by making more of them.
func (t *Trace) WorkloadChange() (first *valueflow.Store) {
	for _, s := range t.Stores {
		kind := s.Loc.Object.Kind
		editsSpec := s.How.IsEdit() && catalog.IsWorkload(kind) && s.Loc.Path.Under(field.Spec)
		isBetter := first == nil || catalog.Multiplies(kind) && !catalog.Multiplies(first.Loc.Object.Kind)
		if editsSpec && isBetter && t.isAdmitted(s) {
			first = s
		}
	}
	return first
}

// isAdmitted reports whether a store is to the object under admission, or to a copy that the reply is made from.
func (t *Trace) isAdmitted(s *valueflow.Store) bool {
	h := provenance.ComputeObjectHistory(s.Loc, s.At)
	isDecoded := h.Built && !h.IsComplete() && s.How != valueflow.Literal
	return isDecoded || slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool {
		isArgument := v.Is == valueflow.Input && v.At.F == t.Root && v.At.I > 0
		return v.Role() == catalog.Admitted || isArgument
	})
}

// LooksAtOwner answers whether any code of the trace reads or sets owner references.
func (t *Trace) LooksAtOwner() tristate.Answer {
	owners := field.OwnerReferences.Last()
	for f := range t.Root.Walk {
		for i, in := range f.Fn.Code {
			isAccessor := in.Op == ir.Call && field.Path(f.Fn.CalleeOf(int32(i)).Effect.Path).EndsIn(owners)
			if field.Path(in.Text) == owners || isAccessor {
				return tristate.True(f.Fn.PosOf(int32(i)), "the owner references are looked at here")
			}
		}
	}
	return tristate.Answer{}
}

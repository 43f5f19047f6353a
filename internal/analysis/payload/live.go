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

// shared lists the fields of any kind to which others add.
var shared = []field.Path{field.Annotations, field.Finalizers, field.Labels, field.Meta}

// ReplacingShared finds the edits that replace a field of a fetched object to which others, or the platform, add.
func (s *Set) ReplacingShared() (found tristate.Found[Edit]) {
	merges := IsComputed(s.w) && computedBy(s.w).base == nil
	if merges {
		return found
	}
	if found.Rest = s.History.IsTruncated(); !s.History.ComesFrom(valueflow.Fetched) {
		return found
	}
	for _, e := range s.Edits {
		if e.How == Replaces {
			found.Consider(e, tristate.Bool(slices.Contains(shared, e.Field)).Or(e.dropsInjected()))
		}
	}
	return found
}

// KeepsLive answers whether an edit that replaces a field of a live object takes account of what the field held.
func (e Edit) KeepsLive() tristate.Answer {
	if initialises := e.onlyInitialises(); initialises.IsYes() {
		return initialises
	}
	injected := !e.Path.Under(field.Meta)
	object := valueflow.Loc{Object: e.Loc.Object, Path: e.Loc.Path.Before(e.Path)}
	switch {
	case e.Value.IsNil() && !injected:
		return tristate.True(e.At.Pos(), "the field is cleared on purpose")
	case !e.At.IsOnSuccessPath():
		return tristate.True(e.At.Pos(), "this runs only after a failure")
	case !provenance.ComputeLocationHistory([]valueflow.Loc{object}, e.At).Live():
		return tristate.True(e.At.Pos(), "this is not yet the live object")
	case injected && isOptionalResult(e.Value):
		return tristate.Any(e.Value.Via, func(at valueflow.Point) tristate.Answer {
			return tristate.Bool(at.IsValid() && slices.ContainsFunc(at.GetControlConditions(at.F), e.isReadBy))
		})
	}
	return owesTo(e.Value, e.w.Sent, e.isLive).Or(tristate.Any(e.history().Changes, func(later provenance.Change) tristate.Answer {
		if !later.Path.Overlaps(e.Path) || !valueflow.Reaches(e.At, later.At) {
			return tristate.Answer{}
		}
		return owesTo(later.Value, later.At, e.isLive)
	}))
}

// DesiredAt returns where the object is built from which the edit copies the field. It is invalid if there is none.
func (e Edit) DesiredAt() valueflow.Point {
	for _, l := range e.Value.Places() {
		if made := provenance.ComputeObjectHistory(l, e.At).MadeAt(); made.IsValid() && l.Object != e.Loc.Object {
			return made
		}
	}
	return valueflow.Point{}
}

// onlyInitialises answers whether the field is tested for being empty. One that is compared is still replaced.
func (e Edit) onlyInitialises() tristate.Answer {
	if provenance.FillsNil(e.Store) {
		return tristate.True(e.At.Pos(), "this runs only if the field is nil")
	}
	for _, c := range e.At.GetControlConditions(valueflow.Common(e.At, e.w.At)) {
		if !c.IsLoop() && e.isReadBy(c) && !provenance.EvidenceFor(c).HasCompare() && !comparesLengths(c) {
			return tristate.True(c.At().Pos(), "this branch looks at the live value first")
		}
	}
	return tristate.Answer{}
}

// comparesLengths reports whether a branch rests on whether two lists or maps hold as many things.
func comparesLengths(c valueflow.Cond) bool {
	return slices.ContainsFunc(provenance.EvidenceFor(c).Compares, func(v *valueflow.Value) bool {
		return v.Args[0].Call.Names(catalog.Length) && v.Args[1].Call.Names(catalog.Length)
	})
}

func (e Edit) isReadBy(c valueflow.Cond) bool {
	return slices.ContainsFunc(provenance.EvidenceFor(c).Reads, e.isLive)
}

// isLive reports whether a place holds the live value of the edited field, or tells whether the object exists.
func (e Edit) isLive(l valueflow.Loc) bool {
	tells := func(path field.Path) bool {
		return e.Overlaps(path) || path.EndsIn(field.CreationTimestamp.Last()) || path.EndsIn(field.ResourceVersion.Last())
	}
	if path, ok := e.history().Holds(l); ok {
		return tells(path)
	}
	sameKind := e.w.Kind != "" && l.Object.Kind == e.w.Kind
	return sameKind && tells(l.Path) && provenance.ComputeObjectHistory(l, e.At).IsRead() // an earlier read of it
}

// isOptionalResult reports whether v is the result of a call that sometimes returns nil.
func isOptionalResult(v *valueflow.Value) bool {
	isResult := v.Is == valueflow.Joined && v.At.Instr().Op == ir.Call
	return isResult && len(v.Leaves()) > 1 && slices.ContainsFunc(v.Args, (*valueflow.Value).IsNil)
}

// owesTo answers whether a value derives from certain places.
func owesTo(v *valueflow.Value, at valueflow.Point, place func(valueflow.Loc) bool) (owes tristate.Answer) {
	missed := provenance.Sources(v, at, func(s *provenance.Step) bool {
		holdsLive := func(l valueflow.Loc) bool { return place(l) && !l.IsBlankAt(s.ReadAt()) }
		switch v := s.Value; {
		case v == nil && holdsLive(s.Loc), v != nil && slices.ContainsFunc(v.From, holdsLive):
			owes = tristate.True(at.Pos(), "the new value is made from the live one")
		case v == nil:
		case v.Is == valueflow.Opaque && s.Whole:
			owes = owes.Or(tristate.Maybe(v.Gap(at)))
		case v.Is == valueflow.Function && v.At.IsValid() && len(v.At.Instr().Args) > 0: // an iterator, which may yield what it has captured
			owes = owes.Or(tristate.Maybe(tristate.Gap{At: v.At.Pos(), Cause: tristate.Untraced, What: "what this function yields"}))
		case isHandedIn(v):
			owes = owes.Or(tristate.True(v.At.Pos(), "the value comes from a caller, which may have made it from the live one"))
		}
		return !owes.IsYes()
	})
	return owes.Or(missed)
}

// isHandedIn reports whether v is an argument from a caller that is no framework.
func isHandedIn(v *valueflow.Value) bool {
	if v.Is != valueflow.Input || !v.At.IsValid() || v.At.I == 0 {
		return false
	}
	return v.At.F.Fn.Entry == catalog.NoEntry && !v.At.F.Fn.Calls(catalog.Dequeue)
}

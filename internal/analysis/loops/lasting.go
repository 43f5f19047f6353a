package loops

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// OneMayKeepFailing answers whether one item can fail for long while the others would succeed. What stops the
// writes of a single client to objects that are all alike stops them all, or is over by the next pass.
func (s Stop) OneMayKeepFailing() tristate.Answer {
	switch at := s.Start().Pos(); {
	case s.isShuffled():
		return tristate.True(at, "the items are shuffled, so that one which keeps failing is not always first")
	case s.hasOwnClient():
		return tristate.True(s.w.At.Pos(), "each item has its own client, whose server may be out of reach")
	case s.Loop.Items().Type.Shape == ir.Map:
		return tristate.False(at, "a map is visited in a new order each time, so the others get their turn")
	case s.Loop.Collects:
		return tristate.True(at, "this loop expects some items to fail, and collects their other errors")
	case s.w.Verb == catalog.Delete:
		return tristate.Answer{}
	}
	listed := isListed(s.Loop.Items(), s.w.At)
	switch {
	case listed.IsNo():
		return listed
	case s.w.Verb != catalog.Patch && s.w.Verb != catalog.Update && s.spansNamespaces():
		return listed.And(tristate.True(s.w.At.Pos(), "each item has its own namespace, which may be terminating or out of quota"))
	case s.hasOpenKind():
		return listed.And(tristate.True(s.w.At.Pos(), "the kind is chosen at run time, so a schema or a webhook that the code does not know may refuse one object"))
	}
	return listed.And(s.connects().Or(s.sendsItemsSpec()).Or(s.refusesItem()))
}

// connects answers whether each round, on its way to the write, asks for a client by a call that can fail.
func (s Stop) connects() tristate.Answer {
	for q := range s.w.At.Stack {
		fn := q.F.Fn
		for i := range q.I {
			at, typ := valueflow.Point{F: q.F, I: i}, fn.TypeOf(i)
			isClient := typ.Caching && fn.Code[i].Op == ir.Extract && fn.Code[fn.Code[i].Args[0]].Op == ir.Call
			if isClient && s.Loop.Holds(at) {
				return tristate.True(fn.PosOf(fn.Code[i].Args[0]), "each item gets its own client here, whose server may be out of reach")
			}
		}
	}
	return tristate.Answer{}
}

// hasOpenKind reports whether the write sends an object that is built without a Go type, and whose kind no constant names.
func (s Stop) hasOpenKind() bool {
	isUntyped := func(v *valueflow.Value) bool { return catalog.IsUnstructured(v.Type.Name) }
	return s.w.Kinds == nil && s.w.Object != nil && slices.ContainsFunc(s.w.Object.Leaves(), isUntyped) && s.isMadeInRound()
}

// isMadeInRound reports whether the written object is one that the round makes, and not the item itself.
func (s Stop) isMadeInRound() bool {
	return slices.ContainsFunc(s.w.Object.Locs, func(l valueflow.Loc) bool { return s.Loop.Holds(l.Object.At) }) && !provenance.ComputeHistory(s.w).IsItem()
}

// spansNamespaces reports whether the namespace of the written object is the name of a listed object, or an entry of a list in a spec.
func (s Stop) spansNamespaces() bool {
	if s.w.Object == nil {
		return false
	}
	namesNamespace := func(l valueflow.Loc) bool {
		isEntry := l.Path.Has(field.Spec) && l.Path.EndsIn(field.Elem)
		return isEntry || l.Path.EndsIn(field.Name) && s.listOf(l) != nil
	}
	return slices.ContainsFunc(s.w.Object.Scalar(field.Namespace, s.w.Sent).Leaves(), func(v *valueflow.Value) bool {
		return slices.ContainsFunc(v.From, namesNamespace)
	})
}

// listOf returns the List before the loop that a place comes from, or nil.
func (s Stop) listOf(l valueflow.Loc) *valueflow.Call {
	for _, v := range provenance.ComputeLocationHistory([]valueflow.Loc{l}, s.w.At).Origins {
		if v.Is == valueflow.Fetched && v.Call.Effect.Verb == catalog.List && !s.Loop.Holds(v.At) {
			return v.Call
		}
	}
	return nil
}

// sendsItemsSpec answers whether what a user has written in an item's spec goes into the spec of an object of another kind.
func (s Stop) sendsItemsSpec() (sends tristate.Answer) {
	isItemsSpec := func(l valueflow.Loc) bool {
		if !l.Path.Has(field.Spec) {
			return false
		}
		list := s.listOf(l)
		return list != nil && catalog.IsCustom(list.Effect.Kind) && !catalog.MayBeSame(list.Effect.Kind, s.w.Kind)
	}
	missed := payload.Sources(s.w, func(step *provenance.Step) bool {
		v := step.Value
		if v != nil && step.Whole && step.Path.Under(field.Spec) && slices.ContainsFunc(v.From, isItemsSpec) && s.Loop.Holds(step.Entry()) {
			sends = tristate.True(step.Entry().Pos(), "what a user wrote in the item's spec goes into the write here, and the server may refuse it")
		}
		return !sends.IsYes()
	})
	return sends.Or(missed)
}

// refusesItem answers whether a callee on the way to the write makes an error of its own from what an item holds.
func (s Stop) refusesItem() tristate.Answer {
	for q := range s.w.At.Stack {
		if q.F == s.Loop.Call(s.w.At).F {
			break
		}
		for b := range int32(len(q.F.Fn.Blocks)) {
			exit := valueflow.Point{F: q.F, I: q.F.Fn.Last(b, ir.Return)}
			if exit.I >= 0 && returnsMadeError(exit) && s.isVerdictOnItem(exit) {
				return tristate.True(exit.Pos(), "this makes an error from what the item holds, and does so again until the item changes")
			}
		}
	}
	return tristate.Answer{}
}

func returnsMadeError(exit valueflow.Point) bool {
	return slices.ContainsFunc(exit.Instr().Args, func(a int32) bool {
		v := exit.F.Value(a)
		return v != nil && v.Type.Error && v.IsMadeError()
	})
}

// isVerdictOnItem reports whether the last branch before a point looks at the spec or the status of an item, and not at an error.
func (s Stop) isVerdictOnItem(p valueflow.Point) (is bool) {
	isState := func(l valueflow.Loc) bool {
		return (l.Path.Has(field.Spec) || l.Path.Has(field.Status)) && s.listOf(l) != nil
	}
	p.F.Fn.Graph().VisitDominatingEdges(p.Instr().Block, func(e ir.Edge) bool {
		c := valueflow.Cond{F: p.F, Edge: e}
		v, _ := c.Test()
		_, testsError := p.F.Fn.ErrorTest(e)
		is = !testsError && v.Role() != catalog.ErrorTest && !c.IsLoop() && slices.ContainsFunc(provenance.EvidenceFor(c).Reads, isState)
		return false
	})
	return is
}

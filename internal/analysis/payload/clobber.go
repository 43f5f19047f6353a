package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Clobber is a call that replaces an object in memory while it holds a change that a later write is meant to send.
type Clobber struct {
	Change provenance.Change
	Later  *valueflow.Write
}

// Refreshes returns the calls of a trace that replace one object in memory with the server's version.
func Refreshes(t *valueflow.Graph) []*valueflow.Call {
	return slices.DeleteFunc(slices.Clone(t.Calls), func(c *valueflow.Call) bool {
		gets := c.Effect.Role == catalog.Read && c.Effect.Verb != catalog.List
		answers := c.Write != nil && c.Effect.Is(catalog.Refreshes) && !c.Effect.Is(catalog.Mutates|catalog.Stub)
		object := c.Arg(c.Effect.Object)
		return !gets && !answers || object == nil || len(object.Locs) != 1
	})
}

// Clobbers finds a change that one of the Refreshes wipes.
func Clobbers(call *valueflow.Call) (found tristate.Found[Clobber]) {
	object := call.Arg(call.Effect.Object)
	h := provenance.ComputeValueHistory(object, call.At)
	found.Rest = h.IsTruncated()
	for _, c := range h.Changes {
		sendsIt := call.Write != nil && call.Write.Stores(c.Path) && !inBase(call.Write, c)
		if sendsIt {
			continue
		}
		isUnsent := isSentBefore(c, call.At).Not()
		if isUnsent.IsNo() || !IsMeant(h, c) || !valueflow.MayExecuteInOrder(c.At, call.At) {
			continue
		}
		if later := nextWrite(call, object, c); later != nil {
			found.Consider(Clobber{c, later}, isRestored(c, object.Locs[0], call.At, later.Sent).Not().And(isUnsent))
		}
	}
	return likeliest(found, func(c Clobber) provenance.Change { return c.Change })
}

// isSentBefore answers whether a write on the way to at may carry a change to the server.
func isSentBefore(c provenance.Change, at valueflow.Point) (is tristate.Answer) {
	for _, w := range at.F.Graph.WritesAfter(c.At) {
		if is.IsYes() || !w.Sent.Before(at) {
			break
		}
		if valueflow.Reaches(w.Sent, at) {
			is = is.Or(sends(w, c))
		}
	}
	return is
}

// nextWrite returns the write that would have sent a change, had a call not wiped it.
func nextWrite(call *valueflow.Call, object *valueflow.Value, c provenance.Change) *valueflow.Write {
	for _, w := range call.At.F.Graph.WritesAfter(call.At) {
		storesIt := w.Rewrites() && w.Stores(c.Path) && valueflow.IsSameLocation(w.Object.Locs, object.Locs)
		if w.Call == call || !storesIt {
			continue
		}
		leavesItOut := w.Diff != nil && (call.At.Before(baseTakenAt(w)) || inBase(w, c))
		if !leavesItOut && valueflow.MayExecuteInOrder(call.At, w.At) && !sendsOnlyOwn(w, c) {
			return w
		}
	}
	return nil
}

// baseTakenAt returns where the base of a patch is copied, or else where it is given.
func baseTakenAt(w *valueflow.Write) valueflow.Point {
	if base := w.Base(); base != nil && len(base.Locs) == 1 && !w.IsByHelper() && base.Locs[0].Object.At.IsValid() {
		return base.Locs[0].Object.At
	}
	return w.Diff.At
}

// sendsOnlyOwn reports whether a write is in a helper that changes the object itself, and so means to send only that change.
func sendsOnlyOwn(w *valueflow.Write, c provenance.Change) bool {
	top := valueflow.Common(c.At, w.At)
	helper := w.At.In(top)
	return w.At.F != top && helper.Instr().Flags&ir.Deferred == 0 &&
		slices.ContainsFunc(provenance.ComputeHistory(w).Changes, func(own provenance.Change) bool { return own.At.In(top) == helper })
}

// isRestored answers whether a store between two points may set again what a change has set.
func isRestored(c provenance.Change, object valueflow.Loc, from, to valueflow.Point) (restored tristate.Answer) {
	for _, s := range object.Object.Stores() {
		path, _ := s.Loc.Path.Below(object.Path)
		later := provenance.Change{Store: s, Path: path}
		fromServer := s.How == valueflow.Fill || s.How == valueflow.Version
		if fromServer || IsEmptyMap(s.Value) || !later.Overlaps(c.Path) || differ(later.Entry(), c.Entry()) {
			continue
		}
		switch {
		case !valueflow.Reaches(from, s.At) || !valueflow.Reaches(s.At, to):
		case s.How == valueflow.Escape:
			restored = restored.Or(tristate.Maybe(s.Value.Gap(s.At)))
		default:
			return tristate.True(s.At.Pos(), "the field is set again here")
		}
	}
	return restored
}

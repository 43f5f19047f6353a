// Package resourceversion says whether the resourceVersion that a write carries can be current.
package resourceversion

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Overwrites answers whether the write cannot conflict, since it sends an object that was filled in from scratch and has no resourceVersion.
func Overwrites(w *valueflow.Write) tristate.Answer {
	if !w.IsRaw() || w.Object == nil || w.Effect.Is(catalog.Stub) || needsVersion(w) {
		return tristate.Answer{}
	}
	h := provenance.ComputeHistory(w)
	isSet := func(v *valueflow.Value) bool { return !v.IsZero() && v.Is != valueflow.Reply }
	return tristate.Bool(h.FromScratch() && len(h.Changes) > 0 && !slices.ContainsFunc(provenance.Versions(w), isSet))
}

// needsVersion reports whether the server refuses the write without a resourceVersion, whichever of its kinds it is.
func needsVersion(w *valueflow.Write) bool { return w.Typed && w.IsAlways(catalog.NeedsVersion) }

// IsOfNewObject reports whether the write's version comes from the reply to a Create. Nobody else knows of such an object yet.
func IsOfNewObject(w *valueflow.Write) bool {
	return !slices.ContainsFunc(provenance.Versions(w), func(v *valueflow.Value) bool { return v.Is != valueflow.Reply || v.Call.Effect.Verb != catalog.Create })
}

// FindStaleResourceVersion finds an earlier write that has moved the object on from the version that w sends.
func FindStaleResourceVersion(w *valueflow.Write) (found tristate.Found[*valueflow.Write]) {
	versions := provenance.Versions(w)
	if len(versions) != 1 || versions[0].Is == valueflow.Constant || versions[0].Is == valueflow.Opaque {
		return found
	}
	version := versions[0]
	for _, first := range provenance.Earlier(w) {
		if first.Object == nil || !first.IsSentAsIs() || first.Kind != w.Kind {
			continue
		}
		if version.Call == first.Call || valueflow.Reaches(first.Sent, version.At) {
			continue // the version is newer than that write
		}
		movesIt := first.Diff != nil || slices.Contains(provenance.Versions(first), version)
		// Taking the last finalizer off ends the object, and with it the need for a second write.
		if movesIt && first.Identify().IsSame(w.Identify()) && valueflow.MayExecuteInOrder(first.Sent, w.At) && found.Consider(first, provenance.InDeletion(first.At).Not()) {
			break
		}
	}
	return found
}

// FindMissingResourceVersion answers whether an Update sends no version where the server needs one, and returns where the object is built, if that shows it.
func FindMissingResourceVersion(w *valueflow.Write) (valueflow.Point, tristate.Answer) {
	const shows = "this shows that the object has no resourceVersion"
	h, versions := provenance.ComputeHistory(w), provenance.Versions(w)
	if w.Endpoint == catalog.Other || w.Effect.Is(catalog.Stub) || len(versions) == 0 || slices.ContainsFunc(h.Changes, setsContent) {
		return valueflow.Point{}, tristate.Answer{}
	}
	isZero := len(versions) == 1 && versions[0].IsZero()
	if isZero && h.FromScratch() && h.IsComplete() && needsVersion(w) {
		built := h.Places[len(h.Places)-1].Object.At
		return built, tristate.True(built.Pos(), shows)
	}
	mayNeedOne := needsVersion(w) || w.Kind == "" && w.Object.Type.Shape == ir.Pointer
	if !mayNeedOne || slices.ContainsFunc(versions, provenance.FromServer) {
		return valueflow.Point{}, tristate.Answer{}
	}
	return valueflow.Point{}, tristate.Shown(createdInstead(w).Pos(), shows).And(getsLive(w).Not())
}

// setsContent reports whether a change fills an Unstructured with content from elsewhere, which may hold a version.
func setsContent(c provenance.Change) bool {
	return c.Path == catalog.ContentField && slices.ContainsFunc(c.Value.Leaves(), func(v *valueflow.Value) bool { return v.Is != valueflow.Address })
}

// createdInstead returns a Create of the same object in another branch. That refuses an object that has a version.
func createdInstead(w *valueflow.Write) valueflow.Point {
	for _, o := range provenance.WritesRelated(w.Graph(), provenance.ComputeHistory(w)) {
		if o.Verb != catalog.Create || o.At.F != w.At.F || o.Object != w.Object {
			continue
		}
		if valueflow.AreExclusive(o.At, w.At) && !slices.ContainsFunc(provenance.Versions(o), provenance.FromServer) && asksServer(o) {
			return o.At
		}
	}
	return valueflow.Point{}
}

// asksServer reports whether a read, and not the object itself, decides that it is created.
func asksServer(create *valueflow.Write) bool {
	return slices.ContainsFunc(create.At.GetControlConditions(create.At.F), func(c valueflow.Cond) bool {
		v, taken := c.Test()
		return taken && v.Role() == catalog.ErrorTest && len(provenance.EvidenceFor(c).Fetches) > 0
	})
}

// getsLive answers whether the object gets the version of one from the server, as it may in a call that is given both
// and was not followed: No, or Unknown.
func getsLive(w *valueflow.Write) tristate.Answer {
	return tristate.Any(escapes(w), func(s *valueflow.Store) tristate.Answer {
		isLive := func(v *valueflow.Value) bool {
			return slices.ContainsFunc(provenance.ComputeValueHistory(v, s.At).Origins, provenance.FromServer)
		}
		if valueflow.Reaches(s.At, w.Sent) && s.Value.Call.Callee != nil && slices.ContainsFunc(s.Value.Args, isLive) {
			return tristate.Maybe(s.Value.Gap(s.At))
		}
		return tristate.Answer{}
	})
}

// escapes lists the times that the written object, or one that it is a copy of, is handed to a call that is not followed.
// One that is handed only a part without the version, such as the spec, does not count.
func escapes(w *valueflow.Write) (stores []*valueflow.Store) {
	for _, l := range provenance.ComputeHistory(w).Places {
		for _, s := range l.Object.Stores() {
			if s.How == valueflow.Escape && s.Loc.Path.Under(l.Path) && s.Loc.Path.Overlaps(l.Path+field.ResourceVersion) {
				stores = append(stores, s)
			}
		}
	}
	return stores
}

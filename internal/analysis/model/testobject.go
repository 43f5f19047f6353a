package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// mayWriteObject reports whether writer may send its request for the object with the given key. The registration, which
// may be nil, supplies its predicates. False is a proof.
func (p *Package) mayWriteObject(writer Writer, key valueflow.Key, registration *valueflow.Call) bool {
	reconciler := p.findReconciler(writer.Controller)
	if key == (valueflow.Key{}) || reconciler == nil {
		return true
	}
	isSeen := false
	for _, w := range p.getGraph(reconciler).Writes {
		if w.At.Pos() != writer.Request.Pos || w.Kind != writer.Kind {
			continue
		}
		isSeen = true
		if w.MayTarget(key) && (registration == nil || !w.IsOfRequestedObject() || mayEnqueue(registration, w.Kind, key)) {
			return true
		}
	}
	return !isSeen
}

// mayEnqueue reports whether a watch of a registration may enqueue a request for the object of kind with the given key.
// An object that is never reconciled is taken to have no children.
func mayEnqueue(registration *valueflow.Call, kind string, key valueflow.Key) bool {
	if registration.Effect.Role != catalog.Register {
		return true
	}
	var watches, filters []*valueflow.Call
	for _, c := range registration.At.F.Graph.Calls {
		switch role := c.Effect.Role; {
		case role == catalog.Watch && belongsTo(registration, c) && !c.Names(catalog.ChildWatches):
			watches = append(watches, c)
		case role == catalog.Filter && belongsTo(registration, c):
			filters = append(filters, c)
		}
	}
	return len(watches) == 0 || slices.ContainsFunc(watches, func(watch *valueflow.Call) bool {
		switch {
		case !mayRunInTests(watch.At):
			return false
		case !slices.Contains(watchedKinds(watch), kind), !watch.Effect.Is(catalog.Primary) && !hasIdentityHandler(watch):
			return true
		case watch.Names(catalog.UnfilteredWatch):
			return watch.MayAccept(key)
		}
		return watch.MayAccept(key, filters...)
	})
}

// hasIdentityHandler reports whether a watch, or the source that it is given, enqueues the key of the event's own object.
func hasIdentityHandler(c *valueflow.Call) bool {
	return slices.ContainsFunc(c.Operands(), func(argument *valueflow.Value) bool {
		v := argument.Only()
		return v != nil && (catalog.IdentityHandlers.Has(v.Type.Name) || v.Call != c && v.Call.Names(catalog.EventSources) && hasIdentityHandler(v.Call))
	})
}

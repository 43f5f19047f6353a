package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/loops"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// IsProtected answers whether something other than a cache keeps a Create from being repeated.
func (w *Write) IsProtected() tristate.Answer {
	for _, c := range w.Graph().Calls {
		if reason := w.protection(c); reason != "" {
			return tristate.True(c.At.Pos(), reason)
		}
	}
	isChecked := resourceversion.ChecksCache(w.Write, func(check valueflow.Point) bool { return valueflow.Reaches(check, w.At) })
	return isChecked.Or(tristate.Any(w.At.GetControlConditions(nil), func(c valueflow.Cond) tristate.Answer { return provenance.EvidenceFor(c).Memory }))
}

// CanBeAwaited answers whether read-your-writes consistency would let the next reconcile see that a Create has happened:
// by a read of the created kind, or of a reconciled object that is written after the Create.
func (w *Write) CanBeAwaited() tristate.Answer {
	return tristate.Any(w.Graph().Calls, func(read *valueflow.Call) tristate.Answer {
		kind := read.Effect.Kind
		switch {
		case read.Effect.Role != catalog.Read || !valueflow.Reaches(read.At, w.At):
		case kind == w.Kind:
			return resourceversion.CanAwait(read, w.Write)
		case kind != "" && w.In.Controller.Reconciles(kind):
			return tristate.Any(w.Graph().WritesAfter(w.Sent), func(later *valueflow.Write) tristate.Answer {
				return tristate.Bool(later.Kind == kind && valueflow.Reaches(w.Sent, later.At)).And(resourceversion.CanAwait(read, later))
			})
		}
		return tristate.Answer{}
	})
}

func (w *Write) protection(c *valueflow.Call) string {
	kind := c.Effect.Kind
	bearsOnIt := kind == w.Kind || kind != "" && w.In.Controller.Reconciles(kind)
	switch {
	case c.Effect.Role == catalog.Expect:
		return "the controller keeps expectations"
	case c.Effect.Role != catalog.Read || !bearsOnIt:
	case !c.Effect.Is(catalog.Cached) && valueflow.Reaches(c.At, w.At):
		return "this read does not go through a cache"
	case kind == w.Kind && valueflow.Reaches(w.Sent, c.At) && w.isPolled(c.At):
		return "the pass waits here for the cache"
	}
	return ""
}

// isPolled reports whether a read is repeated by a retry helper or a loop that starts after the write.
func (w *Write) isPolled(read valueflow.Point) bool {
	for l := range read.Loops {
		if l.Items() == nil && !l.Holds(w.At) {
			return true
		}
	}
	return read.Under(valueflow.Retried) != nil
}

// IsPruned answers whether the same reconciler deletes the surplus: it spares some of the objects that it lists, or
// starts afresh when it finds several. Starting afresh does not undo what others have done with a name that was published.
func (w *Write) IsPruned() tristate.Answer {
	return tristate.Any(w.Graph().Writes, func(o *valueflow.Write) tristate.Answer {
		if o.Verb != catalog.Delete || o.Kind != w.Kind {
			return tristate.Answer{}
		}
		prunes := loops.VisitsSurplus(o)
		if !prunes.IsYes() && loops.ClearsDuplicates(o) {
			prunes = prunes.Or(w.isPublished().Not())
		}
		return prunes.And(tristate.True(o.At.Pos(), "this deletes the surplus"))
	})
}

// isPublished answers whether a status write may follow a Create with the name of the new object.
func (w *Write) isPublished() tristate.Answer {
	var published bool
	var missed tristate.Answer
	isNewName := func(l valueflow.Loc) bool { return l.Object.Kind == w.Kind && l.Path == field.Name }
	for _, later := range w.Graph().WritesAfter(w.Sent) {
		if later.Endpoint != catalog.Main && later.Modifies() {
			missed = missed.Or(payload.Sources(later, func(s *provenance.Step) bool {
				published = published || s.Value != nil && slices.ContainsFunc(s.Value.From, isNewName) || s.Value == nil && isNewName(s.Loc)
				return !published
			}))
		}
	}
	return tristate.Bool(published).Or(missed)
}

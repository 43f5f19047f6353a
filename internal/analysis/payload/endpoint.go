package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Stray is a change that goes only to an endpoint that does not store it.
type Stray struct {
	Edit
	Futile bool // the write has nothing else to send, or its patch is written out just to send this
}

// Misrouted finds a change that is meant for the server, and goes only to an endpoint that does not store it.
// Of a write that may be of several kinds, only the changes to an object of the given one count.
func Misrouted(w *valueflow.Write, kind string) (found tristate.Found[Stray]) {
	s := Of(w)
	if found.Rest = s.History.IsTruncated(); len(s.Dropped) == 0 {
		return found
	}
	futile := s.storesNothing()
	for _, e := range s.Dropped {
		switch {
		case kind != w.Kind && !e.isDroppedFrom(kind):
		case e.spelled:
			if slices.ContainsFunc(saved, e.Field.Under) {
				found.Consider(Stray{e, true}, tristate.Bool(!slices.ContainsFunc(w.Graph().WritesAfter(e.At), complements(w))))
			}
		case e.isBlanking():
		case futile && e.isPurpose():
			found.Consider(Stray{e, true}, isSentAlong(e.Change, w).Not())
		case w.Verb == catalog.Apply: // which states all that it holds, also what the other endpoint is to have
			if e.Field.Under(field.Status) && isConfiguration(w) {
				found.Consider(Stray{Edit: e}, isSentAlong(e.Change, w).Not())
			}
		case IsMeant(s.History, e.Change) && leadsTo(e.Change, w):
			found.Consider(Stray{Edit: e}, isSent(e.Change).Not())
		}
	}
	return likeliest(found, func(e Stray) provenance.Change { return e.Change })
}

// isDroppedFrom reports whether a dropped edit is to an object of a kind, and that kind's own rules do not keep it.
func (e Edit) isDroppedFrom(kind string) bool {
	isKept := e.w.Endpoint == catalog.Status && catalog.StatusStores(kind, string(e.Field))
	return e.Loc.Object.Kind == kind && !isKept
}

// isBlanking reports whether an edit empties the spec of a copy, which only keeps a status write small.
func (e Edit) isBlanking() bool {
	if e.Field != field.Spec || e.w.Endpoint != catalog.Status {
		return false
	}
	h := provenance.ComputeValueHistory(e.Value, e.At)
	return h.FromScratch() && len(h.Changes) == 0
}

// storesNothing reports whether the server surely keeps nothing new of a write, which is then there for the sake of what it drops.
func (s *Set) storesNothing() bool {
	return s.Complete.IsYes() && !slices.ContainsFunc(s.Edits, func(e Edit) bool {
		return !e.identifies() && SeemsDefaulting(e.Change).IsNo() && !isSentBefore(e.Change, s.w.At).IsYes()
	})
}

// identifies reports whether an edit only says which object, or which version of it, is written.
func (e Edit) identifies() bool {
	if e.Field == field.Meta {
		h := provenance.ComputeValueHistory(e.Value, e.At)
		return h.Live() && h.IsComplete() && len(h.Changes) == 0
	}
	return slices.ContainsFunc([]field.Path{field.TypeMeta, field.Name, field.Namespace, field.UID, field.ResourceVersion}, e.Field.Under)
}

// isPurpose reports whether a change can be what a write is for. A status that is put whole on an object of
// unknown make is not: desired objects are given the live one so that the two compare.
func (e Edit) isPurpose() bool {
	if !slices.ContainsFunc(saved, e.Field.Under) || e.How == Replaces && IsEmptyMap(e.Value) || isAside(e.Change) {
		return false
	}
	isForeign := func(v *valueflow.Value) bool { return !provenance.FromServer(v) }
	return e.Field != field.Status || e.w.Verb != catalog.Update || !slices.ContainsFunc(provenance.ComputeHistory(e.w).Origins, isForeign) || IsMeant(provenance.ComputeHistory(e.w), e.Change)
}

// isSentAlong is like isSent, but leaves out the writes that are alternatives to w.
func isSentAlong(c provenance.Change, w *valueflow.Write) tristate.Answer {
	return isSentByAny(c, func(o *valueflow.Write) bool { return o != w && !valueflow.AreExclusive(o.Sent, w.Sent) }).Or(EscapesAfter(c.Store))
}

// ForStatus answers whether a write of the main resource is sent only if the status differs from what it was,
// and no other write of the pass stores that. It returns the comparison. Who changed the status need not be seen.
func ForStatus(w *valueflow.Write) (valueflow.Point, tristate.Answer) {
	if w.Endpoint != catalog.Main || w.Object == nil || w.Stores(field.Status) {
		return valueflow.Point{}, tristate.Answer{}
	}
	for _, c := range given(w.At) {
		v := difference(c)
		if v == nil || !comparesStatus(v, w) {
			continue
		}
		changedSince := slices.ContainsFunc(Of(w).Edits, func(e Edit) bool { return v.At.Before(e.At) })
		if !changedSince && !slices.ContainsFunc(w.Graph().WritesAfter(v.At), complements(w)) {
			return v.At, tristate.True(v.At.Pos(), "the write is sent only if this finds the status changed")
		}
	}
	return valueflow.Point{}, tristate.Answer{}
}

// comparesStatus reports whether one side of a comparison is the status that a write sends, or else the part of it that
// holds the only changes to the object.
func comparesStatus(compare *valueflow.Value, w *valueflow.Write) bool {
	s := Of(w)
	return slices.ContainsFunc(slices.Concat(compare.Args[0].Places(), compare.Args[1].Places()), func(l valueflow.Loc) bool {
		path, holds := provenance.ComputeHistory(w).Holds(l)
		if !holds || path == field.Status {
			return holds
		}
		changesIt := func(e Edit) bool { return e.Field.Under(path.Plain()) && e.At.Before(compare.At) }
		return compare.Is == valueflow.Compared && path.Under(field.Status) && slices.ContainsFunc(s.Dropped, changesIt) && s.storesNothing()
	})
}

// complements returns a test for the writes that may send the same object to another endpoint, in the same pass as w.
func complements(w *valueflow.Write) func(*valueflow.Write) bool {
	return func(o *valueflow.Write) bool {
		return o.Endpoint != w.Endpoint && o.MayBe(w.Kind) && w.MayBe(o.Kind) && !valueflow.AreExclusive(o.Sent, w.Sent)
	}
}

// leadsTo reports whether a write can follow a change in one pass, as it does when its guard looks for that change.
func leadsTo(c provenance.Change, w *valueflow.Write) bool {
	looksFor := func(cond valueflow.Cond) bool {
		return valueflow.Reaches(c.At, cond.Value().At) && slices.Contains(provenance.EvidenceFor(cond).Reads, c.Loc)
	}
	return valueflow.MayExecuteInOrder(c.At, w.Sent) || valueflow.Reaches(c.At, w.At) && slices.ContainsFunc(w.At.GetControlConditions(w.At.F), looksFor)
}

// OtherEndpointFollows answers whether the same kind is afterwards written through another endpoint, which may make up
// for a change that w drops. A change to a copy that w's own function takes is left to that function.
func OtherEndpointFollows(w *valueflow.Write, dropped provenance.Change) tristate.Answer {
	changed := dropped.Loc.Object
	isOwnCopy := changed.Source != nil && changed.At.F == w.At.F && dropped.At.Within(w.At.F)
	for _, later := range w.Graph().WritesAfter(w.Sent) {
		if isOwnCopy && !later.At.Within(w.At.F) {
			continue
		}
		saves := (later.Kind == w.Kind || shareKind(later, w)) && later.Verb != catalog.Delete
		if saves && later.Endpoint != w.Endpoint && valueflow.Reaches(w.Sent, later.Sent) {
			return tristate.True(later.At.Pos(), "this write follows")
		}
	}
	return tristate.Answer{}
}

// LeavesChanges reports whether the changes stay in the caller's object after the write, which neither copies nor replaces it.
func LeavesChanges(w *valueflow.Write) bool {
	isCopy := w.Object != nil && len(w.Object.Locs) == 1 && w.Object.Locs[0].Object.From == nil
	return !isCopy && !w.Effect.Is(catalog.Refreshes)
}

// shareKind reports whether two writes have one of their known kinds in common.
func shareKind(a, b *valueflow.Write) bool {
	return slices.ContainsFunc(a.Kinds, func(kind string) bool { return slices.Contains(b.Kinds, kind) })
}

// IsSentFromSameLine answers whether the line that makes a dropped change also makes it for a write to the other
// endpoint, as a function does that prepares an object for both.
func IsSentFromSameLine(w *valueflow.Write, dropped provenance.Change) tristate.Answer {
	isTwin := func(c provenance.Change) bool { return c.At.Pos() == dropped.At.Pos() && c.At.F != dropped.At.F }
	for _, o := range provenance.WritesOfKind(w.Graph(), w.Kind) {
		if o.Endpoint != w.Endpoint && o.Stores(dropped.Path) && slices.ContainsFunc(provenance.ComputeHistory(o).Changes, isTwin) {
			return tristate.True(o.At.Pos(), "this write sends what that line sets")
		}
	}
	return tristate.Answer{}
}

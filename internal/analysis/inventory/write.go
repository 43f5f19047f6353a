package inventory

import (
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Mutate is the verb of a change that is made under admission, to another client's request.
const Mutate = "mutate"

// Write is one write of one kind to one endpoint.
type Write struct {
	Kind  string // empty if it is not known
	Pos   source.Pos
	Calls []model.Call

	Verb     string
	Creates  bool             // it also makes the object, if there is none
	ByHelper bool             // a library chooses the request, so it may have another verb
	Endpoint catalog.Endpoint // never Both
	Manager  string

	Namespace string   // if it is a constant
	Names     []string // all that the object may have, with "*" for any text; nil if that may be any

	Fields   []Field
	Complete bool // the code sets no other field
	Replaces bool // the object is built from scratch, so the fields that it lacks may be erased

	Guard Guard
	Wakes bool // its event gets through one of the controller's own watches
}

// Passes reports whether a place is one of the calls that lead to the write.
func (w *Write) Passes(pos source.Pos) bool {
	return slices.ContainsFunc(w.Calls, func(call model.Call) bool { return call.Pos.File == pos.File && call.Pos.Line == pos.Line })
}

// Guard says whether a write is skipped when nothing has changed.
type Guard string

// The answers. A write that only creates, deletes or mutates has none.
const (
	Guarded     Guard = "guarded"
	Undecided   Guard = "unknown"   // a gap hides it
	BrokenGuard Guard = "broken"    // there is a comparison, which finds a difference where there is none
	Unguarded   Guard = "unguarded" // it is sent on every pass
)

var fromBestToWorst = []Guard{Guarded, Undecided, BrokenGuard, Unguarded}

type describer struct {
	*model.Package
	cursors cursors
	named   map[*valueflow.Write][]string // a write's names, which each later write of its reply asks for
}

// writes describes some writes. Those that differ only in the way that leads to them become one.
func (d *describer) writes(all []*model.Write) (writes []Write) {
	index := map[string]int{}
	for _, w := range all {
		for _, it := range d.parts(w) {
			key := fmt.Sprint(it.Pos, d.Inside(w.At).Pos(), it.Kind, it.Endpoint, it.Manager, it.Namespace, it.Names, it.Fields, it.Complete)
			if i, known := index[key]; !known {
				index[key], writes = len(writes), append(writes, it)
			} else if slices.Index(fromBestToWorst, it.Guard) > slices.Index(fromBestToWorst, writes[i].Guard) {
				writes[i] = it
			}
		}
	}
	return writes
}

// parts describes a write once for each kind that it may be, and for each endpoint that it goes to.
func (d *describer) parts(w *model.Write) (parts []Write) {
	whole := Write{
		Pos: w.At.Pos(), Calls: model.CallsTo(w.At), Verb: w.Verb.String(), Manager: w.Manager,
		Creates:  w.Verb == catalog.Apply || w.Effect.Is(catalog.Mutates|catalog.Merges),
		ByHelper: w.Verb == catalog.Ensure || w.Verb == catalog.Patch && w.Effect.Is(catalog.SkipsNoop),
	}
	if c := w.In.Controller; c != nil && c.Stock {
		whole.Pos = c.Pos
	}
	whole.Namespace, whole.Names = namespace(w.Write), d.names(w.Write)
	if w.Modifies() {
		whole.Guard = d.guardOf(w)
		// What is built for an Update when the read finds nothing is created instead, but a helper takes either.
		h := provenance.ComputeHistory(w.Write)
		whole.Replaces = w.Verb == catalog.Update && h.FromScratch() || w.Verb == catalog.Ensure && h.Built
	}
	kinds, endpoints := w.Kinds, []catalog.Endpoint{w.Endpoint}
	if kinds == nil {
		kinds = []string{w.Kind}
	}
	if w.Endpoint == catalog.Both {
		endpoints = []catalog.Endpoint{catalog.Main, catalog.Status}
	}
	for _, kind := range kinds {
		for _, endpoint := range endpoints {
			part := whole
			part.Kind, part.Endpoint = kind, endpoint
			edits, complete := d.edits(w, kind, endpoint)
			for _, e := range slices.Backward(edits) {
				part.addField(Field{d.cursors.spell(kind, e.Field, e.Entry()), e.How.String(), e.At.Pos()})
			}
			part.Complete, part.Wakes = complete, w.Modifies() && wakes(narrow(w, kind, endpoint), edits, complete)
			parts = append(parts, part)
		}
	}
	return parts
}

func (d *describer) guardOf(w *model.Write) Guard {
	omitsEmpty := func(path field.Path) bool { return path.OmitsEmpty(d.cursors.root(w.Kind).Type) }
	repeats := func(f noopcheck.Fault) bool { return f.Is != noopcheck.SameState && f.Is != noopcheck.Skipped } // those lose a write instead
	switch {
	case slices.ContainsFunc(noopcheck.FindBrokenChecks(w.Write, omitsEmpty).Items, repeats), noopcheck.FindDefaultingMismatches(w.Write).Items != nil:
		return BrokenGuard
	case w.Effect.Is(catalog.SkipsNoop):
		return Guarded
	}
	switch always := convergence.GetQuery(w.Write).RunsOnEveryReconcile(w.At); {
	case always.IsYes():
		return Unguarded
	case always.IsNo():
		return Guarded
	}
	return Undecided
}

// edits returns the changes that one endpoint stores, the latest first, and whether that is all.
func (d *describer) edits(w *model.Write, kind string, endpoint catalog.Endpoint) (edits []payload.Edit, complete bool) {
	if w.Verb == catalog.Delete {
		return nil, true
	}
	set := payload.Of(w.Write)
	sent := set.Edits
	if endpoint == catalog.Main && !d.HasStatus(kind) {
		sent = slices.Concat(sent, set.Dropped)
	}
	complete = set.Complete.IsYes() && !hasUnseenContent(w, set.History)
	for _, e := range sent {
		isForOther := w.Endpoint == catalog.Both && e.Field.Under(field.Status) != (endpoint == catalog.Status)
		switch {
		case isForOther, isIdentity(e.Field):
		case e.Field == field.Whole, e.Field.Under(catalog.ContentField): // which may be any field
			complete = false
		case len(w.Kinds) > 1 && d.cursors.lacks(kind, e.Field): // it is another kind's
		default:
			edits = append(edits, e)
		}
	}
	return edits, complete
}

// hasUnseenContent reports whether an object may have come with fields of its own, as from a manifest or a caller.
func hasUnseenContent(w *model.Write, h *provenance.History) bool {
	isSpeltOut := w.Verb == catalog.Apply || w.Verb == catalog.Patch && w.Diff == nil
	return !isSpeltOut && slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool {
		isLive := provenance.FromServer(v) || v.Is == valueflow.Input && v.At.F == w.In.Root && w.In.Controller != nil
		return !isLive || w.Verb == catalog.Create || w.Effect.Is(catalog.Merges)
	})
}

// isIdentity reports whether a field only says which object is meant.
func isIdentity(path field.Path) bool {
	return slices.ContainsFunc([]field.Path{field.TypeMeta, field.Name, field.Namespace, field.GenerateName, field.ResourceVersion}, path.Under)
}

// narrow returns a write as if it were surely of one kind, and went to one endpoint.
func narrow(w *model.Write, kind string, endpoint catalog.Endpoint) *model.Write {
	one := *w.Write
	one.Kind, one.Endpoint = kind, endpoint
	return &model.Write{Write: &one, In: w.In}
}

// wakes reports whether a change that a write may make gets through its controller's watch.
func wakes(w *model.Write, edits []payload.Edit, complete bool) bool {
	unseen := field.Spec
	if w.Endpoint == catalog.Status {
		unseen = field.Status
	}
	return w.Wakes(field.Whole).IsYes() || !complete && w.Wakes(unseen).IsYes() ||
		slices.ContainsFunc(edits, func(e payload.Edit) bool { return w.Wakes(e.Field).IsYes() })
}

// mutations describes what an admission hook changes, once for each kind. Each stands at its first change.
func (d *describer) mutations(t *model.Trace) (writes []Write) {
	for _, s := range t.AdmittedChanges() {
		kind, path := s.Loc.Object.Kind, s.Loc.Path.Plain()
		if path == field.Whole || path.Under(field.TypeMeta) {
			continue
		}
		i := slices.IndexFunc(writes, func(w Write) bool { return w.Kind == kind })
		if i < 0 {
			complete := provenance.ComputeObjectHistory(s.Loc, t.Stores[len(t.Stores)-1].After()).IsComplete()
			i, writes = len(writes), append(writes, Write{Kind: kind, Pos: s.At.Pos(), Calls: model.CallsTo(s.At), Verb: Mutate, Complete: complete})
		}
		entry := provenance.Change{Store: s, Path: s.Loc.Path}.Entry()
		writes[i].addField(Field{d.cursors.spell(kind, path, entry), payload.Sets.String(), s.At.Pos()})
	}
	return writes
}

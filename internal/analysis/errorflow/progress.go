package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// stretch is a block of a frame.
type stretch struct {
	frame *valueflow.Frame
	block int32
}

// skips reports whether a point that follows the write does not run when the write has failed.
func (f *Fate) skips(w *valueflow.Write, p valueflow.Point) bool {
	if !valueflow.Reaches(w.Sent, p) {
		return false
	}
	at := p.Beside(w.At)
	return !at.IsDeferred() && !f.visited[stretch{at.F, at.Instr().Block}] && p.IsOnSuccessPath()
}

// HoldsBack answers whether an object moves to its next phase, or loses its finalizer, only if the write succeeds.
func HoldsBack(w *valueflow.Write) tristate.Answer {
	f := OnError(w)
	for _, later := range w.Graph().WritesAfter(w.Sent) {
		for _, c := range provenance.ComputeHistory(later).Changes {
			if (setsPhase(c) || f.releases(w, c)) && later.Stores(c.Path) && f.skips(w, c.At) {
				return tristate.True(c.At.Pos(), "this step is taken only if it succeeds")
			}
		}
	}
	return tristate.Answer{}
}

// releases reports whether a change takes a finalizer off, in the function that looks at the write's error.
// One that is further off comes after many steps, each of which may hold it back.
func (f *Fate) releases(w *valueflow.Write, c provenance.Change) bool {
	isNear := func(e End) bool { return e.Site.F == valueflow.Common(w.At, c.At) }
	return isRelease(c) && f.Any(isNear) != nil
}

// isRelease reports whether a change is to the finalizers, and is made only while an object is being deleted.
func isRelease(c provenance.Change) bool {
	return c.Path.Plain().Under(field.Finalizers) && provenance.InDeletion(c.At).IsYes()
}

// PrecedesRelease reports whether the pass goes on to take a finalizer off an object that is being deleted, after which no other may come.
func PrecedesRelease(w *valueflow.Write) bool {
	releases := func(c provenance.Change) bool { return isRelease(c) && valueflow.Reaches(w.Sent, c.At) }
	return slices.ContainsFunc(w.Graph().WritesAfter(w.Sent), func(later *valueflow.Write) bool {
		return slices.ContainsFunc(provenance.ComputeHistory(later).Changes, releases)
	})
}

// SavesPhase returns the write that saves the phase to which a failure moves an object, and that field. The write may be nil.
func (f *Fate) SavesPhase(w *valueflow.Write) (*valueflow.Write, field.Path) {
	if len(f.caused) == 0 {
		return nil, ""
	}
	for _, later := range w.Graph().WritesAfter(w.Sent) {
		for _, c := range provenance.ComputeHistory(later).Changes {
			if f.caused[valueflow.Point{F: c.At.F, I: c.At.I}] && setsPhase(c) && later.Stores(c.Path) {
				return later, c.Path
			}
		}
	}
	return nil, ""
}

// RecordsOutcome answers whether a failure puts a constant in the phase or the state of a struct that is a status of its own,
// as that of one step or one child is.
func (f *Fate) RecordsOutcome(w *valueflow.Write) tristate.Answer {
	if len(f.caused) == 0 {
		return tristate.Answer{}
	}
	for _, s := range w.Graph().Stores {
		if !f.caused[valueflow.Point{F: s.At.F, I: s.At.I}] || s.How != valueflow.Assign || s.Value.Is != valueflow.Constant {
			continue
		}
		fn := s.At.F.Fn
		address := &fn.Code[s.At.Instr().Args[0]]
		isOutcome := address.Op == ir.Field && catalog.OutcomeFields.Has(address.Text) && s.Value.Type.Text
		if isOutcome && s.Loc.Object.Kind == "" && catalog.PartStatusTypes.Has(fn.TypeOf(address.Args[0]).Name) {
			return tristate.True(s.At.Pos(), "the failure is recorded here")
		}
	}
	return tristate.Answer{}
}

// setsPhase reports whether a change puts a constant in a field of the status that says how far the object has come.
func setsPhase(c provenance.Change) bool {
	t := c.At.F.Graph
	if c.How != valueflow.Assign || !c.Path.Under(field.Status) || c.Path.Has(field.Elem) {
		return false
	}
	isPhase := c.Path.EndsIn(catalog.PhaseField) || switchedOn(t)[c.Path]
	return isPhase && constants.Get(t, c.Value, func(v *valueflow.Value) bool { _, is := v.Const(); return is })
}

var constants valueflow.Memo[*valueflow.Value, bool]

var switches valueflow.Memo[*valueflow.Graph, map[field.Path]bool]

// switchedOn returns the fields that a trace compares with a constant text.
func switchedOn(t *valueflow.Graph) map[field.Path]bool {
	return switches.Get(t, t, func(t *valueflow.Graph) map[field.Path]bool {
		paths := map[field.Path]bool{}
		for _, v := range t.Compares {
			if other := v.Args[1]; other.Is == valueflow.Constant && other.Type.Text && !other.IsZero() {
				for _, l := range v.Args[0].From {
					paths[l.Path] = true
				}
			}
		}
		return paths
	})
}

package errorflow

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Lost answers whether the error is lost, and returns a path that loses it. It is not if another path does something
// about it, since that may well be the only one that can happen, or be given up only after many tries.
func (f *Fate) Lost() (*End, tristate.Answer) {
	end := f.Any(End.Loses)
	if end != nil {
		// Of the paths that end alike, one that logs the error tells most.
		first := *end
		end = cmp.Or(f.Any(func(e End) bool { return e.Logged && e.Kind == first.Kind && e.Site == first.Site }), end)
	}
	cared := f.Some(func(e End) bool { return e.Handles() || e.IsOutOfSight() || e.Tested })
	if end == nil && cared.IsNo() {
		return nil, tristate.Answer{Because: f.Some(func(End) bool { return true }).Because}
	}
	return end, cared.Not()
}

// IsLost reports whether the error is surely lost.
func (f *Fate) IsLost() bool { _, lost := f.Lost(); return lost.IsYes() }

// SeemsRequeued answers whether a path that loses the error makes a call whose name suggests another pass. It is only ever a guess.
func (f *Fate) SeemsRequeued() tristate.Answer {
	if end := f.Any(func(e End) bool { return e.Guessed.IsValid() }); end != nil {
		return tristate.Guess(end.Guessed.Pos(), "by its name, this call may ask for another pass")
	}
	return tristate.Answer{}
}

// OnlyReturned returns the path on which the root returns the error, if no other retries it or looks for a conflict.
func (f *Fate) OnlyReturned() *End {
	again := func(e End) bool { return e.Tested || slices.Contains([]EndKind{Retries, Requeues, Ticks}, e.Kind) }
	if f.Any(again) != nil {
		return nil
	}
	return f.Has(Returns)
}

// Superseded answers whether the write's failure does not matter: another pass has just been asked for, or a
// later write, whose failure is not lost, sends the same changes again or deletes the object.
func Superseded(w *valueflow.Write) tristate.Answer {
	for _, c := range w.Graph().Calls {
		if c.Effect.Role == catalog.Requeue && valueflow.Dominates(c.At, w.At) {
			return tristate.True(c.At.Pos(), "another pass has been asked for here")
		}
	}
	for _, later := range w.Graph().Writes {
		if later.Kind != w.Kind || w.Kind == "" || !valueflow.Reaches(w.Sent, later.At) {
			continue
		}
		if fallsBack(later, w) || (deletes(later, w) || resends(later, w)) && !OnError(later).IsLost() {
			return tristate.True(later.At.Pos(), "this write sends the change again, or deletes the object")
		}
	}
	return tristate.Answer{}
}

// deletes reports whether the function that loses w's error always goes on to a Delete.
func deletes(later, w *valueflow.Write) bool {
	ends := OnError(w).Ends
	if later.Verb != catalog.Delete || w.Verb == catalog.Delete || len(ends) == 0 {
		return false
	}
	return valueflow.IsPostDominatedBy(w.Sent, later.At) && valueflow.Common(w.At, later.At) == ends[0].Site.F
}

// fallsBack reports whether a like request is sent in the branch for w's failure. What becomes of its error is its own matter.
func fallsBack(later, w *valueflow.Write) bool {
	if later.Verb != w.Verb || later.Endpoint != w.Endpoint {
		return false
	}
	f := valueflow.Common(w.At, later.At)
	failure, _ := f.Fn.OnError(w.At.In(f).I)
	isOnFailure := failure >= 0 && len(f.Fn.Blocks[failure].Preds) == 1 && f.Fn.Graph().Dominates(failure, later.At.In(f).Instr().Block)
	return isOnFailure && !OnError(w).isLostBelow(f)
}

// isLostBelow reports whether some path lets the error go before it gets to a frame.
func (f *Fate) isLostBelow(frame *valueflow.Frame) bool {
	return f.Any(func(e End) bool { return e.Loses() && e.Site.F.Depth > frame.Depth }) != nil
}

// resends reports whether a deferred write carries w's changes.
func resends(later, w *valueflow.Write) bool {
	if later.Verb == catalog.Delete || !later.At.IsDeferred() {
		return false
	}
	if later.Diff != nil {
		return later.Diff == w.Diff
	}
	changes := provenance.ComputeHistory(w).Changes
	return len(changes) > 0 && later.Stores(changes[0].Path) && provenance.ComputeHistory(later).Has(changes[0].Store)
}

// ReachesCaller reports whether every path returns an error or asks for another pass.
func (f *Fate) ReachesCaller() bool {
	return len(f.Ends) > 0 && f.Any(func(e End) bool { return !slices.Contains([]EndKind{Requeues, Returns, Fails}, e.Kind) }) == nil
}

package errorflow

import (
	"cmp"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Retried answers whether a conflict of the write reaches a retry, or code that looks for one.
func Retried(w *valueflow.Write) tristate.Answer {
	if retry := w.At.Under(valueflow.Retried); retry != nil && !retry.Call.Names(catalog.MarkedRetries) {
		return tristate.True(retry.Call.At.Pos(), "it runs inside this retry")
	}
	// A function that is not known may be a retry helper, unless what it calls back has no way to say that it has failed.
	callback := w.At.Under(valueflow.Callback)
	inCallback := callback != nil && callback.Fn.Gives(func(_, _ *ir.Type) bool { return true })
	return OnConflict(w).Some(func(e End) bool { return e.Kind == Retries || e.Tested || e.IsOutOfSight() && inCallback })
}

// Retry answers whether a conflict is tried again, and returns the path that does so.
func (f *Fate) Retry() (*End, tristate.Answer) {
	end := cmp.Or(f.Any(func(e End) bool { return e.Kind == Retries && !e.Gap.IsValid() }), f.Has(Retries))
	return end, end.Answer()
}

// Repeats reports whether a point lies in what a Retries end runs again.
func (e End) Repeats(p valueflow.Point) bool {
	if e.Loop.Loop != nil {
		return e.Loop.Holds(p)
	}
	at := p.In(e.At.F)
	return at.IsValid() && at.I == e.At.I && p.F != at.F
}

// Hidden answers whether a conflict is flattened before code that has to recognise it.
func (f *Fate) Hidden() tristate.Answer {
	return tristate.Shown(f.Masked.Pos(), "the error is flattened here").Since(f.Before.Pos(), "this has to recognise the conflict")
}

// Recognised answers whether some path recognises the conflict, by a test or by a retry helper.
func (f *Fate) Recognised() tristate.Answer {
	return f.Some(func(e End) bool { return e.Tested || e.Kind == Retries && e.Loop.Loop == nil })
}

// OnlyChoosesLog answers whether it is a queue's worker that asks about the conflict. That retries every error,
// and asks only to choose what to log.
func (f *Fate) OnlyChoosesLog() tristate.Answer {
	if top := valueflow.Common(f.Masked, f.Before); top.Parent != nil || !top.Fn.Calls(catalog.Dequeue) {
		return tristate.Answer{}
	}
	return f.Has(Requeues).Answer()
}

// IsUnmarked reports whether a conflict is hidden because it lacks the mark that its retry asks for.
func (f *Fate) IsUnmarked() bool { return f.Before.IsValid() && calls(f.Before, catalog.MarkedRetries) }

// IgnoresVerb reports whether a conflict is flattened by an Errorf that cannot wrap.
func (f *Fate) IgnoresVerb() bool {
	return f.Masked.IsValid() && calls(f.Masked, catalog.FlatFormatters)
}

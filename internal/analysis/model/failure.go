package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// FailsToPhase answers whether a failure of the write moves an object to a phase that is saved, and whether that brings another pass.
func (w *Write) FailsToPhase(after *errorflow.Fate) (saved, wakes tristate.Answer) {
	save, path := after.SavesPhase(w.Write)
	if save == nil {
		return saved, wakes
	}
	saved = tristate.True(save.At.Pos(), "this saves the phase that the failure sets")
	saving := &Write{save, w.In}
	if watch := saving.Watch(); watch != nil && watch.Assumed { // a claim that no reconcile follows would assume the opposite
		return saved, saved
	}
	return saved, saved.And(saving.Wakes(path))
}

// IsInPass reports whether a reconciler sends the write itself, and not something that it leaves running.
func (w *Write) IsInPass() bool {
	return w.In.Controller != nil && w.At.Under(valueflow.Timed) == nil && w.At.Under(valueflow.Handler) == nil
}

// IsRevisited answers whether a controller soon comes back to the object, though a failure of the write asks for nothing.
func (w *Write) IsRevisited(after *errorflow.Fate) tristate.Answer {
	c := w.In.Controller
	if c == nil {
		return tristate.Answer{}
	}
	if c.Resync != "" {
		return tristate.True(c.Registered, "this controller resyncs "+c.Resync)
	}
	return after.ComesBack()
}

// IsIncidentalTo reports whether, in code other than a controller, a call leads to the write only through others,
// and the write is not of a status.
func (w *Write) IsIncidentalTo(call valueflow.Point) bool {
	isDeep := w.At.In(call.F) == call && w.At.F.Depth > call.F.Depth+1 && w.At.Func() != call.Func()
	return isDeep && w.In.Controller == nil && w.Endpoint == catalog.Main
}

// IsHeeded reports whether, on some way to the write's line, its error gets out of the package's code.
func (p *Package) IsHeeded(w *Write) bool {
	for other := range p.Writes {
		if other.At.F.Parent != nil && other.At.Pos() == w.At.Pos() && errorflow.OnError(other.Write).ReachesCaller() {
			return true
		}
	}
	return false
}

// PrecedesWorkers reports whether the write is a step of a start-up that sets the first timers or workers going only afterwards.
func (w *Write) PrecedesWorkers() bool {
	i := slices.IndexFunc(w.Graph().Calls, func(c *valueflow.Call) bool {
		return c.Effect.Role == catalog.Timer || c.Effect.Role == catalog.Dequeue
	})
	return i >= 0 && w.In.Controller == nil && w.At.Before(w.Graph().Calls[i].At)
}

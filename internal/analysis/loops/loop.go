// Package loops says what a loop around a write visits, and whether its rounds depend on each other.
package loops

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Stop is a loop over items that ends when the write for one of them fails.
type Stop struct {
	errorflow.Exit
	w *valueflow.Write
}

// InLoop reports whether a write is sent for each of some items.
func InLoop(w *valueflow.Write) bool {
	for l := range w.At.Loops {
		if l.Items() != nil {
			return true
		}
	}
	return false
}

// Stops finds the loops that a failure of the write always ends.
func Stops(w *valueflow.Write) (found tristate.Found[Stop]) {
	after := errorflow.OnError(w)
	for _, exit := range after.Leaves {
		found.Consider(Stop{exit, w}, tristate.Bool(!slices.Contains(after.Stays, exit.Loop)))
	}
	return found
}

// Start returns a point that stands for the loop.
func (s Stop) Start() valueflow.Point {
	if s.Loop.Over < 0 {
		return s.Loop.Call(s.w.At).Caller()
	}
	return valueflow.Cond{F: s.Loop.F, Edge: ir.Edge{Block: s.Loop.Header}}.At()
}

// IsFixed answers whether the items are written out in the code, as steps that may depend on each other are.
func (s Stop) IsFixed() tristate.Answer {
	items := s.Loop.Items()
	if items == nil || len(items.Locs) == 0 && items.Type.Shape != ir.Function {
		return tristate.Bool(true)
	}
	return tristate.Any(items.Locs, func(l valueflow.Loc) tristate.Answer {
		isEntry := func(s *valueflow.Store) bool {
			byConstant := s.Key != nil && s.Key.Is == valueflow.Constant
			return s.How == valueflow.Literal && byConstant && s.Loc.Path == l.Path+field.Elem
		}
		o := l.Object
		isVariadic := o.From != nil && o.From.Is == valueflow.Packed
		if o.Name != "" || isVariadic || slices.ContainsFunc(o.Stores(), isEntry) {
			return tristate.True(o.At.Pos(), "the items are listed here")
		}
		return tristate.Answer{}
	})
}

// FeedsLaterWrite answers whether the loop builds up something that is written after it, which a part of would be wrong.
func (s Stop) FeedsLaterWrite() tristate.Answer {
	l := s.Loop
	return tristate.Any(s.w.Graph().WritesAfter(s.w.Sent), func(w *valueflow.Write) tristate.Answer {
		at := w.At.In(l.F)
		if w.Object == nil || !at.IsValid() || l.Holds(w.At) {
			return tristate.Answer{}
		}
		feeds := false
		missed := provenance.Contents(w.Object.Locs, field.Whole, w.Sent, func(s *provenance.Step) bool {
			feeds = feeds || adds(s, l)
			return !feeds
		})
		if !feeds {
			return missed
		}
		return tristate.True(w.At.Pos(), "this write sends what the loop builds")
	})
}

// adds reports whether a step is to what a loop's own body appends to a list, or puts in a map that outlives the round.
func adds(s *provenance.Step, l valueflow.Loop) bool {
	inBody := func(at valueflow.Point) bool { return at.F == l.F && l.Holds(at) }
	if s.Store != nil && s.Store.IsPut() && inBody(s.Store.At) {
		return !l.Holds(s.Store.Loc.Object.At) && s.Store.Loc.Object.IsNew()
	}
	return s.Value != nil && s.Value.Is == valueflow.Appended && inBody(s.Value.At)
}

// IsRetried answers whether the failure brings another pass. One that is final leaves nothing to starve.
func (s Stop) IsRetried() tristate.Answer {
	return errorflow.OnError(s.w).Some(func(e errorflow.End) bool { return e.Handles() && !e.IsOutOfSight() })
}

package errorflow

import (
	"iter"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// ComesBack answers whether a pass that runs to its end asks for another, whatever has become of the write.
// Only a pass that leaves early then reports plain success.
func (f *Fate) ComesBack() tristate.Answer {
	var last *End
	for i, e := range f.Ends {
		isExit := e.At.F.Parent == nil && (e.Kind == Dropped || e.Kind == Requeues)
		if isExit && (last == nil || e.outlasts(last)) {
			last = &f.Ends[i]
		}
	}
	if last == nil || last.Kind != Requeues {
		return tristate.Answer{}
	}
	return last.Answer()
}

// outlasts reports whether a path ends further down than another or, at the same exit, is the one that loses the error.
func (e End) outlasts(other *End) bool {
	if e.At.I == other.At.I {
		return e.Loses()
	}
	return e.At.Pos().Line > other.At.Pos().Line
}

// TellsOfFailure answers whether a status is written only after something else has failed, to put that on record.
func TellsOfFailure(w *valueflow.Write) tristate.Answer {
	if !w.Modifies() || w.Endpoint != catalog.Status {
		return tristate.Answer{} // what is created or replaced after a failed read is the work itself
	}
	for q := range w.At.Stack {
		if at := complaint(q); at.IsValid() {
			return tristate.True(at.Pos(), "it is sent only after this error is logged")
		}
		for e := range givenEdges(q) {
			if failed, testsError := q.F.Fn.ErrorTest(e); testsError && failed && !wantsAbsence(valueflow.Cond{F: q.F, Edge: e}) {
				return tristate.True(valueflow.Cond{F: q.F, Edge: e}.At().Pos(), "it is sent only after this failure")
			}
		}
	}
	return tristate.Answer{}
}

// wantsAbsence reports whether the pass goes on only if an object is missing, and else returns at once.
func wantsAbsence(c valueflow.Cond) bool {
	v, taken := c.Test()
	return taken && v.Call.Names(catalog.AbsenceTests) && c.F.Fn.Last(c.F.Fn.Target(c.Other().Edge), ir.Return) >= 0
}

// givenEdges yields the outcomes of branches that every path to a point takes, in its own frame.
func givenEdges(p valueflow.Point) iter.Seq[ir.Edge] {
	return func(yield func(ir.Edge) bool) { p.F.Fn.Graph().VisitDominatingEdges(p.Instr().Block, yield) }
}

// complaint returns a call that logs an error just before a point, with no branch between them.
func complaint(p valueflow.Point) valueflow.Point {
	fn := p.F.Fn
	for i := fn.Blocks[p.Instr().Block].Start; i < p.I; i++ {
		if fn.RoleOf(i) == catalog.Log && strings.HasPrefix(fn.CalleeOf(i).Name, catalog.ErrorLog) {
			return valueflow.Point{F: p.F, I: i}
		}
	}
	return valueflow.Point{}
}

// IsSentAgain answers whether the pass goes on to write the same status once more, and does not lose that error.
func IsSentAgain(w *valueflow.Write) tristate.Answer {
	if w.Endpoint != catalog.Status || w.Base() != nil {
		return tristate.Answer{} // a later patch may take the change for saved
	}
	return tristate.Any(w.Graph().WritesAfter(w.Sent), func(later *valueflow.Write) tristate.Answer {
		isSame := later.Endpoint == w.Endpoint && later.IsRaw() && provenance.ComputeHistory(later).Related(provenance.ComputeHistory(w))
		comesNext := isSame && valueflow.Reaches(w.Sent, later.At) && later.At.IsOnSuccessPath() && !OnError(w).skips(w, later.At)
		if !comesNext || OnError(later).IsLost() {
			return tristate.Answer{}
		}
		return tristate.True(later.At.Pos(), "this sends the status again")
	})
}

// IsFirstTick answers whether the write comes from a call that is made once at the start, and that a timer then makes again and again.
func IsFirstTick(w *valueflow.Write) tristate.Answer {
	for call := range w.At.Stack {
		if again := calledOnEachTick(call); again.IsValid() {
			return tristate.True(again.Pos(), "this runs the same call again and again")
		}
	}
	for _, later := range w.Graph().WritesAfter(w.Sent) {
		if timer := later.At.Timer(); later.At.Pos() == w.At.Pos() && timer.IsValid() && !w.At.Timer().IsValid() && repeatsCall(w.At, later.At) {
			return tristate.True(timer.Pos(), "this runs the same call again and again")
		}
	}
	return tristate.Answer{}
}

// calledOnEachTick returns a later call of the same name, in a loop of the same function that waits.
func calledOnEachTick(call valueflow.Point) valueflow.Point {
	fn, first := call.F.Fn, call.Instr()
	for i := call.I + 1; int(i) < len(fn.Code); i++ {
		later, loop := valueflow.Point{F: call.F, I: i}, fn.Graph().LoopOf(fn.Code[i].Block)
		ticks := loop != nil && loop.Waits && !loop.Drains && !fn.Graph().Contains(loop, first.Block)
		if ticks && fn.Code[i].Op == first.Op && fn.RoleOf(i) == catalog.Unknown && later.Name() == call.Name() {
			return later
		}
	}
	return valueflow.Point{}
}

// repeatsCall reports whether the way to a later point leads through the very function in which the way to the first parts from it.
func repeatsCall(first, later valueflow.Point) bool {
	top := valueflow.Common(first, later)
	var called *ir.Func
	for q := range first.Stack {
		if q.F.Parent == top {
			called = q.F.Fn
		}
	}
	for q := range later.Stack {
		if called != nil && q.F.Fn.ID == called.ID {
			return true
		}
	}
	return false
}

// StandsIn answers whether the write sends an object only because another way of updating it has just failed.
func StandsIn(w *valueflow.Write) tristate.Answer {
	for _, first := range w.Graph().Writes {
		isOtherWay := first.At.F == w.At.F && first.Object == w.Object && first.Endpoint != w.Endpoint
		if isOtherWay && first.Conflicts && first.At.Before(w.At) && !w.At.F.Fn.Graph().IsOnSuccessPath(w.At.Instr().Block) {
			return tristate.True(first.At.Pos(), "this write comes first")
		}
	}
	return tristate.Answer{}
}

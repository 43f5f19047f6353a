package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// BranchFilter picks the branches that are to count as open, whatever they rest on.
type BranchFilter func(valueflow.Cond) bool

func none(valueflow.Cond) bool { return false }

// RunsOnEveryReconcile answers whether p runs on every pass that succeeds and finds nothing to create, delete or initialise.
func (q *Query) RunsOnEveryReconcile(p valueflow.Point) tristate.Answer {
	return q.RunsOnEveryReconcileGiven(p, none)
}

// RunsOnEveryReconcileGiven is like OnEveryPass, but lets the given branches through as well.
func (q *Query) RunsOnEveryReconcileGiven(p valueflow.Point, passes BranchFilter) tristate.Answer {
	if f := p.Under(valueflow.Handler); f != nil {
		return tristate.False(f.Call.At.Pos(), "it runs in this event handler")
	}
	var isOnce tristate.Answer
	if w := findOneShotWrite(p); w != nil && w != q.w {
		if isOnce = isSentOnce(w); isOnce.Truth != tristate.Unknown {
			return tristate.False(w.At.Pos(), "it runs only along with this write, which the next reconcile does not repeat")
		}
	}
	runs := q.runs(p, passes).And(isOnce.Not())
	if f := p.Under(valueflow.Callback); f != nil {
		call := f.Call.At
		return runs.And(tristate.Maybe(tristate.Gap{At: call.Pos(), Cause: tristate.Timing, What: call.Name()}))
	}
	return runs
}

// IsForAnyRequest answers whether the write is on the way of the requests that a pass serves, and in no side branch for one name.
func (q *Query) IsForAnyRequest() tristate.Answer {
	for _, c := range q.w.At.GetControlConditions(nil) {
		test, answer := c.Test()
		picksName := test.IsEquality() && answer == saysEqual(test) && slices.ContainsFunc(test.Args, isRequested)
		if picksName && c.Nests() {
			return tristate.False(c.At().Pos(), "only the requests for one name come this way")
		}
	}
	return tristate.Bool(true)
}

// isRequested reports whether a value is the name or the namespace that a reconciler is asked about.
func isRequested(v *valueflow.Value) bool {
	v = v.Only()
	return v != nil && v.Is == valueflow.Initial && v.Args[0].IsRequest()
}

// runs looks for a way to p on which every branch is open, and failing that for one on which none is known to be closed.
func (q *Query) runs(p valueflow.Point, passes BranchFilter) tristate.Answer {
	var closed, doubtful tristate.Answer
	guessed := tristate.Bool(true)
	way := func(doubts bool) bool {
		return q.runsIf(p, func(c valueflow.Cond) bool {
			open := q.isOpen(c, p, passes)
			if open.IsNo() {
				closed = closed.Or(open)
			} else if !open.IsYes() {
				doubtful = doubtful.Or(open)
			} else if open.IsAssumed() {
				guessed = open
			}
			return open.IsYes() || doubts && !open.IsNo()
		})
	}
	switch {
	case way(false):
		return guessed
	case !doubtful.IsNo() && way(true):
		return doubtful
	case closed.Because == nil:
		return tristate.False(p.Pos(), "this runs only after a failure")
	}
	return closed
}

// isOpen answers whether steady state can go this way at a branch on the way to p.
func (q *Query) isOpen(c valueflow.Cond, p valueflow.Point, passes BranchFilter) tristate.Answer {
	unless := func(closed bool, text string) tristate.Answer {
		if closed {
			return tristate.False(c.At().Pos(), text)
		}
		return tristate.Bool(true)
	}
	if deleting, ok := provenance.Deleting(c); ok {
		return unless(deleting, "this branch is for an object that is being deleted")
	}
	if l, ok := c.Loop(); ok {
		picked := l.Filtered(func(c valueflow.Cond) bool { return !passes(c) && q.picks(c) })
		return unless(picked || isWorkedOut(l) && !passes(c) && q.Guards(c, p).IsYes(), "this loop visits only items that a guard has picked")
	}
	if v, ok := c.Test(); v.Is == valueflow.OrderFree && v.Args == nil && !ok {
		return unless(!triesNextType(c), "this branch is for a type assertion that has failed")
	}
	if settled, ok := settled(c); ok {
		return unless(!settled && !q.failing, "only a failure sets the flag that this branch tests")
	}
	if missing, ok := missing(c); ok {
		return unless(missing, "this branch is for an object that does not exist")
	}
	switch guards := q.Guards(c, p); {
	case guards.IsNo(), passes(c):
		return tristate.Bool(true)
	case guards.IsAssumed():
		return guards // open, for all that is known; the guess lowers what rests on it
	default:
		return guards.Not()
	}
}

// isWorkedOut reports whether the items of a loop are a selection that the pass makes, and not a field or a List as it was read.
func isWorkedOut(l valueflow.Loop) bool {
	if l.IsGathered() && !l.Filtered(func(valueflow.Cond) bool { return true }) {
		return false // some items get in past no branch at all
	}
	return !slices.ContainsFunc(l.Items().Leaves(), func(v *valueflow.Value) bool { return v.Is == valueflow.Initial || v.Is == valueflow.Fetched })
}

// picks reports whether a branch may choose the items of a later loop by something that the pass stores.
func (q *Query) picks(c valueflow.Cond) bool { return !q.Guards(c, q.w.Sent).IsNo() }

// Chooses answers whether a step's value is chosen or stored in steady state.
func (q *Query) Chooses(s *provenance.Step, passes BranchFilter) tristate.Answer {
	if !s.Via.IsValid() {
		return tristate.Bool(true)
	}
	if s.Via.Instr().Op == ir.If { // chosen by the branch itself
		c := valueflow.Cond{F: s.Via.F, Edge: ir.Edge{Block: s.Via.Instr().Block, Taken: true}}
		if guards := q.Guards(c, s.Via); !c.IsLoop() && !guards.IsNo() && !passes(c) {
			return guards.Not().And(q.RunsOnEveryReconcileGiven(s.Via, passes))
		}
	}
	return q.RunsOnEveryReconcileGiven(s.Via, passes)
}

// triesNextType reports whether a failed type assertion leads on to the next case of a type switch.
func triesNextType(c valueflow.Cond) bool {
	fn := c.F.Fn
	next := fn.Blocks[fn.Target(c.Edge)]
	return slices.ContainsFunc(fn.Code[next.Start:next.End], func(in ir.Instr) bool { return in.Op == ir.Assert && in.Flags&ir.CommaOK != 0 })
}

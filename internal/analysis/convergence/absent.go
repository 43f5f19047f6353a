package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// runsIf reports whether p can run on a path whose branches all pass, when nothing fails, or when nothing worse
// happens than that a Get finds no object, or a Create finds one. Those are ordinary outcomes, and can last.
func (q *Query) runsIf(p valueflow.Point, passes BranchFilter) bool {
	for at := range p.Stack {
		if at.RunsIf(at.F, passes) {
			continue
		}
		g, b := at.F.Fn.Graph(), at.Instr().Block
		if (g.IsOnSuccessPath(b) || g.AlwaysReturnsError(b)) && !q.failing || !q.runsAfterFailure(at, p, passes) {
			return false
		}
	}
	return true
}

// runsAfterFailure looks for a way to a point in its own frame, on which Gets may find nothing and Creates may be refused.
func (q *Query) runsAfterFailure(at, goal valueflow.Point, passes BranchFilter) bool {
	f, g, to := at.F, at.F.Fn.Graph(), at.Instr().Block
	seen := map[int32]bool{}
	var visit func(b int32) bool
	visit = func(b int32) bool {
		if seen[b] || !g.Reaches(b, to) {
			return false
		}
		seen[b] = true
		if b == to || f.Fn.Last(b, ir.If) < 0 {
			return b == to || slices.ContainsFunc(f.Fn.Blocks[b].Succs, visit)
		}
		_, testsError := f.Fn.ErrorTest(ir.Edge{Block: b})
		if join := g.Join(b); !testsError && join > b && g.Reaches(join, to) && visit(join) {
			return true // the branch has no say
		}
		return slices.ContainsFunc([]ir.Edge{{Block: b, Taken: true}, {Block: b}}, func(e ir.Edge) bool {
			c := valueflow.Cond{F: f, Edge: e}
			if failed, _ := f.Fn.ErrorTest(e); testsError {
				return (!failed || findsNothing(c, at, goal) || findsExisting(c, at) || q.failing && mayLast(c)) && visit(f.Fn.Target(e))
			}
			return f.Takes(e) && (f.IsFolded(e) || passes(c)) && visit(f.Fn.Target(e))
		})
	}
	return visit(0)
}

// findsNothing reports whether the failing side of a branch is that of a Get which finds no object, and stays so.
func findsNothing(c valueflow.Cond, at, goal valueflow.Point) bool {
	v, _ := c.Test()
	get := failedGet(v)
	if get == nil {
		return false
	}
	// A plain test for an error may be for any, unless the code goes on to ask, or to try another kind.
	isAbsence := v.Call.Names(catalog.AbsenceTests) || v.Is == valueflow.Binary && (goesOnToAsk(c, at, catalog.AbsenceTests) || isProbe(get, at))
	if !isAbsence {
		return false
	}
	creates := slices.ContainsFunc(effectsOf(c.F.Graph).existing, func(w *valueflow.Write) bool {
		return w.Verb == catalog.Create && catalog.MayBeSame(w.Kind, get.Effect.Kind) && valueflow.MayExecute(w.Sent, goal)
	})
	// The first object that a pass reads is the one that it is about. Once that is gone, no more passes come.
	isFirst := get == firstRead(c.F.Graph)
	return !creates && (!isFirst || isProbe(get, at))
}

// failedGet returns the Get whose error a test is about, or nil.
func failedGet(test *valueflow.Value) *valueflow.Call {
	if len(test.Args) == 0 {
		return nil
	}
	err := test.Args[0].Only()
	if err == nil || err.Role() != catalog.Read || err.Call.Effect.Verb == catalog.List {
		return nil
	}
	return err.Call
}

// findsExisting reports whether the failing side of a branch is that of a Create whose object is there already.
// A Create that follows a look for the object fails so only in a race, and is not on a steady way itself.
func findsExisting(c valueflow.Cond, at valueflow.Point) bool {
	v, _ := c.Test()
	if len(v.Args) == 0 {
		return false
	}
	err := v.Args[0].Only()
	isCreate := err != nil && err.Call != nil && err.Call.Write != nil && err.Call.Write.Verb == catalog.Create
	return isCreate && (v.Call.Names(catalog.PresenceTests) || v.Is == valueflow.Binary && goesOnToAsk(c, at, catalog.PresenceTests))
}

// goesOnToAsk reports whether a branch after a test for an error finds it to be of one sort, on the way to a point.
func goesOnToAsk(c valueflow.Cond, at valueflow.Point, tests catalog.Names) (asks bool) {
	c.F.Fn.Graph().VisitDominatingEdges(at.Instr().Block, func(e ir.Edge) bool {
		v, taken := valueflow.Cond{F: c.F, Edge: e}.Test()
		asks = taken && v.Call.Names(tests)
		return !asks && e.Block > c.Block
	})
	return asks
}

// isProbe reports whether, after a Get has failed, the pass reads another kind by the same key.
func isProbe(get *valueflow.Call, at valueflow.Point) bool {
	others := sameKeys.Get(at.F.Graph, get, laterGetsByKey)
	return slices.ContainsFunc(others, func(c *valueflow.Call) bool { return valueflow.Dominates(c.At, at) })
}

var sameKeys valueflow.Memo[*valueflow.Call, []*valueflow.Call]

// laterGetsByKey lists the Gets of other kinds that come after one, and use its key.
func laterGetsByKey(get *valueflow.Call) (others []*valueflow.Call) {
	for _, c := range get.At.F.Graph.Calls {
		isGet := c.Effect.Role == catalog.Read && c.Effect.Verb != catalog.List && c.Effect.Kind != get.Effect.Kind
		if isGet && get.At.Before(c.At) && c.IdentifyRead().HasSameName(get.IdentifyRead()) {
			others = append(others, c)
		}
	}
	return others
}

// firstRead returns the first read of a trace, which is of the object that a pass is about, or nil.
func firstRead(t *valueflow.Graph) *valueflow.Call {
	if i := slices.IndexFunc(t.Calls, func(c *valueflow.Call) bool { return c.Effect.Role == catalog.Read }); i >= 0 {
		return t.Calls[i]
	}
	return nil
}

// mayLast reports whether a branch tests an error that can come again on every pass: one that the code makes of
// what it finds, or that another service gives. The errors of the API server are taken to pass.
func mayLast(c valueflow.Cond) bool {
	test, _ := c.Test()
	if test.Is != valueflow.Binary {
		return false
	}
	var causes valueflow.Queue
	causes.Add(test.Args[0])
	for v := range causes.All {
		switch {
		case v.IsChoice(), v.Is == valueflow.Appended, v.Is == valueflow.Packed:
			causes.Add(v.Args...)
		case v.Is != valueflow.Failure || v.Call == nil:
		case v.Role() == catalog.Unknown:
			if slices.ContainsFunc(v.Call.Args, func(a *valueflow.Value) bool { return catalog.Context.Has(a.Type.Name) }) {
				return true
			}
		case catalog.MakesError(v.Role()):
			rest, _ := v.Call.Rest()
			inner := slices.DeleteFunc(slices.Concat(v.Call.Args, rest), func(a *valueflow.Value) bool { return !a.Type.Error })
			if len(inner) == 0 && (v.Role() == catalog.NewError || v.Role() == catalog.Errorf) {
				return true
			}
			causes.Add(inner...)
		}
	}
	return false
}

// OnlyCreates answers whether a write is sent only after a read has missed an object of its kind.
func OnlyCreates(w *valueflow.Write) tristate.Answer {
	isOfKind := func(read *valueflow.Call) bool { return w.Kind != "" && read.Effect.Kind == w.Kind }
	for _, c := range w.At.GetControlConditions(nil) {
		fn, to := c.F.Fn, c.F.Fn.Target(c.Edge)
		test, taken := c.Test()
		isMissing := taken && test.Call.Names(catalog.AbsenceTests)
		isOnlyWay := len(fn.Blocks[to].Preds) == 1 && fn.Graph().Dominates(to, w.At.In(c.F).Instr().Block)
		if isMissing && isOnlyWay && slices.ContainsFunc(provenance.EvidenceFor(c).Fetches, isOfKind) {
			return tristate.True(c.At().Pos(), "this branch is for an object that does not exist")
		}
	}
	return tristate.Answer{}
}

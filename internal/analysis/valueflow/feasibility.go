package valueflow

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/term"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// goal is a point that must execute, with a condition that must hold there.
type goal struct {
	at        Point
	condition term.ID
}

// query is the question whether one execution of the root can reach some goals. Goals in one loop share an iteration,
// unless the control flow of an iteration excludes that.
type query struct {
	*evaluator
	goals      []goal
	conditions []term.ID // by goal
	lemmas     []term.ID // the definitions of callees' errors, as far as they were needed
}

func newQuery(goals []goal) *query {
	q := &query{evaluator: goals[0].at.F.Graph.getEvaluator(), goals: goals}
	for _, g := range goals {
		q.conditions = append(q.conditions, q.And(q.buildPathCondition(g.at), g.condition))
	}
	for i, g := range goals {
		for s := range g.at.visitScopes {
			if slices.ContainsFunc(goals, func(other goal) bool { return !s.contains(other.at) }) {
				q.conditions[i] = q.allowEarlierIteration(q.conditions[i], iteration{s, 0})
			} else if slices.ContainsFunc(goals[:i], func(other goal) bool { return areInExclusiveBlocks(other.at, g.at) }) {
				q.conditions[i] = q.allowEarlierIteration(q.conditions[i], iteration{s, i})
			}
		}
	}
	return q
}

func makeGoals(points []Point) (goals []goal) {
	for _, p := range points {
		if p.IsValid() {
			goals = append(goals, goal{p, term.True})
		}
	}
	return goals
}

// areInExclusiveBlocks reports whether the control flow keeps two points out of one iteration.
func areInExclusiveBlocks(a, b Point) bool {
	x, y := meet(a, b)
	if x.instr == y.instr {
		return x.via != nil && y.via != nil
	}
	g := x.frame.Fn.Graph()
	return !g.Reaches(x.block, y.block) && !g.Reaches(y.block, x.block)
}

// solve returns a witness if the result is Satisfiable. A callee that holds no goal is taken to be able to succeed, so
// only the errors of the others, and those that the witness needs to be non-nil, are expanded.
func (q *query) solve() (*term.Witness, term.Result) {
	isExpanded := map[term.ID]bool{}
	for {
		all := slices.Concat(q.conditions, q.lemmas)
		witness, result := q.Solve(tristate.SolverSteps.Max(), all...)
		if result != term.Satisfiable {
			return nil, result
		}
		lemmaCount := len(q.lemmas)
		for _, comparison := range witness.Explain(all...) {
			err := q.Node(comparison).X
			origin := q.origins[err]
			if origin == nil || origin.define == nil || isExpanded[err] {
				continue
			}
			if comparison.IsNegated() || slices.ContainsFunc(q.goals, func(g goal) bool { return g.at.Within(origin.callee) }) {
				isExpanded[err] = true
				q.lemmas = append(q.lemmas, q.Iff(q.IsNonZero(err), q.IsNonZero(origin.define())))
			}
		}
		if len(q.lemmas) == lemmaCount {
			return witness, result
		}
	}
}

func (q *query) maySucceed() bool { _, result := q.solve(); return result != term.Unsatisfiable }

// MayExecute reports whether an execution that runs the given point may also run p, in any iteration. False is a proof.
// It does no search, so it suits many questions about one given point.
func MayExecute(p, given Point) bool {
	for s := range p.visitScopes {
		if s.contains(given) {
			return true
		}
	}
	if p != given && AreExclusive(p, given) {
		return false
	}
	e := p.F.Graph.getEvaluator()
	return !e.getImplications(given.hoistFor(p)).Refutes(e.buildPathCondition(p.hoistFor(given)))
}

// MayExecuteInOrder reports whether one execution may run a and then b, with no failure between them.
func MayExecuteInOrder(a, b Point) bool {
	top := Common(a, b)
	if !Reaches(a, b) || a.In(top).Instr().Block != b.In(top).Instr().Block && !b.RunsIf(top, always) {
		return false
	}
	return dominates(a, b) || isPostDominatedBy(a, b) || MayExecuteTogether(a, b)
}

// MayExecuteTogether reports whether one execution may run both a and b. False is a proof.
func MayExecuteTogether(a, b Point) bool {
	return newQuery([]goal{{a, term.True}, {b, term.True}}).maySucceed()
}

// RunsOnExit reports whether p, which is deferred, may run when frame f leaves by block b.
func (p Point) RunsOnExit(f *Frame, b int32) bool {
	return MayExecuteTogether(p, f.endOf(b))
}

// MayTake reports whether an execution that runs p may then give a branch the outcome c. False is a proof. A branch that
// precedes p belongs to a later iteration.
func (p Point) MayTake(c Cond) bool {
	if c.F.endOf(c.Block).Before(p) {
		return true
	}
	e := p.F.Graph.getEvaluator()
	return !e.getImplications(p.hoistFor(c.F.endOf(c.Block))).Refutes(e.buildBranchCondition(c))
}

// getImplications returns what must hold if p executes. Only the latest few are kept, since each grows with its use.
func (e *evaluator) getImplications(p Point) *term.Implications {
	const cacheSize = 8
	condition := e.buildPathCondition(p)
	if e.implications[condition] == nil {
		if len(e.implications) == cacheSize {
			clear(e.implications)
		}
		e.implications[condition] = e.Assume(condition)
	}
	return e.implications[condition]
}

// FindRequeueOutcomes reports whether the reconciler's result that a return yields may ask for a requeue, and whether it
// may not, in an execution in which the write fails. A duration that is no constant counts as a requeue.
func (w *Write) FindRequeueOutcomes(result *Value, ret Point) (mayRequeue, mayNotRequeue bool) {
	e := w.Graph().getEvaluator()
	isZero := e.buildZeroResultTest(result, ret, func(x term.ID) term.ID {
		return e.MapBranches(x, func(branch term.ID) term.ID {
			if e.IsCondition(branch) || branch == term.Zero {
				return branch
			}
			return term.True
		})
	})
	if e.IsConstant(isZero) {
		return isZero == term.False, isZero == term.True
	}
	fails := goal{w.At, e.IsNonZero(e.getCallError(w.Call))}
	return newQuery([]goal{fails, {ret, term.Not(isZero)}}).maySucceed(), newQuery([]goal{fails, {ret, isZero}}).maySucceed()
}

// FindWitness answers whether one execution of the root runs all the valid points, of which there must be one. It also
// returns the conditions on inputs under which it does, in words.
//
// The answer is Unknown past a limit, and if the points execute together only for some result of code that was not analysed.
func FindWitness(points ...Point) (conditions []string, isFeasible tristate.Answer) {
	q := newQuery(makeGoals(points))
	at := q.goals[0].at
	witness, result := q.solve()
	switch result {
	case term.Unsatisfiable:
		return nil, tristate.False(at.Pos(), "the conditions that lead here contradict each other")
	case term.Undecided:
		return nil, tristate.Maybe(*at.Limit(tristate.SolverSteps, tristate.SolverSteps.Max()+1))
	}
	conditions = q.describeAll(witness.Explain(slices.Concat(q.conditions, q.lemmas)...))
	if gap := q.findCorrelationGap(witness); gap != nil {
		return conditions, tristate.Maybe(*gap)
	}
	return conditions, tristate.Bool(true)
}

// findCorrelationGap returns the gap of an uninterpreted value on which one goal depends, and that may be a function of
// what only another goal depends on. Such goals may exclude each other.
func (q *query) findCorrelationGap(witness *term.Witness) *tristate.Gap {
	comparisons := make([][]term.ID, len(q.conditions))
	for i, condition := range q.conditions {
		comparisons[i] = witness.Explain(condition)
	}
	findOwnOrigins := func(own, other []term.ID) (origins []*atomOrigin) {
		seen := map[term.ID]bool{}
		for _, comparison := range own {
			_, isShared := slices.BinarySearch(other, comparison)
			if !isShared && !slices.ContainsFunc(other, func(second term.ID) bool { return q.isRepeatedTest(comparison, second) }) {
				q.VisitAtoms(comparison, seen, func(atom term.ID) {
					origins = append(origins, cmp.Or(q.origins[atom], &atomOrigin{gap: tristate.Terms.Check(q.Size(), q.goals[0].at.Pos())}))
				})
			}
		}
		return origins
	}
	for i, own := range comparisons {
		if !q.IsUninterpreted(q.conditions[i]) {
			continue
		}
		for _, other := range comparisons {
			uninterpreted := slices.DeleteFunc(findOwnOrigins(own, other), func(o *atomOrigin) bool { return o.gap == nil })
			if len(uninterpreted) == 0 {
				continue
			}
			otherOrigins := findOwnOrigins(other, own)
			for _, origin := range uninterpreted {
				if slices.ContainsFunc(otherOrigins, origin.mayDependOn) {
					return origin.gap
				}
			}
		}
	}
	return nil
}

// isRepeatedTest reports whether two comparisons require the same result of two unresolved calls with the same callee and
// equal arguments. They can hold together whether or not that callee is pure.
func (q *query) isRepeatedTest(first, second term.ID) bool {
	x, y := q.Node(first), q.Node(second)
	a, b := q.origins[x.X], q.origins[y.X]
	if first.IsNegated() != second.IsNegated() || x.Op != y.Op || x.Y != y.Y || !a.isUnresolvedResult() || !b.isUnresolvedResult() {
		return false
	}
	return a.unresolved.At.Name() == b.unresolved.At.Name() &&
		slices.EqualFunc(a.unresolved.Args, b.unresolved.Args, func(u, v *Value) bool { return q.getTerm(u) == q.getTerm(v) })
}

// isUnresolvedResult reports whether the atom is a result of an unresolved call, and not memory that it modifies. o may be nil.
func (o *atomOrigin) isUnresolvedResult() bool {
	return o != nil && o.unresolved != nil && o.value.Is == Opaque
}

// mayDependOn reports whether an uninterpreted atom may be correlated with another atom: its call is unknown, or it has the
// same callee, or an argument in the object that the other is read from.
func (o *atomOrigin) mayDependOn(other *atomOrigin) bool {
	if other.value == nil || other.value.Type.Error || other.value.Is == Failure {
		return false
	}
	call := o.unresolved
	if call == nil {
		return true
	}
	if second := other.unresolved; second != nil && other.gap != nil {
		return call.At.Name() == second.At.Name()
	}
	return slices.ContainsFunc(call.Args, func(a *Value) bool {
		return slices.ContainsFunc(a.Places(), func(l Loc) bool {
			return slices.ContainsFunc(other.value.Places(), func(read Loc) bool {
				// The length or nilness of a container is no function of one of its parts.
				isPartOfRead := !other.value.Type.Refers() && l.Path.Under(read.Path)
				return read.Object == l.Object && (read.Path.Under(l.Path) || isPartOfRead)
			})
		})
	})
}

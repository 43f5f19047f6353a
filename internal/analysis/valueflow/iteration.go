package valueflow

import (
	"slices"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// scope is code that may execute many times: a loop of a frame or, if loop is nil, a frame that a library calls back.
// The atoms that get their values in it stand for its last iteration, and renamed copies for an earlier one.
type scope struct {
	frame *Frame
	loop  *ir.Loop
}

// visitScopes yields the scopes around p, the innermost first.
func (p Point) visitScopes(yield func(scope) bool) {
	for q := range p.Stack {
		for l := q.F.Fn.Graph().LoopOf(q.Instr().Block); l != nil; l = l.Parent {
			if !yield(scope{q.F, l}) {
				return
			}
		}
		if !q.F.Mode.IsInline() && q.F.Mode != Mutator && !yield(scope{frame: q.F}) {
			return
		}
	}
}

func (s scope) contains(p Point) bool {
	if s.loop == nil {
		return p.IsValid() && p.Within(s.frame)
	}
	return Loop{F: s.frame, Loop: s.loop}.Holds(p)
}

// isAsynchronous reports whether the scope may execute after the code that follows it.
func (s scope) isAsynchronous() bool {
	return s.loop == nil && s.frame.Mode != Retried && s.frame.Mode != Each
}

// hoistFor returns the entry of the outermost scope around p that lacks the other point, or p if there is none.
func (p Point) hoistFor(other Point) Point {
	entry := p
	for s := range p.visitScopes {
		switch {
		case s.contains(other):
			return entry
		case s.loop == nil:
			entry = s.frame.Call.At
		default:
			entry = s.frame.endOf(s.loop.Header)
		}
	}
	return entry
}

// carriedFact says that if premise holds in an earlier iteration, conclusion holds in the last.
type carriedFact struct{ premise, conclusion term.ID }

// iteration names one of the earlier iterations of a scope.
type iteration struct {
	scope
	index int
}

// allowEarlierIteration turns a condition on the last iteration of a scope into one on that or an earlier iteration.
func (e *evaluator) allowEarlierIteration(condition term.ID, earlier iteration) term.ID {
	rename := e.getRenaming(earlier)
	inEarlier := rename(e.And(condition, e.buildRepeatCondition(earlier.scope)))
	for _, getFact := range e.carriedFacts[earlier.scope] {
		fact := getFact()
		inEarlier = e.And(inEarlier, e.Implies(rename(fact.premise), fact.conclusion))
	}
	return e.Or(condition, inEarlier)
}

// buildRepeatCondition returns the condition under which another iteration follows this one.
func (e *evaluator) buildRepeatCondition(s scope) term.ID {
	if s.loop == nil {
		return term.True
	}
	condition := term.False
	for _, from := range s.frame.Fn.Blocks[s.loop.Header].Preds {
		if s.frame.Fn.Graph().Contains(s.loop, from) {
			condition = e.Or(condition, e.buildEdgeCondition(s.frame, s.loop.Header, from, s.loop.Header))
		}
	}
	return condition
}

func (e *evaluator) getRenaming(earlier iteration) func(term.ID) term.ID {
	if e.renamings[earlier] == nil {
		e.renamings[earlier] = e.NewSubstitution(func(atom term.ID) term.ID {
			origin := e.origins[atom]
			if origin == nil || !earlier.contains(origin.at) {
				return atom
			}
			renamed := *origin
			renamed.isInitial = false
			if origin.define != nil {
				renamed.define = func() term.ID { return e.renamings[earlier](origin.define()) }
			}
			return e.newAtom(renamed)
		})
	}
	return e.renamings[earlier]
}

// translateLoopVariable returns the value of a loop header's phi in the last iteration. If the variable stays zero once
// it is, or non-zero, as a flag or a growing list does, an earlier iteration carries that fact to the last.
func (e *evaluator) translateLoopVariable(phi *Value) term.ID {
	f, header := phi.At.F, phi.At.Instr().Block
	loop := f.Fn.Graph().LoopOf(header)
	if loop == nil || loop.Header != header {
		return e.newUnknown(phi)
	}
	for _, polarity := range []func(term.ID) term.ID{func(x term.ID) term.ID { return x }, term.Not} {
		test := func(v *Value) term.ID { return polarity(e.IsNonZero(e.buildElements(v, phi.At))) }
		e.carriedFacts[scope{f, loop}] = append(e.carriedFacts[scope{f, loop}], sync.OnceValue(func() carriedFact {
			passes, fails := term.False, term.False
			for k, via := range phi.Via {
				if from := via.Instr().Block; f.Fn.Graph().Contains(loop, from) {
					repeats := e.buildEdgeCondition(f, header, from, header)
					passes, fails = e.Or(passes, e.And(repeats, test(phi.Args[k]))), e.Or(fails, e.And(repeats, term.Not(test(phi.Args[k]))))
				}
			}
			if _, result := e.Solve(tristate.SolverSteps.Max(), test(phi), fails); result != term.Unsatisfiable {
				return carriedFact{term.False, term.True}
			}
			return carriedFact{passes, test(phi)}
		}))
	}
	return e.newAtom(atomOrigin{at: phi.At})
}

type scopedLoc struct {
	scope
	Loc
}

// findModifyingScope returns the innermost scope around a point in which l may hold what an earlier iteration, or
// concurrent code, has stored.
func (e *evaluator) findModifyingScope(l Loc, at Point) (scope, bool) {
	for s := range at.visitScopes {
		if s.contains(l.Object.At) {
			break
		}
		key := scopedLoc{s, l}
		isModified, ok := e.modified[key]
		if !ok {
			isModified = s.isAsynchronous() && s.frame.Mode != Callback && !l.Object.settled && !l.Object.IsNew() ||
				slices.ContainsFunc(l.Object.stores, func(store *Store) bool {
					return store.Loc.Path.Overlaps(l.Path) && (s.contains(store.At) || s.isAsynchronous() && at.Before(store.At))
				})
			e.modified[key] = isModified
		}
		if isModified {
			return s, true
		}
	}
	return scope{}, false
}

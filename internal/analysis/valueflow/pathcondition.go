package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
)

// buildPathCondition returns the condition under which p executes.
func (e *evaluator) buildPathCondition(p Point) term.ID {
	return e.And(e.getEntryCondition(p.F), e.And(e.getBlockCondition(p.F, 0, p.Instr().Block), e.buildItemCondition(p)))
}

func (e *evaluator) getEntryCondition(f *Frame) term.ID {
	if f.Call == nil {
		return term.True
	}
	condition, ok := e.entries[f]
	if !ok {
		condition = e.And(e.buildPathCondition(f.Call.At), e.buildDispatchCondition(f))
		e.entries[f] = condition
	}
	return condition
}

// buildDispatchCondition returns the condition under which f executes, given that its call does.
func (e *evaluator) buildDispatchCondition(f *Frame) term.ID {
	switch f.Mode {
	case Direct, Retried, Mutator, Spawned:
		return term.True
	case Alternative:
		return e.Equal(e.getAtom(f.Call, atomOrigin{at: f.Call.At}), e.Integer(int64(slices.Index(f.Call.Frames, f))))
	}
	return e.getChoice(f, f.Call.At)
}

// buildItemCondition returns, for a point in an unrolled loop, the condition under which its item is in the list.
func (e *evaluator) buildItemCondition(p Point) term.ID {
	condition := term.True
	for q := p.premise(); q != nil && q.at.F == p.F; q = q.next {
		if q.round == nil {
			continue
		}
		isListed := term.False
		for _, w := range q.ways {
			isAdded := term.True
			for _, h := range w.hops {
				if via := h.via(); via.IsValid() {
					isAdded = e.And(isAdded, e.buildRelativeCondition(via.hoistFor(q.at), q.at))
				}
			}
			isListed = e.Or(isListed, isAdded)
		}
		condition = e.And(condition, isListed)
	}
	return condition
}

// buildRelativeCondition returns the condition under which p executes, given that the other point does.
func (e *evaluator) buildRelativeCondition(p, given Point) term.ID {
	common, condition := Common(p, given), term.True
	for ; p.F != common; p = p.Caller() {
		condition = e.And(condition, e.And(e.getBlockCondition(p.F, 0, p.Instr().Block), e.buildDispatchCondition(p.F)))
	}
	g, block, givenBlock := common.Fn.Graph(), p.Instr().Block, given.In(common).Instr().Block
	dominator := block
	for !g.Dominates(dominator, givenBlock) {
		dominator = g.Dominator(dominator)
	}
	return e.And(condition, e.getBlockCondition(common, dominator, block))
}

type blockKey struct {
	frame            *Frame
	dominator, block int32
}

// getBlockCondition returns the condition under which a block executes, given that one of its dominators does.
func (e *evaluator) getBlockCondition(f *Frame, dominator, block int32) term.ID {
	g := f.Fn.Graph()
	dependences := g.GetControlDependences(block)
	if block == dominator || len(dependences) == 0 || slices.ContainsFunc(dependences, func(d ir.Edge) bool { return !g.Dominates(dominator, d.Block) }) {
		return term.True
	}
	key := blockKey{f, dominator, block}
	condition, ok := e.blocks[key]
	if !ok {
		for _, edge := range dependences {
			if f.Takes(edge) {
				condition = e.Or(condition, e.And(e.getBlockCondition(f, dominator, edge.Block), e.buildBranchCondition(Cond{f, edge})))
			}
		}
		e.blocks[key] = condition
	}
	return condition
}

// buildBranchCondition returns the condition under which a branch has the outcome c, given that it executes.
func (e *evaluator) buildBranchCondition(c Cond) term.ID {
	var isTaken term.ID
	at := c.F.endOf(c.Block)
	switch loop, isRange := c.Loop(); {
	case !c.F.Takes(c.Edge):
		return term.False
	case !c.F.Takes(c.Other().Edge):
		return term.True
	case c.F.exits[c.Block]&picked != 0:
		isTaken = e.getChoice(at, at)
	case isRange && loop.Items() != nil:
		isTaken = e.And(e.getChoice(at, at), e.IsNonZero(e.buildElements(loop.Items(), loop.Items().At)))
	default:
		isTaken = e.IsNonZero(e.getTerm(c.Value()))
	}
	if c.Taken {
		return isTaken
	}
	return term.Not(isTaken)
}

// buildEdgeCondition returns the condition under which control passes from one block to its successor, given that a
// dominator of the first executes.
func (e *evaluator) buildEdgeCondition(f *Frame, dominator, from, to int32) term.ID {
	condition := e.getBlockCondition(f, dominator, from)
	if successors := f.Fn.Blocks[from].Succs; len(successors) == 2 && successors[0] != successors[1] {
		return e.And(condition, e.buildBranchCondition(Cond{f, ir.Edge{Block: from, Taken: successors[0] == to}}))
	}
	return condition
}

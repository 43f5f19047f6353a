package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// premise is something that must have happened for a block to run: one of the ways that send a branch there, or
// that put the item of this round in its list. It ties what a callee does to what its caller makes of the outcome.
type premise struct {
	next   *premise // the one before, in this frame or a caller
	at     Point    // the branch
	edge   ir.Edge
	ways   []way
	others []way  // those that lead the other way
	since  int32  // nothing earlier has a bearing on the ways
	round  *round // nil for a branch
}

// premise returns the latest of the premises of p.
func (p Point) premise() *premise { return p.F.premiseOf(p.Instr().Block) }

func (f *Frame) premiseOf(b int32) *premise {
	if int(b) < len(f.premises) {
		return f.premises[b]
	}
	return f.inherited
}

// require makes p the latest premise of a block that has yet to run.
func (f *Frame) require(b int32, p *premise) {
	p.next, p.since = f.premiseOf(p.edge.Block), p.at.seq
	for _, w := range slices.Concat(p.ways, p.others) {
		for _, h := range w.hops {
			isEarliest := h.of.Is == Loaded && h.k == len(h.of.Via)-1 // it holds unless a later store runs
			if via := h.via(); via.IsValid() && !isEarliest {
				p.since = min(p.since, via.decidedSince(p.at))
			}
		}
	}
	if f.required == nil {
		f.required = map[int32]*premise{}
	}
	f.required[b] = p
}

// decidedSince returns the last moment that all ways to p and to a later point have in common.
func (p Point) decidedSince(later Point) int32 {
	f := Common(p, later)
	p, later = p.In(f), later.In(f)
	g, b := f.Fn.Graph(), p.Instr().Block
	for !g.Dominates(b, later.Instr().Block) {
		b = g.Dominator(b)
	}
	if b == p.Instr().Block {
		return p.seq
	}
	return f.ends[b]
}

// arrive gives a block that is about to run its premises.
func (f *Frame) arrive(b int32) {
	if f.required == nil {
		return
	}
	p := f.required[b]
	if p == nil {
		p = f.premiseOf(f.Fn.Graph().Dominator(b))
	}
	for len(f.premises) <= int(b) {
		f.premises = append(f.premises, f.inherited)
	}
	f.premises[b] = p
}

// noteOutcomes gives premises to the two sides of a branch, if constants that are chosen earlier have a say in it.
func (f *Frame) noteOutcomes(b int32, test *Value) {
	a, settles := answersOf(test)
	// If nothing that was seen leads one way, something that was not seen may.
	if !settles || len(a.yes) == 0 || len(a.no) == 0 {
		return
	}
	if f.endOf(b).Limit(tristate.Outcomes, len(a.yes)+len(a.no)) != nil {
		return
	}
	for _, taken := range []bool{true, false} {
		edge := ir.Edge{Block: b, Taken: taken}
		if to := f.Fn.Target(edge); to > b && f.Fn.Graph().EnteredOnlyFrom(to, b) {
			f.require(to, &premise{at: f.endOf(b), edge: edge, ways: a.yes, others: a.no})
		}
		a = a.not()
	}
}

// after yields the premises, from p back, on which a point may have a bearing.
func (p *premise) after(a Point, yield func(*premise) bool) {
	for ; p != nil && a.Before(p.at); p = p.next {
		if p.since <= a.seq && !yield(p) {
			return
		}
	}
}

// divertsFrom reports whether what a pass that runs a returns or stores sends it away from b.
func (a Point) divertsFrom(b Point) (diverts bool) {
	b.premise().after(a, func(p *premise) bool {
		diverts = p.round == nil && a.rulesOut(p.ways, p.at) && !a.rulesOut(p.others, p.at)
		return !diverts
	})
	return diverts
}

// isPremiseOf reports whether every way that leads to b passes a.
func (a Point) isPremiseOf(b Point) (is bool) {
	passes := func(h hop) bool { return h.via().IsValid() && (h.via() == a || dominates(a, h.via())) }
	b.premise().after(a, func(p *premise) bool {
		is = !slices.ContainsFunc(p.ways, func(w way) bool { return !slices.ContainsFunc(w.hops, passes) })
		return !is
	})
	return is
}

// steersTo reports whether what a pass that runs a returns or stores settles each branch on the way to b.
func (a Point) steersTo(b Point) (steers bool) {
	if b.premise() == nil {
		return false
	}
	x, y := meet(a, b)
	g, goal := x.frame.Fn.Graph(), y.block
	x.frame.premiseOf(y.block).after(a, func(p *premise) bool {
		isForced := p.round == nil && g.IsPostDominatedBy(x.frame.Fn.Target(p.edge), goal) && a.rulesOut(p.others, p.at)
		if isForced {
			goal = p.edge.Block
			steers = y.sure && g.IsPostDominatedBy(x.resumesAt(), goal)
		}
		return isForced && !steers
	})
	return steers
}

// premisesHold reports whether each premise of p below frame top has a way whose branches all pass.
func (p Point) premisesHold(top *Frame, passes func(Cond) bool, known map[*premise]bool) bool {
	for q := p.premise(); q != nil && (top == nil || q.at.Within(top)); q = q.next {
		isBarred := func(h hop) bool {
			via := h.via()
			isAbove := via.IsValid() && top != nil && !via.Within(top)
			if !via.IsValid() || isAbove && q.round == nil { // an item's way into its list counts as a branch of the loop
				return false
			}
			from := Common(via, q.at)
			return via.isOpen(from, always) && (!via.isOpen(from, passes) || !via.premisesHold(from, passes, known))
		}
		holds, ok := known[q]
		if !ok {
			holds = slices.ContainsFunc(q.ways, func(w way) bool { return !slices.ContainsFunc(w.hops, isBarred) })
			known[q] = holds
		}
		if !holds {
			return false
		}
	}
	return true
}

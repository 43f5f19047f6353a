package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Cond is one outcome of a branch, in one frame.
type Cond struct {
	F *Frame
	ir.Edge
}

// Value returns what the branch tests.
func (c Cond) Value() *Value {
	if v := c.F.values[c.F.Fn.Code[c.F.Fn.Last(c.Block, ir.If)].Args[0]]; v != nil {
		return v
	}
	return Unknown
}

// Test returns what the branch tests, less any negation, and the answer that leads this way.
func (c Cond) Test() (*Value, bool) {
	v, taken := c.Value(), c.Taken
	for v.Is == Negated {
		v, taken = v.Args[0], !taken
	}
	return v, taken
}

// At returns where the branch stands: at its test, or else at the nearest instruction before it that has a place.
// It only serves to name a place.
func (c Cond) At() Point {
	fn := c.F.Fn
	branch := fn.Blocks[c.Block].End - 1
	if in := &fn.Code[branch]; in.Op == ir.If && fn.Code[in.Args[0]].Line > 0 {
		return Point{F: c.F, I: in.Args[0]}
	}
	for branch > 0 && fn.Code[branch].Line == 0 {
		branch--
	}
	return Point{F: c.F, I: branch}
}

// IsLoop reports whether the branch only asks whether a range has more items.
func (c Cond) IsLoop() bool { _, is := c.Loop(); return is }

// Loop returns the loop, if the branch only asks whether a range has more items.
func (c Cond) Loop() (Loop, bool) {
	l := c.F.Fn.Graph().LoopOf(c.Block)
	return Loop{F: c.F, Loop: l}, l != nil && l.Header == c.Block && l.Over >= 0
}

// Filtered reports whether every item that the loop visits was let in by a branch that satisfies a test.
func (l Loop) Filtered(by func(Cond) bool) bool {
	adds := l.additions()
	if len(adds) == 0 {
		return false
	}
	made, isMap := l.Items().At, l.Items().Type.Shape == ir.Map
	return !slices.ContainsFunc(adds, func(at Point) bool {
		f := Common(at, made)
		if !at.RunsIf(f, always) && l.comesAfter(at) {
			return true // what has failed before the item is added has failed before the loop too
		}
		// A branch that comes before the map is made lets in all items or none.
		isAbove := func(c Cond) bool { return isMap && c.At().Before(made) }
		return at.RunsIf(f, func(c Cond) bool { return c.IsLoop() || isAbove(c) || !by(c) })
	})
}

// comesAfter reports whether every way to the loop leads through a point of its own frame.
func (l Loop) comesAfter(p Point) bool {
	return l.body == nil && p.F == l.F && l.F.Fn.Graph().Dominates(p.Instr().Block, l.Header)
}

// IsGathered reports whether it is seen where each of the loop's items is put in its list or map.
func (l Loop) IsGathered() bool { return len(l.additions()) > 0 }

// additions returns the places that put the loop's items in, or nil if some come from elsewhere.
func (l Loop) additions() (adds []Point) {
	items := l.Items()
	if items == nil {
		return nil
	}
	for _, loc := range items.Locs {
		switch o := loc.Object; {
		case o.At.IsValid() && o.At.Instr().Op == ir.Append && !o.gathers:
			adds = append(adds, o.At)
		case o.From != nil || o.Source != nil || loc.Path != "":
			return nil
		}
		for _, s := range loc.Object.stores {
			if s.Loc.Path == loc.Path+field.Elem && s.How != Merge && s.How != Reorder && !l.Holds(s.At) {
				adds = append(adds, s.At)
			}
		}
	}
	return adds
}

// Other returns the opposite outcome.
func (c Cond) Other() Cond { return Cond{c.F, ir.Edge{Block: c.Block, Taken: !c.Taken}} }

// GetControlConditions lists the branches that bear on whether p runs, from frame top down; a nil top is the root.
func (p Point) GetControlConditions(top *Frame) []Cond {
	var conds []Cond
	for q := range p.Stack {
		g, from := q.F.Fn.Graph(), len(conds)
		add := func(e ir.Edge) bool {
			if c := (Cond{q.F, e}); !q.F.IsFolded(e) && !slices.Contains(conds[from:], c) {
				conds = append(conds, c)
			}
			return q.Limit(tristate.Branches, len(conds)-from) == nil
		}
		g.Chosen(q.Instr().Block, add)
		for _, e := range g.GetSuccessDependences(q.Instr().Block) {
			add(e)
		}
		for i := from; i < len(conds) && q.Limit(tristate.Branches, len(conds)-from) == nil; i++ {
			for _, e := range g.GetSuccessDependences(conds[i].Block) {
				add(e)
			}
		}
		if q.F == top {
			break
		}
	}
	return conds
}

// GetDirectConditions lists the branches that directly decide whether p runs, in the frames below and at top.
func (p Point) GetDirectConditions(top *Frame) []Cond {
	var conds []Cond
	for q := range p.Stack {
		b := q.Instr().Block
		for _, e := range q.F.Fn.Graph().GetSuccessDependences(b) {
			conds = append(conds, Cond{q.F, e})
		}
		if q.Instr().Op == ir.If { // a phi's operand that comes straight from a branch
			conds = append(conds, Cond{q.F, ir.Edge{Block: b, Taken: true}})
		}
		if q.F == top {
			break
		}
	}
	return slices.DeleteFunc(conds, func(c Cond) bool { return c.F.IsFolded(c.Edge) })
}

// IsOnSuccessPath reports whether p can run in a pass in which nothing fails.
func (p Point) IsOnSuccessPath() bool { return p.isOpen(nil, always) }

func always(Cond) bool { return true }

// RunsIf reports whether p can run when nothing fails, on a path from frame top whose branches all pass.
// That includes the branches that set the flags which those test, and that put the item of a round in its list.
// Those may stand in frames that do not lead to p.
func (p Point) RunsIf(top *Frame, passes func(Cond) bool) bool {
	return p.isOpen(top, passes) && (p.premise() == nil || p.premisesHold(top, passes, map[*premise]bool{}))
}

// isOpen is like RunsIf for the branches around p alone.
func (p Point) isOpen(top *Frame, passes func(Cond) bool) bool {
	for q := range p.Stack {
		f, g := q.F, q.F.Fn.Graph()
		known := map[int32]bool{}
		var open func(b int32) bool
		open = func(b int32) bool {
			if is, ok := known[b]; ok {
				return is
			}
			known[b] = g.Always(b) || slices.ContainsFunc(g.GetSuccessDependences(b), func(e ir.Edge) bool {
				c := Cond{f, e}
				return e.Block < b && f.Takes(e) && (f.IsFolded(e) || passes(c) && c.runsOut(b, passes)) && open(e.Block)
			})
			return known[b]
		}
		if b := q.Instr().Block; !open(b) || g.AlwaysReturnsError(b) && !g.AlwaysReturnsError(0) {
			return false
		}
		if f == top {
			break
		}
	}
	return true
}

// runsOut reports, for the end of a loop, whether the branches in its body let it get that far on the way to
// block b. A search that returns at a match keeps what follows from running, though an empty list would not.
func (c Cond) runsOut(b int32, passes func(Cond) bool) bool {
	l, isLoop := c.Loop()
	g := c.F.Fn.Graph()
	return !isLoop || g.Contains(l.Loop, b) || !slices.ContainsFunc(g.GetSuccessDependences(b), func(e ir.Edge) bool {
		return e.Block != c.Block && g.Contains(l.Loop, e.Block) && !c.F.IsFolded(e) && !passes(Cond{c.F, e})
	})
}

// Stays lists, if this is how a loop runs out, the branches that each round has taken so as not to leave early.
func (c Cond) Stays() (stays []Cond) {
	fn := c.F.Fn
	g := fn.Graph()
	loop := g.LoopOf(c.Block)
	if loop == nil || loop.Header != c.Block || g.Contains(loop, fn.Target(c.Edge)) {
		return nil
	}
	for b := c.Block + 1; int(b) < len(fn.Blocks) && g.Contains(loop, b); b++ {
		for _, taken := range []bool{true, false} {
			leave := ir.Edge{Block: b, Taken: taken}
			if fn.Last(b, ir.If) >= 0 && !g.Contains(loop, fn.Target(leave)) && g.IsOnSuccessPath(fn.Target(leave)) && !c.F.IsFolded(leave) {
				stays = append(stays, Cond{F: c.F, Edge: leave}.Other())
			}
		}
	}
	return stays
}

// Nests reports whether the other outcome joins this one again, so that the branch is no early return.
func (c Cond) Nests() bool {
	fn := c.F.Fn
	body, other := fn.Target(c.Edge), fn.Target(c.Other().Edge)
	// The further operands of || lead into the same body, or past it.
	for other > c.Block && fn.Last(other, ir.If) >= 0 && !fn.Graph().Reaches(body, other) {
		succs := fn.Blocks[other].Succs
		i := slices.Index(succs, body)
		if i < 0 || succs[1-i] <= other {
			break
		}
		other = succs[1-i]
	}
	return fn.Graph().Reaches(body, other)
}

// FollowsFailure reports whether, in a deferred closure, p runs only if an error of the function around it is set.
func (p Point) FollowsFailure(deferred *Frame) (is bool) {
	fn := deferred.Fn
	if p = p.In(deferred); p.IsValid() {
		fn.Graph().VisitDominatingEdges(p.Instr().Block, func(e ir.Edge) bool {
			v, isNil, ok := fn.NilTest(e)
			is = ok && !isNil && fn.TypeOf(v).Error && fn.Code[v].Op == ir.Load && fn.Code[fn.Code[v].Args[0]].Op == ir.Param && fn.LastStore(v) < 0
			return !is
		})
	}
	return is
}

package ir

import "slices"

// outcomes tells the paths on which nothing fails from the rest.
type outcomes struct {
	doomed []bool // every path from the block fails
	happy  []bool // the block can run in a call in which nothing fails
	ipdom  []int32
	deps   [][]Edge // for a happy block, the branches that decide whether it runs in such a call
}

// AlwaysReturnsError reports whether every path from a block returns an error or stops.
func (g *Graph) AlwaysReturnsError(b int32) bool { return g.doomed[b] }

// IsOnSuccessPath reports whether a block can run in a call in which nothing fails.
func (g *Graph) IsOnSuccessPath(b int32) bool { return g.happy[b] }

// GetSuccessDependences lists the branches that directly decide whether a happy block runs, when nothing fails.
func (g *Graph) GetSuccessDependences(b int32) []Edge { return g.deps[b] }

// Always reports whether a block runs in every call in which nothing fails.
func (g *Graph) Always(b int32) bool {
	return g.happy[b] && !slices.ContainsFunc(g.deps[b], func(e Edge) bool { return e.Block < b })
}

// Repeats reports whether the loop can go round again after block b when nothing fails.
func (g *Graph) Repeats(loop *Loop, b int32) bool {
	seen := map[int32]bool{}
	var visit func(int32) bool
	visit = func(b int32) bool {
		if seen[b] || !g.Contains(loop, b) {
			return false
		}
		seen[b] = true
		return slices.ContainsFunc(g.happySuccs(b), func(s int32) bool { return s == loop.Header || visit(s) })
	}
	return visit(b)
}

func (g *Graph) findOutcomes() {
	f := g.f
	n := int32(len(f.Blocks))
	g.doomed, g.happy = make([]bool, n), make([]bool, n)
	for b := n - 1; b >= 0; b-- {
		succs := f.Blocks[b].Succs
		if ret := f.Last(b, Return); ret >= 0 {
			g.doomed[b] = g.Fails(ret)
		} else {
			g.doomed[b] = !slices.ContainsFunc(succs, func(s int32) bool { return s <= b || !g.doomed[s] })
		}
	}
	succs := make([][]int32, n)
	g.happy[0] = true
	for b := range n {
		succs[b] = g.happySuccs(b)
		for _, s := range succs[b] {
			g.happy[s] = g.happy[s] || g.happy[b]
		}
	}
	g.findDeps(succs)
}

func (g *Graph) happySuccs(b int32) []int32 {
	f := g.f
	succs := f.Blocks[b].Succs
	if f.Last(b, If) < 0 {
		return succs
	}
	// In a function that never succeeds, such as a main that ends in Exit, failing is no sign of trouble.
	if d0, d1 := g.doomed[succs[0]], g.doomed[succs[1]]; d0 != d1 {
		if d0 {
			return succs[1:]
		}
		return succs[:1]
	}
	switch failed, ok := f.ErrorTest(Edge{b, true}); {
	case !ok:
		return succs
	case failed:
		return succs[1:]
	}
	return succs[:1]
}

// findDeps computes control dependence among the happy blocks. The end of a loop's body counts as
// leading out of the loop, which leaves the graph without cycles.
func (g *Graph) findDeps(succs [][]int32) {
	n := int32(len(succs))
	next := make([][]int32, n)
	for b := range n {
		for _, s := range succs[b] {
			if s <= b {
				s = g.after(s, b, n)
			}
			next[b] = append(next[b], s)
		}
	}
	g.ipdom = findPostDominators(next)
	g.deps = findControlDependences(next, g.ipdom, g.IsOnSuccessPath)
}

// after returns the happy block that follows the loop at header, as seen from the jump back in block b.
func (g *Graph) after(header, b, none int32) int32 {
	for loop := g.loopOf[header]; loop != nil; loop = loop.Parent {
		for _, s := range g.exits(loop, b) {
			if g.happy[s] {
				return s
			}
		}
	}
	return none
}

// IsPostDominatedBy reports whether every path from block a on which nothing more fails passes block b.
func (g *Graph) IsPostDominatedBy(a, b int32) bool {
	for a < b {
		if a = g.ipdom[a]; a == b {
			return true
		}
	}
	return a == b
}

// Join returns the block at which all paths from block b meet again when nothing more fails, or -1.
func (g *Graph) Join(b int32) int32 {
	if int(g.ipdom[b]) == len(g.ipdom) {
		return -1
	}
	return g.ipdom[b]
}

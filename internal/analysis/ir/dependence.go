package ir

import "slices"

// GetControlDependences lists the edges that directly decide whether block b executes, on successful and failing paths
// alike. A back edge counts as an exit, so the edges in a loop describe one iteration and, for a later block, the last.
func (g *Graph) GetControlDependences(b int32) []Edge { return g.getControlDependences()[b] }

func (g *Graph) findAllControlDependences() [][]Edge {
	exit := int32(len(g.f.Blocks))
	successors := make([][]int32, exit)
	for b := range exit {
		for _, s := range g.f.Blocks[b].Succs {
			if s <= b {
				s = exit
			}
			successors[b] = append(successors[b], s)
		}
	}
	return findControlDependences(successors, findPostDominators(successors), func(int32) bool { return true })
}

// findPostDominators returns the immediate post-dominator of each block of a graph whose edges all lead to higher indexes.
// The index len(successors) is the exit.
func findPostDominators(successors [][]int32) []int32 {
	exit := int32(len(successors))
	ipdom := slices.Repeat([]int32{exit}, int(exit))
	for b := exit - 1; b >= 0; b-- {
		for i, s := range successors[b] {
			for i > 0 && s != ipdom[b] {
				if s < ipdom[b] {
					s = ipdom[s]
				} else {
					ipdom[b] = ipdom[ipdom[b]]
				}
			}
			ipdom[b] = s
		}
	}
	return ipdom
}

// findControlDependences returns, for each block of such a graph, the edges of included blocks on which it depends.
func findControlDependences(successors [][]int32, ipdom []int32, isIncluded func(int32) bool) [][]Edge {
	dependences := make([][]Edge, len(successors))
	for b := range int32(len(successors)) {
		if len(successors[b]) < 2 || !isIncluded(b) {
			continue
		}
		for i, s := range successors[b] {
			for ; s < ipdom[b]; s = ipdom[s] {
				dependences[s] = append(dependences[s], Edge{b, i == 0})
			}
		}
	}
	return dependences
}

package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// generateGraph returns a random graph in which each block has a predecessor with a lower index, as lowering ensures.
func generateGraph(random *rand.Rand) *Graph {
	blocks := make([]Block, 2+random.IntN(9))
	addEdge := func(from, to int) bool {
		isFree := len(blocks[from].Succs) < 2 && !slices.Contains(blocks[from].Succs, int32(to))
		if isFree {
			blocks[from].Succs, blocks[to].Preds = append(blocks[from].Succs, int32(to)), append(blocks[to].Preds, int32(from))
		}
		return isFree
	}
	for b := 1; b < len(blocks); {
		if addEdge(random.IntN(b), b) {
			b++
		}
	}
	for range random.IntN(len(blocks)) {
		addEdge(random.IntN(len(blocks)), 1+random.IntN(len(blocks)-1))
	}
	return &Graph{f: &Func{Blocks: blocks}}
}

// hasPath reports whether a path from block b that avoids one block reaches a goal.
func hasPath(blocks []Block, b, avoided int32, followsEdge func(from, to int32) bool, isGoal func(int32) bool) bool {
	for worklist, i := []int32{b}, 0; i < len(worklist); i++ {
		from := worklist[i]
		if from == avoided {
			continue
		}
		if isGoal(from) {
			return true
		}
		for _, to := range blocks[from].Succs {
			if followsEdge(from, to) && !slices.Contains(worklist, to) {
				worklist = append(worklist, to)
			}
		}
	}
	return false
}

func TestDominatorsAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(2000) {
		g := generateGraph(rand.New(rand.NewPCG(seed, 0)))
		g.findDominators()
		blocks := g.f.Blocks
		for a := range int32(len(blocks)) {
			for b := range int32(len(blocks)) {
				expected := !hasPath(blocks, 0, a, func(_, _ int32) bool { return true }, func(goal int32) bool { return goal == b })
				if g.Dominates(a, b) != expected {
					t.Fatalf("seed %d: expected Dominates(%d, %d) to be %t in %v", seed, a, b, expected, blocks)
				}
			}
		}
	}
}

func TestControlDependencesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(2000) {
		g := generateGraph(rand.New(rand.NewPCG(seed, 0)))
		blocks, dependences := g.f.Blocks, g.findAllControlDependences()
		isForward := func(from, to int32) bool { return to > from }
		mayExit := func(b int32) bool { return len(blocks[b].Succs) == 0 || slices.Min(blocks[b].Succs) <= b }
		postDominates := func(a, b int32) bool { return !hasPath(blocks, b, a, isForward, mayExit) }
		for b := range int32(len(blocks)) {
			var expected []Edge
			for branch := range b {
				for i, to := range blocks[branch].Succs {
					if to > branch && postDominates(b, to) && !postDominates(b, branch) {
						expected = append(expected, Edge{branch, i == 0})
					}
				}
			}
			if !slices.Equal(dependences[b], expected) {
				t.Fatalf("seed %d: block %d depends on %v, expected %v in %v", seed, b, dependences[b], expected, blocks)
			}
		}
	}
}

package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// blockOrder returns the blocks that can run, in reverse postorder, with each loop's body before what follows the loop.
// A block for which exits is true ends in a call that does not return.
func blockOrder(fn *ssa.Function, exits func(*ssa.BasicBlock) bool) []*ssa.BasicBlock {
	depth := loopDepths(fn)
	seen := make([]bool, len(fn.Blocks))
	var order []*ssa.BasicBlock
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		if seen[b.Index] {
			return
		}
		seen[b.Index] = true
		if !exits(b) {
			// What is visited first ends up last.
			succs := slices.Clone(b.Succs)
			if len(succs) == 2 && depth[succs[1].Index] <= depth[succs[0].Index] {
				slices.Reverse(succs)
			}
			for _, s := range succs {
				visit(s)
			}
		}
		order = append(order, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

// loopDepths counts the loops around each block.
func loopDepths(fn *ssa.Function) []int {
	depth := make([]int, len(fn.Blocks))
	member := make([]*ssa.BasicBlock, len(fn.Blocks))
	for _, header := range fn.Blocks {
		work := slices.DeleteFunc(slices.Clone(header.Preds), func(p *ssa.BasicBlock) bool { return !header.Dominates(p) })
		if len(work) == 0 {
			continue
		}
		member[header.Index] = header
		depth[header.Index]++
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if member[b.Index] != header {
				member[b.Index] = header
				depth[b.Index]++
				work = append(work, b.Preds...)
			}
		}
	}
	return depth
}

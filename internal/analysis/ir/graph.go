package ir

import (
	"slices"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// Graph answers questions about a function's control flow.
type Graph struct {
	f           *Func
	idom        []int32
	enter, exit []int32 // numbers from a walk of the dominator tree
	choice      []int32 // the nearest dominator, or the block itself, whose only way in could have gone elsewhere without failing
	reach       [][]uint64
	loopOf      []*Loop
	used        []bool
	outcomes

	getControlDependences func() [][]Edge
}

// Loop is a natural loop.
type Loop struct {
	Header   int32
	Parent   *Loop
	Over     int32 // the instruction that yields the map or slice whose items it visits, or -1
	Waits    bool  // it sleeps or waits on a channel
	Drains   bool  // it takes items from a work queue
	Carries  bool  // a count or a flag from earlier rounds decides what later ones do
	Collects bool  // it appends errors to a list
	Counts   bool  // it ends after so many rounds
	Jumps    bool  // its body sets the counter, as a retry does to end itself
	blocks   []int32
}

// Edge is one outcome of the If that ends a block.
type Edge struct {
	Block int32
	Taken bool
}

// Graph returns the function's control flow.
func (f *Func) Graph() *Graph {
	f.once.Do(func() {
		g := &Graph{f: f}
		g.findDominators()
		g.findLoops()
		g.findReach()
		g.findOutcomes()
		g.findChoices()
		g.findUses()
		g.getControlDependences = sync.OnceValue(g.findAllControlDependences)
		f.graph = g
	})
	return f.graph
}

// Last returns the index of a block's last instruction if it has the given Op, and otherwise -1.
func (f *Func) Last(b int32, op Op) int32 {
	if blk := &f.Blocks[b]; blk.End > blk.Start && f.Code[blk.End-1].Op == op {
		return blk.End - 1
	}
	return -1
}

// Target returns the block that an edge leads to.
func (f *Func) Target(e Edge) int32 {
	if e.Taken {
		return f.Blocks[e.Block].Succs[0]
	}
	return f.Blocks[e.Block].Succs[1]
}

func (g *Graph) findDominators() {
	blocks := g.f.Blocks
	g.idom = slices.Repeat([]int32{-1}, len(blocks))
	g.idom[0] = 0
	for changed := true; changed; {
		changed = false
		for b := 1; b < len(blocks); b++ {
			dom := int32(-1)
			for _, p := range blocks[b].Preds {
				if g.idom[p] < 0 {
					continue
				}
				for dom >= 0 && dom != p {
					if dom > p {
						dom = g.idom[dom]
					} else {
						p = g.idom[p]
					}
				}
				dom = p
			}
			changed = changed || g.idom[b] != dom
			g.idom[b] = dom
		}
	}
	// A block's dominator comes before it, so sizes add up backwards and numbers are dealt forwards.
	size := slices.Repeat([]int32{1}, len(blocks))
	for b := len(blocks) - 1; b > 0; b-- {
		size[g.idom[b]] += size[b]
	}
	g.enter, g.exit = make([]int32, len(blocks)), make([]int32, len(blocks))
	g.exit[0] = 1
	for b := 1; b < len(blocks); b++ {
		parent := g.idom[b]
		g.enter[b] = g.exit[parent]
		g.exit[parent] += size[b]
		g.exit[b] = g.enter[b] + 1
	}
}

// Dominates reports whether every path to block b passes block a.
func (g *Graph) Dominates(a, b int32) bool { return g.enter[a] <= g.enter[b] && g.enter[b] < g.exit[a] }

// Dominator returns the nearest block that every path to b passes.
func (g *Graph) Dominator(b int32) int32 { return g.idom[b] }

// EnteredOnlyFrom reports whether one edge from block p is the only way into block b, a jump back aside.
func (g *Graph) EnteredOnlyFrom(b, p int32) bool {
	preds := g.f.Blocks[b].Preds
	return !slices.ContainsFunc(preds, func(q int32) bool { return q < b && q != p }) && g.f.Blocks[p].Succs[0] != g.f.Blocks[p].Succs[1]
}

// VisitDominatingEdges lists the edges that every path to a block takes, the nearest first.
func (g *Graph) VisitDominatingEdges(b int32, yield func(Edge) bool) {
	for ; b > 0; b = g.idom[b] {
		if e, ok := g.onlyWayTo(b); ok && !yield(e) {
			return
		}
	}
}

// Chosen is like Given, but on the way to a block that may succeed it leaves out the edges that only
// say that an earlier step did not fail.
func (g *Graph) Chosen(b int32, yield func(Edge) bool) {
	if g.doomed[b] {
		g.VisitDominatingEdges(b, yield)
		return
	}
	for b = g.choice[b]; b > 0; b = g.choice[g.idom[b]] {
		if e, _ := g.onlyWayTo(b); !yield(e) {
			return
		}
	}
}

func (g *Graph) findChoices() {
	g.choice = make([]int32, len(g.f.Blocks))
	for b := int32(1); int(b) < len(g.choice); b++ {
		g.choice[b] = g.choice[g.idom[b]]
		if e, ok := g.onlyWayTo(b); ok && !g.doomed[g.f.Target(Edge{e.Block, !e.Taken})] {
			g.choice[b] = b
		}
	}
}

func (g *Graph) onlyWayTo(b int32) (Edge, bool) {
	preds := g.f.Blocks[b].Preds
	if len(preds) != 1 || g.f.Last(preds[0], If) < 0 {
		return Edge{}, false
	}
	return Edge{preds[0], g.f.Blocks[preds[0]].Succs[0] == b}, true
}

func (g *Graph) findLoops() {
	blocks := g.f.Blocks
	g.loopOf = make([]*Loop, len(blocks))
	for h := range int32(len(blocks)) { // outer loops first
		var work []int32
		for _, p := range blocks[h].Preds {
			if g.Dominates(h, p) {
				work = append(work, p)
			}
		}
		if work == nil {
			continue
		}
		loop := &Loop{Header: h, Parent: g.loopOf[h], Over: -1, blocks: []int32{h}}
		g.loopOf[h] = loop
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if g.loopOf[b] != loop {
				g.loopOf[b] = loop
				loop.blocks = append(loop.blocks, b)
				work = append(work, blocks[b].Preds...)
			}
		}
		g.describe(loop)
	}
}

// describe finds what a loop ranges over, from the tests that leave it.
func (g *Graph) describe(loop *Loop) {
	f := g.f
	for _, b := range loop.blocks {
		blk := &f.Blocks[b]
		if branch := f.Last(b, If); branch >= 0 && b != loop.Header {
			cond := f.Code[branch].Args[0]
			loop.Carries = loop.Carries || slices.ContainsFunc(append([]int32{cond}, f.Code[cond].Args...), func(v int32) bool {
				return f.Code[v].Op == Phi && f.Code[v].Block == loop.Header
			})
		}
		for i := blk.Start; i < blk.End; i++ {
			loop.Waits = loop.Waits || f.Code[i].Op == Wait || f.RoleOf(i) == catalog.Sleep
			loop.Collects = loop.Collects || f.Code[i].Op == Append && f.Code[i-1].Op == Pack && len(f.Code[i-1].Args) > 0 &&
				f.TypeOf(f.Code[i-1].Args[0]).Error
			loop.Drains = loop.Drains || f.RoleOf(i) == catalog.Dequeue
		}
		branch := f.Last(b, If)
		if branch < 0 || b != loop.Header && blk.Succs[0] != loop.Header || g.loopOf[blk.Succs[1]] == loop {
			continue
		}
		switch cond := &f.Code[f.Code[branch].Args[0]]; {
		case cond.Op == Extract && f.Code[cond.Args[0]].Op == Next:
			loop.Over = f.Code[cond.Args[0]].Args[0]
		case cond.Op == Binary && cond.Text != "==" && cond.Text != "!=":
			if limit := cond.Args[1]; f.Code[limit].Op == Call && catalog.Length.Has(f.CalleeOf(limit).ID) {
				loop.Over = f.Code[limit].Args[0]
			} else {
				loop.Counts, loop.Jumps = true, f.isAssignedInLoop(cond.Args[0], loop.Header)
			}
		}
	}
}

// isAssignedInLoop reports whether a loop's counter may get the value of a constant or of the limit before it is stepped.
func (f *Func) isAssignedInLoop(counter, header int32) bool {
	isFixed := func(v int32) bool { return f.Code[v].Op == Const || f.Code[v].Block < header }
	return f.Code[counter].Op == Phi && slices.ContainsFunc(f.Code[counter].Args, func(next int32) bool {
		if f.Code[next].Op != Binary {
			return false
		}
		stepped := &f.Code[f.Code[next].Args[0]]
		return stepped.Op == Phi && stepped.Block != header && slices.ContainsFunc(stepped.Args, isFixed)
	})
}

// LoopOf returns the innermost loop around a block, or nil.
func (g *Graph) LoopOf(b int32) *Loop { return g.loopOf[b] }

// Contains reports whether a block lies in the loop.
func (g *Graph) Contains(loop *Loop, b int32) bool {
	for l := g.loopOf[b]; l != nil; l = l.Parent {
		if l == loop {
			return true
		}
	}
	return false
}

// findReach treats the end of a loop's body as leading out of the loop, so that the branches of one round stay apart.
func (g *Graph) findReach() {
	blocks := g.f.Blocks
	words := (len(blocks) + 63) / 64
	bits := make([]uint64, words*len(blocks))
	g.reach = make([][]uint64, len(blocks))
	for b := int32(len(blocks)) - 1; b >= 0; b-- {
		set := bits[int(b)*words:][:words]
		g.reach[b] = set
		set[b/64] |= 1 << (b % 64)
		for _, s := range g.forward(b) {
			for w := int(s / 64); w < words; w++ {
				set[w] |= g.reach[s][w]
			}
		}
	}
}

// forward returns a block's successors, with the loop's exits in place of a jump back.
func (g *Graph) forward(b int32) []int32 {
	succs := g.f.Blocks[b].Succs
	if !slices.ContainsFunc(succs, func(s int32) bool { return s <= b }) {
		return succs
	}
	var next []int32
	for _, s := range succs {
		if s > b {
			next = append(next, s)
			continue
		}
		for loop := g.loopOf[s]; loop != nil; loop = loop.Parent {
			exits := g.exits(loop, b)
			next = append(next, exits...)
			if len(exits) > 0 {
				break
			}
		}
	}
	return next
}

// exits returns the blocks after the given one at which a loop ends: where its header leads, or else wherever it is left.
func (g *Graph) exits(loop *Loop, after int32) []int32 {
	var exits []int32
	for i, b := range loop.blocks {
		for _, s := range g.f.Blocks[b].Succs {
			if s > after && !g.Contains(loop, s) {
				exits = append(exits, s)
			}
		}
		if i == 0 && (len(exits) > 0 || loop.Over >= 0) {
			break
		}
	}
	return exits
}

// Reaches reports whether block b can run after block a, or is a, without a loop going round again.
func (g *Graph) Reaches(a, b int32) bool { return g.reach[a][b/64]&(1<<(b%64)) != 0 }

func (g *Graph) findUses() {
	code := g.f.Code
	g.used = make([]bool, len(code))
	for i := range code {
		if code[i].Op != Extract {
			for _, a := range code[i].Args {
				g.used[a] = true
			}
		}
	}
	for i := range int32(len(code)) {
		if code[i].Op == Extract && g.used[i] && g.f.TypeOf(i).Error {
			g.used[code[i].Args[0]] = true
		}
	}
}

// Used reports whether anything reads an instruction's value or, of several, its error.
func (g *Graph) Used(i int32) bool { return g.used[i] }

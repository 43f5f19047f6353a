package ir

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// NilTest describes an edge that compares a value with nil.
func (f *Func) NilTest(e Edge) (value int32, isNil, ok bool) {
	cond, taken := f.condition(e)
	in := &f.Code[cond]
	if in.Op != Binary || in.Text != "==" && in.Text != "!=" {
		return 0, false, false
	}
	for i, arg := range in.Args {
		if f.isNil(arg) {
			return in.Args[1-i], taken == (in.Text == "=="), true
		}
	}
	return 0, false, false
}

func (f *Func) isNil(i int32) bool { return f.Code[i].Op == Const && f.Code[i].Text == Nil }

// condition returns what an edge tests, less any negation, and the answer that the edge stands for.
func (f *Func) condition(e Edge) (int32, bool) {
	cond, taken := f.Code[f.Blocks[e.Block].End-1].Args[0], e.Taken
	for f.Code[cond].Op == Not {
		cond, taken = f.Code[cond].Args[0], !taken
	}
	return cond, taken
}

// ErrorTest describes an edge that tests an error: failed is true on the side where there is one.
func (f *Func) ErrorTest(e Edge) (failed, ok bool) {
	if v, isNil, ok := f.NilTest(e); ok {
		// Asking for the items of something is a way to ask whether it is a list.
		asks := f.Code[v].Op == Extract && f.RoleOf(f.Code[v].Args[0]) == catalog.Items
		return !isNil, f.TypeOf(v).Error && !asks
	}
	cond, taken := f.condition(e)
	return taken, f.RoleOf(cond) == catalog.ErrorTest
}

// Nilness is what is known of an error.
type Nilness uint8

// The values of Nilness.
const (
	MaybeNil Nilness = iota
	IsNil
	NotNil
)

// Known tells whether the error that instruction v yields is nil when block b runs.
func (g *Graph) Known(v, b int32) Nilness {
	f := g.f
	v = f.stored(v)
	in := &f.Code[v]
	concrete := f.TypeOf(v).Shape != Interface && !slices.Contains([]Op{Call, Extract, Phi}, in.Op)
	switch role := f.RoleOf(v); {
	case f.isNil(v):
		return IsNil
	case role == catalog.NewError, role == catalog.Errorf, role == catalog.Terminal, concrete:
		return NotNil
	case in.Op == Load && f.isSentinel(in.Args[0]):
		return NotNil
	case role == catalog.Wrap && !catalog.ErrorFilters.Has(f.CalleeOf(v).ID), role == catalog.Aggregate:
		if g.anyFails(in.Args, b) {
			return NotNil
		}
	}
	// No test of a value can come before it is made, nor one of a variable before it exists.
	since := in.Block
	if in.Op == Load {
		since = f.Code[in.Args[0]].Block
	}
	known := MaybeNil
	g.VisitDominatingEdges(b, func(e Edge) bool {
		if tested, isNil, ok := f.NilTest(e); ok && f.TypeOf(tested).Error && f.sameValue(f.stored(tested), v) {
			known = map[bool]Nilness{true: IsNil, false: NotNil}[isNil]
		} else if cond, taken := f.condition(e); taken && f.RoleOf(cond) == catalog.ErrorTest && f.sameValue(f.stored(f.Code[cond].Args[0]), v) {
			known = NotNil
		}
		return known == MaybeNil && e.Block > since
	})
	return known
}

func (g *Graph) anyFails(args []int32, b int32) bool {
	return slices.ContainsFunc(args, func(a int32) bool {
		if g.f.Code[a].Op == Pack {
			return g.anyFails(g.f.Code[a].Args, b)
		}
		return g.f.TypeOf(a).Error && g.Known(a, b) == NotNil
	})
}

// isSentinel reports whether an address is a variable like ErrNotReady, which holds one error for good.
func (f *Func) isSentinel(addr int32) bool {
	return f.Code[addr].Op == Global && IsSentinelName(f.Code[addr].Text)
}

// IsSentinelName reports whether a package variable of type error is taken to hold one error for good.
func IsSentinelName(name string) bool { return catalog.Short(name) != "err" }

func (f *Func) sameValue(a, b int32) bool {
	x, y := &f.Code[a], &f.Code[b]
	return a == b || x.Op == Load && y.Op == Load && x.Args[0] == y.Args[0]
}

// stored sees through a variable that lives in memory, as a named result does, to the value last put there.
func (f *Func) stored(v int32) int32 {
	for f.Code[v].Op == Load {
		found := f.LastStore(v)
		if found < 0 {
			break
		}
		v = f.Code[found].Args[1]
	}
	return v
}

// LastStore searches the straight line of code before a load for a store to its address, and returns it or -1.
func (f *Func) LastStore(load int32) int32 {
	addr, before := f.Code[load].Args[0], load
	blk := &f.Blocks[f.Code[before].Block]
	for {
		for i := before - 1; i >= blk.Start; i-- {
			if f.Code[i].Op == Store && f.Code[i].Args[0] == addr {
				return i
			}
		}
		if len(blk.Preds) != 1 || blk.Start <= addr {
			return -1
		}
		blk = &f.Blocks[blk.Preds[0]]
		before = blk.End
	}
}

// LoadsBefore reports whether the function reads, at some earlier place, what a store goes on to replace.
func (f *Func) LoadsBefore(store int32) bool {
	return slices.ContainsFunc(f.Code[:store], func(in Instr) bool { return in.Op == Load && in.Args[0] == f.Code[store].Args[0] })
}

// TellsOf reports whether a value may be made from another answer of a call: one of its results, or a variable that a closure sets.
func (f *Func) TellsOf(v, call int32) bool {
	work := []int32{v}
	for i := 0; i < len(work); i++ {
		switch in := &f.Code[work[i]]; {
		case in.Op == Extract && in.Args[0] == call:
			return true
		case in.Op == Load && f.Code[in.Args[0]].Op == Alloc:
			if slices.ContainsFunc(f.Code[call].Args, func(a int32) bool { return f.captures(a, in.Args[0]) }) {
				return true
			}
		case in.Op != Phi:
			for _, a := range in.Args {
				if a > call && !slices.Contains(work, a) {
					work = append(work, a)
				}
			}
		}
	}
	return false
}

// captures reports whether a value is a closure over a variable.
func (f *Func) captures(v, variable int32) bool {
	if f.Code[v].Op == Alias {
		v = f.Code[v].Args[0]
	}
	return f.Code[v].Op == Closure && slices.Contains(f.Code[v].Args, variable)
}

// Fails reports whether a Return hands back an error that cannot be nil.
func (g *Graph) Fails(ret int32) bool {
	in := &g.f.Code[ret]
	if len(in.Args) == 0 {
		return false
	}
	last := in.Args[len(in.Args)-1]
	return g.f.TypeOf(last).Error && g.Known(last, in.Block) == NotNil
}

// OnError returns the block that runs when the call's error is tested at once and is not nil, or -1.
// It also reports whether the error is returned at once instead.
func (f *Func) OnError(call int32) (block int32, returned bool) {
	from := func(v int32) bool {
		v = f.stored(v)
		return f.TypeOf(v).Error && (v == call || f.Code[v].Op == Extract && f.Code[v].Args[0] == call)
	}
	b := f.Code[call].Block
	if ret := f.Last(b, Return); ret >= 0 {
		return -1, slices.ContainsFunc(f.Code[ret].Args, from)
	}
	if f.Last(b, If) >= 0 {
		if v, isNil, ok := f.NilTest(Edge{b, true}); ok && from(v) {
			return f.Target(Edge{b, !isNil}), false
		}
	}
	return -1, false
}

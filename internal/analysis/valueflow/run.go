package valueflow

import (
	"go/types"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// Env is what traces of one package are built from.
type Env struct {
	Library *ir.Library
	Unit    *ir.Unit
	Helpers config.Helpers
	TypeOf  func(kind string) types.Type // may be nil
}

type builder struct {
	*Env
	*Graph
	seq      int32
	globals  map[string]*Object
	admitted map[string]*Object
	spent    map[*ir.Func]usage
	tables   map[Loc]string // the fields and variables from which tables of functions were read

	initialising bool   // a package variable is being filled in
	event        string // for which predicates are being run

	kindSetters map[*Object][]*Call
	hookCalls   map[*ir.Func]hookCall
	hook        hook
}

type usage struct {
	runs, steps int32
	active      uint8
	wrote       bool
}

// BuildGraph follows a function from its start.
func (e *Env) BuildGraph(fn *ir.Func) *Graph {
	t := &builder{
		Env: e, Graph: &Graph{TypeOf: e.TypeOf, HasDefault: e.Library.HasDefault, Body: e.Library.Body, Ran: map[*ir.Func]bool{}, Limited: map[tristate.Gap]bool{}, memos: map[any]any{}},
		globals: map[string]*Object{}, admitted: map[string]*Object{}, spent: map[*ir.Func]usage{}, tables: map[Loc]string{},
	}
	t.kindSetters, t.hookCalls = map[*Object][]*Call{}, map[*ir.Func]hookCall{}
	t.Root = &Frame{Graph: t.Graph, Fn: fn}
	t.run(t.Root, nil, nil)
	t.Root.ended = t.seq
	t.saveStatus()
	return t.Graph
}

func (t *builder) point(f *Frame, i int32) Point {
	t.seq++
	return Point{f, i, t.seq}
}

// made gives a value of unknown content the memory that its type needs.
func made(v *Value) *Value {
	if v.Type.Refers() || v.Type.Shape == ir.Struct {
		v.Locs = []Loc{{Object: &Object{At: v.At, From: v, Kind: v.Type.Kind}}}
	}
	return v
}

// run executes a frame's blocks once each, in order, and returns its result. Missing arguments are inputs.
func (t *builder) run(f *Frame, args, captured []*Value) *Value {
	fn := f.Fn
	t.Ran[fn] = true
	use, start, writes := t.spent[fn], t.seq, len(t.Writes)
	use.runs++
	use.active++
	t.spent[fn] = use

	f.values, f.exits = make([]*Value, len(fn.Code)), make([]uint8, len(fn.Blocks))
	copy(f.values[:fn.Params], args)
	copy(f.values[fn.Params:fn.Params+fn.Frees], captured)
	for i := range fn.Params + fn.Frees {
		if f.values[i] == nil {
			f.values[i] = made(&Value{Is: Input, Type: fn.TypeOf(i), At: t.point(f, i), Text: fn.Code[i].Text})
		}
	}
	var returns []Point
	var deferred []int32
	f.ends = make([]int32, len(fn.Blocks))
	for b := int32(0); int(b) < len(f.Fn.Blocks); b++ { // unrolling a loop replaces f.Fn
		blk := &f.Fn.Blocks[b]
		if b > 0 && !slices.ContainsFunc(blk.Preds, func(p int32) bool { return f.enters(p, b) }) {
			continue
		}
		f.arrive(b)
		completes := true
		for i := blk.Start; i < blk.End && completes; i++ {
			switch in := &f.Fn.Code[i]; {
			case in.Op == ir.Return:
				returns = append(returns, t.point(f, i))
			case in.Op == ir.Phi:
				f.values[i] = t.phi(f, i)
			case in.Flags&ir.Deferred != 0:
				deferred = append(deferred, i)
			default:
				completes = t.step(f, i)
			}
		}
		t.seq++
		if f.ends[b] = t.seq; completes {
			t.leave(f, b)
			t.unroll(f, b)
		}
	}
	for _, i := range slices.Backward(deferred) {
		t.step(f, i)
	}

	use = t.spent[fn]
	use.active--
	use.steps += t.seq - start
	use.wrote = use.wrote || len(t.Writes) > writes
	t.spent[fn] = use
	f.Returns = len(returns) > 0
	return t.result(f, returns)
}

// The members of a block's exits.
const (
	whenTrue uint8 = 1 << iota
	whenFalse
	picked // the branch is no choice of the program's: it only tells the rounds of a loop apart
)

// enters reports whether block p can pass control to block b.
func (f *Frame) enters(p, b int32) bool {
	for i, s := range f.Fn.Blocks[p].Succs {
		if s == b && f.exits[p]&(1<<i) != 0 {
			return true
		}
	}
	return false
}

// leave settles which successors of a block can run, and feeds the values of this round back to a loop's header.
func (t *builder) leave(f *Frame, b int32) {
	fn := f.Fn
	f.exits[b] = whenTrue | whenFalse
	if branch := fn.Last(b, ir.If); branch >= 0 {
		cond := t.value(f, fn.Code[branch].Args[0])
		switch is, known := cond.sureTruth(); {
		case fn.Code[branch].Flags&ir.Picks != 0:
			f.exits[b] |= picked
		case known && is:
			f.exits[b] = whenTrue
		case known:
			f.exits[b] = whenFalse
		default:
			f.noteOutcomes(b, cond)
		}
	}
	for _, s := range fn.Blocks[b].Succs {
		if s > b || !f.enters(b, s) {
			continue
		}
		edge := slices.Index(fn.Blocks[s].Preds, b)
		for i := fn.Blocks[s].Start; i < fn.Blocks[s].End && fn.Code[i].Op == ir.Phi; i++ {
			if f.values[i] != nil {
				f.values[i].add(t.value(f, fn.Code[i].Args[edge]), f.endOf(b))
			}
		}
		f.spread(s)
	}
}

// spread passes what a loop's phis have come to point to on to the loops around it. The inner loop's end may
// have jumped back to them before its body was seen.
func (f *Frame) spread(header int32) {
	fn := f.Fn
	for l := fn.Graph().LoopOf(header); l != nil; l = l.Parent {
		for i := fn.Blocks[l.Header].Start; fn.Code[i].Op == ir.Phi && f.values[i] != nil; i++ {
			for _, a := range f.values[i].Args {
				f.values[i].Locs = union(f.values[i].Locs, a.Locs)
			}
		}
	}
}

// endOf returns the last point of a block.
func (f *Frame) endOf(b int32) Point {
	return Point{f, f.Fn.Blocks[b].End - 1, f.ends[b]}
}

func (t *builder) phi(f *Frame, i int32) *Value {
	in := &f.Fn.Code[i]
	v := &Value{Is: Joined, Type: f.Fn.TypeOf(i), At: t.point(f, i)}
	for k, p := range f.Fn.Blocks[in.Block].Preds {
		if p >= in.Block {
			v.grows = true
		} else if f.enters(p, in.Block) {
			v.add(t.value(f, in.Args[k]), f.endOf(p))
		}
	}
	differs := func(a *Value) bool { return a.Is != Constant || v.Args[0].Is != Constant || a.Text != v.Args[0].Text }
	if len(v.Args) > 0 && !v.grows && !slices.ContainsFunc(v.Args[1:], differs) {
		return v.Args[0]
	}
	return v
}

// result joins what a frame returns. What comes back beside an error is of no use, and is left out.
func (t *builder) result(f *Frame, returns []Point) *Value {
	if len(returns) == 0 {
		return Unknown
	}
	g := f.Fn.Graph()
	succeeds := slices.DeleteFunc(slices.Clone(returns), func(p Point) bool { return g.Fails(p.I) })
	results := make([]*Value, len(returns[0].Instr().Args))
	for k := range results {
		from := returns
		if k < len(results)-1 && len(succeeds) > 0 {
			from = succeeds
		}
		v := &Value{Is: Joined, At: f.end(t), partial: len(from) < len(returns)}
		for _, p := range from {
			v.add(t.value(f, p.Instr().Args[k]), p)
			if last := v.Args[len(v.Args)-1]; v.Type == nil || v.Type.Shape == ir.Interface && last.Type.Error {
				v.Type = last.Type
			} else if *v.Type != *last.Type && !last.IsNil() && !v.Type.Error {
				v.Type = anyType
			}
		}
		if results[k] = v; len(v.Args) == 1 && (!v.partial || v.Args[0].Is != Constant && v.Type.Shape != ir.Struct) {
			results[k] = v.Args[0]
		}
	}
	if last := len(results) - 1; last >= 0 && results[last].Type.Error {
		f.err = results[last]
	}
	if len(results) == 1 {
		return results[0]
	}
	return &Value{Is: Tuple, Type: scalarType, Args: results}
}

// end returns a point for what the frame yields: the call, or in the root the last instruction.
func (f *Frame) end(t *builder) Point {
	if f.Call != nil {
		return t.point(f.Parent, f.Call.At.I)
	}
	return t.point(f, int32(len(f.Fn.Code)-1))
}

// value returns what instruction i has yielded.
func (t *builder) value(f *Frame, i int32) *Value {
	if v := f.values[i]; v != nil {
		return v
	}
	// Constants, globals and functions stand wherever they were first needed, so they are made on demand.
	if in := &f.Fn.Code[i]; in.Op == ir.Const || in.Op == ir.Global || in.Op == ir.Closure && len(in.Args) == 0 {
		f.values[i] = t.evaluate(f, in, Point{f, i, t.seq})
		return f.values[i]
	}
	return Unknown
}

func (t *builder) valuesOf(f *Frame, args []int32) []*Value {
	out := make([]*Value, len(args))
	for k, a := range args {
		out[k] = t.value(f, a)
	}
	return out
}

package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// body lowers one function.
type body struct {
	*lowerer
	fn *ssa.Function
	f  *ir.Func

	index  map[ssa.Value]int32
	consts map[[2]any]int32
	block  int32
}

func (b *body) lower() {
	order := blockOrder(b.fn, func(blk *ssa.BasicBlock) bool { return slices.ContainsFunc(blk.Instrs, b.exits) })
	number := slices.Repeat([]int32{-1}, len(b.fn.Blocks))
	size := 0
	for i, blk := range order {
		number[blk.Index] = int32(i)
		size += len(blk.Instrs)
	}
	b.index, b.consts = make(map[ssa.Value]int32, size), map[[2]any]int32{}
	b.f.Code = make([]ir.Instr, 0, size+size/4)
	for _, p := range b.fn.Params {
		b.define(p, ir.Instr{Op: ir.Param, Text: p.Name()})
	}
	for _, v := range b.fn.FreeVars {
		b.define(v, ir.Instr{Op: ir.Param, Text: v.Name()})
	}
	b.f.Params, b.f.Frees = int32(len(b.fn.Params)), int32(len(b.fn.FreeVars))
	b.addPhiConstants(order)

	b.f.Blocks = make([]ir.Block, len(order))
	for i, blk := range order {
		b.block = int32(i)
		out := &b.f.Blocks[i]
		out.Start = int32(len(b.f.Code))
		if b.instrs(blk) {
			for _, s := range blk.Succs {
				out.Succs = append(out.Succs, number[s.Index])
			}
		}
		out.End = int32(len(b.f.Code))
	}
	b.link(order, number)
	b.f.Code = slices.Clone(b.f.Code)
}

// lowerLine lowers some instructions, with no branch among them, as a function of their own.
func (b *body) lowerLine(code []ssa.Instruction) {
	b.index, b.consts = make(map[ssa.Value]int32, len(code)), map[[2]any]int32{}
	for _, in := range code {
		b.instr(in)
	}
	b.f.Blocks = []ir.Block{{End: b.emit(ir.Instr{Op: ir.Return}) + 1}}
}

// addPhiConstants puts the constants, globals and functions that phis choose from before the first block, so
// that no block refers to one that stands after it.
func (b *body) addPhiConstants(order []*ssa.BasicBlock) {
	for _, blk := range order {
		for _, in := range blk.Instrs {
			phi, ok := in.(*ssa.Phi)
			if !ok {
				break
			}
			for _, v := range phi.Edges {
				if _, isComputed := v.(ssa.Instruction); !isComputed {
					b.value(v)
				}
			}
		}
	}
}

// link fills in predecessors and the operands of phis.
func (b *body) link(order []*ssa.BasicBlock, number []int32) {
	for i, blk := range order {
		var live []int
		for j, p := range blk.Preds {
			if n := number[p.Index]; n >= 0 && b.f.Blocks[n].Succs != nil {
				live = append(live, j)
				b.f.Blocks[i].Preds = append(b.f.Blocks[i].Preds, n)
			}
		}
		for _, in := range blk.Instrs {
			phi, ok := in.(*ssa.Phi)
			if !ok {
				break
			}
			args := make([]int32, len(live))
			for k, j := range live {
				args[k] = b.value(phi.Edges[j])
			}
			b.f.Code[b.index[phi]].Args = args
		}
	}
}

// instrs lowers a block, and reports whether control can leave it.
func (b *body) instrs(blk *ssa.BasicBlock) bool {
	for _, in := range blk.Instrs {
		b.instr(in)
		if b.exits(in) {
			return false
		}
	}
	return true
}

func (b *body) exits(in ssa.Instruction) bool {
	call, ok := in.(*ssa.Call)
	if !ok {
		return false
	}
	id, ok := b.callCallee(&call.Call)
	return ok && b.unit.Callees[id].Effect.Role == catalog.Exit
}

func (b *body) emit(in ir.Instr) int32 {
	in.Block = b.block
	b.f.Code = append(b.f.Code, in)
	return int32(len(b.f.Code) - 1)
}

func (b *body) define(v ssa.Value, in ir.Instr) {
	in.Type = b.typ(v.Type())
	b.index[v] = b.emit(in)
}

func (b *body) values(vs ...ssa.Value) []int32 {
	out := make([]int32, len(vs))
	for i, v := range vs {
		out[i] = b.value(v)
	}
	return out
}

// value returns the instruction that yields v. Constants, globals and functions get one when first used.
func (b *body) value(v ssa.Value) int32 {
	if i, ok := b.index[v]; ok {
		return i
	}
	switch v := v.(type) {
	case *ssa.Const:
		in := ir.Instr{Op: ir.Const, Text: constText(v.Value), Type: b.typ(v.Type())}
		key := [2]any{in.Text, in.Type}
		if _, ok := b.consts[key]; !ok {
			b.consts[key] = b.emit(in)
		}
		return b.consts[key]
	case *ssa.Global:
		b.define(v, ir.Instr{Op: ir.Global, Text: globalName(v)})
	case *ssa.Function:
		b.define(v, ir.Instr{Op: ir.Closure, Ref: b.funcCallee(v)})
	default:
		b.define(v, ir.Instr{Op: ir.Derive})
	}
	return b.index[v]
}

// constText spells a constant. A string starts with a quotation mark, so that it is never taken for ir.Nil.
func constText(v constant.Value) string {
	switch {
	case v == nil:
		return ir.Nil
	case v.Kind() == constant.String:
		return `"` + constant.StringVal(v)
	}
	return v.String()
}

// at gives an instruction the extent of its syntax.
func (b *body) at(pos token.Pos, in ir.Instr) ir.Instr {
	start, end := pos, pos
	if n := b.syntax.nodes[pos]; n != nil {
		start, end = n.Pos(), n.End()
	} else if in.Op == ir.Store || in.Op == ir.Put {
		in.Flags |= ir.Literal
	}
	if start.IsValid() {
		p := source.Span(b.Fset, start, end)
		in.Line, in.Col, in.Len = p.Line, p.Col, p.Len
	}
	return in
}

func (b *body) instr(in ssa.Instruction) {
	op := func(op ir.Op, args ...ssa.Value) ir.Instr { return ir.Instr{Op: op, Args: b.values(args...)} }
	with := func(in ir.Instr, text string) ir.Instr { in.Text = text; return in }
	commaOK := func(in ir.Instr, ok bool) ir.Instr {
		if ok {
			in.Flags = ir.CommaOK
		}
		return in
	}
	final := func(in ir.Instr, owner ssa.Value, field int) ir.Instr {
		if b.isFinal(owner.Type(), field) {
			in.Flags = ir.Settled
		}
		return in
	}
	switch in := in.(type) {
	case *ssa.Alloc:
		if !isVarargs(in) {
			b.define(in, b.alloc(in))
		}
	case *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		b.define(in.(ssa.Value), b.at(in.Pos(), ir.Instr{Op: ir.Alloc}))
	case *ssa.FieldAddr:
		b.define(in, with(op(ir.Field, in.X), fieldPath(in.X.Type(), in.Field)))
	case *ssa.Field:
		b.define(in, final(with(op(ir.Project, in.X), fieldPath(in.X.Type(), in.Field)), in.X, in.Field))
	case *ssa.IndexAddr:
		if !isVarargs(in.X) {
			b.define(in, op(ir.Index, in.X, in.Index))
		}
	case *ssa.Index:
		if _, isText := in.X.Type().Underlying().(*types.Basic); isText {
			b.define(in, op(ir.Derive, in.X, in.Index))
		} else {
			b.define(in, with(op(ir.Project, in.X), ".[]"))
		}
	case *ssa.Lookup:
		out := commaOK(op(ir.Lookup, in.X, in.Index), in.CommaOk)
		out.Ref = b.typ(part(in.Type(), 0))
		b.define(in, out)
	case *ssa.Store:
		if elem, ok := in.Addr.(*ssa.IndexAddr); !ok || !isVarargs(elem.X) {
			b.addBinding(in)
			b.emit(b.at(in.Pos(), op(ir.Store, in.Addr, in.Val)))
		}
	case *ssa.MapUpdate:
		b.emit(b.at(in.Pos(), op(ir.Put, in.Map, in.Value, in.Key)))
	case *ssa.UnOp:
		switch in.Op {
		case token.MUL:
			out := with(op(ir.Load, in.X), holderName(in.X))
			if addr, ok := in.X.(*ssa.FieldAddr); ok {
				out = final(out, addr.X, addr.Field)
			}
			b.define(in, out)
		case token.NOT:
			b.define(in, op(ir.Not, in.X))
		case token.ARROW:
			b.define(in, op(ir.Wait, in.X))
		default:
			b.define(in, with(op(ir.Derive, in.X), in.Op.String()))
		}
	case *ssa.BinOp:
		x, operator, y := normalizeBinary(in)
		b.define(in, b.at(in.Pos(), with(op(ir.Binary, x, y), operator.String())))
	case *ssa.Phi:
		b.define(in, ir.Instr{Op: ir.Phi})
	case *ssa.MakeInterface:
		b.index[in] = b.value(in.X)
	case *ssa.ChangeInterface:
		b.index[in] = b.value(in.X)
	case *ssa.Range:
		b.index[in] = b.value(in.X)
	case *ssa.ChangeType:
		if closure, ok := in.X.(*ssa.MakeClosure); ok {
			b.entries[closure.Fn] = catalog.EntryAs(catalog.TypeName(in.Type()))
		} else {
			b.entries[in.X] = catalog.EntryAs(catalog.TypeName(in.Type()))
		}
		b.define(in, op(ir.Alias, in.X))
	case *ssa.Slice:
		if isVarargs(in.X) {
			b.define(in, op(ir.Pack, packed(in.X)...))
		} else {
			out := op(ir.Alias, in.X)
			if in.Low != nil || in.High != nil {
				out.Text = ir.Part
			}
			b.define(in, out)
		}
	case *ssa.TypeAssert:
		out := commaOK(op(ir.Assert, in.X), in.CommaOk)
		out.Ref = b.typ(in.AssertedType)
		b.define(in, out)
	case *ssa.Extract:
		out := op(ir.Extract, in.Tuple)
		out.Ref = int32(in.Index)
		b.define(in, out)
	case *ssa.Next:
		out := op(ir.Next, in.Iter)
		out.Ref = b.typ(part(in.Type(), 2))
		b.define(in, b.at(in.Iter.Pos(), out))
	case *ssa.MakeClosure:
		b.define(in, b.closure(in))
	case *ssa.Call:
		b.define(in, b.call(&in.Call, 0))
	case *ssa.Defer:
		b.emit(b.call(&in.Call, ir.Deferred))
	case *ssa.Go:
		b.emit(b.call(&in.Call, ir.Spawned))
	case *ssa.Select:
		for _, state := range in.States {
			if state.Send != nil {
				b.emit(op(ir.Send, state.Chan, state.Send))
			}
		}
		b.define(in, ir.Instr{Op: map[bool]ir.Op{true: ir.Wait, false: ir.Derive}[in.Blocking]})
	case *ssa.Send:
		b.emit(op(ir.Send, in.Chan, in.X))
	case *ssa.If:
		b.emit(op(ir.If, in.Cond))
	case *ssa.Return:
		b.emit(b.at(in.Pos(), op(ir.Return, in.Results...)))
	case *ssa.Jump:
		b.emit(ir.Instr{Op: ir.Jump})
	case *ssa.RunDefers:
		b.emit(op(ir.RunDefers))
	case *ssa.Panic:
		b.emit(op(ir.Stop, in.X))
	case *ssa.Convert:
		b.define(in, with(op(ir.Derive, in.X), in.Type().Underlying().String()))
	case ssa.Value: // the other conversions
		b.define(in, op(ir.Derive, *in.(ssa.Instruction).Operands(nil)[0]))
	}
}

func (b *body) alloc(in *ssa.Alloc) ir.Instr {
	out := b.at(in.Pos(), ir.Instr{Op: ir.Alloc})
	for v := range b.fn.Signature.Results().Variables() {
		if v.Pos() == in.Pos() {
			out.Flags = ir.IsResult
		}
	}
	if isSettled(in) {
		out.Flags |= ir.Settled
	}
	return out
}

func (b *body) closure(in *ssa.MakeClosure) ir.Instr {
	fn := in.Fn.(*ssa.Function)
	out := ir.Instr{Op: ir.Closure, Ref: b.funcCallee(fn), Args: b.values(in.Bindings...)}
	if fn.Parent() == nil {
		out.Flags = ir.Bound
	} else if _, ok := fn.Syntax().(*ast.RangeStmt); ok {
		out.Flags = ir.Yield
	}
	return out
}

func (b *body) call(call *ssa.CallCommon, flags ir.Flag) ir.Instr {
	out := ir.Instr{Op: ir.Call, Flags: flags | b.syntax.flags[call.Pos()]}
	var named bool
	out.Ref, named = b.callCallee(call)
	if !named || call.IsInvoke() {
		out.Args = b.values(call.Value)
	}
	out.Args = append(out.Args, b.values(call.Args...)...)
	if !named {
		out.Op, out.Ref = ir.CallVar, 0
	} else if b.unit.Callees[out.Ref].ID == "builtin.append" && flags == 0 {
		out.Op = ir.Append
	} else if b.unit.Callees[out.Ref].Effect.Role == catalog.Compare && hasTwoTypes(call) {
		out.Flags |= ir.TwoTypes
	} else if catalog.Printers.Has(b.unit.Callees[out.Ref].ID) && b.syntax.printsAddress(call.Pos()) {
		out.Flags |= ir.PrintsAddress
	}
	if named {
		b.bindArguments(call, b.unit.Callees[out.Ref])
	}
	if expr, ok := b.syntax.nodes[call.Pos()].(*ast.CallExpr); ok {
		out.Text = b.syntax.spelling(expr)
	}
	return b.at(call.Pos(), out)
}

// part returns the type of one member of a tuple, or else t itself.
func part(t types.Type, i int) types.Type {
	if tuple, ok := t.(*types.Tuple); ok {
		return tuple.At(i).Type()
	}
	return t
}

func isVarargs(v ssa.Value) bool {
	alloc, ok := v.(*ssa.Alloc)
	return ok && alloc.Comment == "varargs"
}

// packed returns the arguments that a variadic call puts in its array.
func packed(array ssa.Value) []ssa.Value {
	var elems []ssa.Value
	for _, use := range *array.Referrers() {
		if elem, ok := use.(*ssa.IndexAddr); ok {
			for _, use := range *elem.Referrers() {
				if store, ok := use.(*ssa.Store); ok {
					elems = append(elems, store.Val)
				}
			}
		}
	}
	return elems
}

package valueflow

import (
	"slices"
	"strconv"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// getTerm returns the term of v. For a pointer, slice or map that is the reference; see buildContents for what it refers to.
func (e *evaluator) getTerm(v *Value) term.ID {
	if v == nil || v == Unknown {
		return e.newAtom(atomOrigin{})
	}
	id, ok := e.values[v]
	if !ok {
		id = e.translateValue(v)
		e.values[v] = id
	}
	return id
}

func (e *evaluator) translateValue(v *Value) term.ID {
	if v.Is == Constant {
		return e.translateConstant(v)
	}
	if gap := v.At.Limit(tristate.Terms, e.Size()); gap != nil {
		return e.newAtom(atomOrigin{at: v.At, value: v, gap: gap})
	}
	switch v.Is {
	case Joined:
		return e.translateJoin(v)
	case Loaded, Initial:
		return e.translateLoad(v)
	case Snapshot:
		return e.translateSnapshot(v)
	case Address:
		return e.translateAddress(v)
	case Negated:
		return term.Not(e.IsNonZero(e.getTerm(v.Args[0])))
	case Binary:
		return e.translateBinary(v)
	case Function:
		return e.NonZero(e.newUnknown(v))
	case Appended:
		if more := v.Args[1]; more.Is == Packed && len(more.Args) > 0 {
			list := e.NonZero(e.newUnknown(v))
			e.nonEmpty[list] = true
			return list
		}
	case Failure:
		return e.translateError(v)
	case Derived, OrderFree, Compared:
		return e.translateComputation(v)
	case Opaque:
		return e.newAtom(atomOrigin{at: v.At, value: v, gap: v.findGap(), unresolved: v.Call})
	}
	return e.newUnknown(v)
}

// findGap returns why the result or effect v of a call is uninterpreted, or nil if it is an input. An unresolved call that
// takes a context is a request to another service, whose reply is an input.
func (v *Value) findGap() *tristate.Gap {
	switch c := v.Call; {
	case v.cut != nil:
		return v.cut
	case c == nil || c.Effect.Role != catalog.Unknown:
		return nil
	case c.cut == nil && slices.ContainsFunc(c.Args, func(a *Value) bool { return catalog.Context.Has(a.Type.Name) }):
		return nil
	}
	return new(v.Call.Gap())
}

func (e *evaluator) translateConstant(v *Value) term.ID {
	switch {
	case v.IsZero():
		return term.Zero
	case v.Text == "true":
		return term.True
	case v.Text[0] == '"':
		return e.String(v.Text[1:])
	}
	if n, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		return e.Integer(n)
	}
	return e.Symbol(v.Text)
}

func (e *evaluator) translateJoin(v *Value) term.ID {
	if len(v.Args) == 0 || !v.At.IsValid() {
		return e.newUnknown(v)
	}
	f, in := v.At.F, v.At.Instr()
	switch via := v.Via[0]; {
	case v.grows && f.values[v.At.I] == v:
		return e.translateLoopVariable(v)
	case v.grows:
	case via.IsValid() && via.Instr().Op == ir.Return && via.F.err == v:
		return e.newAtom(atomOrigin{at: v.At, value: v, callee: via.F, define: sync.OnceValue(func() term.ID { return e.translateReturns(v) })})
	case via.IsValid() && via.Instr().Op == ir.Return:
		return e.translateReturns(v)
	case v.partial:
	case via.IsValid() && in.Op == ir.Phi:
		dominator := f.Fn.Graph().Dominator(in.Block)
		return e.buildChoice(v.Args, func(k int) term.ID { return e.buildEdgeCondition(f, dominator, v.Via[k].Instr().Block, in.Block) })
	case len(v.Args) == 1:
		if isPartial := in.Op == ir.Alias && in.Text == ir.Part || in.Op == ir.Assert && in.Flags&ir.CommaOK != 0; !isPartial {
			return e.getTerm(v.Args[0])
		}
	case f.calls[v.At.I] != nil:
		frames := f.calls[v.At.I].Frames
		if len(frames) == len(v.Args) && !slices.ContainsFunc(frames, func(g *Frame) bool { return g.Mode != Alternative }) {
			return e.buildChoice(v.Args, func(k int) term.ID { return e.buildDispatchCondition(frames[k]) })
		}
	}
	return e.newUnknown(v)
}

// buildChoice returns the first of some values whose condition holds, or else the last.
func (e *evaluator) buildChoice(values []*Value, buildCondition func(index int) term.ID) term.ID {
	result := e.getTerm(values[len(values)-1])
	for k, v := range slices.Backward(values[:len(values)-1]) {
		if value := e.getTerm(v); value != result {
			result = e.Ite(buildCondition(k), value, result)
		}
	}
	return result
}

// translateReturns returns one result of a callee, or a field of it.
func (e *evaluator) translateReturns(v *Value) term.ID {
	f, result := v.Via[0].F, term.Zero
	for k, via := range slices.Backward(v.Via) {
		value := e.getTerm(v.Args[k])
		if f.err == v && f.Fn.Graph().Fails(via.I) {
			value = e.MapBranches(value, e.NonZero)
		}
		if k == len(v.Via)-1 {
			result = value
		} else if value != result {
			result = e.Ite(e.getBlockCondition(f, 0, via.Instr().Block), value, result)
		}
	}
	if v.partial { // it lacks what is returned beside an error
		return e.Ite(e.IsNonZero(e.getTerm(f.err)), e.newAtom(atomOrigin{at: v.At}), result)
	}
	return result
}

func (e *evaluator) translateAddress(v *Value) term.ID {
	if !v.At.IsValid() {
		return e.newUnknown(v)
	}
	operands := func() (ids []term.ID) {
		for _, a := range v.At.Instr().Args {
			ids = append(ids, e.getTerm(v.At.F.values[a]))
		}
		return ids
	}
	switch in := v.At.Instr(); {
	case in.Op == ir.Field:
		return e.NonZero(e.Apply(e.Symbol(in.Text), operands()...))
	case in.Op == ir.Index:
		return e.NonZero(e.Apply(e.Symbol(string(field.Elem)), operands()...))
	case in.Op == ir.Global:
		return e.Symbol("&" + in.Text)
	case in.Op == ir.Alloc, v.Call == nil:
		return e.NonZero(e.newUnknown(v))
	}
	return e.newUnknown(v) // a copy, which is nil if its source is
}

func (e *evaluator) translateBinary(v *Value) term.ID {
	a, b := v.Args[0], v.Args[1]
	if v.IsEquality() {
		equal := e.buildEquality(a, b)
		if v.Text == "!=" {
			return term.Not(equal)
		}
		return equal
	}
	x, y := e.getTerm(a), e.getTerm(b)
	isInteger := a.Type.Integer || b.Type.Integer
	less := e.Less
	if !isInteger {
		less = func(x, y term.ID) term.ID { return e.IsNonZero(e.Apply(e.Symbol("<"), x, y)) }
	}
	switch subtrahend, isConstant := e.AsInteger(y); {
	case v.Text == "<":
		return less(x, y)
	case v.Text == ">":
		return less(y, x)
	case v.Text == "<=":
		return term.Not(less(y, x))
	case v.Text == ">=":
		return term.Not(less(x, y))
	case v.IsConcatenation():
		return e.Concat(x, y)
	case isInteger && v.Text == "+":
		return e.Add(x, y)
	case isInteger && v.Text == "-" && isConstant:
		return e.Add(x, e.Integer(-subtrahend))
	}
	return e.Apply(e.Symbol(v.Text), x, y)
}

func (e *evaluator) buildEquality(a, b *Value) term.ID {
	if a.IsZero() {
		a, b = b, a
	}
	if a.Type.Result && a.Type.Shape == ir.Struct && b.IsZero() {
		return e.buildZeroResultTest(a, a.At, e.IsNonZero)
	}
	x, y := e.getTerm(a), e.getTerm(b)
	switch {
	case a.Type.Shape == ir.Bool || b.Type.Shape == ir.Bool:
		return e.Iff(e.IsNonZero(x), e.IsNonZero(y))
	case y != term.Zero && (a.Type.Error || b.Type.Error):
		return e.Equal(e.expandErrors(x), e.expandErrors(y))
	case a.Type.Error:
		return e.MapBranches(x, func(err term.ID) term.ID {
			if e.isSentinel(err) { // a package variable that is tested for nil is no sentinel
				return e.getChoice(err, Point{})
			}
			return e.Equal(err, term.Zero)
		})
	}
	return e.Equal(x, y)
}

// buildZeroResultTest returns the condition that no requeue field of a reconciler's result passes a test.
func (e *evaluator) buildZeroResultTest(result *Value, at Point, isSet func(term.ID) term.ID) term.ID {
	isZero := term.True
	for _, name := range catalog.RequeueFields {
		isZero = e.And(isZero, term.Not(isSet(e.getTerm(result.Scalar(field.Path(name), at)))))
	}
	return isZero
}

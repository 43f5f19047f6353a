package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
)

// translateComputation returns the term of a conversion, a map's membership test, or a library call on values.
func (e *evaluator) translateComputation(v *Value) term.ID {
	c := v.Call
	switch {
	case !v.At.IsValid():
	case c == nil && v.Is == OrderFree && v.Key != nil:
		return e.Apply(e.Symbol("has key"), e.buildElements(v.Args[0], v.At), e.getTerm(v.Key))
	case c == nil && v.At.F.values[v.At.I] == v && v.At.Instr().Op == ir.Derive && v.At.Instr().Text != "":
		return e.Apply(e.Symbol(v.At.Instr().Text), e.buildContents(v.Args[0], v.At))
	case c == nil && v.Is == OrderFree && v.At.Instr().Op == ir.Assert:
		return e.translateTypeTest(v)
	case c == nil || c.Result != v || c.Callee == nil || len(c.Args) == 0 || v.Type.Shape == ir.Tuple:
	case c.Names(catalog.Length):
		return e.MapBranches(e.buildElements(c.Args[0], v.At), e.Length)
	case c.Effect.Role == catalog.ErrorTest:
		return e.translateErrorTest(v)
	case c.Names(catalog.ZeroTests) && c.Args[0].Type.Result:
		return e.buildZeroResultTest(c.Args[0], v.At, e.IsNonZero)
	case c.Names(catalog.ZeroTests) && slices.ContainsFunc(c.Args[0].From, func(l Loc) bool { return l.Path.EndsIn(field.DeletionTimestamp) }):
		return e.Equal(e.getTerm(c.Args[0]), term.Zero)
	case slices.Contains([]catalog.Role{catalog.Pure, catalog.Measure, catalog.Inspect, catalog.Compare}, c.Effect.Role):
		return e.translatePureCall(v)
	}
	return e.newUnknown(v)
}

// translateTypeTest returns the second result of a type assertion.
func (e *evaluator) translateTypeTest(ok *Value) term.ID {
	f, in := ok.At.F, ok.At.Instr()
	asserted := &f.Fn.Unit.Types[in.Ref]
	if asserted.Shape == ir.Interface || asserted.Name == "" {
		return e.newUnknown(ok)
	}
	dynamicType := e.Apply(e.Symbol("type"), e.getTerm(f.values[in.Args[0]]))
	name := asserted.Name
	if asserted.Shape == ir.Pointer {
		name = "*" + name
	}
	// Instances of one generic type share a name, so a failed assertion proves nothing.
	return e.And(e.Equal(dynamicType, e.Symbol(name)), e.IsNonZero(e.Apply(e.Symbol("is "+name), dynamicType, e.getAtom(in, atomOrigin{}))))
}

func (e *evaluator) translatePureCall(v *Value) term.ID {
	c := v.Call
	operands := c.Args
	if v.Is == Compared {
		operands = v.Args
	}
	if v.Type.Refers() || slices.ContainsFunc(operands, hasHiddenState) {
		return e.newUnknown(v)
	}
	var arguments []term.ID
	for _, a := range operands {
		if c.Effect.Role == catalog.Inspect && a.Type.Refers() && a.Kind() != "" && c.Effect.Path != string(field.Elem) {
			inspected := load(sub(a.Locs, field.Path(c.Effect.Path)), anyType, v.At, 0) // it reads nothing else of the object
			arguments = append(arguments, e.Apply(e.getTerm(a), e.buildContents(inspected, v.At)))
		} else {
			arguments = append(arguments, e.buildContents(a, v.At))
		}
	}
	if v.Is == Compared && v.Type.Shape == ir.Bool && !c.Effect.Is(catalog.Subset) {
		slices.Sort(arguments[:2])
	}
	result := e.Apply(e.Symbol(c.Callee.ID), arguments...)
	if e.origins[result] == nil {
		e.origins[result] = &atomOrigin{at: v.At, value: v}
	}
	return result
}

// hasHiddenState reports whether a library call may read more through v than the trace shows, as through a reader or a
// context. An API object has no such state.
func hasHiddenState(v *Value) bool {
	switch {
	case v.Is == Packed:
		return slices.ContainsFunc(v.Args, hasHiddenState)
	case v.IsNil() || v.Type.Error:
		return false
	case v.Type.Shape == ir.Pointer || v.Type.Shape == ir.Interface:
		return len(v.Locs) == 0 || slices.ContainsFunc(v.Locs, func(l Loc) bool { return l.Object.Kind == "" })
	}
	return v.Type.Shape == ir.Function
}

// translateError returns the error of a call that has no frame.
func (e *evaluator) translateError(v *Value) term.ID {
	c := v.Call
	if c == nil {
		return e.newUnknown(v)
	}
	err := e.getCallError(c)
	switch c.Effect.Role {
	case catalog.NewError, catalog.Errorf, catalog.Terminal:
		return e.NonZero(err)
	case catalog.Wrap:
		wrapped := c.Operands()[0]
		if !wrapped.Type.Error || slices.ContainsFunc(c.Args, func(a *Value) bool { return a != wrapped && (a.Type.Error || a.Type.Shape == ir.Slice) }) {
			break
		}
		return e.Ite(e.IsNonZero(e.getTerm(wrapped)), err, term.Zero) // it may filter the error out
	}
	return err
}

type callError struct{ *Call }

func (e *evaluator) getCallError(c *Call) term.ID {
	return e.getAtom(callError{c}, atomOrigin{at: c.At, value: &Value{Is: Failure, Type: scalarType, At: c.At, Call: c}})
}

// expandErrors replaces the callees' errors that err may be by their definitions.
func (e *evaluator) expandErrors(err term.ID) term.ID {
	return e.MapBranches(err, func(branch term.ID) term.ID {
		if origin := e.origins[branch]; origin != nil && origin.define != nil {
			return e.expandErrors(origin.define())
		}
		return branch
	})
}

// translateErrorTest returns the result of a call such as errors.Is or IsNotFound.
func (e *evaluator) translateErrorTest(v *Value) term.ID {
	c := v.Call
	if v.Type.Shape != ir.Bool || !c.Args[0].Type.Error {
		return e.newUnknown(v)
	}
	err := e.getTerm(c.Args[0])
	var targets []term.ID
	for _, a := range c.Args[1:] {
		targets = append(targets, e.getTerm(a))
	}
	isSentinelTest := len(targets) == 1 && c.Args[1].Type.Error && e.isSentinel(targets[0])
	if isSentinelTest {
		err = e.expandErrors(err)
	}
	return e.MapBranches(err, func(branch term.ID) term.ID {
		if isSentinelTest && e.isSentinel(branch) && branch == targets[0] {
			return term.True
		}
		test := e.Apply(e.Apply(e.Symbol(c.Callee.ID), targets...), branch)
		if e.origins[test] == nil {
			e.origins[test] = &atomOrigin{at: v.At, value: v}
		}
		if isSentinelTest && e.isSentinel(branch) {
			return term.False
		}
		return e.And(e.IsNonZero(branch), e.IsNonZero(test))
	})
}

func (e *evaluator) isSentinel(err term.ID) bool { return e.Node(err).Op == term.OpSymbol }

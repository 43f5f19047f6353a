package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

var (
	sliceType = &ir.Type{Shape: ir.Slice}
	funcType  = &ir.Type{Shape: ir.Function}
)

// library carries out a call that the catalogue describes.
func (t *builder) library(c *Call) *Value {
	if c.Effect.Role != catalog.Pure && c.Effect.Role != catalog.Measure && c.Effect.Role != catalog.Log {
		t.Calls = append(t.Calls, c)
	}
	if len(c.Args) == 0 && c.Effect.Role != catalog.Write {
		return t.yields(c, Derived)
	}
	switch c.Effect.Role {
	case catalog.Write:
		return t.write(c)
	case catalog.Read:
		return t.read(c)
	case catalog.Log, catalog.Exit:
		return t.yields(c, OrderFree)
	case catalog.Requeue:
		for f := c.At.F; f != nil; f = f.Parent {
			f.Requeues = true
		}
	case catalog.Retry:
		t.retry(c)
	case catalog.Timer:
		t.callBackAll(c, c.Args, Timed)
	case catalog.Spawn:
		t.callBackAll(c, c.Args, Spawned)
	case catalog.Visit:
		t.visit(c, c.Arg(c.Effect.Func))
	case catalog.OnEvent:
		t.handlers(c)
	case catalog.Setup, catalog.Watch, catalog.Filter, catalog.Register:
		t.runPredicates(c)
		// A builder stays one object through a chain of calls.
		if c.Effect.First != 1 && c.typ().Shape == ir.Pointer {
			return c.Args[0]
		}
	case catalog.Admitted:
		if c.Effect.Object == 0 {
			return t.admit(c.typ(), c.At)
		}
		t.fill(c, c.Arg(c.Effect.Object), &Value{Is: Input, Type: structType, At: c.At, Call: c})
	default:
		if content := t.ownContent(c); content != nil {
			return content
		}
		return t.compute(c)
	}
	return t.yields(c, Opaque)
}

// yields makes the result of a library call.
func (t *builder) yields(c *Call, op ValueKind, args ...*Value) *Value {
	if c.typ().Error {
		op = Failure
	}
	return made(&Value{Is: op, Type: c.typ(), At: t.point(c.At.F, c.At.I), Args: args, Call: c})
}

// results passes v on as the first result of a call.
func (c *Call) results(v *Value) *Value {
	if c.typ().Shape != ir.Tuple {
		return v
	}
	return &Value{Is: Tuple, Type: scalarType, Args: []*Value{v}}
}

func (t *builder) change(c *Call, locs []Loc, how StoreKind, v *Value) {
	t.store(locs, &Store{At: t.point(c.At.F, c.At.I), Value: v, How: how})
}

func (t *builder) fill(c *Call, target, with *Value) { t.change(c, target.Locs, Fill, with) }

// compute carries out the library calls that deal in values.
func (t *builder) compute(c *Call) *Value {
	op, recv, first := &c.Effect, c.Args[0], c.Operands()[0]
	object := c.Arg(op.Object)
	if object == nil {
		object = recv
	}
	derived := func(op ValueKind, args ...*Value) *Value {
		return &Value{Is: op, Type: scalarType, At: c.At, Args: args, Call: c}
	}
	switch op.Role {
	case catalog.Identity:
		return c.results(tagWrapped(c, first))
	case catalog.Manages:
		return t.conditionHolder(c, first)
	case catalog.Pointer:
		v := &Value{Is: Address, Type: c.typ(), At: c.At, Locs: []Loc{{Object: &Object{At: c.At}}}}
		t.change(c, v.Locs, Literal, first)
		return v
	case catalog.Items:
		return c.results(t.load(sub(first.Locs, field.Items), sliceType, c.At, ""))
	case catalog.Get:
		return t.getter(c, recv)
	case catalog.Set:
		t.change(c, sub(recv.Locs, field.Path(op.Path)), Assign, first)
	case catalog.Element:
		return t.element(c, first)
	case catalog.Inspect:
		return t.yields(c, OrderFree, t.load(sub(object.Locs, field.Path(op.Path)), anyType, c.At, ""))
	case catalog.Edit, catalog.Condition:
		others := slices.DeleteFunc(slices.Clone(c.Args), func(a *Value) bool { return a == object })
		kind := map[bool]ValueKind{true: ConditionSet, false: OrderFree}[op.Role == catalog.Condition]
		if last := field.Path(op.Path); last == field.Annotations.Last() || last == field.Labels.Last() {
			kind = Derived
		}
		// The helpers change the elements in place, where there are any.
		target := locate(object.Locs, field.Path(op.Path)+field.Star+field.Elem, c.At, 0)
		if len(target) == 0 {
			target = sub(object.Locs, field.Path(op.Path))
		}
		t.change(c, target, Merge, derived(kind, others...))
		return t.yields(c, Changed, t.load(sub(object.Locs, field.Path(op.Path)), anyType, c.At, ""))
	case catalog.Copy:
		return t.copyOf(c, recv, true)
	case catalog.Clone:
		return t.copyOf(c, first, false)
	case catalog.CopyInto:
		t.change(c, first.Locs, Assign, &Value{Is: Snapshot, Type: structType, At: c.At, Locs: t.copyOf(c, recv, true).Locs})
	case catalog.Merge:
		t.merge(c)
	case catalog.Feed:
		t.change(c, sub(object.Locs, field.Elem), Merge, derived(map[bool]ValueKind{true: OrderFree, false: Derived}[op.Is(catalog.AsSet)], c.Args[1:]...))
		if op.Is(catalog.AsSet) {
			return recv
		}
	case catalog.Decode:
		if k := slices.IndexFunc(c.Operands(), func(a *Value) bool { return a.Type.Shape == ir.Pointer || a.Type.Shape == ir.Interface }); k >= 0 {
			t.change(c, c.Operands()[k].Locs, Escape, derived(Opaque, c.Args[0]))
		} else if recv != first { // a value that decodes itself
			t.change(c, recv.Locs, Escape, derived(Opaque, first))
		}
	case catalog.Defaults:
		t.change(c, object.Locs, Escape, derived(Opaque))
	case catalog.Builder:
		t.change(c, sub(recv.Locs, field.Path(op.Path)), Merge, first)
		return recv
	case catalog.Compare:
		if operands := c.Args[max(int(op.First)-1, 0):]; len(operands) > 1 || len(c.Args) == 2 {
			if len(operands) == 1 {
				operands = c.Args
			}
			v := t.yields(c, Compared, operands...)
			t.Compares = append(t.Compares, v)
			return v
		}
	case catalog.Guard:
		return t.yields(c, Changed, c.Args...)
	case catalog.Sort:
		t.callBackEach(c) // so that what it compares can be seen
		if c.Names(catalog.PointeeSorts) {
			first = t.load(recv.Locs, sliceType, c.At, "")
		}
		for _, l := range first.Locs {
			l.Object.sorted = append(l.Object.sorted, l.Path)
		}
		if c.typ().Shape != ir.Slice {
			t.change(c, sub(first.Locs, field.Elem), Reorder, derived(OrderFree))
		}
		return t.yields(c, OrderFree, c.Args...)
	case catalog.Shuffle:
		t.callBackAll(c, c.Args, Callback)
	case catalog.Measure, catalog.Expect:
		return t.yields(c, OrderFree, append(t.callBackEach(c), c.Args...)...)
	}
	if op.Is(catalog.FillsLast) {
		t.change(c, sub(c.Args[len(c.Args)-1].Locs, field.Elem), Merge, derived(Derived, first))
	}
	if op.Is(catalog.Fills) {
		t.change(c, sub(first.Locs, field.Elem), Merge, derived(Derived, recv))
	}
	return t.collect(c, t.yields(c, Derived, append(t.callBackEach(c), c.Args...)...))
}

// tagWrapped returns the value that the call c wraps, tagged with c if c configures it: with a field manager, or with
// an encoder's options.
func tagWrapped(c *Call, wrapped *Value) *Value {
	if c.Names(catalog.ManagedClients) || c.Names(catalog.EncoderConstructors) {
		wrapped = retyped(wrapped, wrapped.Type, c.At)
		wrapped.Call = c
	}
	return wrapped
}

// callBackEach runs the function of a call such as slices.ContainsFunc on the elements of its first argument.
func (t *builder) callBackEach(c *Call) []*Value {
	if fn := c.Arg(c.Effect.Func); fn != nil && c.Effect.Role != catalog.Predicate && !c.Names(catalog.Collectors) {
		return t.callBack(c, fn, Callback, t.elementFor(c, fn))
	}
	return nil
}

func (t *builder) copyOf(c *Call, v *Value, deep bool) *Value {
	typ := c.typ()
	if typ.Shape == ir.Interface && v.Type.Shape == ir.Pointer {
		typ = v.Type
	}
	if len(v.Locs) == 0 {
		return made(&Value{Is: Opaque, Type: typ, At: c.At})
	}
	o := &Object{At: t.point(c.At.F, c.At.I), Source: v.Locs, Deep: deep, Kind: v.Kind()}
	out := &Value{Is: Address, Type: typ, At: o.At, Locs: []Loc{{Object: o}}, Call: c}
	if typ.Shape == ir.Struct {
		out.Is = Snapshot
	}
	return out
}

// merge carries out delete, clear and maps.Copy.
func (t *builder) merge(c *Call) {
	s := &Store{At: t.point(c.At.F, c.At.I), How: Merge, Value: &Value{Is: OrderFree, Type: scalarType, At: c.At, Call: c}}
	if len(c.Args) > 1 && c.Args[1].Type.Shape == ir.Map {
		s.Value = t.load(sub(c.Args[1].Locs, field.Elem), anyType, c.At, "")
	} else if len(c.Args) > 1 {
		s.Key = c.Args[1]
	}
	t.store(sub(c.Args[0].Locs, field.Elem), s)
}

// retry runs the function that a retry helper repeats, and its predicate.
func (t *builder) retry(c *Call) {
	attempt := c.Arg(c.Effect.Func)
	for _, a := range c.Args {
		if c.Effect.Func == 0 && a.Type.Shape == ir.Function {
			attempt = a
		}
	}
	for _, a := range c.Args {
		if a == attempt {
			t.callBack(c, a, Retried)
		} else if a.Type.Shape == ir.Function && c.Effect.Is(catalog.OnPredicate) {
			t.callBack(c, a, Callback)
		}
	}
}

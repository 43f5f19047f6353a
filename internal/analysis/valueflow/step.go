package valueflow

import (
	"slices"
	"strconv"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

var boolType = &ir.Type{Shape: ir.Bool}

// step executes one instruction, and reports whether control goes on after it.
func (t *builder) step(f *Frame, i int32) bool {
	in := &f.Fn.Code[i]
	for _, a := range in.Args {
		if f.Fn.Code[a].Op == ir.Global { // a table is filled in before the point that reads it
			t.value(f, a)
		}
	}
	switch in.Op {
	case ir.Const, ir.Global, ir.If, ir.Jump, ir.RunDefers, ir.Stop, ir.Send:
	case ir.Store:
		t.store(t.value(f, in.Args[0]).Locs, &Store{At: t.point(f, i), Value: t.value(f, in.Args[1]), How: storeKind(in), Key: t.key(f, in.Args[0])})
	case ir.Put:
		t.store(sub(t.value(f, in.Args[0]).Locs, field.Elem), &Store{At: t.point(f, i), Value: t.value(f, in.Args[1]), How: storeKind(in), Key: t.value(f, in.Args[2])})
	case ir.Call, ir.CallVar:
		c := t.call(f, i)
		f.values[i] = c.Result
		return len(c.Frames) != 1 || c.Frames[0].Mode != Direct || c.Frames[0].Returns
	default:
		f.values[i] = t.evaluate(f, in, t.point(f, i))
	}
	return true
}

func storeKind(in *ir.Instr) StoreKind {
	if in.Flags&ir.Literal != 0 {
		return Literal
	}
	return Assign
}

// key returns the index, if an address lies in an element of a slice.
func (t *builder) key(f *Frame, addr int32) *Value {
	for f.Fn.Code[addr].Op == ir.Field {
		addr = f.Fn.Code[addr].Args[0]
	}
	if in := &f.Fn.Code[addr]; in.Op == ir.Index {
		return t.value(f, in.Args[1])
	}
	return nil
}

// store records s on each of the places.
func (t *builder) store(locs []Loc, s *Store) {
	for _, l := range locs {
		each := *s
		each.Loc, each.Among, each.IsStrongUpdate = l, locs, len(locs) == 1 && s.Key == nil
		l.Object.record(&each)
		t.Stores = append(t.Stores, &each)
	}
}

func (t *builder) evaluate(f *Frame, in *ir.Instr, at Point) *Value {
	unit := f.Fn.Unit
	typ := &unit.Types[in.Type]
	arg := func(k int) *Value { return t.value(f, in.Args[k]) }
	switch in.Op {
	case ir.Const:
		return &Value{Is: Constant, Type: typ, At: at, Text: in.Text}
	case ir.Global:
		return &Value{Is: Address, Type: typ, At: at, Locs: []Loc{{Object: t.global(in.Text, typ)}}}
	case ir.Closure:
		target := &ir.Target{Unit: unit.Unit, Callee: &unit.Callees[in.Ref], Bound: in.Flags&ir.Bound != 0}
		return &Value{Is: Function, Type: typ, At: at, Args: t.valuesOf(f, in.Args), target: target}
	case ir.Alloc:
		return &Value{Is: Address, Type: typ, At: at, Locs: []Loc{{Object: &Object{At: at, Kind: typ.Kind, settled: in.Flags&ir.Settled != 0}}}}
	case ir.Pack:
		return made(&Value{Is: Packed, Type: typ, At: at, Args: t.valuesOf(f, in.Args)})
	case ir.Field:
		v := &Value{Is: Address, Type: typ, At: at, Locs: sub(arg(0).Locs, field.Path(in.Text))}
		if part := arg(0).item; part != nil {
			v.item = &itemPart{part.round, part.path + field.Path(in.Text)}
		}
		return v
	case ir.Index:
		v := &Value{Is: Address, Type: typ, At: at, Locs: sub(arg(0).Locs, field.Elem)}
		if r := at.roundOf(in.Args[1]); r != nil && slices.Equal(r.items.Locs, arg(0).Locs) {
			v.item = &itemPart{round: r}
		}
		return v
	case ir.Project:
		return readingFor(in).project(arg(0), field.Path(in.Text), typ, 0)
	case ir.Load:
		if part := arg(0).item; part != nil && part.isIntact(at) {
			return readingFor(in).project(part.item, part.path, typ, 0)
		}
		if key := t.key(f, in.Args[0]); key != nil && typ.Shape == ir.Scalar && key.isDrawn(0) {
			return &Value{Is: Derived, Type: typ, At: at, Args: []*Value{key}}
		}
		v := readingFor(in).fetch(arg(0).Locs, typ, at, in.Text)
		if v.Text != "" && (typ.Shape == ir.Slice || typ.Shape == ir.Map) {
			t.noteTable(v)
		}
		return v
	case ir.Lookup:
		return t.lookup(arg(0), arg(1), &unit.Types[in.Ref], at, in.Flags&ir.CommaOK != 0)
	case ir.Next:
		measure := func(t *ir.Type) *Value { return made(&Value{Is: OrderFree, Type: t, At: at, Args: []*Value{arg(0)}}) }
		key := measure(structType)
		return &Value{Is: Tuple, Type: typ, Args: []*Value{measure(boolType), key, t.load(sub(arg(0).Locs, field.Elem), &unit.Types[in.Ref], at, "")}}
	case ir.Binary:
		return t.binary(&Value{Is: Binary, Type: typ, At: at, Text: in.Text, Args: t.valuesOf(f, in.Args)})
	case ir.Not:
		if is, known := arg(0).sureTruth(); known {
			return truth(!is, at)
		}
		return &Value{Is: Negated, Type: typ, At: at, Args: []*Value{arg(0)}}
	case ir.Alias:
		return retyped(arg(0), typ, at)
	case ir.Assert:
		return t.assert(arg(0), &unit.Types[in.Ref], at, in.Flags&ir.CommaOK != 0)
	case ir.Extract:
		if r := at.roundOf(in.Args[0]); r != nil && isEntry(in, r.cursor) {
			return r.item
		}
		return extract(arg(0), int(in.Ref), typ, at)
	case ir.Append:
		return appended(arg(0), arg(1), typ, at)
	case ir.Wait:
		return made(&Value{Is: Opaque, Type: typ, At: at})
	}
	return made(&Value{Is: Derived, Type: typ, At: at, Args: t.valuesOf(f, in.Args)})
}

// appended gives a list the memory of the one that it extends, and some for what is added.
func appended(list, more *Value, typ *ir.Type, at Point) *Value {
	old := list.Locs
	// A long list's places are gathered into one, which leaves room for those that it is joined with.
	if tristate.Places.Check(len(old)+len(old)/4, at.Pos()) != nil {
		loose := slices.IndexFunc(old, func(l Loc) bool { return l.Object.gathers })
		if loose < 2 {
			loose = len(old)
		}
		old = append([]Loc{{Object: &Object{At: at, Source: old[:loose], gathers: true}}}, old[loose:]...)
	}
	locs := union([]Loc{{Object: &Object{At: at, Source: more.Locs}}}, old)
	return &Value{Is: Appended, Type: typ, At: at, Args: []*Value{list, more}, Locs: locs}
}

func readingFor(in *ir.Instr) *reading { return &reading{final: in.Flags&ir.Settled != 0} }

// load reads memory. A pointer that leads nowhere known gets memory of its own, so that what is done to it can be followed.
func (t *builder) load(locs []Loc, typ *ir.Type, at Point, holder string) *Value {
	return new(reading).fetch(locs, typ, at, holder)
}

func (r *reading) fetch(locs []Loc, typ *ir.Type, at Point, holder string) *Value {
	v := r.load(locs, typ, at, 0)
	v.countLoadedValues()
	if v.isLost() || v.Is == Snapshot && len(locs) == 0 {
		return made(&Value{Is: Opaque, Type: typ, At: at, cut: v.cut})
	}
	if v.At == at {
		v.Text = holder
	}
	if v.Is == Loaded && typ.Shape == ir.Function { // of several structs, each has its own function
		for _, a := range v.Args {
			if a.Is == Initial && a.At == at {
				a.Text = holder
			}
		}
	}
	return v
}

func (t *builder) lookup(m, key *Value, typ *ir.Type, at Point, commaOK bool) *Value {
	v := byKey(t.load(sub(m.Locs, field.Elem), typ, at, ""), m, key)
	if v.At == at {
		v.Key = key
	}
	if !commaOK {
		return v
	}
	return &Value{Is: Tuple, Type: scalarType, Args: []*Value{v, {Is: OrderFree, Type: boolType, At: at, Args: []*Value{m, key}, Key: key}}}
}

func truth(b bool, at Point) *Value {
	return &Value{Is: Constant, Type: boolType, At: at, Text: strconv.FormatBool(b)}
}

// binary settles comparisons of constants, and records the others.
func (t *builder) binary(v *Value) *Value {
	if !v.IsEquality() {
		return v
	}
	x, y := v.Args[0], v.Args[1]
	switch equal, known := alwaysEqual(x.getConstantLeaves(), y.getConstantLeaves()); {
	case known && (!x.Type.Error || !x.IsChoice()): // what becomes of an error is followed from the branch on
		return truth(equal == (v.Text == "=="), v.At)
	case namesOtherKind(x, y):
		return truth(v.Text == "!=", v.At)
	case !x.IsNil() && !y.IsNil() && !x.Type.Error:
		t.Compares = append(t.Compares, v)
	}
	return v
}

func retyped(v *Value, typ *ir.Type, at Point) *Value {
	if v.Is == Constant {
		return &Value{Is: Constant, Type: typ, At: v.At, Text: v.Text}
	}
	if v.Is == Function {
		fn := *v
		fn.Type = typ
		return &fn
	}
	return &Value{Is: Joined, Type: typ, At: at, Args: []*Value{v}, Via: []Point{{}}, Locs: v.Locs}
}

// assert narrows an interface value to a type.
func (t *builder) assert(v *Value, typ *ir.Type, at Point, commaOK bool) *Value {
	out, ok := retyped(v, typ, at), &Value{Is: OrderFree, Type: boolType, At: at}
	if typ.Shape == ir.Interface {
		if v.Type.Shape != ir.Interface {
			out = v
		}
	} else if typ.Name != "" {
		leaves := v.Leaves()
		differs := func(l *Value) bool {
			return l.Type.Shape != ir.Interface && l.Type.Name != "" && l.Type.Name != typ.Name
		}
		if v.Type.Shape != ir.Interface && v.Type.Name != "" {
			ok = truth(!differs(v), at)
		} else if is, known := agree(v.getConstantLeaves(), func(l *Value) (bool, bool) { return hasType(l, typ) }); known && !v.Type.Error {
			ok = truth(is, at)
		}
		if ok.Text == "false" || slices.ContainsFunc(leaves, differs) && ok.Is != Constant {
			out = &Value{Is: Joined, Type: typ, At: at}
			for _, l := range slices.DeleteFunc(leaves, differs) {
				out.add(l, Point{})
			}
		}
		if typ.Object && t.Root.Fn.Entry == catalog.Admits && len(v.Locs) == 1 && v.Locs[0].Object.Kind == "" && t.isAdmitted(v.Locs[0].Object) {
			out = t.admit(typ, at)
		}
	}
	if commaOK {
		return &Value{Is: Tuple, Type: scalarType, Args: []*Value{out, ok}}
	}
	return out
}

func (t *builder) isAdmitted(o *Object) bool {
	return o.From != nil && (o.From.Role() == catalog.Admitted || o.From.Is == Input && o.At.F == t.Root && o.At.I == t.Root.Fn.Params-1)
}

// admit returns the object under admission, which is a separate one for each kind that it may turn out to be.
func (t *builder) admit(typ *ir.Type, at Point) *Value {
	if t.admitted[typ.Kind] == nil {
		from := &Value{Is: Input, Type: typ, At: at, Call: &Call{At: at, Effect: catalog.Effect{Role: catalog.Admitted}}}
		t.admitted[typ.Kind] = made(from).Locs[0].Object
	}
	return t.admitted[typ.Kind].From
}

// extract returns one of a call's results.
func extract(tuple *Value, k int, typ *ir.Type, at Point) *Value {
	if tuple.Call != nil {
		at = tuple.At // which has a position
	}
	switch {
	case tuple.Is == Tuple && k < len(tuple.Args):
		if v := tuple.Args[k]; v.Is != Joined || v.Type != anyType {
			return v
		}
		return retyped(tuple.Args[k], typ, at)
	case typ.Error:
		return &Value{Is: Failure, Type: typ, At: at, Call: tuple.Call}
	case tuple.Is == Reply && typ.Shape != ir.Pointer && typ.Shape != ir.Interface:
		return &Value{Is: Changed, Type: typ, At: at, Call: tuple.Call}
	case tuple.Is == Tuple:
		return made(&Value{Is: Opaque, Type: typ, At: at})
	}
	return made(&Value{Is: tuple.Is, Type: typ, At: at, Args: tuple.Args, Via: tuple.Via, Call: tuple.Call, cut: tuple.cut})
}

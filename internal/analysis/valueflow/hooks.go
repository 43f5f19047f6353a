package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Many operators sync every kind of child with one function, which asks an interface for the desired object, for an
// empty one, and to compare them. Where the interface may have several types, that function runs once
// for each, so that the object of one never meets the comparison of another.

// hook is an interface that may have several types, and the one that it is taken to have for one run of a function.
type hook struct {
	held   *Value
	isType string
}

// hookCall is a call by which a function gets an API object from an interface that it is handed.
type hookCall struct {
	callee *ir.Callee
	recv   int32
	param  int32
	path   field.Path // of the field in the parameter; empty if that is the interface itself
}

// hookCallIn returns the first such call on an interface of which the function calls another method too.
func hookCallIn(fn *ir.Func) (found hookCall) {
	var calls []hookCall
	var first []hookCall
	for i := range fn.Code {
		in := &fn.Code[i]
		if in.Op != ir.Call || fn.CalleeOf(int32(i)).Iface == 0 || fn.CalleeOf(int32(i)).Effect.Role != catalog.Unknown {
			continue
		}
		call := hookCall{callee: fn.CalleeOf(int32(i)), recv: in.Args[0], param: in.Args[0]}
		if recv := &fn.Code[call.param]; recv.Op == ir.Load && fn.Code[recv.Args[0]].Op == ir.Field {
			holder := &fn.Code[recv.Args[0]]
			call.param, call.path = holder.Args[0], field.Path(holder.Text)
		}
		if call.param >= fn.Params {
			continue
		}
		if calls = append(calls, call); givesObject(fn, int32(i)) {
			first = append(first, call)
		}
	}
	for _, call := range first {
		if slices.ContainsFunc(calls, func(o hookCall) bool { return o.param == call.param && o.path == call.path && o.callee != call.callee }) {
			return call
		}
	}
	return found
}

// givesObject reports whether a result of a call is an API object of any kind.
func givesObject(fn *ir.Func, call int32) bool {
	isObject := func(i int32) bool { return catalog.AnyObjects.Has(fn.TypeOf(i).Name) }
	if fn.TypeOf(call).Shape != ir.Tuple {
		return isObject(call)
	}
	for i := call + 1; int(i) < len(fn.Code) && fn.Code[i].Op == ir.Extract; i++ {
		if isObject(i) {
			return true
		}
	}
	return false
}

// hooksFor lists the runs that a call of a function needs, or nil if one will do.
func (t *builder) hooksFor(c *Call, fn *ir.Func, args []*Value) (hooks []hook) {
	if fn == nil || fn.Does&ir.Dispatches == 0 || t.hook.held != nil {
		return nil
	}
	call, known := t.hookCalls[fn]
	if !known {
		call = hookCallIn(fn)
		t.hookCalls[fn] = call
	}
	if call.callee == nil || int(call.param) >= len(args) || args[call.param] == nil {
		return nil
	}
	held := args[call.param]
	if call.path != field.Whole {
		held = load(sub(held.Locs, call.path), fn.TypeOf(call.recv), c.At, 0)
	}
	types, _ := concrete(held)
	if slices.Contains(types, "") {
		types = append(types, t.Library.Implementers(fn.Unit.Unit, call.callee)...)
	}
	slices.Sort(types)
	types = slices.DeleteFunc(slices.Compact(types), func(name string) bool { return name == "" })
	if len(types) < 2 || tristate.Targets.Check(len(types), c.At.Pos()) != nil {
		return nil
	}
	for _, name := range types {
		hooks = append(hooks, hook{held, name})
	}
	return hooks
}

// enterEach runs a function once for each hook, and joins the results.
func (t *builder) enterEach(c *Call, fn *ir.Func, hooks []hook, b bound) *Value {
	var results []*Value
	for _, t.hook = range hooks {
		if r := t.enter(c, fn, Alternative, b.args, b.captured); r != nil {
			results = append(results, r)
		}
	}
	t.hook = hook{}
	if results == nil {
		return nil
	}
	return t.either(results, c)
}

// hooked returns the receiver of a call as the one type that it has in this run, if it is the hook.
func (t *builder) hooked(recv *Value, at Point) *Value {
	h := t.hook
	if h.held == nil || recv != h.held && (recv.From == nil || !slices.Equal(recv.From, h.held.From)) {
		return recv
	}
	types, values := concrete(recv)
	if i := slices.Index(types, h.isType); i >= 0 {
		return values[i]
	}
	if i := slices.Index(types, ""); i >= 0 {
		return retyped(values[i], &ir.Type{Shape: ir.Pointer, Name: h.isType}, at)
	}
	return recv
}

// IsBlindTo reports whether a point below the frame lies in code that the frame's package does not name, and comes to
// only through an interface or a function that others supply.
func (f *Frame) IsBlindTo(p Point) bool {
	for g := p.F; g != nil && g != f; g = g.Parent {
		call, pkg := g.Call.At, g.Fn.Unit.Path
		isDynamic := call.Instr().Op != ir.Call || call.F.Fn.CalleeOf(call.I).Iface != 0
		if isDynamic && !f.Fn.Unit.Names(pkg) && !call.F.Fn.Unit.Names(pkg) {
			return true
		}
	}
	return false
}

package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// addBinding notes a store of a function, or of a client with no cache, in a field or variable.
func (l *lowerer) addBinding(store *ssa.Store) {
	if name := holderName(store.Addr); name != "" && !l.isTestCode(store.Pos()) {
		l.bind(name, store.Val)
	}
}

// bindArguments notes the functions that are handed to a constructor, which may keep them in a field.
func (l *lowerer) bindArguments(call *ssa.CallCommon, callee ir.Callee) {
	mayConstruct := !call.IsInvoke() && callee.Effect.Role == catalog.Unknown && returnsValue(call.Signature())
	if !mayConstruct || l.isTestCode(call.Pos()) {
		return
	}
	for i, arg := range call.Args {
		if isFunc(arg.Type()) {
			l.bind(ir.ParamName(callee.ID, i), arg)
		}
	}
}

// returnsValue reports whether a function has a result other than an error.
func returnsValue(sig *types.Signature) bool {
	return sig.Results().Len() > 0 && !types.Identical(sig.Results().At(0).Type(), types.Universe.Lookup("error").Type())
}

// bind notes a value under a name, and reports whether it is one that a binding can tell of.
func (l *lowerer) bind(name string, value ssa.Value) bool {
	b := ir.Binding{Name: name}
	switch v := unconverted(value).(type) {
	case *ssa.Function:
		b.Callee = l.funcCallee(v)
	case *ssa.MakeClosure:
		fn := v.Fn.(*ssa.Function)
		b.Callee, b.Bound = l.funcCallee(fn), fn.Parent() == nil
	case *ssa.Parameter:
		if !isFunc(v.Type()) {
			return false
		}
		b.Relays = ir.ParamName(l.funcID(v.Parent()), slices.Index(v.Parent().Params, v))
	case *ssa.Call:
		var ok bool
		b.Made = isFunc(value.Type())
		if b.Callee, ok = l.callCallee(&v.Call); !ok {
			return false
		}
		callee := &l.unit.Callees[b.Callee]
		if b.Manager = managerIn(callee, &v.Call); !b.Made && b.Manager == "" && callee.Effect.Role != catalog.LiveClient {
			return false
		}
	default:
		return false
	}
	if !l.bound[b] {
		l.bound[b] = true
		l.unit.Bindings = append(l.unit.Bindings, b)
	}
	return true
}

func unconverted(v ssa.Value) ssa.Value {
	for {
		switch w := v.(type) {
		case *ssa.ChangeType:
			v = w.X
		case *ssa.ChangeInterface:
			v = w.X
		case *ssa.Extract:
			v = w.Tuple
		default:
			return v
		}
	}
}

// holderName names the field or variable at an address, if it holds a function, a table of them or an interface.
func holderName(addr ssa.Value) string {
	ptr, ok := addr.Type().Underlying().(*types.Pointer)
	if !ok {
		return ""
	}
	if t := ptr.Elem(); !isFunc(t) && !types.IsInterface(t) && !isTable(t) {
		return ""
	}
	switch addr := addr.(type) {
	case *ssa.Global:
		return globalName(addr)
	case *ssa.FieldAddr:
		if owner := catalog.TypeName(addr.X.Type()); owner != "" {
			return owner + fieldPath(addr.X.Type(), addr.Field)
		}
	}
	return ""
}

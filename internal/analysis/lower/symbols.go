package lower

import (
	"go/types"
	"hash/fnv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// typ returns the index of a type in the unit.
func (l *lowerer) typ(t types.Type) int32 {
	if id, ok := l.types[t]; ok {
		return id
	}
	desc := l.describe(t)
	desc.Maps = catalog.FindMapContent(t)
	id, ok := l.typeIDs[desc]
	if !ok {
		id = int32(len(l.unit.Types))
		l.unit.Types = append(l.unit.Types, desc)
		l.typeIDs[desc] = id
	}
	l.types[t] = id
	return id
}

func (l *lowerer) describe(t types.Type) ir.Type {
	var d ir.Type
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u.Info()&types.IsBoolean != 0 {
			d.Shape = ir.Bool
		}
		d.Text, d.Integer = u.Info()&types.IsString != 0, u.Info()&types.IsInteger != 0
	case *types.Struct, *types.Array:
		d.Shape, d.Pointers = ir.Struct, holdsPointer(u)
	case *types.Tuple:
		return ir.Type{Shape: ir.Tuple}
	case *types.Pointer:
		if named, ok := types.Unalias(u.Elem()).(*types.Named); ok && t == u { // share the work among all pointers to it
			d = l.unit.Types[l.typ(named)]
			d.Caching, d.Error = false, d.Error && d.Shape != ir.Interface
		}
		d.Shape, d.Pointers = ir.Pointer, true
		return d
	case *types.Slice:
		elem := l.unit.Types[l.elem(u)]
		d.Shape, d.Elem, d.Kind = ir.Slice, elem.Name, elem.Kind
	case *types.Map:
		d.Shape = ir.Map
	case *types.Signature:
		d.Shape, d.Sig = ir.Function, l.sig(u)
	case *types.Interface:
		d.Shape = ir.Interface
	}
	if d.Name = catalog.TypeName(t); d.Name == "" {
		return d
	}
	d.Error, d.Predicate = catalog.IsError(t), catalog.IsPredicate(t)
	switch d.Shape {
	case ir.Struct:
		d.Kind, d.Object, d.Result = catalog.KindIn(t), catalog.KindOf(t) != "", catalog.IsResult(t)
	case ir.Interface:
		d.Kind, d.Caching = catalog.InformerKind(t), catalog.IsCachingClient(t)
	}
	return d
}

// elem returns the type of a slice's elements, if they are structs or point to some. Others could lead back to the slice.
func (l *lowerer) elem(s *types.Slice) int32 {
	if _, ok := pointee(s.Elem()).Underlying().(*types.Struct); ok {
		return l.typ(s.Elem())
	}
	return 0
}

func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

func holdsPointer(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		return true
	case *types.Struct:
		for f := range u.Fields() {
			if f.Exported() && holdsPointer(f.Type()) {
				return true
			}
		}
	}
	return false
}

func fieldPath(t types.Type, i int) string {
	if s, ok := pointee(t).Underlying().(*types.Struct); ok {
		return "." + s.Field(i).Name()
	}
	return ".?" // a field of a type parameter's core type
}

// sig hashes a signature's types. It is zero if they hold a type parameter.
func (l *lowerer) sig(s *types.Signature) uint32 {
	sum, ok := l.sigs[s]
	if ok {
		return sum
	}
	var text strings.Builder
	if spellSignature(&text, s) {
		h := fnv.New32a()
		h.Write([]byte(text.String()))
		sum = h.Sum32() | 1
	}
	l.sigs[s] = sum
	return sum
}

func spellSignature(w *strings.Builder, s *types.Signature) bool {
	for _, tuple := range []*types.Tuple{s.Params(), s.Results()} {
		w.WriteByte('(')
		for v := range tuple.Variables() {
			if !spellType(w, v.Type()) {
				return false
			}
			w.WriteByte(',')
		}
	}
	return true
}

// spellType writes enough of a type to tell signatures apart, whatever aliases and parameter names they use.
func spellType(w *strings.Builder, t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return false
	case *types.Named:
		w.WriteString(catalog.TypeName(t))
	case *types.Basic:
		w.WriteString(types.Typ[t.Kind()].Name())
	case *types.Signature:
		return spellSignature(w, t)
	case interface{ Elem() types.Type }:
		w.WriteByte('*')
		return spellType(w, t.Elem())
	}
	return true
}

type calleeKey struct {
	what     any
	receiver types.Type
}

func (l *lowerer) intern(key calleeKey, describe func() ir.Callee) int32 {
	id, ok := l.callees[key]
	if !ok {
		c := describe()
		id = int32(len(l.unit.Callees))
		l.unit.Callees = append(l.unit.Callees, c)
		l.callees[key] = id
	}
	return id
}

// callCallee returns the function that a call names. A library's function variable counts, if the catalogue knows it.
func (l *lowerer) callCallee(call *ssa.CallCommon) (int32, bool) {
	if call.IsInvoke() {
		return l.objectCallee(call.Method, call.Method.Signature(), call.Value.Type()), true
	}
	switch v := call.Value.(type) {
	case *ssa.Function:
		return l.funcCallee(v), true
	case *ssa.Builtin:
		return l.intern(calleeKey{what: v.Name()}, func() ir.Callee {
			fn := catalog.Func{Pkg: "builtin", Name: v.Name(), Sig: types.NewSignatureType(nil, nil, nil, nil, nil, false), Std: true}
			return ir.Callee{ID: "builtin." + fn.Name, Pkg: fn.Pkg, Name: fn.Name, Effect: catalog.Classify(fn)}
		}), true
	case *ssa.UnOp:
		if g, ok := v.X.(*ssa.Global); ok && g.Object() != nil {
			id := l.objectCallee(g.Object(), call.Signature(), nil)
			return id, l.unit.Callees[id].Effect.Role != catalog.Unknown
		}
	}
	return 0, false
}

func (l *lowerer) funcCallee(fn *ssa.Function) int32 {
	obj, ok := fn.Object().(*types.Func)
	if !ok || isInit(obj) {
		return l.intern(calleeKey{what: fn}, func() ir.Callee {
			return ir.Callee{ID: l.funcID(fn), Pkg: l.unit.Path, Name: fn.Name(), Sig: l.sig(fn.Signature), Fails: fails(fn.Signature)}
		})
	}
	recv := obj.Signature().Recv()
	switch {
	case recv == nil:
		return l.objectCallee(obj, fn.Signature, nil)
	case len(fn.FreeVars) == 1: // a method value
		return l.objectCallee(obj, obj.Signature(), fn.FreeVars[0].Type())
	case fn.Signature.Recv() != nil:
		return l.objectCallee(obj, fn.Signature, fn.Signature.Recv().Type())
	}
	return l.objectCallee(obj, obj.Signature(), recv.Type())
}

func (l *lowerer) objectCallee(obj types.Object, sig *types.Signature, receiver types.Type) int32 {
	return l.intern(calleeKey{[2]any{obj, sig}, receiver}, func() ir.Callee {
		fn := catalog.Func{Pkg: "builtin", Name: obj.Name(), Sig: sig, Receiver: receiver, Stubs: l.Stubs}
		if obj.Pkg() != nil {
			fn.Pkg = catalog.Unvendor(obj.Pkg().Path())
		}
		first, _, _ := strings.Cut(fn.Pkg, "/")
		fn.Std = !strings.Contains(first, ".") && fn.Pkg != l.unit.Path && !l.Imports.Has(fn.Pkg)
		fn.Recv = receiverName(obj)
		c := ir.Callee{ID: objectID(obj), Pkg: fn.Pkg, Name: fn.Name, Sig: l.sig(sig), Fails: fails(sig), Effect: catalog.Classify(fn)}
		if receiver != nil {
			if iface, ok := receiver.Underlying().(*types.Interface); ok {
				c.Iface = l.iface(iface, c.Effect)
			}
		}
		return c
	})
}

func fails(sig *types.Signature) bool {
	n := sig.Results().Len()
	return n > 0 && catalog.IsError(sig.Results().At(n-1).Type())
}

// iface records an interface's method set, unless the catalogue makes its implementations irrelevant.
func (l *lowerer) iface(t *types.Interface, op catalog.Effect) int32 {
	if op.Role != catalog.Unknown && !op.Is(catalog.Weak) {
		t = nil
	}
	id, ok := l.ifaces[t]
	if !ok {
		var methods []ir.Method
		for i := 0; t != nil && i < t.NumMethods(); i++ {
			methods = append(methods, ir.Method{Name: t.Method(i).Name(), Sig: l.sig(t.Method(i).Signature())})
		}
		l.unit.Ifaces = append(l.unit.Ifaces, methods)
		id = int32(len(l.unit.Ifaces))
		l.ifaces[t] = id
	}
	return id
}

func receiverName(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Origin().Signature().Recv() != nil {
		return catalog.Short(catalog.TypeName(fn.Origin().Signature().Recv().Type()))
	}
	return ""
}

func objectID(obj types.Object) string {
	id := "builtin."
	if obj.Pkg() != nil {
		id = catalog.Unvendor(obj.Pkg().Path()) + "."
	}
	if recv := receiverName(obj); recv != "" {
		id += recv + "."
	}
	return id + obj.Name()
}

func (l *lowerer) funcID(fn *ssa.Function) string {
	if parent := fn.Parent(); parent != nil {
		return l.funcID(parent) + fn.Name()[strings.LastIndexByte(fn.Name(), '$'):]
	}
	if obj := fn.Object(); obj != nil && !isInit(obj) {
		return objectID(obj)
	}
	return l.unit.Path + "." + fn.Name()
}

var mockName = regexp.MustCompile(`(?i)fake|mock`)

// addNamedTypes records method sets, so that calls through interfaces can be followed.
func (l *lowerer) addNamedTypes() {
	scope := l.Types.Scope()
	for _, name := range scope.Names() {
		obj, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || obj.IsAlias() || types.IsInterface(obj.Type()) || !l.hasOwnMethods(obj) {
			continue
		}
		named := ir.Named{
			Name: l.unit.Path + "." + name,
			Mock: l.isTestCode(obj.Pos()) || mockName.MatchString(name+filepath.Base(l.unit.Path)),
		}
		for sel := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
			fn := sel.Obj().(*types.Func)
			m := ir.Method{Name: fn.Name(), Sig: l.sig(fn.Signature())}
			t := obj.Type()
			for _, i := range sel.Index()[:len(sel.Index())-1] {
				path := fieldPath(t, i)
				t = pointee(t).Underlying().(*types.Struct).Field(i).Type()
				m.Via = append(m.Via, ir.Embed{Path: path, Type: l.typ(t)})
			}
			m.Callee = l.objectCallee(fn, fn.Signature(), t)
			named.Methods = append(named.Methods, m)
		}
		l.unit.Named = append(l.unit.Named, named)
	}
}

// hasOwnMethods reports whether a type may have methods with summaries: written by hand, or promoted to something that is no API type.
func (l *lowerer) hasOwnMethods(obj *types.TypeName) bool {
	named, ok := obj.Type().(*types.Named)
	if !ok {
		return false
	}
	for m := range named.Methods() {
		if !l.syntax.generated[l.Fset.File(m.Pos())] {
			return true
		}
	}
	s, ok := named.Underlying().(*types.Struct)
	return ok && catalog.KindIn(named) == "" && !l.syntax.generated[l.Fset.File(obj.Pos())] &&
		slices.ContainsFunc(slices.Collect(s.Fields()), (*types.Var).Embedded)
}

// isInit reports whether a function is one of a package's init functions, which all share a name.
func isInit(obj types.Object) bool { return obj.Name() == "init" && receiverName(obj) == "" }

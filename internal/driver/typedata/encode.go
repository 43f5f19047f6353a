package typedata

import (
	"encoding/binary"
	"go/constant"
	"go/types"
	"math/big"
	"slices"
)

// Encode returns the data for pkg, or false if the format cannot hold one of its types. idOf gives
// the name under which Decode will ask for another package, or "" for one that is not real.
func Encode(pkg *types.Package, idOf func(*types.Package) string) (data []byte, ok bool) {
	e := &encoder{pkg: pkg, packages: []*types.Package{nil, pkg}, seen: map[types.Type]int{}}
	for _, t := range predeclared {
		e.number(t)
	}
	imports := slices.DeleteFunc(slices.Clone(pkg.Imports()), func(p *types.Package) bool { return idOf(p) == "" })
	e.int(len(imports))
	for _, p := range imports {
		e.packageRef(p)
	}
	e.int(pkg.Scope().Len())
	for _, name := range pkg.Scope().Names() {
		e.object(pkg.Scope().Lookup(name))
	}
	for i := 0; i < len(e.named); i++ {
		e.int(e.named[i].NumMethods())
		for m := range e.named[i].Methods() {
			e.function(m)
		}
	}

	body := e.data
	e.data = nil
	e.string(pkg.Path())
	e.string(pkg.Name())
	e.int(len(e.packages) - 2)
	for _, p := range e.packages[2:] {
		e.string(idOf(p))
		e.failed = e.failed || idOf(p) == ""
	}
	return append(e.data, body...), !e.failed
}

type encoder struct {
	pkg      *types.Package
	data     []byte
	packages []*types.Package
	seen     map[types.Type]int
	count    int            // of the types that have a number
	named    []*types.Named // those of pkg, whose methods come last
	open     int            // named types whose definitions are being written
	failed   bool
}

func (e *encoder) int(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) bool(b bool) {
	if b {
		e.int(1)
	} else {
		e.int(0)
	}
}

func (e *encoder) string(s string) {
	e.int(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) packageRef(p *types.Package) {
	i := slices.Index(e.packages, p)
	if i < 0 {
		i, e.packages = len(e.packages), append(e.packages, p)
	}
	e.int(i)
}

func (e *encoder) name(obj types.Object) {
	e.packageRef(obj.Pkg())
	e.string(obj.Name())
}

func (e *encoder) number(t types.Type) {
	e.seen[t] = e.count
	e.count++
}

func (e *encoder) object(obj types.Object) {
	switch obj := obj.(type) {
	case *types.Const:
		e.int(tagConst)
		e.name(obj)
		e.typ(obj.Type())
		e.value(obj.Val())
	case *types.Var:
		e.int(tagVar)
		e.variable(obj)
	case *types.Func:
		e.int(tagFunc)
		e.function(obj)
	case *types.TypeName:
		e.int(tagTypeName)
		e.typ(obj.Type())
		t, ok := obj.Type().(declared)
		e.failed = e.failed || !ok || t.Obj() != obj
	}
}

func (e *encoder) value(v constant.Value) {
	e.int(int(v.Kind()))
	switch v.Kind() {
	case constant.Unknown:
	case constant.Bool:
		e.bool(constant.BoolVal(v))
	case constant.String:
		e.string(constant.StringVal(v))
	case constant.Int:
		e.string(v.ExactString())
	case constant.Float:
		_, fraction := constant.Val(v).(*big.Rat)
		e.bool(fraction)
		e.string(v.ExactString())
	case constant.Complex:
		e.value(constant.Real(v))
		e.value(constant.Imag(v))
	}
}

func (e *encoder) variable(v *types.Var) {
	e.name(v)
	e.typ(v.Type())
}

func (e *encoder) function(f *types.Func) {
	e.name(f)
	e.signature(f.Signature())
}

func (e *encoder) signature(s *types.Signature) {
	e.typeParams(s.RecvTypeParams())
	e.typeParams(s.TypeParams())
	// An interface without a name makes itself the receiver of its methods.
	received := s.Recv() != nil
	if received {
		_, literal := s.Recv().Type().(*types.Interface)
		received = !literal
	}
	if e.bool(received); received {
		e.variable(s.Recv())
	}
	for _, tuple := range []*types.Tuple{s.Params(), s.Results()} {
		e.int(tuple.Len())
		for v := range tuple.Variables() {
			e.variable(v)
		}
	}
	e.bool(s.Variadic())
}

func (e *encoder) typeParams(list *types.TypeParamList) {
	e.int(list.Len())
	for p := range list.TypeParams() {
		e.name(p.Obj())
		e.number(p)
	}
	for p := range list.TypeParams() {
		e.definition(p.Constraint())
	}
}

// declared is a named type or an alias.
type declared interface {
	types.Type
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

// typ writes a type in a place from which it could become a type argument. Instantiating works out
// an interface's methods for good, which is too soon if what it embeds is still being defined.
func (e *encoder) typ(t types.Type) {
	if i, ok := t.(*types.Interface); ok && i.NumEmbeddeds() > 0 && e.open > 0 {
		e.failed = true
	}
	e.definition(t)
}

func (e *encoder) definition(t types.Type) {
	if n, ok := e.seen[t]; ok {
		e.int(tagSeen)
		e.int(n)
		return
	}
	switch t := t.(type) {
	case *types.Named:
		e.declared(t, t.Origin())
		return
	case *types.Alias:
		e.declared(t, t.Origin())
		return
	case *types.Pointer:
		e.int(tagPointer)
		e.typ(t.Elem())
	case *types.Slice:
		e.int(tagSlice)
		e.typ(t.Elem())
	case *types.Array:
		e.int(tagArray)
		e.typ(t.Elem())
		e.data = binary.AppendUvarint(e.data, uint64(t.Len()))
	case *types.Map:
		e.int(tagMap)
		e.typ(t.Key())
		e.typ(t.Elem())
	case *types.Chan:
		e.int(tagChan)
		e.int(int(t.Dir()))
		e.typ(t.Elem())
	case *types.Struct:
		e.int(tagStruct)
		e.int(t.NumFields())
		for i := range t.NumFields() {
			e.variable(t.Field(i))
			e.bool(t.Field(i).Embedded())
			e.string(t.Tag(i))
		}
	case *types.Signature:
		e.int(tagSignature)
		e.signature(t)
	case *types.Interface:
		e.int(tagInterface)
		e.int(t.NumExplicitMethods())
		for m := range t.ExplicitMethods() {
			e.function(m)
		}
		e.int(t.NumEmbeddeds())
		for embedded := range t.EmbeddedTypes() {
			e.typ(embedded)
		}
		e.bool(t.IsImplicit())
	case *types.Union:
		e.int(tagUnion)
		e.int(t.Len())
		for term := range t.Terms() {
			e.bool(term.Tilde())
			e.typ(term.Type())
		}
	default:
		e.failed = true
	}
	e.number(t)
}

func (e *encoder) declared(t, origin declared) {
	obj := t.Obj()
	if t.TypeArgs().Len() > 0 {
		e.int(tagInstance)
		e.typ(origin)
		e.int(t.TypeArgs().Len())
		for arg := range t.TypeArgs().Types() {
			e.typ(arg)
		}
		e.number(t)
		return
	}
	if obj.Pkg() == nil || obj.Pkg().Scope().Lookup(obj.Name()) != obj {
		e.failed = true
		return
	}
	if obj.Pkg() != e.pkg {
		e.int(tagImported)
		e.name(obj)
		e.number(t)
		return
	}
	switch t := t.(type) {
	case *types.Named:
		e.int(tagNamed)
		e.name(obj)
		e.number(t)
		e.named = append(e.named, t)
		e.open++
		e.typeParams(t.TypeParams())
		e.definition(t.Underlying())
		e.open--
	case *types.Alias:
		// What an alias stands for may lead back to it through a named type, and then holds it once more.
		e.int(tagAlias)
		e.name(obj)
		e.typeParams(t.TypeParams())
		e.typ(t.Rhs())
		_, again := e.seen[t]
		e.failed = e.failed || again && t.TypeParams().Len() > 0
		e.number(t)
	}
}

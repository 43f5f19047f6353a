package typedata

import (
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"slices"
)

// Data is an encoded package of which only the start has been read.
type Data struct {
	Needs []string // the IDs of the other packages that it mentions

	path, name, body string
}

// Open reads the start of what Encode returned, or returns nil. The caller must rule out damage.
func Open(encoded []byte) *Data {
	defer func() { _ = recover() }()
	d := &decoder{data: string(encoded)}
	path, name, needs := d.string(), d.string(), list(d, d.string)
	return &Data{Needs: needs, path: path, name: name, body: d.data}
}

// Decode returns the package, or nil if the data does not fit the packages that it needs.
func (data *Data) Decode(byID func(id string) *types.Package) *types.Package {
	defer func() { _ = recover() }() // the constructors of go/types have no other way to object
	pkg := types.NewPackage(data.path, data.name)
	d := &decoder{data: data.body, packages: []*types.Package{nil, pkg}, seen: slices.Clone(predeclared)}
	for _, id := range data.Needs {
		d.packages = append(d.packages, byID(id))
	}
	pkg.SetImports(list(d, d.packageRef))
	for range d.int() {
		d.object()
	}
	for i := 0; i < len(d.named); i++ {
		for range d.int() {
			d.named[i].AddMethod(d.function())
		}
	}
	for _, b := range d.bounds {
		b.param.SetConstraint(b.constraint)
	}
	for _, t := range d.interfaces {
		t.Complete() // which makes it safe to share
	}
	pkg.MarkComplete()
	return pkg
}

// decoder mirrors encoder, method for method.
type decoder struct {
	data       string
	packages   []*types.Package
	seen       []types.Type
	named      []*types.Named
	interfaces []*types.Interface
	bounds     []bound
}

// bound is set last, since setting it looks into types that may not be defined yet.
type bound struct {
	param      *types.TypeParam
	constraint types.Type
}

func list[T any](d *decoder, read func() T) []T {
	all := make([]T, d.int())
	for i := range all {
		all[i] = read()
	}
	return all
}

func (d *decoder) uint64() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := d.data[0]
		d.data = d.data[1:]
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (d *decoder) int() int { return int(d.uint64()) }

func (d *decoder) bool() bool { return d.int() == 1 }

func (d *decoder) string() (s string) {
	n := d.int()
	s, d.data = d.data[:n], d.data[n:]
	return s
}

func (d *decoder) packageRef() *types.Package { return d.packages[d.int()] }

func (d *decoder) typeName() *types.TypeName {
	return types.NewTypeName(token.NoPos, d.packageRef(), d.string(), nil)
}

func (d *decoder) object() {
	var obj types.Object
	switch d.int() {
	case tagConst:
		obj = types.NewConst(token.NoPos, d.packageRef(), d.string(), d.typ(), d.value())
	case tagVar:
		obj = d.variable(types.PackageVar)
	case tagFunc:
		obj = d.function()
	case tagTypeName:
		obj = d.typ().(declared).Obj()
	}
	obj.Pkg().Scope().Insert(obj)
}

func (d *decoder) value() constant.Value {
	switch constant.Kind(d.int()) {
	case constant.Bool:
		return constant.MakeBool(d.bool())
	case constant.String:
		return constant.MakeString(d.string())
	case constant.Int:
		n, _ := new(big.Int).SetString(d.string(), 10)
		return constant.Make(n)
	case constant.Float:
		if d.bool() {
			fraction, _ := new(big.Rat).SetString(d.string())
			return constant.Make(fraction)
		}
		f, _ := new(big.Float).SetPrec(512).SetString(d.string()) // the precision of go/constant
		return constant.Make(f)
	case constant.Complex:
		return constant.BinaryOp(d.value(), token.ADD, constant.MakeImag(d.value()))
	default:
		return constant.MakeUnknown()
	}
}

func (d *decoder) variable(kind types.VarKind) *types.Var {
	v := types.NewVar(token.NoPos, d.packageRef(), d.string(), d.typ())
	v.SetKind(kind)
	return v
}

func (d *decoder) function() *types.Func {
	return types.NewFunc(token.NoPos, d.packageRef(), d.string(), d.signature())
}

func (d *decoder) signature() *types.Signature {
	recvParams := d.constrain(d.typeParams())
	typeParams := d.constrain(d.typeParams())
	var recv *types.Var
	if d.bool() {
		recv = d.variable(types.RecvVar)
	}
	return types.NewSignatureType(recv, recvParams, typeParams, d.tuple(types.ParamVar), d.tuple(types.ResultVar), d.bool())
}

func (d *decoder) tuple(kind types.VarKind) *types.Tuple {
	return types.NewTuple(list(d, func() *types.Var { return d.variable(kind) })...)
}

func (d *decoder) typeParams() []*types.TypeParam {
	return list(d, func() *types.TypeParam {
		p := types.NewTypeParam(d.typeName(), nil)
		d.seen = append(d.seen, p)
		return p
	})
}

func (d *decoder) constrain(params []*types.TypeParam) []*types.TypeParam {
	for _, p := range params {
		constraint := d.typ() // which may add bounds of its own
		d.bounds = append(d.bounds, bound{p, constraint})
	}
	return params
}

func (d *decoder) typ() types.Type {
	var t types.Type
	switch d.int() {
	case tagSeen:
		return d.seen[d.int()]
	case tagNamed:
		return d.namedType()
	case tagAlias:
		t = d.alias()
	case tagImported:
		t = d.packageRef().Scope().Lookup(d.string()).Type()
	case tagInstance:
		t, _ = types.Instantiate(nil, d.typ(), list(d, d.typ), false) // only validation returns errors
	case tagPointer:
		t = types.NewPointer(d.typ())
	case tagSlice:
		t = types.NewSlice(d.typ())
	case tagArray:
		t = types.NewArray(d.typ(), int64(d.uint64()))
	case tagMap:
		t = types.NewMap(d.typ(), d.typ())
	case tagChan:
		t = types.NewChan(types.ChanDir(d.int()), d.typ())
	case tagStruct:
		t = d.structType()
	case tagSignature:
		t = d.signature()
	case tagInterface:
		i := types.NewInterfaceType(list(d, d.function), list(d, d.typ))
		if d.bool() {
			i.MarkImplicit()
		}
		t, d.interfaces = i, append(d.interfaces, i)
	case tagUnion:
		t = types.NewUnion(list(d, func() *types.Term { return types.NewTerm(d.bool(), d.typ()) }))
	}
	d.seen = append(d.seen, t)
	return t
}

func (d *decoder) namedType() types.Type {
	t := types.NewNamed(d.typeName(), nil, nil)
	d.seen, d.named = append(d.seen, t), append(d.named, t)
	params := d.typeParams()
	t.SetTypeParams(params) // the constraints may instantiate t
	d.constrain(params)
	t.SetUnderlying(d.typ())
	return t
}

func (d *decoder) alias() types.Type {
	obj, params := d.typeName(), d.constrain(d.typeParams())
	t := types.NewAlias(obj, d.typ())
	t.SetTypeParams(params)
	if first := obj.Pkg().Scope().Insert(obj); first != nil {
		return first.Type()
	}
	return t
}

func (d *decoder) structType() types.Type {
	n := d.int()
	fields, tags := make([]*types.Var, n), make([]string, n)
	for i := range n {
		fields[i] = types.NewField(token.NoPos, d.packageRef(), d.string(), d.typ(), d.bool())
		tags[i] = d.string()
	}
	return types.NewStruct(fields, tags)
}

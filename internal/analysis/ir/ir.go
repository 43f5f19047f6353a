// Package ir defines function summaries: bodies reduced to the data and control flow that checks
// need, with library calls classified. They are plain data that refers to no syntax or types, so
// they travel between packages as facts.
package ir

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// Unit holds the summaries of one package.
type Unit struct {
	Path      string
	Funcs     []*Func
	Tables    []*Func  // each fills in the package variable that its ID names, which nothing else changes
	Changes   []string // the variables of other packages that this one changes
	Types     []Type
	Callees   []Callee
	Named     []Named
	Ifaces    [][]Method // the method sets of the interfaces that are called
	Bindings  []Binding
	Handlers  []Method // what this package's work queues call back: a method, or a function if Name is empty
	Lends     bool     // and they hand those the objects of a cache, uncopied
	Statuses  []string // kinds that are marked as having a status subresource
	Roots     []string // kinds whose CRD is generated from their markers
	Defaulted []string // fields, as "Type.Field", that are marked as having a default

	byID   map[string]*Func
	named  map[string]*Named
	tables map[string]*Func
}

// Func is the summary of a function or closure.
type Func struct {
	ID     string // "import/path.Name" or "import/path.Type.Name", with "$1" after it for a closure
	Name   string // of the enclosing declaration: "Name" or "Type.Name"
	Recv   string // that declaration's receiver type
	Pos    source.Pos
	Sig    uint32
	Params int32 // Code starts with the parameters, then the captured variables
	Frees  int32
	Code   []Instr
	Blocks []Block // in reverse postorder, with each loop before what follows it
	Entry  catalog.Entry
	Does   Does
	Test   bool
	Method bool

	Unit *UnitRef

	once   sync.Once
	graph  *Graph
	source *Func // of an unrolled function
}

// UnitRef leads from a function back to its unit, and is left out of the encoding.
type UnitRef struct{ *Unit }

// GobEncode encodes nothing: Unit.Link restores the reference.
func (*UnitRef) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode is the inverse of GobEncode.
func (*UnitRef) GobDecode([]byte) error { return nil }

// Does is a set of things that a function may do, itself or through the functions that it names.
type Does uint8

// The members of Does.
const (
	Writes Does = 1 << iota
	Reads
	Registers // a controller, a timer or an event handler
	Dequeues
	Dispatches // calls through a project's interface or a function value
	Mutates    // changes memory that it did not make
)

// Block is a run of instructions. An If goes to Succs[0] when true.
type Block struct {
	Start, End   int32
	Succs, Preds []int32
}

// Op is the kind of an instruction.
type Op uint8

// The instructions. Each yields at most one value, which others name by its index in Code.
const (
	Param   Op = iota
	Const      // Text is the value, or Nil
	Global     // the address of the variable that Text names
	Closure    // the function Ref, with Args bound
	Alloc      // new memory
	Pack       // a slice of Args, as a variadic call makes
	Field      // the address of path Text in Args[0]
	Index      // the address of element Args[1] of Args[0]
	Project    // path Text of the struct or array Args[0]
	Lookup     // element Args[1] of the map Args[0]
	Load       // Text names the field or variable, if it holds a function, a table of them or an interface
	Store      // *Args[0] = Args[1]
	Put        // Args[0][Args[2]] = Args[1]
	Phi
	Binary // Text is the operator
	Not
	Derive // a conversion or other function of Args; Text is the operator or the new type, if it has just one operand
	Alias  // the same memory under another type, or a part of a slice
	Assert
	Extract // result Ref of Args[0]
	Append
	Call    // of the function Ref
	CallVar // of the value Args[0]
	Next    // (ok, key, value) of the map Args[0]
	Wait    // a receive or a select
	Send
	If
	Return
	RunDefers
	Stop // a panic
	Jump
)

// Nil is the Text of a Const that is nil or a zero struct.
const Nil = "nil"

// Part is the Text of an Alias that cuts something off a slice.
const Part = "part"

// Flag is a set of details of an instruction.
type Flag uint32

// The flags.
const (
	Deferred Flag = 1 << iota
	Spawned
	Bare     // a call that is a statement of its own
	Blank    // a call whose last result goes to _
	Assigned // a call whose last result goes to a variable
	Shadows  // and that variable hides an outer one that is read later
	CommaOK
	Bound         // a Closure that is a method value
	Literal       // a Store or Put that builds a composite literal
	IsResult      // an Alloc that holds a result of the function
	Shortcut      // a call that is the right operand of ||, after a call or a variable
	Yield         // a Closure that is the body of a range over a function
	TwoTypes      // a comparison whose operands have different types
	Settled       // an Alloc, or a Load or Project of a field, whose memory is set only where it is made
	Picks         // an If that chooses among the copies of an unrolled loop's body
	PrintsAddress // a call of fmt that puts the address of a pointer in its text
)

// Instr is one instruction.
type Instr struct {
	Op             Op
	Flags          Flag
	Block          int32
	Type           int32
	Ref            int32
	Args           []int32
	Text           string // for a call, how the source spells the callee
	Line, Col, Len int32
}

// Shape is the underlying sort of a type.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	Bool
	Struct // or array
	Tuple
	Pointer
	Slice
	Map
	Function
	Interface // or type parameter
)

// Type is what the engine needs to know of a type.
type Type struct {
	Shape     Shape
	Name      string // of the type, or of what it points to
	Elem      string // likewise, for the elements of a slice
	Kind      string // the API kind that it is, points to, lists or informs about
	Sig       uint32 // of a function type
	Object    bool   // it is one API object, or points to one
	Text      bool   // a string
	Integer   bool
	Error     bool
	Result    bool // a reconciler's result
	Caching   bool // a client whose reads are cached
	Predicate bool
	Pointers  bool // == on it compares a pointer
	Maps      catalog.MapContent
}

// Refers reports whether a value of the type can lead to memory.
func (t *Type) Refers() bool { return t.Shape >= Pointer && t.Shape != Function && !t.Error }

// Callee is a function that is called or used as a value.
type Callee struct {
	ID     string
	Pkg    string
	Name   string
	Sig    uint32
	Iface  int32 // for an interface's method, one more than its index in Ifaces
	Fails  bool  // its last result is an error
	Effect catalog.Effect
}

// Named is a concrete type with methods.
type Named struct {
	Name    string
	Mock    bool // test code, a fake or a mock
	Methods []Method
}

// Method is a member of a method set. Sig is zero where type parameters leave it open.
type Method struct {
	Name   string
	Sig    uint32
	Callee int32
	Via    []Embed
}

// Matches reports whether m can implement want.
func (m Method) Matches(want Method) bool {
	return m.Name == want.Name && (m.Sig == want.Sig || m.Sig == 0 || want.Sig == 0)
}

// Embed is a step through an embedded field.
type Embed struct {
	Path string
	Type int32
}

// Binding says what a package stores in a field or variable that holds a function or a client.
type Binding struct {
	Name    string // "import/path.Type.Field" or "import/path.Var"
	Callee  int32
	Bound   bool
	Made    bool   // what is stored is the function that Callee returns
	Manager string // of a client that Callee wraps
	Relays  string // in place of Callee: what is stored is the parameter of this name
}

// ParamName is the Name of the bindings for the arguments that one parameter of a function gets.
func ParamName(funcID string, index int) string { return funcID + "#" + strconv.Itoa(index) }

// EntryName is the Name of the bindings for a table's entries, or for one field of them.
func EntryName(table, field string) string { return table + "[]" + strings.TrimPrefix(field, ".") }

// Link builds the unit's indexes. It must be called before the unit is used.
func (u *Unit) Link() {
	ref := &UnitRef{u}
	u.byID = make(map[string]*Func, len(u.Funcs))
	for _, f := range u.Funcs {
		f.Unit = ref
		u.byID[f.ID] = f
	}
	u.tables = make(map[string]*Func, len(u.Tables))
	for _, f := range u.Tables {
		f.Unit = ref
		u.tables[f.ID] = f
	}
	u.named = make(map[string]*Named, len(u.Named))
	for i := range u.Named {
		u.named[u.Named[i].Name] = &u.Named[i]
	}
}

// Func returns the function with the given ID, or nil.
func (u *Unit) Func(id string) *Func { return u.byID[id] }

// TypeOf returns the type of an instruction's value.
func (f *Func) TypeOf(i int32) *Type { return &f.Unit.Types[f.Code[i].Type] }

// CalleeOf returns the function that an instruction names, or nil.
func (f *Func) CalleeOf(i int32) *Callee {
	if in := &f.Code[i]; in.Op == Call || in.Op == Closure {
		return &f.Unit.Callees[in.Ref]
	}
	return nil
}

// RoleOf returns the role of a call to a named function.
func (f *Func) RoleOf(i int32) catalog.Role {
	if f.Code[i].Op != Call {
		return catalog.Unknown
	}
	return f.CalleeOf(i).Effect.Role
}

// PosOf returns where an instruction stands, or else where the function does.
func (f *Func) PosOf(i int32) source.Pos {
	if in := &f.Code[i]; in.Line > 0 {
		return source.Pos{File: f.Pos.File, Line: in.Line, Col: in.Col, Len: in.Len}
	}
	return f.Pos
}

// IsClosure reports whether the function is a literal.
func (f *Func) IsClosure() bool { return len(f.ID) != len(f.Unit.Path)+1+len(f.Name) }

// Calls reports whether the function itself makes a call with the given role.
func (f *Func) Calls(role catalog.Role) bool {
	for i := range int32(len(f.Code)) {
		if f.RoleOf(i) == role {
			return true
		}
	}
	return false
}

// Base returns the pointer that an address is an offset from.
func (f *Func) Base(addr int32) int32 {
	for f.Code[addr].Op == Field || f.Code[addr].Op == Index {
		addr = f.Code[addr].Args[0]
	}
	return addr
}

// Gives reports whether some return of the function has results, of which the first and the last pass a test.
func (f *Func) Gives(test func(first, last *Type) bool) bool {
	return slices.ContainsFunc(f.Code, func(in Instr) bool {
		return in.Op == Return && len(in.Args) > 0 && test(f.TypeOf(in.Args[0]), f.TypeOf(in.Args[len(in.Args)-1]))
	})
}

// Names reports whether a package is the unit's own, or one whose functions it uses.
func (u *Unit) Names(pkg string) bool {
	return u.Path == pkg || slices.ContainsFunc(u.Callees, func(c Callee) bool { return c.Pkg == pkg })
}

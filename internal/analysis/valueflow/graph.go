// Package valueflow composes function bodies into traces. A trace starts at one function and follows
// its calls, each in its own context, recording what is read, changed, compared and written, and under
// which conditions. It holds no opinion on what is right; once built, a trace never changes.
package valueflow

import (
	"cmp"
	"go/types"
	"maps"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Graph is what one function and its callees do. Each list is in the order of execution.
type Graph struct {
	Root       *Frame
	Writes     []*Write
	Stores     []*Store
	Compares   []*Value // each has the two operands first in Args
	Calls      []*Call  // those to library functions with a role of their own
	Rebuilt    []*Value // the copies that the getters of Unstructured objects return
	Unfollowed []*Call  // those of which nothing is known
	Ran        map[*ir.Func]bool

	Limited map[tristate.Gap]bool // every limit that the trace, or a question about it, has passed
	Hidden  []tristate.Gap        // those behind which there may be a write

	TypeOf     func(kind string) types.Type      // see Env
	HasDefault func(typeName, field string) bool // see ir.Library
	Body       func(*ir.Callee) *ir.Func         // likewise

	memos map[any]any
}

// Frame is one call of a function.
type Frame struct {
	Graph  *Graph
	Fn     *ir.Func
	Parent *Frame
	Call   *Call // nil for the root
	Mode   Mode
	Depth  int

	values   []*Value
	err      *Value // the error that it returns, or nil
	calls    map[int32]*Call
	exits    []uint8 // for each block, the set of its successors that can be taken
	ends     []int32 // for each block, where it ends in the order of the trace
	ended    int32   // for the root: what comes later happens after it has returned
	Requeues bool
	Returns  bool

	inherited *premise           // the latest of the call's premises
	premises  []*premise         // the latest for each block, once the frame has any of its own
	required  map[int32]*premise // those that begin at a block
}

// Value returns what an instruction has yielded, or nil if it did not run.
func (f *Frame) Value(i int32) *Value { return f.values[i] }

// Inputs returns the arguments and the captured variables.
func (f *Frame) Inputs() []*Value { return f.values[:f.Fn.Params+f.Fn.Frees] }

// CallAt returns the call that an instruction has made, if it was followed or has a role of its own.
func (f *Frame) CallAt(i int32) *Call { return f.calls[i] }

// Completes reports whether a block can run to its end.
func (f *Frame) Completes(b int32) bool { return f.exits[b] != 0 }

// Mode says how a frame comes to run.
type Mode uint8

// The modes.
const (
	Direct      Mode = iota
	Alternative      // one of the functions that a dynamic call may reach
	Retried          // by a retry helper
	Mutator          // by a helper that reads first and writes afterwards
	Timed            // by a timer, again and again
	Spawned          // in a goroutine
	Handler          // by an informer
	Each             // as the body of a range over an iterator of the library
	Callback         // by a function whose body is not known: any number of times, at any time
)

// IsInline reports whether a frame is the very function that its call names or may reach, and runs then and there.
func (m Mode) IsInline() bool { return m == Direct || m == Alternative }

// Point is one execution of an instruction.
type Point struct {
	F   *Frame
	I   int32
	seq int32
}

// IsValid reports whether p is a point at all.
func (p Point) IsValid() bool { return p.F != nil }

// Seq returns p's place in the order of its trace.
func (p Point) Seq() int32 { return p.seq }

// Instr returns the instruction at p.
func (p Point) Instr() *ir.Instr { return &p.F.Fn.Code[p.I] }

// Pos returns where p stands in the source, which is invalid if p is.
func (p Point) Pos() source.Pos {
	if !p.IsValid() {
		return source.Pos{}
	}
	return p.F.Fn.PosOf(p.I)
}

// Func names the declaration in which p stands.
func (p Point) Func() string { return p.F.Fn.Name }

// Caller returns the call through which p's frame runs, which is invalid in the root.
func (p Point) Caller() Point {
	if p.F.Call == nil {
		return Point{}
	}
	return p.F.Call.At
}

// Stack yields p and then the calls that lead to it, the innermost first.
func (p Point) Stack(yield func(Point) bool) {
	for p.IsValid() && yield(p) {
		p = p.Caller()
	}
}

// Within reports whether p lies in the frame or in one of its callees.
func (p Point) Within(f *Frame) bool {
	g := p.F
	for g != nil && g.Depth > f.Depth {
		g = g.Parent
	}
	return g == f
}

// Name returns how the source spells the call at p.
func (p Point) Name() string { return cmp.Or(p.Spelling(), "the call") }

// Spelling is like Name, but is empty if p is no call that the source spells out.
func (p Point) Spelling() string {
	if in := p.Instr(); in.Op == ir.Call || in.Op == ir.CallVar {
		return in.Text
	}
	return ""
}

// Call is one execution of a call.
type Call struct {
	At     Point
	Callee *ir.Callee // nil if it is not known
	Effect catalog.Effect
	Args   []*Value // the receiver first
	Result *Value
	Frames []*Frame
	Write  *Write

	Predicate *Predicate // of a watch, a filter or an event handler
	Copier    *ir.Func   // of a read from a cache: a wrapper that may be called in its place, and copies

	onCreate *Predicate // like Predicate, for a new object; only in the trace of a test

	cut   *tristate.Gap // why a function that it reaches was not entered
	given *premise      // of the frame that it is about to start, if that is for one item of a list
}

// Names reports whether the function that is called is in a set. The call may be nil.
func (c *Call) Names(set catalog.Names) bool {
	return c != nil && c.Callee != nil && set.Has(c.Callee.ID)
}

// Arg returns the argument in a slot, or nil.
func (c *Call) Arg(s catalog.Slot) *Value {
	if s == 0 || int(s) > len(c.Args) {
		return nil
	}
	return c.Args[s-1]
}

// Operands returns the arguments other than the receiver and a context before them, or else the receiver.
func (c *Call) Operands() []*Value {
	if c.Effect.First == 0 || int(c.Effect.First) > len(c.Args) {
		return c.Args
	}
	return c.Args[c.Effect.First-1:]
}

// Rest returns the variadic arguments, and whether that is all of them.
func (c *Call) Rest() (args []*Value, complete bool) {
	rest := c.Arg(c.Effect.Rest)
	if rest == nil {
		return nil, true
	}
	complete = true
	var appends []*Value
	var add func(v *Value)
	add = func(v *Value) {
		for _, leaf := range v.Leaves() {
			switch {
			case leaf.Is == Packed:
				args = append(args, leaf.Args...)
			case slices.Contains(appends, leaf):
			case leaf.Is == Appended:
				appends = append(appends, leaf)
				add(leaf.Args[0])
				add(leaf.Args[1])
			case leaf.Is != Constant:
				elems := leaf.elements()
				args, complete = append(args, elems...), complete && len(elems) > 0
			}
		}
	}
	add(rest)
	return args, complete
}

// ValueKind is the way in which a value comes about.
type ValueKind uint8

// The kinds of value.
const (
	Constant  ValueKind = iota
	Input               // handed to the root, or to a callback
	Address             // of Locs
	Snapshot            // a struct: what Locs held at At
	Loaded              // one of Args, stored in From at the matching point of Via
	Initial             // what From held before any store; Args[0] is where the memory came from
	Joined              // one of Args, chosen at the matching point of Via
	Derived             // a function of Args
	OrderFree           // a function of Args that keeps neither their order nor their time
	Binary              // Text is the operator
	Negated
	Compared     // by a library function
	Changed      // a helper's word on whether it changed something
	ConditionSet // a condition put in by a helper that keeps the old time
	Fetched      // read from the server or a cache
	Reply        // the answer to a write
	Failure      // an error
	Opaque       // the result or the work of a call that was not followed
	Function
	Tuple
	Packed
	Appended
)

// Value is a node in the graph of where values come from.
type Value struct {
	Is   ValueKind
	Type *ir.Type
	At   Point
	Text string
	Args []*Value
	Via  []Point
	Locs []Loc // what it points to; for a struct, where it is
	From []Loc
	Key  *Value // of a lookup in a map
	Call *Call

	target  *ir.Target    // of a Function
	cut     *tristate.Gap // of an Opaque value that a limit has cut off
	item    *itemPart     // of an Address in the item of a round
	gathers bool          // a function that puts what it is handed in Locs
	final   bool          // Loaded from a field that is set only where its struct is made
	grows   bool          // Joined at a loop's header, where later rounds add to it
	partial bool          // Joined from the returns that succeed, though there are others
}

// Role returns the role of the library call that made the value.
func (v *Value) Role() catalog.Role {
	if v.Call == nil {
		return catalog.Unknown
	}
	return v.Call.Effect.Role
}

// Walk yields the frame and all below it.
func (f *Frame) Walk(yield func(*Frame) bool) { f.walk(yield) }

func (f *Frame) walk(yield func(*Frame) bool) bool {
	if !yield(f) {
		return false
	}
	for _, i := range slices.Sorted(maps.Keys(f.calls)) {
		for _, g := range f.calls[i].Frames {
			if !g.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Start returns a point that stands for the function as a whole.
func (f *Frame) Start() Point { return Point{F: f} }

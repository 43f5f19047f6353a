package valueflow

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Load returns what a path below some places holds at a point.
func Load(locs []Loc, path field.Path, at Point) *Value {
	return load(locate(locs, path, at, 0), anyType, at, 0)
}

// reading is one question about memory. Past its limits, the answer is unknown.
type reading struct {
	work  int
	final bool // it is about a field that is set only where its struct is made
}

func locate(locs []Loc, path field.Path, at Point, depth int) []Loc {
	return new(reading).locate(locs, path, at, depth)
}

func load(locs []Loc, t *ir.Type, at Point, depth int) *Value {
	return new(reading).load(locs, t, at, depth)
}

func project(v *Value, path field.Path, t *ir.Type, depth int) *Value {
	return new(reading).project(v, path, t, depth)
}

// spend counts work, since each copy that a load sees through may fan out.
func (r *reading) spend(work, depth int, at Point) *tristate.Gap {
	r.work += work
	return cmp.Or(at.Limit(tristate.Copies, depth), at.Limit(tristate.LoadWork, r.work))
}

// locate follows a path, and any pointers along it, from some places.
func (r *reading) locate(locs []Loc, path field.Path, at Point, depth int) []Loc {
	for {
		head, rest, found := path.Cut(field.Star)
		locs = sub(locs, head)
		if !found {
			return locs
		}
		locs, path = r.load(locs, anyType, at, depth+1).Locs, rest
	}
}

func (r *reading) load(locs []Loc, t *ir.Type, at Point, depth int) *Value {
	if t.Shape == ir.Struct {
		return &Value{Is: Snapshot, Type: t, At: at, Locs: locs}
	}
	if len(locs) == 0 {
		return Unknown
	}
	if gap := r.spend(len(locs), depth, at); gap != nil {
		return lost(gap)
	}
	if len(locs) > 1 {
		depth++ // so that fanning out cannot go on for long
	}
	v := &Value{Is: Loaded, Type: t, At: at, From: locs, final: r.final}
	for _, l := range locs {
		if !r.addStored(v, l, depth) {
			if first := r.initial(l, t, at, depth); first != nil {
				v.addFirst(first, l)
			}
		}
	}
	if len(v.Args) == 1 && v.Args[0].Is == Initial && len(locs) == 1 && v.Args[0].From[0] == locs[0] {
		return v.Args[0]
	}
	return v
}

// addFirst adds what a place held before any store. The functions that appends have put in a list are kept
// side by side, so that no length of it makes too many joins.
func (v *Value) addFirst(first *Value, l Loc) {
	if v.Type.Shape != ir.Function || !first.IsChoice() || !l.Path.Has(field.Elem) {
		v.add(first, Point{})
		return
	}
	for k, a := range first.Args {
		v.add(a, first.Via[k])
	}
}

// addStored adds what the stores to a place may have left there, and reports whether one of them surely did.
func (r *reading) addStored(v *Value, l Loc, depth int) bool {
	for s := range l.Over(v.At) {
		rest, ok := s.Covers(l.Path)
		removesEntry := s.How == Merge && s.Key != nil && rest != field.Whole // which sets no field of another
		if !ok || removesEntry || !Reaches(s.At, v.At) {
			continue
		}
		switch {
		case r.exceedsBudget(v, s):
			return true
		case s.IsDeep():
			v.add(partOf(s.Value, l, v.Type, v.At), s.At)
		default:
			v.add(r.project(s.Value, rest, v.Type, depth+1), s.At)
		}
		if s.Replaces(v.At) {
			return true
		}
	}
	return false
}

// exceedsBudget counts the store next as work of the load v. Past the limit it adds a value that stands for the rest,
// and returns true. All that may be called is kept, and so is each entry of a table that is written out.
func (r *reading) exceedsBudget(v *Value, next *Store) bool {
	hasMethods := v.Type.Shape == ir.Interface && v.Type.Name != "" && !v.Type.Error
	inTable := next.How == Literal && next.Key != nil
	if v.Type.Shape == ir.Function || hasMethods || inTable {
		return false
	}
	gap := cmp.Or(r.spend(1, 0, v.At), v.At.Limit(tristate.LoadWork, len(v.Args)*next.Loc.Object.getValueCost()))
	switch {
	case gap == nil:
		return false
	case len(v.Args) > 0 && v.Args[len(v.Args)-1].cut != nil:
	case v.Type.Refers():
		v.add(beyond(gap), Point{})
	default:
		v.add(lost(gap), Point{})
	}
	return true
}

// getValueCost returns how much of a load's budget each value from o takes. The cost rises with the values that o
// has yielded, so that n loads of n stores do not yield n*n values. Its maximum leaves each load a constant share.
func (o *Object) getValueCost() int {
	const valuesPerIncrement, maximumCost = 256, 80
	return min(1+o.loadedCount/valuesPerIncrement, maximumCost)
}

// countLoadedValues charges a load of the trace to the objects that it reads, unless it has few values.
// Queries charge nothing, so their order does not matter.
func (v *Value) countLoadedValues() {
	if v.Is == Loaded && len(v.Args) > short {
		for _, l := range v.From {
			l.Object.loadedCount += len(v.Args) - short
		}
	}
}

// partOf returns the part at l of memory that came from origin.
func partOf(origin *Value, l Loc, t *ir.Type, at Point) *Value {
	v := &Value{Is: Initial, Type: t, At: at, From: []Loc{l}, Args: []*Value{origin}}
	if t.Refers() {
		v.Locs = []Loc{l.Sub(field.Star)}
	}
	return v
}

// initial returns what a place holds before any store, or nil if it is an element that does not exist then.
func (r *reading) initial(l Loc, t *ir.Type, at Point, depth int) *Value {
	o := l.Object
	switch {
	case o.Source != nil:
		v := r.load(r.locate(o.Source, l.Path, o.At, depth), t, o.At, depth+1)
		if o.Deep {
			return partOf(v, l, t, at)
		}
		return v
	case o.From != nil && o.From.Is == Packed:
		v := &Value{Is: Joined, Type: t, At: at}
		for _, a := range o.From.Args {
			v.add(r.project(a, l.Path.After(field.Elem), t, depth+1), Point{})
		}
		return v
	case o.From != nil:
		return partOf(o.From, l, t, at)
	case l.Path.EndsIn(field.Elem):
		return nil
	}
	return &Value{Is: Constant, Type: t, At: at, Text: ir.Nil}
}

// project returns a field of a struct value.
func (r *reading) project(v *Value, path field.Path, t *ir.Type, depth int) *Value {
	if path == "" {
		return v
	}
	switch gap := r.spend(1, depth, v.At); {
	case gap != nil:
		return lost(gap)
	case v.Is == Constant:
		return &Value{Is: Constant, Type: t, At: v.At, Text: ir.Nil}
	case v.IsChoice():
		out := &Value{Is: Joined, Type: t, At: v.At, grows: v.grows, partial: v.Is == Loaded && !r.final && !v.isClosed() || v.partial}
		for i, a := range v.Args {
			out.add(r.project(a, path, t, depth+bits.Len(uint(len(v.Args)))), v.Via[i])
		}
		return out
	case len(v.Locs) == 0 || v.Is == ConditionSet:
		return &Value{Is: Derived, Type: t, At: v.At, Args: []*Value{v}}
	}
	return r.load(sub(v.Locs, path), t, v.At, depth)
}

// IsSorted reports whether the elements of the slice v get sorted, at any time.
func (v *Value) IsSorted() bool {
	return slices.ContainsFunc(v.Locs, Loc.IsSorted)
}

// IsSorted reports whether the elements at a place get sorted, at any time.
func (l Loc) IsSorted() bool { return slices.Contains(l.Object.sorted, l.Path) }

// Locate returns the places that a path, and any pointers along it, leads to from some others.
func Locate(locs []Loc, path field.Path, at Point) []Loc { return locate(locs, path, at, 0) }

// Part returns the struct at a path in the struct v.
func (v *Value) Part(path field.Path) *Value { return project(v, path, structType, 0) }

// Callee returns the function that a Function value is.
func (v *Value) Callee() *ir.Callee { return v.target.Callee }

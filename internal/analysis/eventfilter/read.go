package eventfilter

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// OfWatch returns what the predicates and handlers of a call let through, for objects of a kind.
func OfWatch(c *valueflow.Call, kind string) Filter {
	if c.Predicate == nil {
		return always
	}
	return ofPredicate(c.Predicate, kind, true, c.At)
}

// OfHandler returns the updates for which an informer's handler asks for a pass.
func OfHandler(c *valueflow.Call, kind string) (f Filter) {
	switch {
	case c.IgnoresUpdates():
		return nil
	case c.Predicate == nil:
		return always
	}
	return OfWatch(c, kind)
}

// ofPredicate returns the ways in which a predicate gives an answer.
func ofPredicate(p *valueflow.Predicate, kind string, answer bool, at valueflow.Point) Filter {
	switch p.Is {
	case valueflow.OnChange:
		return changeOf(paths(p.Fields), answer, false)
	case valueflow.Selector:
		return always
	case valueflow.Decider:
		return newReader(p.Frame, kind).returns(answer)
	case valueflow.Enqueuer:
		return newReader(p.Frame, kind).enqueues()
	case valueflow.Unread:
		return unread
	}
	needsAll := answer != (p.Is == valueflow.AnyOf)
	f := map[bool]Filter{true: always}[needsAll]
	for _, part := range p.Parts {
		if ways := ofPredicate(part, kind, answer != (p.Is == valueflow.NoneOf), at); needsAll {
			f = bounded(f.And(ways), at)
		} else {
			f = bounded(f.Or(ways), at)
		}
	}
	return f
}

func paths(names []string) (fields []field.Path) {
	for _, name := range names {
		fields = append(fields, field.Path(name))
	}
	return fields
}

// changeOf returns the ways in which one of some fields differs, or in which none does.
func changeOf(fields []field.Path, differs, partly bool) Filter {
	f := map[bool]Filter{false: always}[differs]
	for _, path := range fields {
		if test := (Filter{{Tests: []Test{{path, differs, partly}}}}); differs {
			f = f.Or(test)
		} else {
			f = f.And(test)
		}
	}
	return f
}

func bounded(f Filter, at valueflow.Point) Filter {
	if at.Limit(tristate.FilterWays, len(f)) != nil {
		return unread
	}
	return f
}

// reader works out the conditions in one function that has run on an update, and in its callees.
type reader struct {
	update
	top    *valueflow.Frame
	values map[outcome]Filter
	blocks map[block]Filter
}

type outcome struct {
	value *valueflow.Value
	is    bool
}

type block struct {
	frame *valueflow.Frame
	index int32
}

func newReader(top *valueflow.Frame, kind string) *reader {
	return &reader{updateIn(top, kind), top, map[outcome]Filter{}, map[block]Filter{}}
}

// returns lists the ways in which the function gives an answer.
func (r *reader) returns(answer bool) (f Filter) {
	fn := r.top.Fn
	for b := range int32(len(fn.Blocks)) {
		if ret := fn.Last(b, ir.Return); ret >= 0 && r.top.Completes(b) {
			f = f.Or(r.reaches(r.top, b).And(r.yields(r.top.Value(fn.Code[ret].Args[0]), answer)))
		}
	}
	return bounded(f, r.top.Start())
}

// enqueues lists the ways in which the function adds to a queue. If it does so out of sight, any comparison may be in the way.
func (r *reader) enqueues() (f Filter) {
	var branches Filter
	seen := false
	for frame := range r.top.Walk {
		for i := range int32(len(frame.Fn.Code)) {
			in := &frame.Fn.Code[i]
			if c := frame.CallAt(i); c != nil && c.Effect.Role == catalog.Requeue {
				f, seen = bounded(f.Or(r.runs(c.At, r.top)), c.At), true
			} else if in.Op == ir.If && frame.Completes(in.Block) {
				branches = append(branches, r.takes(frame, ir.Edge{Block: in.Block, Taken: true})...)
			}
		}
	}
	switch {
	case seen:
		return f
	case branches.compares():
		return unread
	}
	return always
}

// runs lists the ways from the start of a frame to a point.
func (r *reader) runs(at valueflow.Point, from *valueflow.Frame) Filter {
	f := always
	for p := range at.Stack {
		if f = bounded(f.And(r.reaches(p.F, p.Instr().Block)), at); p.F == from {
			break
		}
	}
	return f
}

// reaches lists the ways from the start of a frame to one of its blocks, when nothing fails.
func (r *reader) reaches(frame *valueflow.Frame, b int32) Filter {
	g := frame.Fn.Graph()
	if g.Always(b) {
		return always
	}
	f, known := r.blocks[block{frame, b}]
	if known {
		return f
	}
	for _, e := range g.GetSuccessDependences(b) {
		if e.Block < b && !isEmptySearch(valueflow.Cond{F: frame, Edge: e}, b) {
			f = bounded(f.Or(r.reaches(frame, e.Block).And(r.takes(frame, e))), frame.Start())
		}
	}
	r.blocks[block{frame, b}] = f
	return f
}

// isEmptySearch reports whether a branch leads to a block only by skipping a loop whose body has a say in that.
func isEmptySearch(c valueflow.Cond, b int32) bool {
	loop, isLoop := c.Loop()
	g := c.F.Fn.Graph()
	return isLoop && !g.Contains(loop.Loop, b) && slices.ContainsFunc(g.GetSuccessDependences(b), func(e ir.Edge) bool {
		return e.Block != c.Block && g.Contains(loop.Loop, e.Block)
	})
}

func (r *reader) takes(frame *valueflow.Frame, e ir.Edge) Filter {
	switch c := (valueflow.Cond{F: frame, Edge: e}); {
	case !frame.Takes(e):
		return nil
	case frame.IsFolded(e), c.IsLoop():
		return always
	default:
		return r.yields(c.Value(), e.Taken)
	}
}

// yields lists the ways in which a boolean comes to have a value.
func (r *reader) yields(v *valueflow.Value, is bool) Filter {
	if v == nil {
		return unread
	}
	f, known := r.values[outcome{v, is}]
	if known {
		return f
	}
	r.values[outcome{v, is}] = nil // a loop's flag that leads back to itself adds no way
	switch {
	case v.Is == valueflow.Constant:
		f = map[bool]Filter{true: always}[(v.Text == "true") == is]
	case v.Is == valueflow.Negated:
		f = r.yields(v.Args[0], !is)
	case v.IsChoice() && len(v.Args) == 1:
		f = r.yields(v.Args[0], is)
	case v.Is == valueflow.Joined && !slices.Contains(v.Via, valueflow.Point{}):
		for i, arg := range v.Args {
			f = bounded(f.Or(r.chooses(v, v.Via[i]).And(r.yields(arg, is))), v.At)
		}
	default:
		f = r.test(v, is)
	}
	r.values[outcome{v, is}] = f
	return f
}

// chooses lists the ways in which a join takes the value that comes from a return, or from the end of a block.
func (r *reader) chooses(join *valueflow.Value, via valueflow.Point) Filter {
	b := via.Instr().Block
	f := r.reaches(via.F, b)
	if via.Instr().Op == ir.If {
		return f.And(r.takes(via.F, ir.Edge{Block: b, Taken: via.F.Fn.Blocks[b].Succs[0] == join.At.Instr().Block}))
	}
	return f
}

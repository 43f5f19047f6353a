package valueflow

import (
	"cmp"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// framePoint is a point as one of the frames that lead to it sees it.
type framePoint struct {
	frame        *Frame
	via          *Frame // the callee in which the point lies
	block, instr int32
	late         bool // deferred to the frame's end
	sure         bool // the instruction, if it succeeds, always gets to the point
	failing      bool // the instruction returns an error after the point
}

func (p Point) spot() framePoint {
	in := p.Instr()
	return framePoint{frame: p.F, block: in.Block, instr: p.I, late: in.Flags&ir.Deferred != 0 || p.seq > p.F.ended && p.F.ended > 0, sure: true}
}

func (s framePoint) up() framePoint {
	f := s.frame
	out := f.Call.At.spot()
	out.via = f
	out.sure = s.sure && (f.Mode == Direct || f.Mode == Retried || f.Mode == Mutator) && f.Always(s.block)
	out.failing = f.Mode == Direct && !s.late && f.Fn.Graph().AlwaysReturnsError(s.resumesAt())
	if s.failing && !out.failing {
		_, out.failing = f.Fn.OnError(s.instr)
	}
	return out
}

// resumesAt returns the block in which the frame goes on after the point.
func (s framePoint) resumesAt() int32 {
	if s.failing {
		if b, _ := s.frame.Fn.OnError(s.instr); b >= 0 {
			return b
		}
	}
	return s.block
}

// meet lifts two points to the innermost frame that holds both.
func meet(a, b Point) (x, y framePoint) {
	x, y = a.spot(), b.spot()
	for x.frame != y.frame {
		if x.frame.Depth >= y.frame.Depth {
			x = x.up()
		} else {
			y = y.up()
		}
	}
	return x, y
}

// Common returns the innermost frame that holds all the valid points.
func Common(points ...Point) *Frame {
	var f *Frame
	for _, p := range points {
		switch {
		case !p.IsValid():
		case f == nil:
			f = p.F
		default:
			for !p.Within(f) {
				f = f.Parent
			}
		}
	}
	return f
}

// In returns the point of frame f through which p runs.
func (p Point) In(f *Frame) Point {
	for p.IsValid() && p.F != f {
		p = p.Caller()
	}
	return p
}

// Beside returns the point through which p runs in the innermost frame that also holds another.
func (p Point) Beside(other Point) Point { return p.In(Common(p, other)) }

// BlockEnd returns a point that stands for p's basic block: the last in it that has a place.
func (p Point) BlockEnd() Point {
	i := p.F.Fn.Blocks[p.Instr().Block].End - 1
	for i > p.I && p.F.Fn.Code[i].Line == 0 {
		i--
	}
	return Point{F: p.F, I: i}
}

// Always reports whether a block runs whenever the frame succeeds.
func (f *Frame) Always(b int32) bool {
	g := f.Fn.Graph()
	if g.Always(b) {
		return true
	}
	for _, e := range g.GetSuccessDependences(b) {
		if e.Block < b && f.IsFolded(e) && f.Takes(e) {
			return f.Always(e.Block)
		}
	}
	return false
}

// Takes reports whether an edge can be taken in this frame.
func (f *Frame) Takes(e ir.Edge) bool {
	if e.Taken {
		return f.exits[e.Block]&whenTrue != 0
	}
	return f.exits[e.Block]&whenFalse != 0
}

// IsFolded reports whether constants settle the branch.
func (f *Frame) IsFolded(e ir.Edge) bool { return f.exits[e.Block] != whenTrue|whenFalse }

// Reaches reports whether b can run after a, in the same round of any loop around both.
func Reaches(a, b Point) bool { return reaches(a, b) && !a.divertsFrom(b) }

// reaches, dominates and follows go by the flow of control alone, whatever is returned or stored on the way.
func reaches(a, b Point) bool {
	if a.seq >= b.seq {
		return false
	}
	x, y := meet(a, b)
	g := x.frame.Fn.Graph()
	switch {
	case x.instr == y.instr:
		return x.via == nil || y.via == nil || x.via.Mode != Alternative && x.via.Mode != Each
	case y.late:
		return g.Reaches(x.resumesAt(), y.block) || g.Reaches(y.block, x.block)
	}
	return g.Reaches(x.resumesAt(), y.block)
}

// AreExclusive reports whether neither of two points can lead to the other.
func AreExclusive(a, b Point) bool { return !Reaches(a, b) && !Reaches(b, a) }

// Dominates reports whether a has always run by the time that b does, given that the calls between succeed.
func Dominates(a, b Point) bool { return a.Before(b) && (dominates(a, b) || a.isPremiseOf(b)) }

func dominates(a, b Point) bool {
	if a.seq >= b.seq {
		return false
	}
	x, y := meet(a, b)
	return x.sure && (x.frame.Fn.Graph().Dominates(x.block, y.block) || (y.late || x.frame.Fn.Graph().IsOnSuccessPath(y.block)) && x.frame.implies(y, x))
}

// implies reports whether, when nothing fails, x runs whenever y does.
func (f *Frame) implies(y, x framePoint) bool {
	return f.Always(x.block) && (y.late || f.Fn.Graph().Reaches(x.block, y.block))
}

// IsPostDominatedBy reports whether b always runs after a, when nothing fails.
func IsPostDominatedBy(a, b Point) bool {
	return Reaches(a, b) && (isPostDominatedBy(a, b) || a.steersTo(b))
}

func isPostDominatedBy(a, b Point) bool {
	if !reaches(a, b) {
		return false
	}
	x, y := meet(a, b)
	g := x.frame.Fn.Graph()
	if !y.sure || x.block == y.block {
		return y.sure
	}
	if y.late && g.Dominates(y.block, x.block) {
		return true
	}
	return g.IsPostDominatedBy(x.resumesAt(), y.block)
}

// Loop is one run of a loop.
type Loop struct {
	F *Frame
	*ir.Loop
	body *Frame // of a range over a function, which is a loop with no blocks of its own
}

var bodyLoop = &ir.Loop{Over: -1}

func (f *Frame) AsLoop() Loop { return Loop{f.Parent, bodyLoop, f} }

// Loops yields the loops around p, the innermost first.
func (p Point) Loops(yield func(Loop) bool) {
	for q := range p.Stack {
		if q.Instr().Flags&ir.Deferred != 0 {
			continue
		}
		for l := q.F.Fn.Graph().LoopOf(q.Instr().Block); l != nil; l = l.Parent {
			if !yield(Loop{F: q.F, Loop: l}) {
				return
			}
		}
		if q.F.Mode == Each && !yield(q.F.AsLoop()) {
			return
		}
	}
}

// Holds reports whether a point lies in the loop.
func (l Loop) Holds(p Point) bool {
	if l.body != nil {
		return p.IsValid() && p.Within(l.body)
	}
	p = p.In(l.F)
	return p.IsValid() && l.F.Fn.Graph().Contains(l.Loop, p.Instr().Block)
}

// Call returns the point in the loop's own body through which p runs.
func (l Loop) Call(p Point) Point { return p.In(cmp.Or(l.body, l.F)) }

// Items returns the map or slice whose elements the loop visits, or nil.
func (l Loop) Items() *Value {
	if l.body != nil {
		return l.body.Call.Args[0]
	}
	if l.Over < 0 {
		return nil
	}
	return l.F.values[l.Over]
}

// Timer returns the outermost point that a timer, or a loop that waits, comes back to again and again on the way to p.
func (p Point) Timer() (timer Point) {
	for q := range p.Stack {
		if q.F.Mode == Timed {
			timer = q.Caller()
		}
	}
	for l := range p.Loops {
		q := p.In(l.F)
		if l.Waits && !l.Drains && !l.Counts && l.Over < 0 && l.F.Fn.Graph().Repeats(l.Loop, q.Instr().Block) &&
			(!timer.IsValid() || l.F.Depth <= timer.F.Depth) {
			timer = q
		}
	}
	return timer
}

// Under returns the innermost frame on the way to p that runs in the given mode, or nil.
func (p Point) Under(mode Mode) *Frame {
	for q := range p.Stack {
		if q.F.Mode == mode {
			return q.F
		}
	}
	return nil
}

// Before reports whether p comes before q in the trace, whether or not one can lead to the other.
func (p Point) Before(q Point) bool { return p.seq < q.seq }

func (p Point) IsDeferred() bool {
	for q := range p.Stack {
		if q.Instr().Flags&ir.Deferred != 0 {
			return true
		}
	}
	return false
}

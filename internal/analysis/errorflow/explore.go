package errorflow

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// explore walks a frame from some places to its returns. Site is the call that leads to the write, or -1.
func (w *walk) explore(f *valueflow.Frame, site int32, from []resume, depth int) (exits []exit) {
	x := &explorer{walk: w, f: f, g: f.Fn.Graph(), site: site, depth: depth, seen: map[int32][]state{}, work: from}
	for len(x.work) > 0 {
		// The earliest first, so that branches have met before the walk goes on.
		k := 0
		for i, r := range x.work {
			if r.instr < x.work[k].instr {
				k = i
			}
		}
		r := x.work[k]
		x.work = slices.Delete(x.work, k, k+1)
		x.block(r.instr, r.state)
	}
	return x.exits
}

type explorer struct {
	*walk
	f     *valueflow.Frame
	g     *ir.Graph
	site  int32
	depth int
	seen  map[int32][]state
	work  []resume
	exits []exit
}

func (x *explorer) point(i int32) valueflow.Point { return valueflow.Point{F: x.f, I: i} }

// block walks from an instruction to the end of its block.
func (x *explorer) block(i int32, s state) {
	fn := x.f.Fn
	x.visited[stretch{x.f, fn.Code[i].Block}] = true
	for b := fn.Code[i].Block; i < fn.Blocks[b].End; i++ {
		x.steps++
		if gap := x.write.At.Limit(tristate.FailureWalk, x.steps); gap != nil {
			x.lose(*gap, x.point(i), &s)
			return
		}
		var next []state
		switch in := &fn.Code[i]; in.Op {
		case ir.Jump:
			x.jump(b, fn.Blocks[b].Succs[0], s)
			return
		case ir.If:
			x.branch(b, x.markOf(in.Args[0], b, &s), s)
			return
		case ir.Return:
			x.ret(i, s)
			return
		case ir.Stop:
			if !x.isCompilersPanic(i) {
				x.end(Fatal, x.point(i), &s)
			}
			return
		case ir.RunDefers:
			next = x.runDefers(x.f, i, i, s, x.depth)
		case ir.Call, ir.CallVar:
			if in.Flags&ir.Deferred != 0 {
				continue
			}
			next = x.call(i, s)
		default:
			if !x.transfer(i, &s) {
				return
			}
			continue
		}
		if len(next) == 0 {
			return
		}
		s = next[0]
		for _, other := range next[1:] {
			x.work = append(x.work, resume{i + 1, other})
		}
	}
}

// compilersPanics holds the starts of the panics that stand in no source: for an iterator that misbehaves in a range
// over a function, and after the last case of a select.
var compilersPanics = []string{`"iterator call did not`, `"yield function called after`, `"blocking select matched no case`}

func (x *explorer) isCompilersPanic(stop int32) bool {
	fn := x.f.Fn
	text := fn.Code[fn.Code[stop].Args[0]].Text
	return slices.ContainsFunc(compilersPanics, func(start string) bool { return strings.HasPrefix(text, start) })
}

func (x *explorer) ret(i int32, s state) {
	in := &x.f.Fn.Code[i]
	e := exit{at: x.point(i), state: s}
	for _, a := range in.Args {
		m := x.markOf(a, in.Block, &s)
		if m == unmarked && x.isUnfollowed(a) && catalog.ErrorMakers.Has(x.point(a).Name()) {
			m = isOtherError
		}
		// Once something has failed, an error that is not known to be nil is likely to be that failure.
		if m == unmarked && x.failing && x.depth == 0 && x.f.Fn.TypeOf(a).Error {
			m = isOtherError
		}
		switch typ := x.f.Fn.TypeOf(a); {
		case m == isText && typ.Error && x.isOwnError(a):
			m = isFlat // it is built around the error's text
		case !s.reactive() || m.caused() || typ.Result:
		case m == isNil && typ.Error && a < x.site && x.f.Fn.Code[a].Op != ir.Const:
			e.older = true
		case m == isOtherError, m == unmarked && typ.Error && x.isUnfollowed(a):
			m = isFlat // it stands in for the error
		case m == isNil && !typ.Error:
			m = isCausedNil
		case m == isTrue || m == isFalse:
			m = boolMark(m == isTrue, true)
		case m == unmarked && typ.Shape == ir.Scalar:
			m = isText
		}
		e.results = append(e.results, m)
	}
	x.exits = append(x.exits, e)
}

// isOwnError reports whether a value is a literal of an error type.
func (x *explorer) isOwnError(v int32) bool {
	value := x.f.Value(v)
	return value != nil && value.IsErrorLiteral()
}

// isUnfollowed reports whether a value is the result of a call of which nothing is known, as of a library that makes errors.
func (x *explorer) isUnfollowed(v int32) bool {
	c := x.f.CallAt(v)
	return x.f.Fn.Code[v].Op == ir.Call && x.f.Fn.RoleOf(v) == catalog.Unknown && (c == nil || c.Effect.Role == catalog.Unknown && len(c.Frames) == 0)
}

func (x *explorer) branch(b int32, cond mark, s state) {
	fn := x.f.Fn
	value, known := cond.truth()
	if !known && !cond.caused() {
		// Nothing else fails.
		if failed, ok := fn.ErrorTest(ir.Edge{Block: b, Taken: true}); ok {
			value, known = !failed, true
		} else if x.site >= 0 {
			// The call's other answers may well tell whether it has failed.
			s.read = s.read || fn.TellsOf(fn.Code[fn.Last(b, ir.If)].Args[0], x.site)
		}
	}
	for _, taken := range []bool{true, false} {
		e := ir.Edge{Block: b, Taken: taken}
		if known && taken != value || !cond.caused() && !x.f.Takes(e) {
			continue
		}
		if !known && !cond.caused() && !x.write.At.MayTake(valueflow.Cond{F: x.f, Edge: e}) {
			continue
		}
		s, to := s, fn.Target(e)
		if cond.caused() {
			if s.read = true; !s.reactive() && len(fn.Blocks[to].Preds) == 1 {
				s.cause = to
			}
		}
		x.jump(b, to, s)
	}
}

// jump passes control to a block.
func (x *explorer) jump(from, to int32, s state) {
	fn := x.f.Fn
	if to <= from && x.goesRound(to, &s) {
		return
	}
	x.noteExit(from, to, &s)
	old, edge := s, slices.Index(fn.Blocks[to].Preds, from)
	s.keep(func(b binding) bool {
		def := fn.Code[b.instr].Block
		return b.cell != nil || def != to && x.g.Dominates(def, to)
	})
	for i := fn.Blocks[to].Start; fn.Code[i].Op == ir.Phi; i++ {
		arg := fn.Code[i].Args[edge]
		s.set(holder{instr: i}, old.because(x.markOf(arg, from, &old), fn, arg))
	}
	if s.cause >= 0 && !x.g.Dominates(s.cause, to) {
		s.cause = noCause
	}
	known := x.seen[to]
	k := slices.IndexFunc(known, func(o state) bool { return o.alike(&s) })
	switch {
	case k < 0:
		if gap := x.write.At.Limit(tristate.FailurePath, len(known)+1); gap != nil {
			x.lose(*gap, x.point(fn.Blocks[to].Start), &s)
			return
		}
		x.seen[to] = append(known, s)
	case !known[k].absorb(&s):
		return
	default:
		s = known[k]
		x.work = slices.DeleteFunc(x.work, func(r resume) bool { return r.instr == fn.Blocks[to].Start && r.alike(&s) })
	}
	x.work = append(x.work, resume{fn.Blocks[to].Start, s})
}

// because marks a value that is chosen or stored only because of the failure.
func (s *state) because(m mark, fn *ir.Func, v int32) mark {
	switch in := &fn.Code[v]; {
	case !s.reactive() || m.caused() || m == isNil || fn.TypeOf(v).Result:
		return m
	case m == isOtherError:
		return isFlat
	case m == isTrue || m == isFalse:
		return boolMark(m == isTrue, true)
	case s.cause == wholeFrame || in.Op == ir.Const || fn.Graph().Dominates(s.cause, in.Block):
		return isText
	}
	return m
}

// goesRound ends a path that jumps back in a loop around the write, unless the loop only moves on to its next item.
func (x *explorer) goesRound(header int32, s *state) bool {
	loop := x.g.LoopOf(header)
	if x.site < 0 || loop == nil || !x.g.Contains(loop, x.f.Fn.Code[x.site].Block) {
		return false
	}
	at := x.point(x.site)
	switch {
	case loop.Drains:
		x.end(Dropped, at, s)
	case loop.Jumps || !x.g.Repeats(loop, at.Instr().Block):
		e := x.end(Retries, at, s)
		e.Loop, e.CausedByError = valueflow.Loop{F: x.f, Loop: loop}, true
	case loop.Over >= 0 || loop.Counts:
		x.Stays = append(x.Stays, valueflow.Loop{F: x.f, Loop: loop})
		return false
	default:
		x.end(Ticks, at, s).CausedByError = true
	}
	return true
}

// runDefers runs the calls that were deferred before instruction limit, at the exit in instruction i.
func (w *walk) runDefers(f *valueflow.Frame, i, limit int32, s state, depth int) []state {
	x := &explorer{walk: w, f: f, g: f.Fn.Graph(), site: -1, depth: depth}
	states := []state{s}
	for d := limit - 1; d >= 0; d-- {
		if in := &f.Fn.Code[d]; in.Flags&ir.Deferred != 0 && f.CallAt(d) != nil && x.g.Reaches(in.Block, f.Fn.Code[i].Block) {
			var next []state
			for _, s := range states {
				next = append(next, x.call(d, s)...)
			}
			states = distinct(next)
		}
	}
	return states
}

func distinct(states []state) []state {
	var out []state
	for _, s := range states {
		if k := slices.IndexFunc(out, func(o state) bool { return o.alike(&s) }); k >= 0 {
			out[k].absorb(&s)
		} else {
			out = append(out, s)
		}
	}
	return out
}

// noteExit records the loops around the write that a jump leaves because of the failure.
func (x *explorer) noteExit(from, to int32, s *state) {
	if x.site < 0 || !s.reactive() {
		return
	}
	for l := x.g.LoopOf(from); l != nil && !x.g.Contains(l, to); l = l.Parent {
		if l.Over >= 0 && x.g.Contains(l, x.f.Fn.Code[x.site].Block) {
			at := x.point(x.site)
			if ret := x.f.Fn.Last(to, ir.Return); ret >= 0 {
				at.I = ret
			}
			x.Leaves = append(x.Leaves, Exit{valueflow.Loop{F: x.f, Loop: l}, at})
		}
	}
}

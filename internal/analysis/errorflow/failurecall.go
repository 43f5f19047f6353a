package errorflow

import (
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// call carries a path through a call, and returns the states in which it goes on.
func (x *explorer) call(i int32, s state) []state {
	fn := x.f.Fn
	in, at := &fn.Code[i], x.point(i)
	c, m := x.f.CallAt(i), x.strongest(in, &s)
	var op catalog.Effect
	if c != nil {
		op = c.Effect
	} else if callee := fn.CalleeOf(i); callee != nil && !callee.Effect.Is(catalog.ByShape) {
		op = callee.Effect
	}
	if op.Role == catalog.Unknown && x.onlyRecords(i) {
		op.Role = catalog.Log
	}
	result := unmarked
	s.logged = s.logged || op.Role == catalog.Log && s.reactive()
	switch {
	case i == x.site: // the next item's write succeeds
		result = isNil
	case x.waits(at, &s):
		return []state{s}
	case op.Role == catalog.Spawn && s.handed.isGroup(): // the group gets more to do
	case op.Role == catalog.Requeue:
		x.end(Requeues, at, &s)
		return nil
	case op.Role == catalog.Exit, op.Role == catalog.Assert && (m.carries() || s.reactive()):
		x.stop(at, &op, &s)
		return nil
	case op.Role == catalog.Unknown && c != nil && len(c.Frames) > 0 && c.Frames[0].Mode.IsInline() && x.hasSay(c, m, &s):
		return x.enter(c, s)
	case op.Role == catalog.Unknown && (m.carries() || s.reactive() && x.handsBack(in)):
		x.lose(tristate.Gap{At: at.Pos(), Cause: tristate.NotFollowed, What: at.Name()}, at, &s)
		return nil
	case op.Role == catalog.Unknown && s.reactive() && hasRequeueName(in.Text):
		s.guessed = at
	case m != unmarked, s.reactive() && (op.Role == catalog.Terminal || calls(at, catalog.RetryMarks)):
		result = x.library(at, &op, m, &s)
	}
	s.yield(i, unmarked, nil)
	if typ := fn.TypeOf(i); typ.Shape == ir.Tuple {
		s.yield(i, result, nil)
	} else if result != isNil || typ.Error {
		s.set(holder{instr: i}, result)
	}
	return []state{s}
}

// handsBack reports whether a call gives something back to the receiver that has handed it out, as to a queue.
func (x *explorer) handsBack(in *ir.Instr) bool {
	if len(in.Args) < 2 || in.Flags&ir.Deferred != 0 || x.f.Value(in.Args[0]) == nil {
		return false
	}
	queue := x.f.Value(in.Args[0])
	return slices.ContainsFunc(in.Args[1:], func(a int32) bool {
		item := x.f.Value(a)
		if item == nil || item.Is != valueflow.Opaque || item.Call == nil || len(item.Call.Args) == 0 || !item.At.Before(x.write.At) {
			return false
		}
		return item.Call.Args[0] == queue || valueflow.IsSameLocation(item.Call.Args[0].From, queue.From)
	})
}

// hasRequeueName guesses at a call that cannot be followed, which can only lower a finding to a note.
func hasRequeueName(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "queue") || strings.Contains(name, "retry") || strings.Contains(name, "resync")
}

// stop ends a path at an exit or at a failed assertion.
func (x *explorer) stop(at valueflow.Point, op *catalog.Effect, s *state) {
	callee := at.F.Fn.CalleeOf(at.I)
	retry := at.Under(valueflow.Retried)
	switch {
	case op.Is(catalog.Fatal) || !at.F.Fn.Test:
		x.end(Fatal, at, s)
	case op.Is(catalog.Matches) && !expectsSuccess(at):
		x.end(HandedOn, at, s)
	case retry != nil && retry.Call.Effect.Is(catalog.Asserts) && op.Role == catalog.Assert && callee != nil && callee.Effect.First > 1:
		// An assertion on the attempt's own Gomega fails only the attempt.
		x.end(Retries, retry.Call.At, s).CausedByError = true
	default:
		x.end(Asserted, at, s)
	}
}

// expectsSuccess reports whether the matcher that follows an Expect asks for no error.
func expectsSuccess(at valueflow.Point) bool {
	fn, assertion := at.F.Fn, at.I
	for i := at.I + 1; i < fn.Blocks[at.Instr().Block].End; i++ {
		if in := &fn.Code[i]; in.Op == ir.Call && len(in.Args) > 0 && in.Args[0] == assertion {
			if assertion = i; len(in.Args) > 1 && fn.Code[in.Args[1]].Op == ir.Call {
				return catalog.ExpectsSuccess(fn.CalleeOf(i).Name, fn.CalleeOf(in.Args[1]).Name)
			}
		}
	}
	return false
}

// hasSay reports whether a callee may have a say in what becomes of the error.
func (x *explorer) hasSay(c *valueflow.Call, m mark, s *state) bool {
	holdsError := func(v *valueflow.Value) bool {
		return len(v.Locs) == 1 && s.get(holder{cell: v.Locs[0].Object}).caused()
	}
	isBoxed := s.handed.at.IsValid() && c.At.Instr().Op == ir.CallVar
	// What is called because of the error, and what that calls, may put it on record without being handed it.
	handles := s.reactive() && x.depth < 2
	return m != unmarked || handles || isBoxed || slices.ContainsFunc(c.Frames, func(f *valueflow.Frame) bool {
		return f.Requeues || !f.Returns || s.inMemory() && slices.ContainsFunc(f.Inputs(), holdsError)
	})
}

func (x *explorer) enter(c *valueflow.Call, s state) []state {
	in := c.At.Instr()
	var out []state
	for _, f := range c.Frames {
		inner := s
		inner.keep(func(b binding) bool { return b.cell != nil })
		if s.reactive() {
			inner.cause = wholeFrame
		}
		// Count from the end, since a receiver may have been bound or a function value left out.
		for k := range min(int(f.Fn.Params), len(in.Args)) {
			inner.set(holder{instr: f.Fn.Params - 1 - int32(k)}, x.markOf(in.Args[len(in.Args)-1-k], in.Block, &s))
		}
		for _, e := range x.explore(f, -1, []resume{{f.Fn.Blocks[0].Start, inner}}, x.depth+1) {
			next := e.state
			next.keep(func(b binding) bool { return b.cell != nil })
			for _, b := range s.marks {
				if b.cell == nil {
					next.set(b.holder, b.mark)
				}
			}
			next.cause = s.cause
			next.yield(c.At.I, unmarked, e.results)
			out = append(out, next)
		}
	}
	x.markUnreadResult(c.At, s, out)
	return distinct(out)
}

// library returns the mark of the result of a library call that is given something marked m.
func (x *explorer) library(at valueflow.Point, op *catalog.Effect, m mark, s *state) mark {
	in, fn := at.Instr(), at.F.Fn
	wraps := op.Role == catalog.Wrap || op.Role == catalog.Errorf || op.Role == catalog.Aggregate
	s.read = s.read || !wraps
	if wraps && in.Flags&(ir.Bare|ir.Blank) != 0 && m.carries() {
		x.Unread, x.Wrap = s.site, at
	}
	flatten := func() mark {
		if !s.masked.IsValid() && m != isFlat { // what is flat already loses nothing here
			s.masked = at
		}
		return isFlat
	}
	switch op.Role {
	case catalog.ErrorTest:
		if !m.isError() {
			return isText
		}
		conflict := op.Is(catalog.OnConflict) && x.isConflict(m, at, s)
		if x.conflict && m == isIntact && calls(at, catalog.ErrorCasts) {
			return isText
		}
		s.tested = s.tested || conflict
		return boolMark(conflict, true)
	case catalog.Terminal:
		switch {
		case calls(at, catalog.ErrorEvents):
			return isEvent
		case op.Is(catalog.OnConflict) && x.conflict && m == isIntact:
			return m
		}
		return isTerminal
	case catalog.Wrap:
		s.retryable = s.retryable || calls(at, catalog.RetryMarks)
		if m == isEvent {
			return isIntact
		}
		if m == isHolder || m == isFlat && calls(at, catalog.ErrorReducers) {
			return x.held(in, s)
		}
		return max(m, isFlat)
	case catalog.Aggregate:
		return flatten()
	case catalog.Errorf:
		switch wrapped := x.formatted(in, s); {
		case wrapped == isEvent:
			return isIntact
		case m.carries() && wrapped != unmarked:
			return wrapped
		}
		return flatten()
	case catalog.NewError:
		return flatten()
	case catalog.Log, catalog.Condition, catalog.Write, catalog.Feed:
		s.logged = true
		return unmarked
	case catalog.Measure:
		listsTexts := m == isText && calls(at, catalog.Length) && fn.TypeOf(in.Args[0]).Shape == ir.Slice
		if m == isHolder || listsTexts {
			return isCount
		}
		// A search of the error's text is taken for a search for a conflict.
		s.tested = s.tested || x.conflict && calls(at, catalog.TextSearches)
	}
	s.tested = s.tested || x.conflict && calls(at, catalog.ErrorReasons)
	if fn.TypeOf(at.I).Error {
		return isIntact
	}
	return isText
}

// calls reports whether the call at a point names one of some functions.
func calls(at valueflow.Point, set catalog.Names) bool {
	callee := at.F.Fn.CalleeOf(at.I)
	return callee != nil && set.Has(callee.ID)
}

// held returns the mark of the error among a call's variadic arguments.
func (x *explorer) held(in *ir.Instr, s *state) mark {
	for _, a := range in.Args {
		if pack := &x.f.Fn.Code[a]; pack.Op == ir.Pack && x.strongest(pack, s).isError() {
			return x.strongest(pack, s)
		}
	}
	return isIntact
}

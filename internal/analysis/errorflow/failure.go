package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// walk follows one failure.
type walk struct {
	*Fate
	write    *valueflow.Write
	conflict bool
	failing  bool // something had failed before the write
	waited   bool // some path waits for the goroutine that has handed the error over
	steps    int
}

// resume is a place in a frame from which the walk goes on.
type resume struct {
	instr int32
	state
}

// exit is a path's arrival at a return.
type exit struct {
	at      valueflow.Point
	results []mark
	state
}

func (e *exit) err() mark {
	if in := e.at.Instr(); len(in.Args) > 0 && e.at.F.Fn.TypeOf(in.Args[len(in.Args)-1]).Error {
		return e.results[len(e.results)-1]
	}
	return unmarked
}

func follow(write *valueflow.Write, conflict bool) *Fate {
	w := &walk{Fate: &Fate{visited: map[stretch]bool{}, caused: map[valueflow.Point]bool{}}, write: write, conflict: conflict, failing: !write.At.IsOnSuccessPath()}
	err := isIntact
	if write.Names(catalog.BatchWrites) {
		err = isHolder
	} else if write.Implicit || write.Callee != nil && !write.Callee.Fails {
		w.Ends = []End{{Kind: HandedOn, Site: write.At, At: write.At}}
		return w.Fate
	}
	at := write.At
	resumes := w.after(at, state{cause: noCause}, err, nil)
	for len(resumes) > 0 {
		exits := w.explore(at.F, at.I, resumes, 0)
		resumes = nil
		for _, e := range exits {
			resumes = append(resumes, w.leave(e)...)
		}
		at = at.Caller()
	}
	w.doubtHandovers()
	w.removeInfeasibleDrops()
	if w.Wrap.IsValid() && w.Any(func(e End) bool { return e.Kind == Returns || e.Site != w.Unread }) != nil {
		w.Unread, w.Wrap = valueflow.Point{}, valueflow.Point{} // the error itself goes on
	}
	return w.Fate
}

// removeInfeasibleDrops removes the successful returns that no execution of the write reaches. A claim names only one
// of them, and would be refuted although another is feasible. A sole return is left to the claim's own witness.
func (w *walk) removeInfeasibleDrops() {
	first := w.Has(Dropped)
	if first == nil || w.Any(func(e End) bool { return e.Kind == Dropped && e.At != first.At }) == nil {
		return
	}
	w.Ends = slices.DeleteFunc(w.Ends, func(e End) bool { return e.Kind == Dropped && !valueflow.MayExecuteTogether(w.write.At, e.At) })
}

func (w *walk) end(kind EndKind, at valueflow.Point, s *state) *End {
	return w.endWith(tristate.Gap{}, kind, at, s)
}

// lose ends a path at a gap.
func (w *walk) lose(gap tristate.Gap, at valueflow.Point, s *state) { w.endWith(gap, Untracked, at, s) }

// escape ends a path on which the error is put where others may read it.
func (w *walk) escape(at valueflow.Point, s *state) {
	w.lose(tristate.Gap{At: at.Pos(), Cause: tristate.Escaped, What: "the error"}, at, s)
}

func (w *walk) endWith(gap tristate.Gap, kind EndKind, at valueflow.Point, s *state) *End {
	e := End{Gap: gap, Kind: kind, Site: s.site, At: at, Read: s.read, Logged: s.logged, Tested: s.tested, Older: s.older, Guessed: s.guessed, CausedByError: s.reactive()}
	e.GivenUp, e.handed = s.retried, s.handed.at
	i := slices.Index(w.Ends, e)
	if i < 0 {
		i, w.Ends = len(w.Ends), append(w.Ends, e)
	}
	return &w.Ends[i]
}

// after goes on from a call on the way to the write, which has yielded the given results, or else just the error.
func (w *walk) after(call valueflow.Point, s state, err mark, results []mark) []resume {
	f, in := call.F, call.Instr()
	s.keep(func(b binding) bool { return b.cell != nil })
	s.cause = noCause
	if err.carries() || w.write.Names(catalog.BatchWrites) && slices.Equal(results, []mark{isHolder}) {
		w.comesOut(call, &s)
	}
	if in.Flags&ir.Spawned != 0 {
		w.end(Abandoned, call, &s)
		return nil
	}
	if in.Flags&ir.Deferred == 0 {
		s.yield(call.I, err, results)
		return []resume{{call.I + 1, s}}
	}
	// A deferred call runs at each exit. Those that succeed are the ones that show what is lost.
	g := f.Fn.Graph()
	if c := f.CallAt(call.I); c != nil && len(c.Frames) == 1 && w.write.At.FollowsFailure(c.Frames[0]) {
		w.end(Fails, call, &s)
		return nil
	}
	var all, happy []resume
	for i := range int32(len(f.Fn.Code)) {
		if b := f.Fn.Code[i].Block; f.Fn.Code[i].Op == ir.RunDefers && g.Reaches(in.Block, b) && f.Completes(b) && w.write.At.RunsOnExit(f, b) {
			for _, s := range w.runDefers(f, i, call.I, s, 0) {
				if all = append(all, resume{i + 1, s}); g.IsOnSuccessPath(b) && !g.AlwaysReturnsError(b) {
					happy = append(happy, resume{i + 1, s})
				}
			}
		}
	}
	if happy != nil {
		return happy
	}
	return all
}

// comesOut notes that a call yields the error.
func (w *walk) comesOut(call valueflow.Point, s *state) {
	s.site, s.read = call, false
	if !call.F.Fn.Graph().Used(call.I) {
		w.Unread, w.LoggedFirst = call, s.logged
	}
}

// errorPart stands for whichever of a call's results is its error.
const errorPart = -1

func (s *state) yield(call int32, err mark, results []mark) {
	s.keep(func(b binding) bool { return b.cell != nil || b.instr != call })
	s.set(holder{instr: call, part: errorPart}, err)
	for k, m := range results {
		s.set(holder{instr: call, part: int32(k)}, m)
	}
}

// leave takes a path out of a frame on the way to the write, to where the caller goes on.
func (w *walk) leave(e exit) []resume {
	f, s, err := e.at.F, e.state, e.err()
	if f.Call == nil {
		w.finish(e)
		return nil
	}
	call := f.Call.At
	switch f.Mode {
	case valueflow.Timed:
		w.end(Ticks, call, &s).CausedByError = true
	case valueflow.Spawned:
		return w.leaveGoroutine(e)
	case valueflow.Handler:
		w.end(Dropped, e.at, &s)
	case valueflow.Each:
		loop := f.AsLoop()
		if more, known := e.results[0].truth(); known && !more && s.reactive() {
			w.Leaves = append(w.Leaves, Exit{loop, e.at})
		} else {
			w.Stays = append(w.Stays, loop)
		}
		return w.after(call, s, unmarked, nil)
	case valueflow.Callback:
		if s.forget(f); err.isError() || !s.inMemory() {
			w.lose(tristate.Gap{At: call.Pos(), Cause: tristate.Timing, What: call.Name()}, call, &s)
			return nil
		}
		return w.after(call, s, unmarked, nil)
	case valueflow.Retried:
		return w.retried(e)
	case valueflow.Mutator:
		return w.after(call, s, err, nil)
	default:
		return w.after(call, s, err, e.results)
	}
	return nil
}

// retried lets a retry helper judge what an attempt has returned.
func (w *walk) retried(e exit) []resume {
	c, s, err := e.at.F.Call, e.state, e.err()
	again, passes, sure := err.isError() && err != isTerminal, err, true
	switch op := &c.Effect; {
	case op.Is(catalog.OnConflict):
		again = w.isConflict(err, c.At, &s)
	case c.Names(catalog.MarkedRetries):
		if again = again && s.retryable; w.conflict && !again && err.isError() && !s.tested && !w.Masked.IsValid() {
			w.Masked, w.Before = e.at, c.At
		}
		s.retryable = false
	case op.Is(catalog.OnPredicate):
		if again {
			again, sure = w.accepts(c, err, s)
		}
	case op.Is(catalog.Polls):
		done, known := false, false
		if len(e.results) > 0 {
			done, known = e.results[0].truth()
		}
		again, passes = !err.isError() && err != isOtherError && (known && !done || !known && s.read), max(err, isFlat)
		if !again {
			passes = err
		}
	case op.Is(catalog.Asserts):
		again = slices.ContainsFunc(e.results, mark.caused)
		passes = unmarked
	}
	// A conflict is taken to pass. Any other failure lasts, and in the end comes out of the helper.
	if again && (w.conflict || !passes.isError()) {
		var gap tristate.Gap
		if !sure {
			gap = tristate.Gap{At: c.At.Pos(), Cause: tristate.NotFollowed, What: "the predicate of " + c.At.Name()}
		}
		w.endWith(gap, Retries, c.At, &s).CausedByError = true
		return nil
	}
	if again && sure {
		s.retried = c.At
	}
	return w.after(c.At, s, passes, nil)
}

// isConflict answers a test for a conflict, and notes one that has been hidden from it.
func (w *walk) isConflict(err mark, at valueflow.Point, s *state) bool {
	if w.conflict && err == isFlat && s.masked.IsValid() && !w.Masked.IsValid() {
		w.Masked, w.Before = s.masked, at
	}
	return w.conflict && (err == isIntact || err == isTerminal)
}

// accepts reports whether a retry's predicate may accept the error, and whether it surely does.
func (w *walk) accepts(c *valueflow.Call, err mark, s state) (may, sure bool) {
	for _, a := range c.Args {
		if fn := a.Only(); fn != nil && fn.Is == valueflow.Function && fn.Callee().Effect.Role == catalog.ErrorTest {
			return fn.Callee().Effect.Is(catalog.OnConflict) && w.isConflict(err, c.At, &s), true
		}
	}
	i := slices.IndexFunc(c.Frames, func(f *valueflow.Frame) bool { return f.Mode == valueflow.Callback && f.Fn.Params > 0 })
	if i < 0 {
		return true, false
	}
	f, masked := c.Frames[i], w.Masked
	s.marks, s.cause = []binding{{holder{instr: f.Fn.Params - 1}, err}}, noCause
	exits := w.explore(f, -1, []resume{{f.Fn.Blocks[0].Start, s}}, 1)
	may, sure = len(exits) == 0, len(exits) > 0
	for _, e := range exits {
		value, known := e.results[0].truth()
		may, sure = may || value || !known, sure && value
	}
	if may {
		w.Masked = masked
	}
	return may, sure
}

// finish judges what the root returns.
func (w *walk) finish(e exit) {
	f, s := e.at.F, e.state
	signals := false
	for k, a := range e.at.Instr().Args {
		switch typ := f.Fn.TypeOf(a); {
		case typ.Result:
			if f.Value(a) == nil || e.err().isError() {
				continue
			}
			if mayRequeue, mayNotRequeue := w.write.FindRequeueOutcomes(f.Value(a), e.at); mayRequeue {
				w.end(Requeues, e.at, &s)
				if s.reactive() || !mayNotRequeue {
					return
				}
			}
		case !typ.Error && e.results[k].caused() && (e.results[k] != isCausedNil || e.err() != isNil):
			signals = true
		}
	}
	switch err := e.err(); {
	case err == isTerminal:
		w.end(Terminal, e.at, &s)
	case err == isEvent:
		s.read, s.logged = true, true
		w.end(Dropped, e.at, &s)
	case err.isError():
		w.end(Returns, e.at, &s).CausedByError = true
	case err == isOtherError:
		w.end(Fails, e.at, &s)
	case signals && !f.Fn.Calls(catalog.Dequeue), s.inMemory() && f.Fn.Frees > 0:
		w.end(HandedOn, e.at, &s)
	default:
		w.end(Dropped, e.at, &s)
	}
}

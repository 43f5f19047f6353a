package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// A goroutine hands its error over through a group, a channel, a slot of a slice or a shared variable. The walk goes
// on in the code that started it, and what it finds there counts only if that code waits for the goroutine.

// handover is how an error has left its goroutine.
type handover struct {
	at  valueflow.Point
	box *valueflow.Object // the group, channel or slice; nil for a variable
	err mark
}

// leaveGoroutine takes a path from the end of a goroutine to the code that has started it.
func (w *walk) leaveGoroutine(e exit) []resume {
	c, s, err := e.at.F.Call, e.state, e.err()
	s.forget(e.at.F)
	inGroup := c.At.Instr().Flags&ir.Spawned == 0
	switch {
	case err.isError() && inGroup:
		group := madeHere(c.Args[0])
		if group == nil || s.handed.at.IsValid() { // or it has left by two ways, of which either may be read
			w.escape(c.At, &s)
			return nil
		}
		s.handed = handover{c.At, group, err}
	case s.handed.at.IsValid():
	case s.inMemory():
		s.handed = handover{at: c.At}
	case err.isError():
		return w.after(c.At, s, err, nil)
	default:
		w.end(Abandoned, c.At, &s)
		return nil
	}
	s.keep(func(b binding) bool { return b.cell != nil })
	s.cause, s.read = noCause, true
	return []resume{{c.At.I + 1, s}}
}

// madeHere returns the one group, channel or slice that a value refers to, if the trace has made it.
func madeHere(v *valueflow.Value) *valueflow.Object {
	if v == nil || len(v.Locs) != 1 || v.Locs[0].Path != "" {
		return nil
	}
	if o := v.Locs[0].Object; o.IsNew() || o.From != nil && o.From.Call != nil {
		return o
	}
	return nil
}

// handsOver reports whether a goroutine's store or send puts the error in a channel or a slice that it was given.
func (x *explorer) handsOver(i int32, m mark, s *state) bool {
	fn, goroutine := x.f.Fn, x.point(i).Under(valueflow.Spawned)
	box := madeHere(x.f.Value(fn.Base(fn.Code[i].Args[0])))
	isSlot := fn.Code[i].Op != ir.Store || fn.Code[fn.Code[i].Args[0]].Op == ir.Index
	if goroutine == nil || !isSlot || box == nil || box.At.Within(goroutine) || s.handed.at.IsValid() {
		return false
	}
	s.handed = handover{x.point(i), box, m}
	return true
}

// isBox reports whether a value is the group, channel or slice that holds the error.
func (x *explorer) isBox(v int32, s *state) bool {
	return s.handed.box != nil && madeHere(x.f.Value(v)) == s.handed.box
}

// receives returns the mark of what a receive yields, and notes that the goroutine has been waited for.
func (x *explorer) receives(in *ir.Instr, s *state) mark {
	fromBox := len(in.Args) > 0 && x.isBox(in.Args[0], s)
	x.waited = x.waited || fromBox || s.handed.at.IsValid() && s.handed.at.Instr().Op != ir.Send && !s.handed.isGroup()
	if fromBox {
		return s.handed.err
	}
	return unmarked
}

func (h handover) isGroup() bool { return h.box != nil && h.at.Instr().Op == ir.Call }

// waits reports whether a call returns the error from its group, and notes that the goroutine has been waited for.
func (x *explorer) waits(at valueflow.Point, s *state) bool {
	switch h := s.handed; {
	case !h.at.IsValid():
	case h.isGroup() && calls(at, catalog.GroupWaits) && x.isBox(at.Instr().Args[0], s):
		x.waited = true
		x.comesOut(at, s)
		s.handed = handover{}
		s.yield(at.I, h.err, nil)
		return true
	case !h.isGroup() && h.at.Instr().Op != ir.Send && (calls(at, catalog.GroupWaits) || calls(at, catalog.PlainWaits)):
		x.waited = true
	}
	return false
}

// doubtHandovers ends at a gap the paths that went on without their goroutine, if nothing was seen to wait for it.
func (w *walk) doubtHandovers() {
	for i, e := range w.Ends {
		if e.handed.IsValid() && !w.waited {
			gap := tristate.Gap{At: e.handed.Pos(), Cause: tristate.Escaped, What: "the error"}
			w.Ends[i] = End{Kind: Untracked, Site: e.Site, At: e.handed, Gap: gap}
		}
	}
}

// forget drops what is known of the variables that end with a frame.
func (s *state) forget(f *valueflow.Frame) {
	isOwn := func(b binding) bool {
		return b.cell != nil && b.cell.IsNew() && b.cell.At.IsValid() && b.cell.At.Within(f)
	}
	s.marks = slices.DeleteFunc(slices.Clone(s.marks), isOwn)
}

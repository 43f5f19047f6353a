package errorflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Discard is a call whose error nothing reads.
type Discard struct {
	At         valueflow.Point
	Blank      bool // the error goes to _
	Detached   bool // the call is deferred, or starts a goroutine
	InRetry    bool
	CanReturn  bool            // the function around the call returns an error
	Logged     bool            // a callee has logged the error
	BestEffort tristate.Answer // the pass fails in any case
}

// Discarded answers whether a call on the way out drops the error, by no assignment at all or by one to _.
func (f *Fate) Discarded() (Discard, tristate.Answer) {
	at := f.Unread
	if !at.IsValid() || f.isAssignedUnread() {
		return Discard{}, tristate.Answer{}
	}
	flags := at.Instr().Flags
	failsAnyway := len(f.Ends) > 0 && f.Any(func(e End) bool { return e.Kind != Fails && e.Kind != Fatal }) == nil
	return Discard{
		At: at, Blank: flags&ir.Blank != 0, Detached: flags&(ir.Deferred|ir.Spawned) != 0,
		InRetry: at.Under(valueflow.Retried) != nil, Logged: f.LoggedFirst,
		CanReturn:  at.F.Fn.Gives(func(_, last *ir.Type) bool { return last.Error }),
		BestEffort: tristate.Bool(failsAnyway || at.F.Fn.Graph().AlwaysReturnsError(at.Instr().Block)),
	}, tristate.Bool(true).Since(f.Wrap.Pos(), "the result of this wrap is dropped")
}

func (f *Fate) isAssignedUnread() bool {
	return f.Unread.Instr().Flags&ir.Assigned != 0 && !f.Wrap.IsValid()
}

// Shadows reports whether the error goes to a variable that hides another, which is read later.
func (e End) Shadows() bool { return e.Site.Instr().Flags&ir.Shadows != 0 }

// Accident is a way in which an error is assigned and then lost by mistake.
type Accident struct {
	At  valueflow.Point // the call that yields the error
	How string          // what happens to it, for a message
}

// Overwritten answers whether the error is assigned and then lost by mistake.
func (f *Fate) Overwritten() (Accident, tristate.Answer) {
	a := f.accident()
	return a, tristate.Bool(a.At.IsValid()).Since(f.Erased.Pos(), "this replaces it")
}

func (f *Fate) accident() Accident {
	switch {
	case f.Unread.IsValid() && f.isAssignedUnread():
		return Accident{f.Unread, "is assigned but never read"}
	case f.Unread.IsValid(), len(f.Ends) == 0:
		return Accident{}
	case f.Erased.IsValid() && f.Any(End.Handles) == nil:
		return Accident{f.Ends[0].Site, "is replaced by a deferred assignment"}
	}
	if end, lost := f.Lost(); lost.IsYes() && end.Older {
		return Accident{end.Site, "is tested, but an older error, which is nil, is returned in its place"}
	}
	// A pass that is due anyway does not make up for this: the code that was to handle the error never sees it.
	noticed := func(e End) bool {
		goesOn := e.Kind == Dropped || e.Kind == Requeues
		return e.CausedByError || e.Logged || !goesOn
	}
	if f.Any(func(e End) bool { return noticed(e) || !e.Shadows() }) == nil {
		return Accident{f.Ends[0].Site, "goes to a variable that shadows the one that is checked afterwards"}
	}
	if end := f.Any(func(e End) bool { return e.Kind == Dropped && !e.Read && e.Site.Instr().Flags&ir.Assigned != 0 }); end != nil && !f.onlyLogs(end.Site) {
		return Accident{end.Site, "is not read on a path that reports success"}
	}
	return Accident{}
}

// onlyLogs reports whether a path that does read the error of a call only logs it, so that skipping that loses little.
func (f *Fate) onlyLogs(call valueflow.Point) bool {
	return f.Any(func(e End) bool { return e.Site == call && e.Kind == Dropped && e.Read && e.Logged }) != nil
}

// Erases returns the deferred assignment by which the write's error, even a nil one, replaces the error of the function that deferred it.
func Erases(w *valueflow.Write) valueflow.Point {
	if !w.At.IsDeferred() {
		return valueflow.Point{}
	}
	for _, s := range w.Graph().Stores {
		if !w.At.Within(s.At.F) || !setsResultLate(s) || !assignsBlindly(s, w.At.In(s.At.F)) {
			continue
		}
		function := s.Loc.Object.At.F
		deferred := s.At.In(function)
		if slices.ContainsFunc(s.Loc.Object.Stores(), func(own *valueflow.Store) bool {
			afterDefer := own.At.F == function && own.At.I > deferred.I
			return afterDefer && own.At.Before(s.At) && !own.Value.IsNil()
		}) {
			return s.At
		}
	}
	return valueflow.Point{}
}

// setsResultLate reports whether a deferred closure stores an error in the result of the function that deferred it.
func setsResultLate(s *valueflow.Store) bool {
	result := s.Loc.Object.At
	isResult := result.IsValid() && result.Instr().Flags&ir.IsResult != 0
	if !isResult || !s.Value.Type.Error || s.At.F == result.F {
		return false
	}
	deferred := s.At.In(result.F)
	return deferred.IsValid() && deferred.Instr().Flags&ir.Deferred != 0 && s.At.Instr().Op == ir.Store
}

// assignsBlindly reports whether a store takes the error of a call, nil or not, without a look at what it replaces.
func assignsBlindly(s *valueflow.Store, call valueflow.Point) bool {
	fn, value := s.At.F.Fn, s.At.Instr().Args[1]
	fromCall := value == call.I || fn.Code[value].Op == ir.Extract && fn.Code[value].Args[0] == call.I
	return fromCall && fn.Graph().Known(value, s.At.Instr().Block) != ir.NotNil && !fn.LoadsBefore(s.At.I)
}

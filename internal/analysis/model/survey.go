package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// survey chooses the functions that traces start from, so that all the package's code that matters is seen
// in the context of its callers.
type survey struct {
	*Package
	env  *valueflow.Env
	name string

	traced        map[*ir.Func]*Trace
	through       map[*ir.Func][]*Trace // the traces that run a function
	ran           map[*ir.Func]bool
	called, taken map[*ir.Func]bool // by the package's own functions, test code aside
	sifting       bool              // the controllers are known, so a trace that shows nothing need not be kept
	registrations []*registration
	stock         []*registration // of a library's own controllers
	wrappers      map[*ir.Func]bool
	handlers      []eventHandler
	helped        map[*ir.Func]bool // the answers of callsHelper
	mirrors       requestIndex
	undescribed   []controllerTrace // what their writes store is known only once all traces are
}

type controllerTrace struct {
	controller *Controller
	trace      *Trace
}

func (s *survey) run() {
	s.traced, s.ran, s.called, s.taken = map[*ir.Func]*Trace{}, map[*ir.Func]bool{}, map[*ir.Func]bool{}, map[*ir.Func]bool{}
	s.helped, s.wrappers, s.mirrors = map[*ir.Func]bool{}, map[*ir.Func]bool{}, requestIndex{}
	s.through = map[*ir.Func][]*Trace{}
	for _, f := range s.code.Funcs {
		s.noteUses(f)
	}
	s.traceRoots(func(f *ir.Func) bool { return !f.Test && f.Does&ir.Registers != 0 })
	s.findControllers()
	s.traceRoots(func(f *ir.Func) bool { return !f.Test && f.Entry == catalog.Admits })
	if s.seesAPI() {
		s.sifting = true
		for _, test := range []bool{false, true} {
			s.traceRoots(func(f *ir.Func) bool { return f.Test == test && s.matters(f) })
		}
	}
	s.resolveStatusStorage()
	for _, it := range s.undescribed {
		s.guarded(it.trace.Root.Fn.Name, it.trace.Root.Fn.Pos, func() { s.describeWrites(it.controller, it.trace.Writes) })
	}
	s.findTimers()
	s.addStock()
}

func (s *survey) noteUses(f *ir.Func) {
	for i := range int32(len(f.Code)) {
		if c := f.CalleeOf(i); c != nil && c.Pkg == s.code.Path {
			if callee := s.code.Func(c.ID); callee != nil && callee != f && callee.Test == f.Test {
				s.called[callee] = true
				s.taken[callee] = s.taken[callee] || f.Code[i].Op == ir.Closure
			}
		}
	}
}

// seesAPI reports whether any code in sight may read or write the API. If none does, no dynamic call can lead to it.
func (s *survey) seesAPI() bool {
	touches := func(u *ir.Unit) bool {
		for i := range u.Callees {
			if c := &u.Callees[i]; handlesObjects(c.Effect) && !c.Effect.Is(catalog.Tentative) || s.env.IsNamedWrite(c) {
				return true
			}
		}
		return false
	}
	return touches(s.code) || slices.ContainsFunc(s.code.Funcs, takesEvent) ||
		slices.ContainsFunc(s.fact.units, func(u *unit) bool { return u.Client }) ||
		slices.ContainsFunc(s.fact.units, func(u *unit) bool { return touches(u.code()) })
}

func handlesObjects(op catalog.Effect) bool {
	return op.Role == catalog.Write || op.Role == catalog.Read || op.Role == catalog.OnEvent || op.Role == catalog.Visit || op.Role == catalog.Admitted
}

// isIdle reports whether a trace deals with no API object.
func isIdle(t *Trace) bool {
	return len(t.Writes) == 0 && t.Root.Fn.Entry == catalog.NoEntry && !takesEvent(t.Root.Fn) &&
		!slices.ContainsFunc(t.Calls, func(c *valueflow.Call) bool { return handlesObjects(c.Effect) })
}

// matters reports whether a trace from f could show anything.
func (s *survey) matters(f *ir.Func) bool {
	if f.Test {
		return f.Does&ir.Writes != 0
	}
	if f.Does&(ir.Writes|ir.Reads|ir.Dispatches) != 0 || f.Does&ir.Mutates != 0 && takesEvent(f) {
		return true
	}
	return s.callsHelper(f)
}

// takesEvent reports whether f is handed an event, whose objects belong to a cache.
func takesEvent(f *ir.Func) bool {
	for i := range f.Params {
		if catalog.IsCacheEvent(f.TypeOf(i).Name) {
			return true
		}
	}
	return false
}

// callsHelper reports whether f leads to a function that only the settings show to be a write.
func (s *survey) callsHelper(f *ir.Func) bool {
	if calls, known := s.helped[f]; f == nil || known {
		return calls
	}
	s.helped[f] = false // for a recursive call
	for i := range int32(len(f.Code)) {
		if c := f.CalleeOf(i); c != nil && (s.env.IsNamedWrite(c) || c.Fails && s.callsHelper(s.env.Library.Body(c))) {
			s.helped[f] = true
			break
		}
	}
	return s.helped[f]
}

// traceRoots traces the chosen functions that no trace has reached: first those that nothing here calls.
func (s *survey) traceRoots(choose func(*ir.Func) bool) {
	for _, called := range []bool{false, true} {
		for _, f := range s.code.Funcs {
			if s.called[f] == called && !s.ran[f] && choose(f) {
				s.trace(f)
			}
		}
	}
}

// trace returns the trace from f, or nil if the engine fails on it or it is sifted out.
func (s *survey) trace(f *ir.Func) *Trace {
	if t, ok := s.traced[f]; ok {
		return t
	}
	s.traced[f], s.ran[f] = nil, true
	s.guarded(f.Name, f.Pos, func() {
		t := &Trace{Graph: s.env.BuildGraph(f), Handed: s.taken[f] && f.Entry == catalog.NoEntry && !f.IsClosure()}
		for g := range t.Ran {
			s.ran[g] = s.ran[g] || g.Test == f.Test
		}
		if len(t.Hidden) > 0 {
			s.skip(f.Name, f.Pos, t.Hidden[0])
		}
		if s.sifting && isIdle(t) {
			return
		}
		if !f.Test {
			s.findRegistrations(t)
		}
		for g := range t.Ran {
			s.through[g] = append(s.through[g], t)
		}
		s.traced[f], s.Traces = t, append(s.Traces, t)
	})
	return s.traced[f]
}

package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// testSetup is what a package's tests may execute to start controllers.
type testSetup struct {
	registrations []testRegistration
	startsManager bool
}

// testRegistration is a feasible call that registers a reconciler, an event handler or a timer.
type testRegistration struct {
	call       *valueflow.Call
	reconciler *held // nil if it is not known
	isAssumed  bool  // its trace starts at a function that is used, but to which no call was resolved
}

// getTestSetup traces the roots of the tests that lead to a registration or to the start of a manager.
func (p *Package) getTestSetup() *testSetup {
	if p.testSetup != nil {
		return p.testSetup
	}
	p.testSetup = new(testSetup)
	finder := &setupFinder{Package: p, isRelevant: map[*ir.Func]bool{}, isTraced: map[*ir.Func]bool{}}
	for _, f := range p.code.Funcs {
		if f.Test && f.TestMode&ir.TestRoot != 0 && finder.leadsToStart(f) {
			finder.addRoot(f, false)
		}
	}
	for i := 0; i < len(finder.unresolved); i++ {
		finder.addRoot(finder.unresolved[i], true)
	}
	return p.testSetup
}

type setupFinder struct {
	*Package
	isRelevant map[*ir.Func]bool // see leadsToStart
	isTraced   map[*ir.Func]bool
	unresolved []*ir.Func // feasible code uses them, and its trace does not run them
}

// leadsToStart reports whether f, which may be nil, or a function that it names may register or start something.
func (s *setupFinder) leadsToStart(f *ir.Func) bool {
	if leads, isKnown := s.isRelevant[f]; f == nil || isKnown {
		return leads
	}
	s.isRelevant[f] = f.Does&ir.Registers != 0 // also the answer for a recursive call
	for i := int32(0); int(i) < len(f.Code) && !s.isRelevant[f]; i++ {
		if callee := f.CalleeOf(i); callee != nil && (s.mayStartManager(f, i) || s.leadsToStart(s.library.Body(callee))) {
			s.isRelevant[f] = true
		}
	}
	return s.isRelevant[f]
}

// mayStartManager reports whether instruction i of f names a manager's Start, or passes a manager to code that was not analysed.
func (s *setupFinder) mayStartManager(f *ir.Func, i int32) bool {
	callee := f.CalleeOf(i)
	if callee == nil || catalog.ManagerStarts.Has(callee.ID) {
		return callee != nil
	}
	isManager := func(argument int32) bool { return catalog.Managers.Has(f.TypeOf(argument).Name) }
	return callee.Effect.Role == catalog.Unknown && callee.Iface == 0 && !catalog.IsClientLibrary(callee.Pkg) && !catalog.IsTestLibrary(callee.Pkg) &&
		slices.ContainsFunc(f.Code[i].Args, isManager) && s.library.Body(callee) == nil
}

func (s *setupFinder) addRoot(root *ir.Func, isAssumed bool) {
	if s.isTraced[root] {
		return
	}
	s.isTraced[root] = true
	graph := s.getGraph(root)
	for _, c := range graph.Calls {
		if role := c.Effect.Role; (role == catalog.Register || role == catalog.OnEvent || role == catalog.Timer) && mayRunInTests(c.At) {
			r := testRegistration{call: c, isAssumed: isAssumed}
			if role == catalog.Register {
				r.reconciler = (&survey{Package: s.Package}).reconcilerOf(c)
			}
			s.testSetup.registrations = append(s.testSetup.registrations, r)
		}
	}
	for frame := range graph.Root.Walk {
		if s.leadsToStart(frame.Fn.Source()) {
			s.scanFrame(frame)
		}
	}
}

// scanFrame records whether frame may start a manager, and the relevant functions that it uses and its trace does not run.
func (s *setupFinder) scanFrame(frame *valueflow.Frame) {
	f := frame.Fn
	for i := range int32(len(f.Code)) {
		mayRun := func() bool { at, ok := frame.FindBlockEnd(f.Code[i].Block); return ok && mayRunInTests(at) }
		if !s.testSetup.startsManager && s.mayStartManager(f, i) && mayRun() {
			s.testSetup.startsManager = true
		}
		var used []*ir.Callee
		if f.Code[i].Op == ir.Call {
			used = append(used, f.CalleeOf(i))
		}
		for _, argument := range f.Code[i].Args {
			if f.Code[argument].Op == ir.Closure {
				used = append(used, f.CalleeOf(argument))
			}
		}
		for _, callee := range used {
			if body := s.library.Body(callee); body != nil && !frame.Graph.Ran[body] && s.leadsToStart(body) && mayRun() {
				s.unresolved = append(s.unresolved, body)
			}
		}
	}
}

// getGraph returns the trace from f, which it builds if the survey has not kept one.
func (p *Package) getGraph(f *ir.Func) *valueflow.Graph {
	if p.graphs == nil {
		p.graphs = map[*ir.Func]*valueflow.Graph{}
		for _, t := range p.Traces {
			p.graphs[t.Root.Fn.Source()] = t.Graph
		}
	}
	if p.graphs[f] == nil {
		p.graphs[f] = p.env.BuildGraph(f)
	}
	return p.graphs[f]
}

// mayRunInTests reports whether the tests may execute a point. False is a proof.
func mayRunInTests(at valueflow.Point) bool {
	for p := range at.Stack {
		if p.F.Fn.Source().TestMode&ir.TestUnreachable != 0 {
			return false
		}
	}
	return at.MayExecuteInTests()
}

// findTestRegistrations returns the registrations by which the tests may start the controller.
func (p *Package) findTestRegistrations(c *Controller) []testRegistration {
	setup, receiver := p.getTestSetup(), ""
	if f := p.findReconciler(c); f != nil {
		receiver = f.Recv
	}
	return slices.DeleteFunc(slices.Clone(setup.registrations), func(r testRegistration) bool {
		return r.call.Effect.Role == catalog.Register && !setup.startsManager || !r.mayRegister(c, receiver)
	})
}

// mayRegister reports whether r may be the registration of c, whose reconciler is a method of the type receiver, if of any.
func (r testRegistration) mayRegister(c *Controller, receiver string) bool {
	if r.reconciler != nil && r.reconciler.includes(c) {
		return true
	}
	for at := range r.call.At.Stack {
		f := at.F.Fn
		if at.Pos() == c.Registered || at.Pos() == c.Pos || receiver != "" && f.Recv == receiver {
			return true
		}
	}
	if r.reconciler != nil || r.call.Effect.Role != catalog.Register {
		return false
	}
	f := r.call.At.F.Fn
	if receiver == "" {
		return f.Unit.Path == c.Package
	}
	return slices.ContainsFunc(f.Code, func(in ir.Instr) bool { return f.Unit.Types[in.Type].Name == receiver })
}

// includes reports whether the reconciler, or one that it holds, is that of c.
func (h *held) includes(c *Controller) bool {
	return h.fn.Pos == c.Pos || slices.ContainsFunc(h.inner, func(inner *held) bool { return inner.includes(c) })
}

// describeStart returns the answer to whether c starts, given that r is its registration.
func (r testRegistration) describeStart(c *Controller) tristate.Answer {
	if r.isAssumed {
		return c.assumeStart()
	}
	site := r.call.At
	for !site.F.Fn.Test {
		site = site.Caller()
	}
	return tristate.True(site.Pos(), "the tests start "+c.Name+" here")
}

// findReconciler returns the function at the controller's position, or nil.
func (p *Package) findReconciler(c *Controller) *ir.Func {
	for _, u := range p.fact.units {
		if u.Path != c.Package {
			continue
		}
		if i := slices.IndexFunc(u.code().Funcs, func(f *ir.Func) bool { return f.Pos == c.Pos }); i >= 0 {
			return u.code().Funcs[i]
		}
	}
	return nil
}

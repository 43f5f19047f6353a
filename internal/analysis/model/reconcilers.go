package model

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// findControllers makes a controller of each registration, and then of each reconciler that has none and
// is not just a step of another.
func (s *survey) findControllers() {
	var candidates []*ir.Func
	callbacks := s.callbacks()
	for _, f := range s.code.Funcs {
		if !f.Test && (f.Entry == catalog.Reconciles || f.Entry == catalog.SavesStatus || f.Calls(catalog.Dequeue) && !s.isFramework(f) ||
			s.isCallback(f, callbacks)) {
			candidates = append(candidates, f)
		}
	}
	for _, r := range slices.Clone(s.registrations) {
		if r.reconciler == nil && len(candidates) == 1 {
			r.reconciler = &held{fn: candidates[0]}
		}
		isLongerWay := func(own *registration) bool { return own.isPartOf(r) }
		if r.reconciler != nil && !slices.ContainsFunc(s.registrations, isLongerWay) {
			s.addRegistered(r)
		}
	}
	for _, called := range []bool{false, true} {
		for _, f := range candidates {
			if s.called[f] == called && !s.isStep(f) && !s.wrappers[f] {
				s.addController(f, s.handWritten(f, candidates), source.Pos{})
			}
		}
	}
	// A step may have been met before the reconciler that calls it through an interface.
	for _, t := range s.Traces {
		if c := t.Controller; c != nil && !c.Registered.IsValid() && slices.ContainsFunc(s.through[t.Root.Fn.Source()], func(o *Trace) bool {
			return o != t && o.Controller != nil
		}) {
			t.Controller, s.Controllers = nil, slices.DeleteFunc(s.Controllers, func(o *Controller) bool { return o == c })
		}
	}
}

func (s *survey) isStep(f *ir.Func) bool {
	return slices.ContainsFunc(s.through[f], func(t *Trace) bool { return t.Controller != nil })
}

// isFramework reports whether a queue's worker only hands items on to callbacks, which are then the reconcilers.
func (s *survey) isFramework(worker *ir.Func) bool {
	if worker.Does&ir.Writes != 0 || len(s.code.Handlers) == 0 {
		return false
	}
	own := 0
	for _, f := range s.code.Funcs {
		if !f.Test && s.isCallback(f, s.code.Handlers) && f.Recv == worker.Recv {
			own++
		}
	}
	return own != 1
}

// callbacks lists what the work queues in this package and its imports call back.
func (s *survey) callbacks() []ir.Method {
	callbacks := slices.Clone(s.code.Handlers)
	for _, u := range s.fact.units {
		callbacks = append(callbacks, u.Handlers...)
	}
	return callbacks
}

func (s *survey) isCallback(f *ir.Func, callbacks []ir.Method) bool {
	return f.Does&(ir.Writes|ir.Reads|ir.Dispatches) != 0 && slices.ContainsFunc(callbacks, func(h ir.Method) bool {
		if h.Name == "" {
			return s.taken[f] && f.Sig == h.Sig
		}
		return f.Method && h.Matches(ir.Method{Name: catalog.Short(f.Name), Sig: f.Sig})
	})
}

// handWritten returns the event handlers that feed a reconciler: those that its own type sets up, and that may add to its queue.
func (s *survey) handWritten(f *ir.Func, all []*ir.Func) []Watch {
	alone := len(all) == 1
	if s.taken[f] && slices.ContainsFunc(all, func(o *ir.Func) bool { return o != f && o.Recv == f.Recv && !s.isStep(o) && s.taken[o] }) {
		return nil // there is no telling which of the type's reconcilers they feed
	}
	var watches []Watch
	t := s.trace(f)
	for _, h := range s.handlers {
		if t == nil || f.Entry == catalog.NoEntry && !h.mayFeed(t) {
			continue
		}
		isSame := func(w Watch) bool { return reflect.DeepEqual(w, h.Watch) }
		if (alone || f.Recv != "" && slices.Contains(h.types, f.Recv)) && !slices.ContainsFunc(watches, isSame) {
			watches = append(watches, h.Watch)
		}
	}
	return watches
}

// addController returns nil if the function turns out to be no controller, or one that is there already.
func (s *survey) addController(f *ir.Func, watches []Watch, registered source.Pos) *Controller {
	t := s.trace(f)
	if t == nil {
		return nil
	}
	isCallback := f.Entry == catalog.NoEntry && !registered.IsValid() && !f.Calls(catalog.Dequeue)
	// A signature alone is too little to go on; a method of the framework's interface is enough.
	isDoubtful := isCallback && len(t.Writes) == 0 && (s.taken[f] || !f.Method)
	isSame := func(c *Controller) bool { return c.Pos == f.Pos && c.Registered == registered }
	isShell := !registered.IsValid() && len(t.Writes) == 0 && s.isEmptyShell(f)
	if isDoubtful || isShell || t.Controller != nil && slices.ContainsFunc(s.Controllers, isSame) {
		return nil
	}
	c := &Controller{Name: s.nameOf(f), Package: s.code.Path, Pos: f.Pos, Registered: registered, Watches: watches}
	hasStubClient := slices.ContainsFunc(t.Writes, func(w *valueflow.Write) bool { return w.Effect.Is(catalog.Stub) }) // so no framework to register with
	c.IsStartAssumed = !registered.IsValid() && len(watches) == 0 && f.Entry != catalog.NoEntry && !hasStubClient
	for step := range t.Ran {
		if step.Entry == catalog.Reconciles && step.Unit != f.Unit {
			c.Called = append(c.Called, step.Pos)
		}
	}
	slices.SortFunc(c.Called, source.Pos.Compare)
	primary, pos, missed := primaryKind(t)
	switch i := slices.IndexFunc(watches, func(w Watch) bool { return w.Kind == primary }); {
	case slices.ContainsFunc(watches, func(w Watch) bool { return w.Primary }):
	case !missed.IsNo():
		s.skip(f.Name, f.Pos, missed.Gaps[0])
	case primary == "":
	case i >= 0:
		c.Watches[i].Primary = true
	case registered.IsValid() && len(watches) == 0, !registered.IsValid() && s.mayHaveUnseenWatch(t, primary):
		c.Watches = append(c.Watches, Watch{Kind: primary, Pos: pos, Assumed: true, Primary: true})
	}
	if isCallback && s.isCallback(f, s.lenders()) {
		t.borrow()
	}
	s.undescribed = append(s.undescribed, controllerTrace{c, t})
	if t.Controller == nil {
		t.Controller, t.Handed = c, false
	}
	s.Controllers = append(s.Controllers, c)
	return c
}

func (s *survey) nameOf(f *ir.Func) string {
	pkg := s.name
	if f.Unit.Unit != s.code {
		pkg = path.Base(f.Unit.Path)
	}
	// The type says enough, unless it has several reconcilers.
	if f.Recv != "" && !f.IsClosure() && (f.Entry != catalog.NoEntry && !strings.HasSuffix(f.Name, catalog.FinalizeMethod) || f.Calls(catalog.Dequeue)) {
		return pkg + "." + catalog.Short(f.Recv)
	}
	return pkg + "." + f.Name
}

// primaryKind returns the kind that a reconciler is handed, or fetches by its request.
// If it finds none, missed answers whether there may be one: No, or Unknown.
func primaryKind(t *Trace) (kind string, pos source.Pos, missed tristate.Answer) {
	fn := t.Root.Fn
	for i := fn.Params - 1; i >= 0 && (i > 0 || !fn.Method); i-- {
		if fn.TypeOf(i).Object {
			return fn.TypeOf(i).Kind, fn.Pos, missed
		}
	}
	if kind := assertedKind(fn); kind != "" {
		return kind, fn.Pos, missed
	}
	// A callback that is handed an object of any kind reads only what goes with it.
	if fn.Entry == catalog.NoEntry && fn.Params > 0 && fn.TypeOf(fn.Params-1).Shape == ir.Interface && !catalog.Context.Has(fn.TypeOf(fn.Params-1).Name) && !fn.Calls(catalog.Dequeue) {
		return "", source.Pos{}, missed
	}
	for _, c := range t.Calls {
		if c.Effect.Role == catalog.Read && c.Effect.Verb != catalog.List && c.Effect.Kind != "" {
			if missed = missed.Or(isKeyedByRequest(t, c)); missed.IsYes() {
				return c.Effect.Kind, c.At.In(t.Root).Pos(), tristate.Answer{}
			}
		}
	}
	return "", source.Pos{}, missed
}

// isKeyedByRequest answers whether an operand of read may derive from the reconcile request.
func isKeyedByRequest(t *Trace, read *valueflow.Call) tristate.Answer {
	return tristate.Any(read.Operands(), func(arg *valueflow.Value) tristate.Answer {
		found := false
		missed := provenance.Sources(arg, read.At, func(s *provenance.Step) bool {
			if v := s.Value; v != nil {
				isParam := v.Is == valueflow.Input && v.At.F == t.Root && (v.At.I > 0 || !t.Root.Fn.Method) && v.At.I < t.Root.Fn.Params &&
					!catalog.Context.Has(v.Type.Name)
				found = found || isParam || v.Role() == catalog.Dequeue
			}
			return !found
		})
		return tristate.Bool(found).Or(missed)
	})
}

// findTimers makes a controller of each timer, or loop that waits, under which something is written.
func (s *survey) findTimers() {
	for _, t := range s.Traces {
		if t.Controller != nil || t.Root.Fn.Test {
			continue
		}
		var timers []valueflow.Point
		writes := map[source.Pos][]*valueflow.Write{}
		for _, w := range t.Writes {
			if timer := w.At.Timer(); timer.IsValid() && s.Owns(timer.F) {
				if timer.Instr().Op != ir.Call || timer.F.Fn.RoleOf(timer.I) != catalog.Timer {
					timer = timer.F.Start()
				}
				if writes[timer.Pos()] == nil {
					timers = append(timers, timer)
				}
				writes[timer.Pos()] = append(writes[timer.Pos()], w)
			}
		}
		for _, timer := range timers {
			if !slices.ContainsFunc(s.Controllers, func(c *Controller) bool { return c.Pos == timer.Pos() }) {
				c := &Controller{Name: s.name + "." + timer.F.Fn.Name, Package: s.code.Path, Pos: timer.Pos()}
				s.guarded(timer.F.Fn.Name, c.Pos, func() { s.describeWrites(c, writes[c.Pos]) })
				s.Controllers = append(s.Controllers, c)
			}
		}
	}
}

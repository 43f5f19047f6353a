package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// registration is a call that hands a reconciler to a framework.
type registration struct {
	pos        source.Pos // of the outermost call that leads to it
	reconciler *held      // nil if it is not known
	schedule   Schedule
	watches    []Watch
	isWatch    bool      // the call also adds the watch on the reconciled kind
	lends      bool      // the reconciler is handed the object that the cache holds
	writes     []Request // that the framework sends for the controller
	call       valueflow.Point
}

// isPartOf reports whether a registration is the tail of another, as when a table names the function that makes it.
func (r *registration) isPartOf(other *registration) bool {
	if r.call.F.Graph == other.call.F.Graph || r.call.Pos() != other.call.Pos() {
		return false
	}
	for q := range other.call.Stack {
		if q.F.Parent != nil && q.F.Fn.ID == r.call.F.Graph.Root.Fn.ID {
			return true
		}
	}
	return false
}

func (s *survey) findRegistrations(t *Trace) {
	for _, c := range t.Calls {
		switch c.Effect.Role {
		case catalog.Register:
			r := &registration{pos: c.At.In(t.Root).Pos(), reconciler: s.reconcilerOf(c), watches: watchesOf(t, c), schedule: scheduleOf(t, c), call: c.At}
			r.isWatch = c.Effect.Is(catalog.Primary)
			r.writes, r.lends = s.frameworkWrites(t, c), s.lendsTo(c, r.reconciler)
			// A package that sets up its own reconciler has already counted it.
			if s.Owns(c.At.F) || r.reconciler != nil && r.reconciler.isIn(s.code) {
				s.registrations = append(s.registrations, r)
			} else if r.reconciler != nil && s.isStock(c) {
				r.pos, s.stock = s.Inside(c.At).Pos(), append(s.stock, r)
			}
		case catalog.Mirror:
			s.addMirror(c)
		case catalog.OnEvent:
			s.addHandler(t, c)
		}
	}
}

// addHandler records the event handlers that c registers.
func (s *survey) addHandler(t *Trace, c *valueflow.Call) {
	if s.Owns(c.At.F) || slices.ContainsFunc(c.Frames, s.Owns) {
		s.handlers = append(s.handlers, handlerOf(t, c, s.Inside(c.At).Pos()))
	} else {
		s.importedHandlers = append(s.importedHandlers, eventHandler{queues: findFedQueues(t, c)})
	}
	for _, handler := range c.Frames {
		for f := range handler.Walk {
			s.isHandler[f.Fn.Source()] = true
		}
	}
}

// frameworkWrites returns the writes that a registration asks the framework to send after each pass.
func (s *survey) frameworkWrites(t *Trace, register *valueflow.Call) (writes []Request) {
	for _, c := range t.Calls {
		op := &c.Effect
		if op.Role != catalog.Setup || op.Verb == catalog.NoVerb || !belongsTo(register, c) || c.Operands()[0].IsNil() {
			continue
		}
		site := s.Inside(c.At)
		writes = append(writes, Request{
			Kind: op.Kind, Kinds: []string{op.Kind}, Pos: namePos(c.At), Verb: op.Verb, Status: op.Endpoint == catalog.Status,
			OnBehalf: true, Site: site.Pos(), Func: site.Func(), Call: site.Name(), Calls: CallsTo(c.At),
		})
	}
	return writes
}

// describe gives a controller the rest of what its registration says of it.
func (r *registration) describe(c *Controller) {
	c.Schedule = r.schedule
	for i := range c.Watches {
		c.Watches[i].Assumed = c.Watches[i].Assumed && !r.isWatch
	}
	c.Writes = append(c.Writes, r.writes...)
}

// reconcilerOf finds the function that a registration names, itself or as the method of a value.
func (s *survey) reconcilerOf(c *valueflow.Call) *held {
	for _, arg := range slices.Backward(c.Operands()) {
		if catalog.OptionStructs.Has(arg.Type.Name) {
			arg = arg.Field(catalog.ReconcilerField, c.At)
		}
		last := func(args []*valueflow.Value) *valueflow.Value { arg = args[len(args)-1]; return arg }
		for leaf := range arg.Chain(last) { // through wrappers such as AsReconciler
			for _, v := range []*valueflow.Value{leaf, arg} {
				if fn, state := s.asReconciler(v); fn != nil {
					return s.holding(fn, state, new([]*valueflow.Value))
				}
			}
		}
	}
	return nil
}

// addMirror notes that an instance of a library's copying controller, made in this package, writes a named object.
func (s *survey) addMirror(c *valueflow.Call) {
	instance, target := c.Args[0].Only(), c.Operands()[0]
	if instance == nil || instance.Is == valueflow.Input || instance.Is == valueflow.Initial || !instance.At.IsValid() || !s.Owns(valueflow.Common(instance.At, c.At)) {
		return
	}
	namespace, _ := target.Scalar(catalog.KeySpaceField, c.At).Const()
	name, _ := target.Scalar(catalog.KeyNameField, c.At).Const()
	made, site := s.Inside(instance.At), s.Inside(c.At)
	i := slices.IndexFunc(s.Controllers, func(o *Controller) bool { return o.Pos == made.Pos() })
	if i < 0 {
		i = len(s.Controllers)
		s.Controllers = append(s.Controllers, &Controller{Name: s.name + "." + catalog.Short(ir.PackageOf(c.Callee.ID)), Package: s.code.Path, Pos: made.Pos()})
	}
	r := Request{
		Kind: c.Effect.Kind, Pos: c.At.Pos(), Verb: catalog.Update, OnBehalf: true, Site: site.Pos(), Func: site.Func(), Call: site.Name(),
		Calls: CallsTo(c.At), Sends: payload.Summary{Object: namespace + "/" + name},
	}
	if namespace != "" && name != "" {
		r.Sends.Edits = []payload.Brief{{Field: field.Whole, Blind: true}}
	}
	s.mirrors.add(s.Controllers[i], r)
}

package model

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// A reconciler may hold others of its own signature, and call them through a variable or an interface. With one, it
// is a wrapper, as for a health check. With several, they are its phases. Only the registration shows which it holds.

// held is a reconciler as a registration hands it over.
type held struct {
	fn    *ir.Func
	inner []*held
}

// isIn reports whether the reconciler, or one that it holds, is of a package.
func (h *held) isIn(u *ir.Unit) bool {
	return h.fn.Unit.Unit == u || slices.ContainsFunc(h.inner, func(inner *held) bool { return inner.isIn(u) })
}

// holding finds the reconcilers in the receiver or the captured variables of one that delegates.
func (s *survey) holding(fn *ir.Func, state []*valueflow.Value, seen *[]*valueflow.Value) *held {
	h := &held{fn: fn}
	if !s.delegates(fn) {
		return h
	}
	var values valueflow.Queue
	values.Add(state...)
	for v := range values.All {
		if slices.Contains(*seen, v) {
			continue
		}
		inner, innerState := s.asReconciler(v)
		if inner != nil && inner.Sig == fn.Sig && (inner != fn || !slices.Contains(state, v)) {
			*seen = append(*seen, v)
			h.inner = append(h.inner, s.holding(inner, innerState, seen))
			continue
		}
		if v.IsChoice() || v.Is == valueflow.Packed || v.Is == valueflow.Appended {
			values.Add(v.Args...)
			continue
		}
		for _, l := range v.Locs {
			for _, store := range l.Object.Stores() {
				if store.How.IsEdit() && store.Loc.Path.Under(l.Path) {
					values.Add(store.Value)
				}
			}
		}
	}
	return h
}

// asReconciler returns the function that a value is, or its Reconcile method, and the values that this works on.
func (s *survey) asReconciler(v *valueflow.Value) (*ir.Func, []*valueflow.Value) {
	if v.Is == valueflow.Function {
		return v.Body(s.env.Library), v.Args
	}
	if m, ok := s.env.Library.Method(v.Type.Name, catalog.ReconcileMethod); ok {
		return s.env.Library.Body(m.Callee), []*valueflow.Value{v}
	}
	return nil, nil
}

// delegates reports whether a function, or one of its package that it names, calls a value of the function's own signature.
func (s *survey) delegates(fn *ir.Func) bool {
	funcs, seen := []*ir.Func{fn}, map[*ir.Func]bool{fn: true}
	for ; len(funcs) > 0; funcs = funcs[1:] {
		f := funcs[0]
		for i := range int32(len(f.Code)) {
			switch c := f.CalleeOf(i); {
			case f.Code[i].Op == ir.CallVar && f.TypeOf(f.Code[i].Args[0]).Sig == fn.Sig, c != nil && c.Iface > 0 && c.Sig == fn.Sig:
				return true
			case c != nil && c.Pkg == fn.Unit.Path:
				if callee := s.env.Library.Body(c); callee != nil && !seen[callee] {
					funcs, seen[callee] = append(funcs, callee), true
				}
			}
		}
	}
	return false
}

// isEmptyShell reports whether a function only passes its work on, to a reconciler that is not known.
func (s *survey) isEmptyShell(f *ir.Func) bool {
	return f.Entry == catalog.Reconciles && f.Does&(ir.Reads|ir.Writes) == 0 && s.delegates(f)
}

// unwrap returns the reconciler that a controller is known by, and the wrappers around it. One that writes, and serves
// no other controller, is no mere wrapper. Nor need one be taken off whose own trace leads to the right reconciler.
func (s *survey) unwrap(h *held) (core *held, wrappers []*ir.Func) {
	for ; len(h.inner) == 1; h = h.inner[0] {
		uses := 0
		for _, r := range s.registrations {
			if r.reconciler != nil && r.reconciler.fn == h.fn {
				uses++
			}
		}
		if isOnlyOurs := uses == 1 && h.fn.Unit.Unit == s.code; isOnlyOurs && (h.fn.Does&ir.Writes != 0 || s.runs(h.fn, h.inner[0].fn)) {
			break
		}
		wrappers = append(wrappers, h.fn)
	}
	return h, wrappers
}

func (s *survey) runs(root, f *ir.Func) bool {
	t := s.trace(root)
	return t != nil && t.Ran[f]
}

// addRegistered makes the controller of a registration.
func (s *survey) addRegistered(r *registration) {
	core, wrappers := s.unwrap(r.reconciler)
	c := s.addController(core.fn, r.watches, r.pos)
	if c == nil {
		return
	}
	r.describe(c)
	if r.lends && core == r.reconciler {
		s.trace(core.fn).borrow()
	}
	for _, wrapper := range wrappers {
		s.wrappers[wrapper], c.Steps = true, append(c.Steps, wrapper.Pos)
	}
	s.addPhases(c, core)
}

// addPhases gives a controller the writes of the phases that its reconciler's trace does not reach.
func (s *survey) addPhases(c *Controller, outer *held) {
	for _, phase := range outer.inner {
		if !s.runs(outer.fn, phase.fn) {
			t := s.trace(phase.fn)
			if t == nil {
				continue
			}
			s.undescribed = append(s.undescribed, controllerTrace{c, t})
			if c.Steps = append(c.Steps, phase.fn.Pos); t.Controller == nil {
				t.Controller, t.Handed = c, false
			}
		}
		s.addPhases(c, phase)
	}
}

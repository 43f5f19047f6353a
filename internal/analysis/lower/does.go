package lower

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

var doesByRole = map[catalog.Role]ir.Does{
	catalog.Write: ir.Writes, catalog.Read: ir.Reads, catalog.Visit: ir.Reads, catalog.Dequeue: ir.Dequeues,
	catalog.Register: ir.Registers, catalog.Watch: ir.Registers, catalog.Timer: ir.Registers, catalog.OnEvent: ir.Registers, catalog.Mirror: ir.Registers,
	catalog.Set: ir.Mutates, catalog.Edit: ir.Mutates, catalog.Condition: ir.Mutates, catalog.CopyInto: ir.Mutates, catalog.Merge: ir.Mutates,
	catalog.Decode: ir.Mutates, catalog.Builder: ir.Mutates, catalog.Sort: ir.Mutates, catalog.Defaults: ir.Mutates,
}

func (l *lowerer) body(c *ir.Callee) *ir.Func {
	if c.Pkg == l.unit.Path && c.Iface == 0 {
		return l.unit.Func(c.ID)
	}
	return l.Imports.Body(c)
}

// findDoes works out what each function may do, which decides where traces start and what they spend their steps on.
func (l *lowerer) findDoes() {
	callers := map[*ir.Func][]*ir.Func{}
	for _, f := range l.unit.Funcs {
		for i := range int32(len(f.Code)) {
			c := f.CalleeOf(i)
			if c == nil {
				if op := f.Code[i].Op; (op == ir.Store || op == ir.Put) && f.Code[f.Base(f.Code[i].Args[0])].Op != ir.Alloc {
					f.Does |= ir.Mutates
				}
				if f.Code[i].Op == ir.CallVar && !catalog.Cancellers.Has(f.TypeOf(f.Code[i].Args[0]).Name) {
					f.Does |= ir.Dispatches
				}
				continue
			}
			f.Does |= doesByRole[c.Effect.Role]
			if c.Effect.Role != catalog.Unknown && !c.Effect.Is(catalog.ByShape) {
				continue
			}
			switch callee := l.body(c); {
			case callee != nil && callee.Unit == f.Unit:
				callers[callee] = append(callers[callee], f)
			case callee != nil:
				f.Does |= callee.Does
			case c.Iface > 0 && c.Effect.Role == catalog.Unknown && (c.Pkg == l.unit.Path || l.Imports.Has(c.Pkg)):
				f.Does |= ir.Dispatches
			case c.Effect.Role == catalog.Unknown && !catalog.OnlyReads(c.Pkg, c.Name):
				f.Does |= ir.Mutates
			}
		}
	}
	for work := slices.Clone(l.unit.Funcs); len(work) > 0; work = work[1:] {
		for _, caller := range callers[work[0]] {
			if does := caller.Does | work[0].Does; does != caller.Does {
				caller.Does = does
				work = append(work, caller)
			}
		}
	}
}

// findHandlers finds the callbacks of a work queue that serves as a framework: one whose worker does no
// work of its own, but passes each item to an interface or a function value.
func (l *lowerer) findHandlers() {
	seen := map[*ir.Func]bool{}
	var follow func(f *ir.Func)
	add := func(h ir.Method) {
		if h.Sig == 0 && h.Name == "" || slices.ContainsFunc(l.unit.Handlers, h.Matches) {
			return
		}
		l.unit.Handlers = append(l.unit.Handlers, h)
		for _, f := range l.unit.Funcs { // the framework's own adapters
			if f.Sig == h.Sig && (h.Name == "" || f.IsClosure() || f.Method && catalog.Short(f.Name) == h.Name) {
				follow(f)
			}
		}
		for i := range l.unit.Callees { // and the interface methods that it uses as functions
			if c := &l.unit.Callees[i]; h.Name == "" && c.Iface > 0 && c.Sig == h.Sig && c.Effect.Role == catalog.Unknown {
				l.unit.Handlers = append(l.unit.Handlers, ir.Method{Name: c.Name, Sig: c.Sig})
			}
		}
	}
	follow = func(f *ir.Func) {
		if f == nil || seen[f] || f.Test || f.Unit.Unit != l.unit || f.Does&ir.Writes != 0 {
			return
		}
		seen[f] = true
		for i := range int32(len(f.Code)) {
			in, c := &f.Code[i], f.CalleeOf(i)
			switch {
			case in.Op == ir.CallVar && len(in.Args) > 1 && f.TypeOf(i).Error:
				add(ir.Method{Sig: f.TypeOf(in.Args[0]).Sig})
			case c == nil || c.Effect.Role != catalog.Unknown:
			case c.Iface > 0 && f.TypeOf(i).Error && len(in.Args) > 1 && (c.Pkg == l.unit.Path || l.Imports.Has(c.Pkg)):
				add(ir.Method{Name: c.Name, Sig: c.Sig})
			default:
				follow(l.body(c))
			}
		}
	}
	for _, f := range l.unit.Funcs {
		if f.Calls(catalog.Dequeue) {
			follow(f)
		}
	}
	for _, sig := range l.handedToWorkers() {
		add(ir.Method{Sig: sig})
	}
	l.unit.Lends = len(l.unit.Handlers) > 0 && lends(seen)
}

// handedToWorkers lists the signatures of the callbacks that queues' workers are started with. A generic worker calls
// them under another one.
func (l *lowerer) handedToWorkers() (sigs []uint32) {
	for _, f := range l.unit.Funcs {
		for i := range int32(len(f.Code)) {
			if f.Test || f.Code[i].Op != ir.Call {
				continue
			}
			if worker := l.body(f.CalleeOf(i)); worker == nil || worker.Does&(ir.Dequeues|ir.Writes) != ir.Dequeues {
				continue
			}
			for _, arg := range f.Code[i].Args {
				for f.Code[arg].Op == ir.Alias {
					arg = f.Code[arg].Args[0]
				}
				if f.Code[arg].Op == ir.Closure && f.CalleeOf(arg) != nil && f.CalleeOf(arg).Fails {
					sigs = append(sigs, f.TypeOf(arg).Sig)
				}
			}
		}
	}
	return sigs
}

// lends reports whether the functions between a queue and its callbacks take objects from a cache, and from nowhere else.
func lends(funcs map[*ir.Func]bool) (reads bool) {
	for f := range funcs {
		for i := range int32(len(f.Code)) {
			switch role := f.RoleOf(i); {
			case role == catalog.Read && f.CalleeOf(i).Effect.Is(catalog.Shared):
				reads = true
			case role == catalog.Read, role == catalog.Copy, role == catalog.CopyInto, role == catalog.Decode:
				return false
			}
		}
	}
	return reads
}

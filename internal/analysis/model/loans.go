package model

import (
	"cmp"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Some frameworks hand a reconciler the very object that their cache holds, and not its key.

// lenders lists the callbacks of those among the work queues in sight.
func (s *survey) lenders() (callbacks []ir.Method) {
	if s.code.Lends {
		callbacks = append(callbacks, s.code.Handlers...)
	}
	for _, u := range s.fact.units {
		if u.Lends {
			callbacks = append(callbacks, u.Handlers...)
		}
	}
	return callbacks
}

// borrow notes that the last argument of the trace's function, if it is an API object, belongs to a cache.
func (t *Trace) borrow() {
	fn := t.Root.Fn
	last := fn.Params - 1
	if last < 0 || last == 0 && fn.Method {
		return
	}
	if kind := cmp.Or(fn.TypeOf(last).Kind, assertedKind(fn)); kind != "" && fn.TypeOf(last).Refers() {
		t.Lent = provenance.Loan{Object: t.Root.Value(last), Kind: kind}
	}
}

// lendsTo reports whether a registration has such a framework call a reconciler, with no adapter between that may copy.
func (s *survey) lendsTo(register *valueflow.Call, reconciler *held) bool {
	if reconciler == nil || !register.Names(catalog.LendingRegistrations) {
		return false
	}
	return register.Args[len(register.Args)-1].Body(s.env.Library) == reconciler.fn
}

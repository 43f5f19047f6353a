package model

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Write is one write in one trace, and what the controllers in sight make of it.
type Write struct {
	*valueflow.Write
	In *Trace
}

// Writes yields each write in the traces from code other than tests.
func (p *Package) Writes(yield func(*Write) bool) {
	for w := range p.WritesAndTests {
		if !w.In.IsTest() && !yield(w) {
			return
		}
	}
}

// WritesAndTests yields each write in every trace.
func (p *Package) WritesAndTests(yield func(*Write) bool) {
	for _, t := range p.Traces {
		for _, w := range t.Writes {
			if !yield(&Write{w, t}) {
				return
			}
		}
	}
}

// IsTest reports whether the trace starts in test code.
func (t *Trace) IsTest() bool { return t.Root.Fn.Test }

// Start returns the point that stands for the trace's first function.
func (t *Trace) Start() valueflow.Point { return t.Root.Start() }

// IsReconciler answers whether the trace is a pass of a controller.
func (t *Trace) IsReconciler() tristate.Answer {
	if t.Controller == nil {
		return tristate.False(t.Start().Pos(), "no controller in this package's sight leads to "+t.Start().Func())
	}
	return tristate.Bool(true)
}

// IsEntryPoint reports whether a framework or unknown code calls the trace's root, whatever other callers it has.
func (t *Trace) IsEntryPoint() bool {
	return t.Controller != nil || t.Handed || t.Root.Fn.Entry != catalog.NoEntry
}

// RunsOnce reports whether the trace is that of a command or a start-up step, whose error nothing retries.
func (t *Trace) RunsOnce() bool { return t.Root.Fn.Entry == catalog.RunsOnce }

// MayBeTimed answers whether a timer runs the trace, as may happen to a function that is handed to something unknown: No, or Unknown.
func (t *Trace) MayBeTimed() tristate.Answer {
	if !t.Handed {
		return tristate.Answer{}
	}
	return tristate.Maybe(tristate.Gap{At: t.Start().Pos(), Cause: tristate.Escaped, What: "the function " + t.Start().Func()})
}

// Repeats answers whether the write's code runs again and again, and returns what makes it: the start of a reconciler, or a timer.
func (w *Write) Repeats() (valueflow.Point, tristate.Answer) {
	if w.In.Controller != nil {
		return w.In.Start(), tristate.Bool(true)
	}
	timer := w.At.Timer()
	if !timer.IsValid() || w.In.IsTest() {
		return timer, w.In.IsReconciler()
	}
	return timer, tristate.True(timer.Pos(), "this comes round again and again")
}

// Watch returns the watch of the write's own controller on the written kind, or nil.
func (w *Write) Watch() *Watch {
	if w.In.Controller == nil {
		return nil
	}
	kind := w.Kind
	seesAll := func(kind string) bool { return w.In.Controller.Watch(kind).Passes(field.Whole) }
	if kind == "" && w.IsAlways(seesAll) { // then it does not matter which one is written
		kind = w.Kinds[0]
	}
	watch := w.In.Controller.Watch(kind)
	if watch != nil {
		watch.ofStatus = w.Endpoint == catalog.Status
	}
	return watch
}

// IsWatched answers whether the write's own controller watches the written kind.
func (w *Write) IsWatched() tristate.Answer {
	if watch := w.Watch(); watch != nil {
		return watch.Exists()
	}
	return tristate.False(w.In.Start().Pos(), "no watch on the kind is seen for this controller")
}

// Wakes answers whether a change to a field wakes the write's own controller.
func (w *Write) Wakes(path field.Path) tristate.Answer {
	if watch := w.Watch(); watch != nil && !watch.Passes(path) {
		return tristate.False(watch.Pos, "this watch passes "+watch.Predicate())
	}
	return w.IsWatched()
}

// WakesAlways answers whether any change to the object triggers the write's own controller. Unlike Wakes, it takes a function
// with a framework's reconciler signature, or with a stub client, to watch the kind that it reconciles.
func (w *Write) WakesAlways() tristate.Answer {
	isStub := w.Effect.Is(catalog.Stub)
	if isStub && len(w.In.Controller.Watches) == 0 { // it has no registration to read, and may fetch nothing
		return tristate.Bool(true)
	}
	if watch := w.Watch(); watch != nil && watch.Assumed && (isStub || w.In.Root.Fn.Entry != catalog.NoEntry) {
		return tristate.True(watch.Pos, "this is the kind that is reconciled, so it is taken to be watched")
	}
	return w.Wakes(field.Whole)
}

// IsCallers answers whether a caller that is not in sight owns the object, and may write it afterwards.
func (w *Write) IsCallers() tristate.Answer {
	if w.In.Controller != nil || !provenance.ComputeHistory(w.Write).ComesFrom(valueflow.Input) {
		return tristate.Answer{}
	}
	return tristate.True(w.In.Start().Pos(), "this function is handed the object")
}

// isStep answers whether the trace is only a step of a pass, whose caller is not in sight. A framework hands a
// reconciler no more than a context and one object, and takes a result back.
func (t *Trace) isStep() tristate.Answer {
	fn := t.Root.Fn
	const receiverContextAndObject = 3
	looksLikeReconciler := fn.Params <= receiverContextAndObject && returnsResult(fn)
	if t.Controller == nil || t.Controller.Registered.IsValid() || fn.Entry != catalog.Reconciles || looksLikeReconciler {
		return tristate.Answer{}
	}
	return tristate.True(t.Start().Pos(), "this function is only named like a reconciler, and nothing in sight registers it")
}

// LeavesToCaller answers whether such a step is handed the object that it changes.
func (t *Trace) LeavesToCaller(c provenance.Change) tristate.Answer {
	return t.isStep().And(tristate.Bool(provenance.ComputeObjectHistory(c.Loc, c.At).ComesFrom(valueflow.Input)))
}

// IsTask answers whether such a step is one of a workflow, which hands it much and takes back only an error.
// Whether that error brings another pass is not known.
func (t *Trace) IsTask() tristate.Answer {
	const receiverContextAndThreeMore = 5
	return t.isStep().And(tristate.Bool(t.Root.Fn.Params >= receiverContextAndThreeMore && !returnsResult(t.Root.Fn)))
}

func returnsResult(fn *ir.Func) bool {
	return fn.Gives(func(first, _ *ir.Type) bool { return first.Result })
}

// IsClient answers whether the write is how a method carries out a client's interface, which leaves retries to its callers.
func (w *Write) IsClient() tristate.Answer {
	fn := w.At.F.Fn
	if !fn.Method || w.Effect.Is(catalog.Stub) || w.Callee == nil {
		return tristate.Answer{}
	}
	name := catalog.Short(fn.Name)
	decorates := name == w.Callee.Name && fn.Sig == w.Callee.Sig && w.At.F.Parent == nil
	if !decorates && !catalog.IsClientMethod(name) {
		return tristate.Answer{}
	}
	return tristate.True(fn.Pos, "this method is itself part of a client")
}

// Point is a place in a trace, which a check may pass on but does not look into.
type Point = valueflow.Point

// IsSoleIn reports whether all the writes behind a call are like this one, and whether they are at least of its kind.
func (w *Write) IsSoleIn(call Point) (sole, ofKind bool) {
	sole, ofKind = true, true
	for _, o := range w.Graph().Writes {
		if at := o.At.In(call.F); at.IsValid() && at.I == call.I {
			ofKind = ofKind && o.Kind == w.Kind
			sole = sole && ofKind && o.Verb == w.Verb && o.Endpoint == w.Endpoint
		}
	}
	return sole, ofKind
}

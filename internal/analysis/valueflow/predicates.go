package valueflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Predicate is what stands between an update and a controller's queue, as a watch is handed it.
type Predicate struct {
	Is     PredicateKind
	Parts  []*Predicate
	Fields []string
	Frame  *Frame
}

// PredicateKind says how a predicate decides.
type PredicateKind uint8

// The kinds of predicate.
const (
	AllOf    PredicateKind = iota // each of Parts must agree; with none, everything passes
	AnyOf                         // one of Parts must
	NoneOf                        // none of Parts may
	OnChange                      // one of Fields must differ
	Selector                      // it picks objects, and compares nothing
	Decider                       // Frame has run on an update, and returned the answer
	Enqueuer                      // Frame has run on an update, and may have added to the queue
	Unread                        // its code is not in sight
)

// runPredicates runs the predicates and handlers that a call of controller-runtime is handed.
func (t *builder) runPredicates(c *Call) {
	if role := c.Effect.Role; (role == catalog.Watch || role == catalog.Filter) && c.Names(catalog.TakesPredicates) {
		t.event = catalog.UpdateEvent
		c.Predicate = &Predicate{Parts: t.predicatesAmong(c, c, 0)}
		if t.Root.Fn.Test {
			t.event = catalog.CreateEvent
			c.onCreate = &Predicate{Parts: t.predicatesAmong(c, c, 0)}
		}
	}
}

// predicatesAmong returns the predicates among the arguments of a call, which is the watch or leads to it.
func (t *builder) predicatesAmong(watch, c *Call, depth int) (parts []*Predicate) {
	args, complete := c.Rest()
	if !complete {
		parts = append(parts, &Predicate{Is: Unread})
	}
	for _, a := range c.Operands() {
		if a != c.Arg(c.Effect.Rest) {
			args = append(args, a)
		}
	}
	for _, a := range args {
		parts = append(parts, t.predicate(watch, a, depth+1))
	}
	return parts
}

// predicate reads one argument. If that may be any of several values, an update has to pass them all.
func (t *builder) predicate(watch *Call, v *Value, depth int) *Predicate {
	if watch.At.Limit(tristate.Copies, depth) != nil {
		return &Predicate{Is: Unread}
	}
	all := &Predicate{}
	_, values := concrete(v)
	for _, typed := range values {
		if made := typed.Only(); typed.Type.Shape != ir.Interface && (made == nil || !made.isMadeByLibrary()) {
			all.Parts = append(all.Parts, t.predicateOfType(watch, typed, depth))
			continue
		}
		for _, leaf := range typed.Leaves() {
			all.Parts = append(all.Parts, t.predicateMadeBy(watch, leaf, depth))
		}
	}
	return all
}

func (v *Value) isMadeByLibrary() bool {
	return v.Is == Derived && (v.Role() == catalog.Predicate || v.Call.Names(catalog.TakesPredicates))
}

// predicateMadeBy reads the result of a library's constructor.
func (t *builder) predicateMadeBy(watch *Call, v *Value, depth int) *Predicate {
	switch c := v.Call; {
	case c.Names(catalog.AnyPredicate):
		return &Predicate{Is: AnyOf, Parts: t.predicatesAmong(watch, c, depth)}
	case c.Names(catalog.NotPredicate):
		return &Predicate{Is: NoneOf, Parts: t.predicatesAmong(watch, c, depth)}
	case c.Names(catalog.AllPredicates), c.Names(catalog.EventSources):
		return &Predicate{Parts: t.predicatesAmong(watch, c, depth)}
	case v.Role() != catalog.Predicate:
		return unreadIfPredicate(v)
	case catalog.ComparedBy(c.Callee.ID) != nil:
		return &Predicate{Is: OnChange, Fields: catalog.ComparedBy(c.Callee.ID)}
	case c.Arg(c.Effect.Func) != nil:
		first := len(watch.Frames)
		t.visit(watch, c.Arg(c.Effect.Func))
		if frames := watch.Frames[first:]; len(frames) == 1 {
			return &Predicate{Is: Decider, Frame: frames[0]}
		}
	}
	return &Predicate{Is: Selector}
}

func unreadIfPredicate(v *Value) *Predicate {
	if !v.IsNil() && (v.Type.Predicate || catalog.WatchOptions.Has(v.Type.Name)) {
		return &Predicate{Is: Unread}
	}
	return &Predicate{}
}

// predicateOfType reads a value by its method for the event.
func (t *builder) predicateOfType(watch *Call, v *Value, depth int) *Predicate {
	if fields := catalog.ComparedBy(v.Type.Name); fields != nil {
		return &Predicate{Is: OnChange, Fields: fields}
	}
	if catalog.EventFuncs.Has(v.Type.Name) {
		return t.predicateOfFuncs(watch, v, depth)
	}
	method, updates := t.Library.Method(v.Type.Name, t.event)
	if _, takesEvents := t.Library.Method(v.Type.Name, catalog.GenericEvent); !updates || !takesEvents {
		return unreadIfPredicate(v)
	}
	if len(method.Via) > 0 {
		e := method.Via[0]
		return t.predicate(watch, t.embedded(v, field.Path(e.Path), &method.Unit.Types[e.Type], watch.At), depth+1)
	}
	method.Bound = true
	return t.runOnEvent(watch, &Value{Is: Function, Type: funcType, At: watch.At, Args: []*Value{v}, target: &method})
}

// predicateOfFuncs reads a struct of functions. With none for the event, a predicate accepts it, and a handler does not.
func (t *builder) predicateOfFuncs(watch *Call, v *Value, depth int) *Predicate {
	all := &Predicate{}
	for _, fn := range v.Field(field.Path("."+t.event+"Func"), watch.At).Leaves() {
		switch {
		case fn.Is == Function:
			all.Parts = append(all.Parts, t.runOnEvent(watch, fn))
		case fn.Is == Initial && fn.Args[0].Role() == catalog.Predicate:
			all.Parts = append(all.Parts, t.predicateMadeBy(watch, fn.Args[0], depth))
		case !fn.IsNil():
			all.Parts = append(all.Parts, &Predicate{Is: Unread})
		case !v.Type.Predicate:
			all.Parts = append(all.Parts, &Predicate{Is: AnyOf})
		}
	}
	return all
}

func (t *builder) runOnEvent(watch *Call, fn *Value) *Predicate {
	first := len(watch.Frames)
	results := t.callBack(watch, fn, Handler)
	switch frames := watch.Frames[first:]; {
	case len(frames) != 1 || len(results) != 1:
		return &Predicate{Is: Unread}
	case results[0].Is == Tuple: // it returns nothing
		return &Predicate{Is: Enqueuer, Frame: frames[0]}
	default:
		return &Predicate{Is: Decider, Frame: frames[0]}
	}
}

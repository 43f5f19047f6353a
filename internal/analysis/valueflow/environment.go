package valueflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// The queries in this file relate a test to the controllers that run beside it. They take the package variables that
// the tests never change to be constants.

// Key is the name and the namespace of an API object. Either is empty if it is not known.
type Key struct{ Name, Namespace string }

// FindKey returns the constants that the name and the namespace of the written object must equal.
func (w *Write) FindKey() (key Key) {
	if id := w.Identify(); id.evaluator != nil {
		substitute := w.Graph().newBinding(nil)
		key.Name, _ = id.evaluator.AsString(substitute(id.name))
		key.Namespace, _ = id.evaluator.AsString(substitute(id.namespace))
	}
	return key
}

// MayExecuteInTests reports whether p may execute. False is a proof.
func (p Point) MayExecuteInTests() bool {
	e := p.F.Graph.getEvaluator()
	return e.mayHold(p.F.Graph.newBinding(nil)(e.buildPathCondition(p)))
}

// MayTarget reports whether the write may be sent for the object with the given key. False is a proof.
func (w *Write) MayTarget(key Key) bool {
	e, id := w.Graph().getEvaluator(), w.Identify()
	condition, bound := term.True, map[term.ID]term.ID{}
	bind := func(x term.ID, text string) {
		if x != term.Zero && text != "" {
			condition, bound[x] = e.And(condition, e.Equal(x, e.String(text))), e.String(text)
		}
	}
	bind(id.name, key.Name)
	bind(id.namespace, key.Namespace)
	condition = e.And(condition, e.NewSubstitution(e.canonicalizeAtom)(e.buildPathCondition(w.At)))
	return e.mayHold(w.Graph().newBinding(func(atom term.ID) term.ID { return bound[atom] })(condition))
}

// IsOfRequestedObject reports whether the written object must have the name in a parameter of the root, such as its request.
func (w *Write) IsOfRequestedObject() bool {
	v := w.Graph().getEvaluator().getInitialValue(w.Identify().name)
	if v == nil {
		return false
	}
	root, source := w.Graph().Root, v.Args[0]
	return source == root.Inputs()[max(root.Fn.Params, 1)-1] && v.From[0].Path.EndsIn(catalog.KeyNameField)
}

// MayAccept reports whether the predicates of c, a watch or a filter in a test's trace, may accept the creation or an update
// of the object with the given key. False is a proof.
func (c *Call) MayAccept(key Key, filters ...*Call) bool {
	graph := c.At.F.Graph
	e := graph.getEvaluator()
	onCreate, onUpdate := term.True, term.True
	for _, call := range append([]*Call{c}, filters...) {
		onCreate = e.And(onCreate, graph.buildAcceptance(call.onCreate, key))
		onUpdate = e.And(onUpdate, graph.buildAcceptance(call.Predicate, key))
	}
	return e.mayHold(e.Or(onCreate, onUpdate))
}

// buildAcceptance returns the condition under which p, which may be nil, accepts an event of the object with the given key.
func (t *Graph) buildAcceptance(p *Predicate, key Key) term.ID {
	e := t.getEvaluator()
	if p == nil {
		return term.True
	}
	switch p.Is {
	case AllOf:
		all := term.True
		for _, part := range p.Parts {
			all = e.And(all, t.buildAcceptance(part, key))
		}
		return all
	case AnyOf, NoneOf:
		some := term.False
		for _, part := range p.Parts {
			some = e.Or(some, t.buildAcceptance(part, key))
		}
		if p.Is == NoneOf {
			return term.Not(some)
		}
		return some
	case Decider:
		return t.newBinding(func(atom term.ID) term.ID { return e.findKeyPart(atom, p.Frame, key) })(e.buildTrueResult(p.Frame))
	}
	return e.IsNonZero(e.newAtom(atomOrigin{}))
}

// buildTrueResult returns the condition under which f, given that it executes, returns true.
func (e *evaluator) buildTrueResult(f *Frame) term.ID {
	result := term.False
	for b := range int32(len(f.Fn.Blocks)) {
		if ret := f.Fn.Last(b, ir.Return); ret >= 0 && f.Completes(b) {
			result = e.Or(result, e.And(e.getBlockCondition(f, 0, b), e.IsNonZero(e.getTerm(f.Value(f.Fn.Code[ret].Args[0])))))
		}
	}
	return result
}

// findKeyPart returns the constant in key for an atom that is the name or the namespace of the object whose event the
// predicate's frame handles, and otherwise Zero.
func (e *evaluator) findKeyPart(atom term.ID, predicate *Frame, key Key) term.ID {
	v := e.getInitialValue(e.canonicalizeKeyRead(atom))
	if v == nil || predicate.Fn.Params == 0 || v.Args[0] != predicate.Inputs()[predicate.Fn.Params-1] {
		return term.Zero
	}
	for _, object := range []field.Path{field.Whole, catalog.EventObject + field.Star, catalog.EventOld + field.Star, catalog.EventNew + field.Star} {
		switch v.From[0].Path {
		case object + field.Name:
			return e.String(key.Name)
		case object + field.Namespace:
			return e.String(key.Namespace)
		}
	}
	return term.Zero
}

// canonicalizeKeyRead returns, for an atom that is a field of the key that a library computes for an object, that field of
// the object. It returns any other atom unchanged.
func (e *evaluator) canonicalizeKeyRead(atom term.ID) term.ID {
	if v := e.getInitialValue(atom); v != nil && v.Args[0].Role() == catalog.Inspect {
		return e.canonicalizeAtom(atom)
	}
	return atom
}

// getInitialValue returns the read of memory that x stands for, if no store of the trace has set that memory, or else nil.
func (e *evaluator) getInitialValue(x term.ID) *Value {
	if origin := e.origins[x]; origin != nil && origin.value != nil && origin.value.Is == Initial {
		return origin.value
	}
	return nil
}

// newBinding returns a function that replaces, in a term, each constant package variable by its value, and each atom for
// which bind returns a term other than Zero by that term. bind may be nil.
func (t *Graph) newBinding(bind func(atom term.ID) term.ID) func(term.ID) term.ID {
	e := t.getEvaluator()
	return e.NewSubstitution(func(atom term.ID) term.ID {
		if bind != nil {
			if bound := bind(atom); bound != term.Zero {
				return bound
			}
		}
		if v := e.getInitialValue(atom); v != nil && v.Args[0].Is == Input && !v.From[0].Path.Has(field.Star) {
			if text, ok := t.Root.Fn.Unit.FindConstant(v.From[0].Object.Name, string(v.From[0].Path)); ok {
				return e.translateConstant(&Value{Is: Constant, Type: v.Type, Text: text})
			}
		}
		return atom
	})
}

// mayHold reports whether condition may be true, given the results of the library's string tests on constants.
func (e *evaluator) mayHold(condition term.ID) bool {
	conditions, seen := []term.ID{condition}, map[term.ID]bool{}
	for worklist := []term.ID{condition}; len(worklist) > 0; worklist = worklist[1:] {
		x := worklist[0].Positive()
		if n := e.Node(x); n.Op > term.OpAtom && !seen[x] {
			seen[x], worklist = true, append(worklist, n.X, n.Y, n.Z)
			if result, ok := e.foldStringTest(n); ok {
				conditions = append(conditions, e.Iff(e.IsNonZero(x), result))
			}
		}
	}
	_, result := e.Solve(tristate.SolverSteps.Max(), conditions...)
	return result != term.Unsatisfiable
}

// foldStringTest returns the result of n if it applies one of catalog.StringTests to two constants.
func (e *evaluator) foldStringTest(n term.Node) (result term.ID, ok bool) {
	if n.Op != term.OpApply || e.Node(n.X).Op != term.OpApply {
		return term.False, false
	}
	name, _ := e.AsSymbol(e.Node(n.X).X)
	first, isFirstConstant := e.AsString(e.Node(n.X).Y)
	second, isSecondConstant := e.AsString(n.Y)
	test := catalog.StringTests[name]
	if test == nil || !isFirstConstant || !isSecondConstant {
		return term.False, false
	}
	if test(first, second) {
		return term.True, true
	}
	return term.False, true
}

// FindBlockEnd returns the last point of a block, and whether the trace has reached that block.
func (f *Frame) FindBlockEnd(block int32) (end Point, isReached bool) {
	return f.endOf(block), f.ends[block] != 0
}

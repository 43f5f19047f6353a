package nondeterminism

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Unordered is an order that differs from pass to pass, and reaches a written object or its guard.
type Unordered struct {
	*provenance.Disorder
	Kept   valueflow.Point // where something is built in that order
	Stored valueflow.Point
	List   field.Path // of the object; empty if the order reaches only the guard

	InGuard bool // it is seen to reach only a comparison
	InError bool // it gets there in the text of an error
}

func unordered(d *provenance.Disorder, s *provenance.Step) Unordered {
	u := Unordered{Disorder: d, Kept: s.Value.At, Stored: s.Entry()}
	if hasPlace := u.Kept.IsValid() && u.Kept.Instr().Line > 0; !hasPlace {
		u.Kept = cmp.Or(s.Via, u.Stored, d.At)
	}
	for step := range s.Trail {
		u.InError = u.InError || step.Value != nil && step.Value.Type.Error
	}
	return u
}

// Orders finds the unstable orders that bear on a write.
func Orders(w *valueflow.Write) (found tristate.Found[Unordered]) {
	switch w.Verb {
	case catalog.Create:
		return ordersInCreate(w)
	case catalog.Delete:
		return ordersInGuard(w)
	}
	missed := payload.Sources(w, func(s *provenance.Step) bool {
		if !keepsOrder(s) {
			return false
		}
		d := s.Disorder()
		if d == nil || d.Encoder != nil && isPatchSyntax(w, s) {
			return true
		}
		varies := d.Varies(s)
		if varies.IsNo() {
			return false
		}
		u := unordered(d, s)
		if w.Object != nil {
			u.List, _, _ = s.Path.Cut(field.Elem)
		}
		if d.Assumed && u.List == field.Whole {
			return false // a guess, in a field that is not known, would tell the reader nothing
		}
		if !slices.ContainsFunc(found.Items, func(o Unordered) bool { return o.At == d.At }) {
			// An order that is only suspected is not worth a word behind any guard that holds.
			passes := func(c valueflow.Cond) tristate.Answer {
				if !d.Assumed && !settles(w, c, s.Path) {
					return tristate.Bool(true)
				}
				return comparisonSeesOrder(c, s.Value).Or(asksIfBlank(c, s.Value)).Or(outdates(w, c, s.Path))
			}
			is, _ := arrives(w, s, passes)
			found.Consider(u, is.And(varies))
		}
		return d.Encoder != nil || !varies.IsYes() // its input may have an unstable order of its own
	})
	found.Rest = found.Rest.Or(missed)
	if found.Items == nil {
		found.Add(ordersInGuard(w))
	}
	return found
}

// isPatchSyntax reports whether the encoder output at s is part of the JSON of w's patch, whose key order the server
// discards. It is not if it is hashed or quoted on the way, or is the value of a map entry such as an annotation.
func isPatchSyntax(w *valueflow.Write, s *provenance.Step) bool {
	if w.Diff != nil || w.Effect.Patch == 0 || s.Path.EndsIn(field.Elem) {
		return false
	}
	for step := range s.Trail {
		v := step.Value
		if v != nil && v.Call != nil && v.Call != s.Value.Call && v.Is == valueflow.Derived && !v.Call.Names(catalog.PatchCarriers) {
			return false
		}
	}
	return true
}

// settles reports whether a branch may keep a field from being written again once it is right. An early
// return on some other part of the status does not: an object can stay on this side of it for long.
func settles(w *valueflow.Write, c valueflow.Cond, path field.Path) bool {
	q, e := convergence.GetQuery(w), provenance.EvidenceFor(c)
	test, _ := c.Test()
	comparesText := test.Is == valueflow.Binary && test.Args[0].Type.Text
	ignores := func(compare *valueflow.Value) bool { return noopcheck.Ignores(compare, path) }
	return e.Changed.IsYes() || convergence.IsFirstRunBranch(c) || slices.ContainsFunc(e.Compares, ignores) || slices.ContainsFunc(e.Reads, func(l valueflow.Loc) bool {
		mayBeHash := comparesText && l.Path.Has(field.Annotations) && (l.Object.Kind == "" || l.Object.Kind == w.Kind)
		if mayBeHash && w.Endpoint == catalog.Main {
			return true
		}
		read, ok := q.Field(l)
		if !ok || read == field.Whole {
			return false
		}
		isField := path != field.Whole && read.Overlaps(path.Plain())
		holdsBack := c.Nests() || isChangeFlag(test) || w.Endpoint == catalog.Main && w.Object != nil || read.EndsIn(catalog.PhaseField)
		return isField || catalog.GenerationFields.Has(string(read)) || q.Changes(read) && holdsBack
	})
}

// isChangeFlag reports whether a test must be of a variable that is only ever set to constants, as a `changed` flag is.
// It decides on the write whether the code after it is nested or not.
func isChangeFlag(test *valueflow.Value) bool {
	return test.IsPhi() && !slices.ContainsFunc(test.Leaves(), func(v *valueflow.Value) bool { return v.Is != valueflow.Constant })
}

func ordersInGuard(w *valueflow.Write) (found tristate.Found[Unordered]) {
	if noopcheck.Shut(w).IsValid() {
		return found
	}
	q := convergence.GetQuery(w)
	for _, v := range q.Compares() {
		path, ok := noopcheck.Compared(w, v)
		if !ok || !seesOrder(v) {
			continue
		}
		for _, operand := range v.Args[:2] {
			if w.Modifies() && provenance.ComputeValueHistory(operand, v.At).Related(provenance.ComputeHistory(w)) {
				continue // what is in the object has been judged
			}
			missed := provenance.Sources(operand, v.At, func(s *provenance.Step) bool {
				if found.Items != nil || !keepsOrder(s) || isSkippedEntry(v, s) {
					return false
				}
				if d := s.Disorder(); d != nil && !d.Assumed {
					u := unordered(d, s)
					u.InGuard = true
					if varies := d.Varies(s); !varies.IsNo() {
						found.Consider(u, onSteadyTrail(q, s, func(c valueflow.Cond) bool { return !settles(w, c, path) }).And(varies))
					}
				}
				return true
			})
			found.Rest = found.Rest.Or(missed)
		}
	}
	return found
}

// ordersInCreate looks for an order that makes an object which was created before seem to be another: one in its name,
// or in a comparison with the object that has the name already, after which the Create is tried again.
func ordersInCreate(w *valueflow.Write) (found tristate.Found[Unordered]) {
	if w.Object == nil {
		return found
	}
	look := func(v *valueflow.Value, at valueflow.Point, path field.Path) {
		missed := provenance.Sources(v, at, func(s *provenance.Step) bool {
			if !keepsOrder(s) {
				return false
			}
			d := s.Disorder()
			if d == nil {
				return true
			}
			isNew := !slices.ContainsFunc(found.Items, func(o Unordered) bool { return o.At == d.At })
			if u := unordered(d, s); isNew {
				u.List = path
				found.Consider(u, d.Varies(s))
			}
			return d.Encoder != nil || d.Gaps != nil
		})
		found.Rest = found.Rest.Or(missed)
	}
	if !provenance.FreshName(w).IsYes() {
		look(w.Object.Scalar(field.Name, w.Sent), w.Sent, field.Name)
	}
	for l := range w.At.Loops {
		if l.Items() != nil || !triesNewName(w, l) {
			break // each round is for another object, or for the same one
		}
		for _, v := range w.Graph().Compares {
			if !l.Holds(v.At) || !seesOrder(v) {
				continue
			}
			if _, ok := noopcheck.Compared(w, v); ok {
				look(v.Args[0], v.At, field.Whole)
				look(v.Args[1], v.At, field.Whole)
			}
		}
		break
	}
	return found
}

// triesNewName reports whether each round of a loop offers the object under another name.
func triesNewName(w *valueflow.Write, l valueflow.Loop) bool {
	renames := func(s *valueflow.Store) bool {
		return s.How == valueflow.Assign && s.Loc.Path.EndsIn(field.Name) && l.Holds(s.At)
	}
	return slices.ContainsFunc(w.Object.Locs, func(object valueflow.Loc) bool { return slices.ContainsFunc(object.Object.Stores(), renames) })
}

// seesOrder reports whether a comparison may tell two orders of the same things apart.
func seesOrder(v *valueflow.Value) bool {
	if v.Is == valueflow.Compared {
		return !ignoresOrder(v) && !noopcheck.IsSelective(v)
	}
	return v.Args[0].Type.Text && v.Args[1].Is != valueflow.Constant
}

// asksIfBlank answers whether a branch only asks if a text that may be made from a value is empty, which no order changes.
func asksIfBlank(c valueflow.Cond, value *valueflow.Value) tristate.Answer {
	test, _ := c.Test()
	if test.Is != valueflow.Binary || !test.Args[1].IsZero() {
		return tristate.Answer{}
	}
	asks := false
	missed := provenance.Sources(test.Args[0].Measured(), test.At, func(s *provenance.Step) bool {
		isText := s.Value != nil && s.Value.Type.Text
		asks = asks || isText && s.Value == value
		return isText && !asks
	})
	return tristate.Bool(asks).Or(missed)
}

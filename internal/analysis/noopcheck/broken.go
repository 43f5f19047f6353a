// Package noopcheck says whether the comparisons before a write can tell a change from none.
package noopcheck

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Fault is a check before a write that cannot work.
type Fault struct {
	Is     FaultKind
	At     valueflow.Point   // the comparison, or the call that is skipped
	Field  field.Path        // what is compared
	Op     string            // the operator
	Change provenance.Change // that shows it, if it takes one
	Made   valueflow.Point   // where the value that keeps the sides apart is made
	Form   string            // of a Reshaped, for a message: "a computed quantity"

	EffectOnWrite EffectOnWrite
	HasOptions    bool // the comparison is given some, which another function would not take
}

// EffectOnWrite is what it does to a write that a comparison finds a difference.
type EffectOnWrite uint8

// The sways.
const (
	Sends     EffectOnWrite = iota
	HoldsBack               // the write is for equal sides
	Defers                  // another comparison still decides
)

// FaultKind tells the faults apart.
type FaultKind uint8

// The faults.
const (
	MixedTypes FaultKind = iota // a pointer is compared with a value
	Pointers                    // pointers are compared, and not what they point to
	SameState                   // both sides hold the change
	OtherField                  // one field is compared, and another is set
	Skipped                     // mutateA(obj) || mutateB(obj)
	OtherTypes                  // values of two types are compared
	NeverSet                    // a field is compared with the desired one, and left as it was
	Undone                      // a field is compared with the desired one, and then given its live value
	SelfMade                    // a field is compared with something that the write itself changes
	Emptied                     // an empty list or map is compared with the nil that it comes back as
	Reshaped                    // a time or a quantity comes back equal, but not identical
	OnlyAdded                   // a map is compared whole, and entries are only added to it
)

// FindBrokenChecks finds the checks before a write that cannot work.
// The function says whether a field of the written kind is left out of its JSON when it is empty.
func FindBrokenChecks(w *valueflow.Write, omitsEmpty func(field.Path) bool) (found tristate.Found[Fault]) {
	for _, c := range comparisons(w) {
		c.omitsEmpty = omitsEmpty
		f, is := c.fault()
		if is.IsNo() {
			is = c.findUnknownOperand()
		}
		if !is.IsNo() && c.bearsOnWrite() {
			f.EffectOnWrite, f.HasOptions = c.sway(), IsSelective(c.Value)
			found.Consider(f, is)
		} else if c.ofKind {
			found.Rest = found.Rest.Or(tristate.False(c.At.Pos(), "this comparison has none of the known faults"))
		}
	}
	found.Rest = found.Rest.Or(findUnknownComparison(w))
	if w.Rewrites() {
		found.Items = append(found.Items, skippedSteps(w)...)
	}
	return found
}

func (c comparison) fault() (Fault, tristate.Answer) {
	f, is := c.flaw()
	if is.IsYes() || !Updates(c.w) {
		return f, is
	}
	f, lasts := c.lastingDifference()
	return f, is.Or(lasts)
}

// flaw looks for a fault in what is compared with what.
func (c comparison) flaw() (Fault, tristate.Answer) {
	f := Fault{At: c.At, Field: c.path, Op: c.Text}
	if a, b, differ := c.types(); differ {
		if f.Is = OtherTypes; isPointerTo(a, b) || isPointerTo(b, a) {
			f.Is = MixedTypes
		}
		return f, tristate.Bool(true)
	}
	var is tristate.Answer
	switch {
	case !Updates(c.w):
	case c.comparesPointers():
		f.Is, is = Pointers, c.advances().Not()
	case !c.w.Modifies():
	case c.Is == valueflow.Compared, c.comparesOnePointer():
		f.Is = SameState
		f.Change, is = c.sharedChange()
	case c.w.Rewrites():
		f.Is = OtherField
		f.Field, f.Change, is = c.otherField()
	}
	return f, is
}

// types returns the types of the operands of a comparison that takes any, and whether they are known to differ.
func (c comparison) types() (a, b *ir.Type, differ bool) {
	if c.Is != valueflow.Compared || !c.Call.Names(catalog.DeepComparisons) {
		return nil, nil, false
	}
	// A helper that passes its arguments on as interfaces has only their names to go by.
	a, b = c.Args[0].Type, c.Args[1].Type
	named := a.Name != "" && b.Name != "" && a.Shape != ir.Interface && b.Shape != ir.Interface
	byName := named && (a.Name != b.Name || a.Shape != b.Shape)
	return a, b, byName && c.ofKind && !IsSelective(c.Value) || c.At.Instr().Flags&ir.TwoTypes != 0
}

func isPointerTo(pointer, value *ir.Type) bool {
	return pointer.Shape == ir.Pointer && (pointer.Name == value.Name && value.Shape != ir.Pointer || pointer.Name == "")
}

// advances answers whether one side must just have been set to a later time than it held, so that the values differ too.
func (c comparison) advances() tristate.Answer {
	return tristate.Any(provenance.ComputeHistory(c.w).Changes, func(change provenance.Change) tristate.Answer {
		if change.Path.Plain() != c.path || !valueflow.Dominates(change.At, c.At) {
			return tristate.Answer{}
		}
		later := false
		missed := provenance.Sources(change.Value, change.At, func(s *provenance.Step) bool {
			if v := s.Value; v != nil && v.Call.Names(catalog.TimeSteps) {
				path, ok := c.q.FieldOf(v.Args[0])
				later = later || ok && path.Under(c.path)
			}
			return !later
		})
		return tristate.Bool(later).Or(missed)
	})
}

func (c comparison) comparesPointers() bool {
	a, b := c.Args[0], c.Args[1]
	ofField := c.ofKind && c.path != field.Whole
	if !ofField || c.Is != valueflow.Binary || !isSetPointer(a) || !isSetPointer(b) || valueflow.IsSameLocation(a.Locs, b.Locs) {
		return false
	}
	// Comparing the pointers first is a shortcut, if what they point to is compared as well.
	return !slices.ContainsFunc(c.q.Compares(), func(o *valueflow.Value) bool {
		inner, ok := c.q.Compared(o)
		follows := valueflow.Reaches(c.At, o.At) && o.At.Within(c.At.F)
		byValue := !o.Args[1].IsNil() && (o.Is == valueflow.Compared || !o.Args[0].Type.Pointers)
		return ok && inner.Under(c.path) && follows && byValue
	})
}

func (c comparison) comparesOnePointer() bool {
	return c.Args[0].Type.Pointers && valueflow.IsSameLocation(c.Args[0].Locs, c.Args[1].Locs) && c.Args[0].Is == valueflow.Address
}

func isSetPointer(v *valueflow.Value) bool {
	return v.Type.Pointers && slices.ContainsFunc(v.Leaves(), func(l *valueflow.Value) bool { return !l.IsNil() })
}

// sharedChange returns an unsaved change that both sides hold, if they do not differ otherwise.
func (c comparison) sharedChange() (provenance.Change, tristate.Answer) {
	if !c.ofKind {
		return provenance.Change{}, tristate.Answer{}
	}
	x, y := c.Args[0], c.Args[1]
	change, is := c.sharedBy(lessPutBack(provenance.ComputeValueHistory(x, c.At)), lessPutBack(provenance.ComputeValueHistory(y, c.At)))
	if is.IsYes() {
		return change, is
	}
	// A part that is assigned whole is a change only to the object around it.
	if len(x.Locs) != 1 || len(y.Locs) != 1 || x.Locs[0].Path != y.Locs[0].Path {
		return change, is
	}
	around := func(v *valueflow.Value) *provenance.History {
		return lessPutBack(provenance.ComputeObjectHistory(v.Locs[0], sideOf(v, c.At).at))
	}
	change, isSharedAround := c.sharedBy(around(x), around(y))
	return change, is.Or(isSharedAround.And(tristate.Bool(change.Path.Under(x.Locs[0].Path))))
}

// lessPutBack takes out of a new history the assignments that give a field back the struct that was copied from it,
// with none of its own fields changed.
func lessPutBack(h *provenance.History) *provenance.History {
	h.Changes = slices.DeleteFunc(h.Changes, func(c provenance.Change) bool {
		if c.Value.Is != valueflow.Snapshot || len(c.Value.Locs) != 1 {
			return false
		}
		copied := c.Value.Locs[0]
		stores := copied.Object.Stores()
		return len(stores) == 1 && stores[0].Loc == copied && stores[0].Value.Is == valueflow.Snapshot && valueflow.IsSameLocation(stores[0].Value.Locs, []valueflow.Loc{c.Loc})
	})
	return h
}

// sharedBy is like sharedChange, for given histories of the two sides.
func (c comparison) sharedBy(a, b *provenance.History) (provenance.Change, tristate.Answer) {
	x, y := c.Args[0], c.Args[1]
	aliased := x.Type.Shape == ir.Slice && slices.ContainsFunc(x.Locs, func(l valueflow.Loc) bool { return slices.Contains(y.Locs, l) })
	aliased = aliased || !a.IsItem() && provenance.IsOneMemory(x, y)
	mayBeOtherItem := a.IsItem() && !valueflow.IsSameLocation(x.Locs, y.Locs)
	isSame := tristate.Bool(aliased).Or(tristate.Bool(!mayBeOtherItem).And(haveSamePast(a, b)))
	if isSame.IsNo() {
		return provenance.Change{}, isSame
	}
	shared := slices.DeleteFunc(slices.Clone(a.Changes), func(change provenance.Change) bool {
		return !b.Has(change.Store) || change.How == valueflow.Reorder || change.How == valueflow.Literal || c.isSaved(change)
	})
	if len(shared) == 0 || !aliased && len(shared) != len(a.Changes) {
		return provenance.Change{}, tristate.Answer{}
	}
	return shared[0], isSame
}

// haveSamePast answers whether two objects must come from the same place by as many changes.
func haveSamePast(a, b *provenance.History) tristate.Answer {
	sameStart := a.Related(b) && a.Built == b.Built && slices.Equal(a.Origins, b.Origins)
	return tristate.Bool(sameStart && len(a.Changes) == len(b.Changes)).And(a.Unseen().Or(b.Unseen()).Not())
}

// isSaved reports whether a write comes between a change and the comparison.
func (c comparison) isSaved(change provenance.Change) bool {
	return slices.ContainsFunc(c.w.Graph().WritesAfter(change.At), func(o *valueflow.Write) bool {
		return o.Kind == c.w.Kind && valueflow.Reaches(o.Sent, c.At) && valueflow.Reaches(change.At, o.Sent)
	})
}

// otherField looks for `if obj.A != want { obj.B = want }`.
func (c comparison) otherField() (field.Path, provenance.Change, tristate.Answer) {
	h := provenance.ComputeHistory(c.w)
	for i, tested := range c.Args {
		want := c.Args[1-i]
		isTrivial := want.Is == valueflow.Constant && (want.IsZero() || want.Type.Shape == ir.Bool)
		if tested.Is != valueflow.Initial || isTrivial {
			continue
		}
		path, ok := h.Holds(tested.From[0])
		_, bothFields := c.q.FieldOf(want)
		if !ok || bothFields && !path.Under(field.Status) || slices.ContainsFunc(h.Changes, func(o provenance.Change) bool { return o.Overlaps(path) }) {
			continue
		}
		for _, change := range h.Changes {
			setsWant := change.Value == want || len(want.From) > 0 && slices.Equal(change.Value.From, want.From)
			isAlike := change.Path.Parent() == path.Parent() || change.Path.Last() == path.Last() && path.Last() != field.Elem
			if setsWant && isAlike && slices.ContainsFunc(change.At.GetControlConditions(change.At.F), c.findsDifference) {
				return path, change, h.Unseen().Not()
			}
		}
	}
	return "", provenance.Change{}, tristate.Answer{}
}

// findsDifference reports whether a branch is the outcome of this comparison on which its sides differ.
func (c comparison) findsDifference(branch valueflow.Cond) bool {
	test, taken := branch.Test()
	return test == c.Value && taken == (c.Text == "!=")
}

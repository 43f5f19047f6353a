package payload

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// WrongBase is a way in which a patch is measured from the wrong object.
type WrongBase struct {
	Is     BaseFault
	Change provenance.Change // of a base that has the change
}

// BaseFault tells the wrong bases apart.
type BaseFault uint8

// The faults.
const (
	SameObject BaseFault = iota
	OtherObject
	HasChange
)

// CheckBase looks for a fault in the base of a patch.
func CheckBase(w *valueflow.Write) (found tristate.Found[WrongBase]) {
	base, h := w.Base(), provenance.ComputeHistory(w)
	isSame := unconverted(base) == unconverted(w.Object) || valueflow.IsSameLocation(base.Locs, w.Object.Locs) && !h.IsItem()
	var isUncopied tristate.Answer
	if !isSame && w.Diff.Effect.Role == catalog.MergeFrom {
		isUncopied = isChangedUncopied(w)
	}
	switch {
	case isSame && w.Diff.Effect.Role == catalog.MergeFrom, isUncopied.IsYes():
		found.Items = []WrongBase{{Is: SameObject}}
	case differ(base.Kind(), w.Kind), differ(provenance.ComputeValueHistory(base, w.Diff.At).ReadName(), h.ReadName()):
		found.Items = []WrongBase{{Is: OtherObject}}
	default:
		found.Rest = isUncopied.Or(h.IsTruncated())
		for _, e := range Of(w).InBase {
			ofThisItem := !h.IsItem() || e.At.F == w.At.F
			isEmpty := Of(w).Edits == nil && Of(w).Dropped == nil && Of(w).Complete.IsYes()
			if !w.Stores(e.Path) && !isEmpty || !ofThisItem || isSetAgain(e) {
				continue
			}
			if unsent := isSent(e.Change).Not(); !unsent.IsNo() && IsMeant(h, e.Change) && valueflow.MayExecuteInOrder(e.At, w.At) {
				found.Consider(WrongBase{HasChange, e.Change}, unsent)
			}
		}
		return likeliest(found, func(b WrongBase) provenance.Change { return b.Change })
	}
	return found
}

// isChangedUncopied answers whether one arm of a switch picks the base itself as the object, where the others take a
// copy, and a change that no other write sends is then made to it. Code that copies on demand has no such arm.
func isChangedUncopied(w *valueflow.Write) tristate.Answer {
	picked, copies := armsOf(w.Object, w.Base())
	if !picked.IsValid() {
		return tristate.Answer{}
	}
	isCopy := func(l valueflow.Loc) bool { return !slices.Contains(w.Base().Locs, l.Root()) }
	return tristate.Any(BaseOf(w).Changes, func(c provenance.Change) tristate.Answer {
		isInArm := valueflow.Reaches(c.At, picked) && !slices.ContainsFunc(copies, func(at valueflow.Point) bool { return valueflow.Reaches(c.At, at) })
		isAfterAll := picked.Before(c.At) && valueflow.Dominates(c.At, w.At) && slices.ContainsFunc(c.Among, isCopy)
		if !isInArm && !isAfterAll || !w.Stores(c.Path) {
			return tristate.Answer{}
		}
		return isSentByAny(c, func(o *valueflow.Write) bool { return o != w }).Not()
	})
}

// armsOf returns where a variable is given the original, and where copies are taken for it in the other arms.
// The first point is invalid if the variable is of another make.
func armsOf(variable, original *valueflow.Value) (picked valueflow.Point, copies []valueflow.Point) {
	if variable = unconverted(variable); !variable.IsPhi() {
		return picked, nil
	}
	for i, arm := range variable.Args {
		switch {
		case len(arm.Locs) == 1 && arm.Locs[0].Object.Source != nil && !slices.Contains(original.Locs, arm.Locs[0]):
			copies = append(copies, arm.Locs[0].Object.At)
		case len(arm.Locs) > 0 && !slices.ContainsFunc(arm.Locs, func(l valueflow.Loc) bool { return !slices.Contains(original.Locs, l) }):
			picked = variable.Via[i]
		}
	}
	if copies == nil || !picked.IsValid() || slices.ContainsFunc(copies, func(at valueflow.Point) bool { return !valueflow.AreExclusive(picked, at) }) {
		return valueflow.Point{}, nil
	}
	return picked, copies
}

// unconverted sees through type assertions, and through choices of which this call takes only one arm.
func unconverted(v *valueflow.Value) *valueflow.Value {
	for v.Is == valueflow.Joined && len(v.Args) == 1 {
		v = v.Args[0]
	}
	return v
}

// differ reports whether two names are known, and are not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

// isSetAgain reports whether a field is changed once more after the base was taken, as when it is cleared in order to be sent whole.
func isSetAgain(e Edit) bool {
	return slices.ContainsFunc(Of(e.w).Edits, func(o Edit) bool {
		return o.Field.Overlaps(e.Field) && (o.How == Sets || o.How == Replaces) && !sharesMemory(o, e)
	})
}

// sharesMemory reports whether an edit assigns a value that refers to the very memory which another has changed in place.
func sharesMemory(assigns, changed Edit) bool {
	rest, inside := changed.Path.Below(assigns.Path)
	if !inside || !rest.Has(field.Star) {
		return false
	}
	return slices.Contains(valueflow.Locate([]valueflow.Loc{assigns.Loc}, rest, assigns.After()), changed.Loc)
}

// HasOwnChanges reports whether a patch carries a change that is meant for the server.
func HasOwnChanges(w *valueflow.Write) bool {
	s := Of(w)
	return slices.ContainsFunc(slices.Concat(s.Edits, s.Dropped), func(e Edit) bool { return IsMeant(provenance.ComputeHistory(w), e.Change) })
}

// CopyCures reports whether a copy, taken where the base is given, would make the patch hold just the changes:
// the object is read before that point and changed after it, and no other write comes between or shares the base.
func CopyCures(w *valueflow.Write) bool {
	h, taken := provenance.ComputeHistory(w), w.Diff.At
	for loop := range w.At.Loops {
		if !loop.Holds(taken) {
			return false
		}
	}
	changedAfter := len(h.Changes) > 0 && !slices.ContainsFunc(h.Changes, func(c provenance.Change) bool { return c.At.Before(taken) })
	readAfter := slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool { return v.Is != valueflow.Input && taken.Before(v.At) })
	interferes := func(o *valueflow.Write) bool {
		between := taken.Before(o.At) && o.At.Before(w.At)
		return o != w && (o.Diff == w.Diff || between)
	}
	return valueflow.IsSameLocation(w.Base().Locs, w.Object.Locs) && changedAfter && !readAfter && !slices.ContainsFunc(provenance.WritesRelated(w.Graph(), h), interferes)
}

// Lists returns, for each list that the write changes, its latest edit.
func (s *Set) Lists() []Edit {
	var edits []Edit
	for _, e := range s.Edits {
		if list := e.List(); list != "" && !slices.ContainsFunc(edits, func(o Edit) bool { return o.List() == list }) {
			edits = append(edits, e)
		}
	}
	return edits
}

// MakesController answers whether every edit of a list makes its author the controller of the object.
func (s *Set) MakesController(list field.Path) tristate.Answer {
	all := tristate.Bool(true)
	for _, e := range s.Edits {
		if e.List() != list {
			continue
		}
		var at valueflow.Point
		missed := provenance.Sources(e.Value, e.At, func(s *provenance.Step) bool {
			if s.Value != nil && (s.Value.Call.Names(catalog.ControllerRefs) || setsController(s.Store)) {
				at = cmp.Or(s.Via, s.Value.At)
			}
			return !at.IsValid()
		})
		all = all.And(tristate.Shown(at.Pos(), "this makes a controller reference").Or(missed))
	}
	return all
}

// setsController reports whether a store, which may be nil, marks an owner reference as that of the controller.
func setsController(s *valueflow.Store) bool {
	if s == nil || !s.Loc.Path.EndsIn(catalog.ControllerField) || s.Value.IsNil() {
		return false
	}
	text, isConstant := valueflow.Load(s.Value.Locs, field.Whole, s.At).Const()
	return !isConstant || text == "true"
}

// OnlyReleases reports whether all that the write does to the finalizers is to remove some.
func (s *Set) OnlyReleases() bool {
	return !slices.ContainsFunc(s.Edits, func(e Edit) bool {
		return e.List() == field.Finalizers && !e.Value.Call.Names(catalog.FinalizerRemovers)
	})
}

// SpansReads reports whether a patch is measured from one read of the object to another, so that it holds the
// resourceVersion if that has moved on.
func SpansReads(w *valueflow.Write) bool {
	base, sent := BaseOf(w), Of(w).History
	return base != nil && base.Live() && sent.IsRead() && !base.Related(sent)
}

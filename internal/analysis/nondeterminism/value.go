package nondeterminism

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Unstable is a value that is new on every pass, and is written.
type Unstable struct {
	What           string // for a message: "the current time"
	Path           field.Path
	Source, Stored valueflow.Point
	Coarse         bool // it changes only once a second
	Random         bool
	Failing        bool            // it is written only while a step keeps failing
	Steady         tristate.Answer // that it is written on every pass, which may rest on a guess
}

// Values finds the values that a write sends anew on every pass, in the fields whose change is noticed.
func Values(w *valueflow.Write, noticed func(field.Path) bool) (found tristate.Found[Unstable]) {
	missed := payload.Sources(w, func(s *provenance.Step) bool {
		v := s.Value
		if s.Path != field.Whole && !noticed(s.Path) {
			return false
		}
		if v == nil {
			return true
		}
		u := Unstable{Path: s.Path, Source: v.At, Stored: s.Entry()}
		helper := conditionHelper(s.Prev)
		var renewed tristate.Answer
		if v.Is == valueflow.ConditionSet && helper == nil {
			renewed = isRenewed(s)
		}
		switch {
		case helper != nil && isTransitionTime(s):
			return false // the helper keeps the old one
		case renewed.IsYes():
			u.What, u.Coarse = "a new transition time", true
			u.Path, _, _ = s.Path.Cut(field.Elem)
			u.Source = cmp.Or(s.Store.Loc.Object.At, v.At)
		case v.Role() == catalog.Rounds && isRoundedAway(v), v.Call.Names(catalog.LongUnits):
			return false
		case v.Role() == catalog.Clock:
			u.What, u.Coarse = "the current time", !isFine(s)
		case v.Role() == catalog.Random, v.Is == valueflow.Initial && catalog.RandomSources.Has(v.From[0].Object.Name):
			u.What, u.Random = "a random value", true
		case v.Is == valueflow.Derived && v.Call != nil && v.Call.At.Instr().Flags&ir.PrintsAddress != 0:
			u.What = "the printed address of a pointer"
		case isOwnVersion(w, s):
			u.What = "the object's own resourceVersion"
		case isCounter(s) && isOfWritten(w, s):
			u.What = "a counter that goes up"
		case grows(s) && isOfWritten(w, s):
			u.What = "more than it held before"
		default:
			found.Rest = found.Rest.Or(renewed)
			return keepsValue(v)
		}
		if u.Steady = keptFromLive(w.Graph(), timedField(s, helper)).Not(); !u.Steady.IsNo() {
			u.Steady, u.Failing = arrives(w, s, func(c valueflow.Cond) tristate.Answer {
				return comparisonSees(c, varying(s)).Or(tristate.Bool(helperSees(c, helper) || stampedAfter(w, c, s))).Or(outdates(w, c, s.Path))
			})
		}
		found.Consider(u, u.Steady)
		return v.Is == valueflow.ConditionSet && !u.Steady.IsYes()
	})
	found.Rest = found.Rest.Or(missed)
	if !w.Implicit { // Knative gives a condition that ends as it began its old time back
		found.Add(flippedConditions(w, noticed))
	}
	return found
}

// varying returns the value that a step stands for, seen through variables, or the message that grows in its condition.
func varying(s *provenance.Step) *valueflow.Value {
	v := s.Value
	if v.Is == valueflow.ConditionSet && grows(s) {
		v = conditionMessage(provenance.Change{Store: s.Store})
	}
	return cmp.Or(v.Only(), v)
}

// stampedAfter reports whether a branch compares the live object with another, in a part that is stamped only
// afterwards, so that the two differ again on the next pass.
func stampedAfter(w *valueflow.Write, c valueflow.Cond, s *provenance.Step) bool {
	v, _ := c.Test()
	if v.Is != valueflow.Compared || v.Call.Effect.Is(catalog.Subset) || noopcheck.IsSelective(v) || !v.At.Before(s.Entry()) {
		return false
	}
	for i, live := range v.Args[:2] {
		h, other := provenance.ComputeValueHistory(live, v.At), provenance.ComputeValueHistory(v.Args[1-i], v.At)
		if len(live.Locs) == 0 || !h.Live() || !other.IsComplete() || other.Related(h) {
			continue
		}
		if path, ok := provenance.ComputeHistory(w).Holds(live.Locs[0]); ok && path != field.Whole && s.Path.Under(path) {
			return true
		}
	}
	return false
}

// keptFromLive answers whether the code anywhere carries a field of this name over from an older value,
// as a helper does that keeps the time of a condition which has not changed.
func keptFromLive(t *valueflow.Graph, path field.Path) tristate.Answer {
	name := nameOf(path)
	isNamed := func(l valueflow.Loc) bool { return name != "" && nameOf(l.Path) == name }
	isOlder := func(v *valueflow.Value) bool {
		return (v.Is == valueflow.Snapshot || v.Is == valueflow.Initial) && slices.ContainsFunc(v.Places(), isNamed)
	}
	for _, st := range t.Stores {
		mayBeField := isNamed(st.Loc) || st.Loc.Path == field.Elem && name.EndsIn(field.Elem) // a new map is not yet in its field
		if mayBeField && st.Value.Role() != catalog.Clock && slices.ContainsFunc(st.Value.Leaves(), isOlder) {
			return tristate.True(st.At.Pos(), "the older value is carried over here")
		}
	}
	return tristate.Answer{}
}

// nameOf returns the last field in a path, and the steps into its elements.
func nameOf(path field.Path) field.Path {
	path = path.Plain().Before(catalog.WrappedTime)
	if path.EndsIn(field.Elem) {
		return nameOf(path.Parent()).Before(field.Elem) + field.Elem
	}
	return path.Last()
}

// isOwnVersion reports whether a step puts the resourceVersion of the written object in another of its fields.
func isOwnVersion(w *valueflow.Write, s *provenance.Step) bool {
	if v := s.Value; v.Is != valueflow.Initial || !v.From[0].Path.EndsIn(field.ResourceVersion) || s.Path == field.Whole {
		return false
	}
	h := provenance.ComputeHistory(w)
	path, holds := h.Holds(s.Value.From[0])
	return holds && path == field.ResourceVersion && !h.IsItem() && !catalog.Untyped.Has(w.Object.Type.Name) && !s.Path.EndsIn(field.Meta)
}

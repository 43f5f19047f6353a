package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Deleting reports, for a test of a deletion timestamp, whether this is the outcome on which it is set.
func Deleting(c valueflow.Cond) (deleting, ok bool) {
	v, taken := c.Test()
	if v.Is == valueflow.Joined && len(v.Args) == 1 {
		v = v.Args[0]
	}
	for v.Is == valueflow.Negated {
		v, taken = v.Args[0], !taken
	}
	isTimestamp := func(l valueflow.Loc) bool { return l.Path.Has(field.DeletionTimestamp) }
	switch {
	case len(v.Args) == 0 || !slices.ContainsFunc(v.Args[0].Places(), isTimestamp):
	case v.Is == valueflow.Binary && v.Args[1].IsNil():
		return taken == (v.Text == "!="), true
	case v.Call.Names(catalog.ZeroTests):
		return !taken, true
	}
	return false, false
}

// InDeletion answers whether p runs only for an object that is being deleted.
func InDeletion(p valueflow.Point) tristate.Answer {
	return inDeletion(p, func(valueflow.Cond) bool { return true })
}

// InDeletionOf is like InDeletion for an object of one kind.
func InDeletionOf(p valueflow.Point, kind string) tristate.Answer {
	return inDeletion(p, func(c valueflow.Cond) bool {
		return slices.ContainsFunc(EvidenceFor(c).Reads, func(l valueflow.Loc) bool { return l.Object.Kind == kind })
	})
}

func inDeletion(p valueflow.Point, counts func(valueflow.Cond) bool) tristate.Answer {
	for _, c := range p.GetControlConditions(nil) {
		fn := c.F.Fn
		if deleting, _ := Deleting(c); deleting && counts(c) && fn.Graph().Dominates(fn.Target(c.Edge), p.In(c.F).Instr().Block) {
			return tristate.True(c.At().Pos(), "this branch is for an object that is being deleted")
		}
	}
	return tristate.Answer{}
}

// IsNotYetCreated reports, for a test of a field that every stored object has, whether this is the outcome on which it is unset.
func IsNotYetCreated(c valueflow.Cond) (unborn, ok bool) {
	v, taken := c.Test()
	isStamp := func(l valueflow.Loc) bool {
		path := l.Path.Before(catalog.WrappedTime)
		return path.EndsIn(field.CreationTimestamp) || path.EndsIn(field.ResourceVersion) || path.EndsIn(field.UID)
	}
	switch {
	case len(v.Args) == 0 || !slices.ContainsFunc(v.Args[0].Places(), isStamp):
	case v.IsEquality() && v.Args[1].IsZero():
		return taken == (v.Text == "=="), true
	case v.Call.Names(catalog.ZeroTests):
		return taken, true
	}
	return false, false
}

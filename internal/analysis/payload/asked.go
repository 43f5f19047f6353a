package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// AsksFor answers whether the object of a write, or the desired one that a value is read from, may be made to ask
// the platform for an injection, in an execution that also runs the given point.
func AsksFor(w *valueflow.Write, desired *valueflow.Value, in catalog.Injection, given valueflow.Point) tristate.Answer {
	if in.Asks == nil {
		return tristate.Answer{}
	}
	var objects []valueflow.Loc
	if w.Object != nil {
		objects = slices.Clone(w.Object.Locs)
	}
	for _, l := range desired.Places() {
		if l.Object.Kind != "" && l.Object.Kind == w.Kind {
			objects = append(objects, l.Root())
		}
	}
	return tristate.Any(in.Asks, func(r catalog.Request) tristate.Answer { return holds(objects, r, w.Sent, given) })
}

// holds answers whether the code may set the field or the entry of a request.
func holds(objects []valueflow.Loc, r catalog.Request, at, given valueflow.Point) tristate.Answer {
	found := false
	isKey := func(v *valueflow.Value) bool {
		text, ok := v.Const()
		return ok && text == r.Key
	}
	missed := provenance.Contents(objects, field.Path(r.Path), at, func(s *provenance.Step) bool {
		switch v := s.Value; {
		case s.Store == nil || !s.Store.How.IsEdit():
		case !valueflow.MayExecute(s.Store.At, given):
			return false
		case r.Key == "":
			found = found || v.Is == valueflow.Address
		case s.Store.IsPut():
			found = found || isKey(s.Store.Key)
		case v.Role() == catalog.Edit:
			found = found || slices.ContainsFunc(v.Args, isKey)
		}
		return !found
	})
	return tristate.Bool(found).Or(missed)
}

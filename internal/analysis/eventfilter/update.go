package eventfilter

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/noopcheck"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// update is the two objects that a predicate or a handler is given. It tells what a single test asks of them.
type update struct {
	kind    string
	objects [2]valueflow.Loc // by age
}

type age int

const (
	older age = iota
	newer
)

// identity lists the fields by which a test picks objects, and that a pass leaves as they are.
var identity = []field.Path{field.Name, field.Namespace, field.UID, field.OwnerReferences, field.TypeMeta}

func updateIn(f *valueflow.Frame, kind string) update {
	u := update{kind: kind}
	for _, param := range f.Inputs()[:f.Fn.Params] {
		switch {
		case len(param.Locs) != 1:
		case catalog.UpdateEvents.Has(param.Type.Name):
			u.objects = [2]valueflow.Loc{param.Locs[0].Sub(catalog.EventOld + field.Star), param.Locs[0].Sub(catalog.EventNew + field.Star)}
		case param.Is == valueflow.Fetched && param.At == f.Call.At:
			u.objects = [2]valueflow.Loc{u.objects[newer], param.Locs[0]}
		}
	}
	return u
}

// test lists the ways in which a test that is not made of others has an outcome.
func (u update) test(v *valueflow.Value, is bool) Filter {
	if answer, known := u.settled(v); known {
		return map[bool]Filter{true: always}[answer == is]
	}
	if v.Is == valueflow.Opaque && v.Call != nil && v.Call.Callee != nil {
		if fields := catalog.ComparedBy(ir.PackageOf(v.Call.Callee.ID)); fields != nil {
			return changeOf(paths(fields), is, false)
		}
	}
	if f, compares := u.comparison(v, is); compares {
		return f
	}
	seen := u.reads(v, v.At)
	isState := func(path field.Path) bool { return !slices.ContainsFunc(identity, path.Under) }
	switch {
	case seen.lost, slices.ContainsFunc(seen.fields[older], isState):
		return unread
	case slices.ContainsFunc(seen.fields[newer], isState), len(seen.fields[older])+len(seen.fields[newer]) == 0:
		return gated
	}
	return always
}

// settled answers the tests that every update of a live object answers alike: for its type, for nil, and for deletion.
func (u update) settled(v *valueflow.Value) (answer, known bool) {
	if v.At.IsValid() && v.At.Instr().Op == ir.Assert && v.Type.Shape == ir.Bool {
		f, in := v.At.F, v.At.Instr()
		asserted := &f.Fn.Unit.Types[in.Ref]
		if _, path, ok := u.place(f.Value(in.Args[0])); ok && path == field.Whole {
			return catalog.MayBeSame(asserted.Kind, u.kind), asserted.Kind != "" && u.kind != "" || asserted.Shape == ir.Interface
		}
	}
	switch {
	case v.IsEquality() && v.Args[1].IsNil():
		_, path, ok := u.place(v.Args[0])
		return (path == field.DeletionTimestamp) == (v.Text == "=="), ok && (path == field.Whole || path == field.DeletionTimestamp)
	case v.Call.Names(catalog.ZeroTests):
		_, path, ok := u.place(v.Call.Args[0])
		return true, ok && path.Under(field.DeletionTimestamp)
	}
	return false, false
}

// comparison reads a test with the old object on one side and the new on the other.
func (u update) comparison(v *valueflow.Value, is bool) (f Filter, compares bool) {
	differs := !is
	var whole bool
	switch {
	case v.IsEquality():
		differs = is == (v.Text == "!=")
		if diff := v.Args[0].Only(); diff != nil && diff.Is == valueflow.Compared && diff.Type.Shape != ir.Bool && v.Args[1].IsZero() {
			return u.comparison(diff, !differs)
		}
		whole = !v.Args[0].Type.Pointers
	case v.Is == valueflow.Binary && slices.Contains([]string{"<", ">", "<=", ">="}, v.Text):
		differs, whole = is == (v.Text == "<" || v.Text == ">"), false
	case v.Is == valueflow.Compared:
		whole = !v.Call.Effect.Is(catalog.Subset) && !noopcheck.IsSelective(v)
	default:
		return nil, false
	}
	ageA, pathA, okA := u.place(v.Args[0])
	ageB, pathB, okB := u.place(v.Args[1])
	if okA && okB && ageA != ageB && pathA == pathB && !u.isEdited() {
		// A generation only ever goes up, so any test of order sees each change of it.
		partly := !whole && pathA != field.Generation || pathA.Has(field.Elem)
		return changeOf([]field.Path{pathA}, differs, partly), true
	}
	a, b := u.reads(v.Args[0], v.At), u.reads(v.Args[1], v.At)
	if a.isOnlyOf(older) && b.isOnlyOf(newer) || a.isOnlyOf(newer) && b.isOnlyOf(older) {
		return changeOf(slices.Concat(a.fields[older], a.fields[newer], b.fields[older], b.fields[newer]), differs, true), true
	}
	return nil, false
}

// isEdited reports whether the function changes the objects, as one may to leave a field out of a comparison.
func (u update) isEdited() bool {
	return slices.ContainsFunc(u.objects[:], func(l valueflow.Loc) bool {
		return l.Object != nil && slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool { return s.How.IsEdit() })
	})
}

// place returns the field that a value is, or points to, if that is surely one field of one of the objects.
func (u update) place(v *valueflow.Value) (of age, path field.Path, ok bool) {
	if v == nil {
		return 0, "", false
	}
	for _, leaf := range v.Leaves() {
		if leaf.Role() == catalog.Inspect && leaf.Type.Refers() { // an accessor that returns a copy
			leaf = leaf.Args[0]
		}
		locs := leaf.Locs
		if leaf.Is == valueflow.Initial {
			locs = leaf.From
		}
		if len(locs) != 1 {
			return 0, "", false
		}
		thisOf, thisPath, within := u.within(locs[0])
		if !within || ok && (thisOf != of || thisPath != path) {
			return 0, "", false
		}
		of, path, ok = thisOf, thisPath, true
	}
	return of, path, ok
}

func (u update) within(l valueflow.Loc) (age, field.Path, bool) {
	for of, object := range u.objects {
		if rest, below := l.Path.Below(object.Path.Before(field.Star)); below && l.Object == object.Object {
			return age(of), rest.Plain(), true
		}
	}
	return 0, "", false
}

// reading is the fields of the two objects that a value is made from.
type reading struct {
	fields [2][]field.Path // by age
	lost   bool            // there may be more
}

func (r *reading) isOnlyOf(of age) bool {
	return !r.lost && len(r.fields[of]) > 0 && len(r.fields[newer-of]) == 0
}

// reads follows a value to the objects, through data and through the branches that choose constants.
func (u update) reads(v *valueflow.Value, at valueflow.Point) (r reading) {
	var tests valueflow.Queue
	tests.Add(v)
	note := func(locs ...valueflow.Loc) (found bool) {
		for _, l := range locs {
			if of, path, ok := u.within(l); ok {
				r.fields[of], found = append(r.fields[of], path), true
			}
		}
		return found
	}
	visit := func(s *provenance.Step) bool {
		v := s.Value
		if v == nil {
			return !note(s.Loc)
		}
		if s.Via.IsValid() && (v.Is == valueflow.Constant || v.Type.Shape == ir.Bool) {
			for _, c := range s.Via.GetDirectConditions(s.Via.F) {
				if _, known := u.settled(c.Value()); !known {
					tests.Add(c.Value())
				}
			}
		}
		if catalog.UpdateEvents.Has(v.Type.Name) { // it is handed on whole
			return !note(u.objects[:]...)
		}
		return v.Is != valueflow.Initial || !note(v.From...)
	}
	for test := range tests.All {
		if test != v && test.At.IsValid() {
			at = test.At
		}
		r.lost = r.lost || !provenance.Sources(test, at, visit).IsNo()
	}
	return r
}

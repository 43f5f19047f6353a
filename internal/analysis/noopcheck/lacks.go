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

// part is the desired value of one field of an object.
type part struct {
	side
	path field.Path // of the field, without steps through pointers
	w    *valueflow.Write
}

// locate returns the way from the part's places to a field of the object, and whether the part holds that field.
func (p part) locate(name string) (rest field.Path, ok bool) {
	full := field.Path(name).InMemory()
	head := full
	for head != field.Whole && (head.Plain() != p.path || head.EndsIn(field.Star)) {
		head = head.Parent()
	}
	rest, _ = full.Below(head)
	// The part's places are already inside its slice or pointer, unless it is the address of such a field.
	if isAddress := p.Type.Shape == ir.Pointer && p.Type.Name == ""; !isAddress {
		rest = rest.After(field.Star)
	}
	return rest, head.Plain() == p.path
}

// lacks answers whether the part leaves a field unset that the server then fills in.
func (p part) lacks(d catalog.Default) tristate.Answer {
	rest, ok := p.locate(d.Path)
	var unset tristate.Answer
	switch {
	case !ok:
	case rest == "" && field.Path(d.Path).InMemory().EndsIn(field.Star) && p.Type.Shape <= ir.Bool && !p.IsNil():
		// What a pointer refers to is set, even if it is zero.
	case d.Path == string(p.path) || rest == "":
		unset = p.isZero()
	default:
		unset = isUnset(freshOf(p.Locs), rest, p.at)
	}
	if unset.IsNo() {
		return unset
	}
	return unset.And(p.applies(d))
}

// applies answers whether the conditions of a default let the server fill it in.
func (p part) applies(d catalog.Default) tristate.Answer {
	applies := tristate.Bool(d.Unless.Path == "" || !p.alwaysMeets(d.Unless))
	if d.If.Path == "" || p.meets(d.If) {
		return applies
	}
	return applies.And(valueflow.FindCut(p.valuesOf(d.If.Path), p.at))
}

func (p part) isZero() tristate.Answer {
	if p.Type.Shape == ir.Struct && len(p.Locs) > 0 {
		return isUnset(p.Locs, field.Whole, p.at)
	}
	leaves := p.Leaves()
	isSet := func(l *valueflow.Value) bool { return !l.IsZero() && !l.IsCut() }
	if len(leaves) == 0 || slices.ContainsFunc(leaves, isSet) || isBehindTestOfZero(p.at) {
		return tristate.Answer{}
	}
	return valueflow.FindCut(leaves, p.at).Not()
}

func isZero(v *valueflow.Value) bool {
	leaves := v.Leaves()
	return len(leaves) > 0 && !slices.ContainsFunc(leaves, func(l *valueflow.Value) bool { return !l.IsZero() })
}

// isBehindTestOfZero reports whether the code asks, on the way to p, if something is set that never is.
func isBehindTestOfZero(p valueflow.Point) bool {
	return slices.ContainsFunc(p.GetControlConditions(p.F), func(c valueflow.Cond) bool {
		test, _ := c.Test()
		if test.Is != valueflow.Binary {
			return false
		}
		return isZero(test.Args[0].Measured()) && isZero(test.Args[1])
	})
}

// valuesOf returns what a field may hold: in the part, or else in the object that is written.
func (p part) valuesOf(name string) []*valueflow.Value {
	if rest, ok := p.locate(name); ok && len(p.Locs) > 0 {
		return valueflow.Load(p.Locs, rest, p.at).Leaves()
	}
	if p.w.Object == nil {
		return []*valueflow.Value{valueflow.Unknown}
	}
	return p.w.Object.Scalar(field.Path(name).InMemory(), p.w.Sent).Leaves()
}

func matches(test catalog.FieldTest, v *valueflow.Value) bool {
	if test.Values == nil {
		return !v.IsZero() && v.Is != valueflow.Opaque
	}
	text, ok := v.Const()
	return ok && slices.Contains(test.Values, text)
}

// meets reports whether a test holds on some path. Memory may seem unset where it is not, so that counts only on all.
func (p part) meets(test catalog.FieldTest) bool {
	values := p.valuesOf(test.Path)
	isSetTo := func(v *valueflow.Value) bool { return !v.IsZero() && matches(test, v) || isChosenByUser(v) }
	return slices.ContainsFunc(values, isSetTo) || allMatch(test, values)
}

// isChosenByUser reports whether a value is a setting in the spec of a custom resource, as it is or under another type.
func isChosenByUser(v *valueflow.Value) bool {
	return v.Is == valueflow.Initial && provenance.IsSetting(v.From[0])
}

// alwaysMeets reports whether a test holds for all the values that the field is given.
func (p part) alwaysMeets(test catalog.FieldTest) bool {
	return allMatch(test, slices.DeleteFunc(p.valuesOf(test.Path), (*valueflow.Value).IsZero))
}

func allMatch(test catalog.FieldTest, values []*valueflow.Value) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v *valueflow.Value) bool { return !matches(test, v) })
}

// isUnset answers whether nothing sets a field below some places, or one literal leaves it out and only others have it.
func isUnset(locs []valueflow.Loc, path field.Path, at valueflow.Point) tristate.Answer {
	var exists, leftOut bool
	var inLiteral, later tristate.Answer
	missed := provenance.Contents(locs, path, at, func(s *provenance.Step) bool {
		switch v := s.Value; {
		case v == nil:
			isCopiedItem := s.Loc.Object.Source != nil && s.Loc.Path.Has(field.Elem) // which exists if its source does
			exists = exists || !isCopiedItem && !isEmptyList(s.Loc)
			leftOut = leftOut || isLeftOut(s, path)
			return !later.IsYes()
		case v.IsZero(), v.Is == valueflow.Snapshot, v.IsChoice():
			return !later.IsYes()
		case v.Is == valueflow.Opaque && v.Role() == catalog.Unknown:
			later = later.Or(tristate.Maybe(v.Gap(at)))
		case s.Store != nil && s.Store.How == valueflow.Literal:
			inLiteral = tristate.Bool(true)
		default:
			later = tristate.Bool(true)
		}
		return false
	})
	return tristate.Bool(exists).And(later.Or(missed).Not()).And(tristate.Bool(leftOut).Or(inLiteral.Not()))
}

// isEmptyList reports whether a place lies in a list that is new and given no element, or that is never set.
func isEmptyList(l valueflow.Loc) bool {
	if !l.Object.IsNew() {
		return false
	}
	isBehindNil := l.Path.Has(field.Star + field.Elem) // a list that is set is memory of its own
	return isBehindNil || l.Path.Under(field.Elem) && len(l.Object.Stores()) == 0
}

// isLeftOut reports whether a step is to the field at path, in a literal that does not mention it.
func isLeftOut(s *provenance.Step, path field.Path) bool {
	l := s.Loc
	if !l.Object.IsNew() || s.Path != path || path == field.Whole {
		return false
	}
	// The elements of a list's literal share one place, and differ in their index.
	sets := map[string]bool{}
	for _, st := range l.Object.Stores() {
		if st.How != valueflow.Literal || st.Loc.Path.Under(field.Elem) && st.Key == nil {
			return false
		}
		index := ""
		if st.Key != nil {
			index = st.Key.Text
		}
		sets[index] = sets[index] || st.Loc.Path.Overlaps(l.Path)
	}
	for _, isSet := range sets {
		if !isSet {
			return true
		}
	}
	return false
}

// lacksEntry answers whether the desired side has no map entry or list item that the platform adds to the live one.
func (p pair) lacksEntry(in catalog.Injection) tristate.Answer {
	rest, ok := p.part().locate(in.Path)
	if !ok {
		return tristate.Answer{}
	}
	var has tristate.Answer
	visit := func(s *provenance.Step) bool {
		v := s.Value
		if v == nil {
			has = has.Or(tristate.Bool(p.isLivePlace(s.Loc) && s.Loc.Path.Plain().Has(field.Path(in.Path).Last())))
			return !has.IsYes()
		}
		text, _ := v.Const()
		if s.Store != nil && s.Store.Key != nil && s.Store.IsPut() {
			text, _ = s.Store.Key.Const()
		}
		switch {
		case in.Key != "" && text == in.Key, v.Is == valueflow.Input && s.Whole:
			has = tristate.Bool(true)
		case v.Is == valueflow.Opaque && v.Role() == catalog.Unknown && (s.Whole || s.Store != nil):
			has = has.Or(tristate.Maybe(v.Gap(p.At)))
		case v.Is == valueflow.Initial:
			has = has.Or(tristate.Bool(p.isLivePlace(v.From[0]) && v.From[0].Path.Plain().Has(field.Path(in.Path).Last())))
			return v.Type.Refers() && !has.IsYes()
		}
		return !has.IsYes() && v.Is != valueflow.Opaque && v.Is != valueflow.Fetched
	}
	if rest == "" && p.path == field.Path(in.Path) {
		missed := provenance.Sources(p.desired.Value, p.desired.at, visit)
		return has.Or(missed).Or(tristate.Bool(isZero(p.desired.Value) && isBehindTestOfZero(p.At))).Not()
	}
	missed := provenance.Contents(p.desired.Locs, rest, p.desired.at, visit)
	return tristate.Bool(len(valueflow.Locate(p.desired.Locs, rest, p.desired.at)) > 0).And(has.Or(missed).Not())
}

func (p pair) part() part { return part{p.desired, p.path, p.w} }

// freshOf leaves out the places in what an earlier pass has kept in a field that this one sets. It was made by the same code.
func freshOf(locs []valueflow.Loc) []valueflow.Loc {
	isKept := func(l valueflow.Loc) bool {
		if l.Object.Kind != "" || l.Object.From == nil || l.Object.From.Is != valueflow.Input {
			return false
		}
		return slices.ContainsFunc(l.Object.Stores(), func(s *valueflow.Store) bool {
			return s.How == valueflow.Assign && s.Value.Type.Object && l.Path.Under(s.Loc.Path+field.Star)
		})
	}
	return slices.DeleteFunc(slices.Clone(locs), isKept)
}

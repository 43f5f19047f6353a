package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Rival finds what the platform writes into a field that an edit replaces, or into a part of it that the new value lacks.
func (e Edit) Rival() (found tristate.Found[catalog.Injection]) {
	for _, in := range catalog.Injected(e.w.Kind) {
		path := field.Path(in.Path)
		rest, inside := path.Below(e.Field)
		switch {
		case !inside:
		case !isLikely(in):
			if rest == "" && in.Asks != nil && !e.looksFor(in) {
				found.Consider(in, AsksFor(e.w, e.Value, in, e.At))
			}
		case path.Under(field.Meta):
			found.Consider(in, tristate.Bool(in.By != catalog.ByAPIServer))
		case rest == "":
			found.Consider(in, tristate.Bool(in.If == "" && e.Value.Type.Elem != ""))
		case catalog.IsMadeOnce(e.w.Kind):
		case e.Value.IsNil() && e.Value.Type.Shape == ir.Struct: // a literal that is built in place
			setsIt := func(o provenance.Change) bool { return e.At.Before(o.At) && o.Overlaps(path) }
			isDirect := rest.First() == rest
			found.Consider(in, tristate.Bool(isDirect && !slices.ContainsFunc(provenance.ComputeHistory(e.w).Changes, setsIt)))
		case provenance.ComputeValueHistory(e.Value, e.At).FromScratch():
			found.Consider(in, isSetIn(e.Value, path.Last(), e.w.Sent).Not().And(hasRoomFor(in, e.Value, e.w.Sent)))
		}
	}
	return found
}

// looksFor reports whether a branch on the way to the edit asks about an injection, or about the request for it.
func (e Edit) looksFor(in catalog.Injection) bool {
	isAbout := func(l provenance.Look) bool {
		return l.Entry != "" && l.Entry == in.Key || slices.ContainsFunc(in.Asks, func(r catalog.Request) bool {
			return l.Entry == r.Key && l.Path.Plain().Under(field.Path(r.Path))
		})
	}
	return slices.ContainsFunc(e.At.GetControlConditions(valueflow.Common(e.At, e.w.At)), func(c valueflow.Cond) bool {
		return slices.ContainsFunc(provenance.EvidenceFor(c).Looks, isAbout)
	})
}

func (e Edit) dropsInjected() tristate.Answer {
	found := e.Rival()
	return tristate.Bool(found.Items != nil).Or(found.Rest)
}

// isLikely reports whether an injection needs no asking. A CA bundle that the code does not set must come from
// somewhere, and a volume is there to be bound.
func isLikely(in catalog.Injection) bool {
	return in.If == "" || in.By == catalog.ByBinder || field.Path(in.Path).EndsIn(catalog.BundleField)
}

// hasRoomFor answers whether a desired value has the optional part that an injection goes into.
func hasRoomFor(in catalog.Injection, v *valueflow.Value, at valueflow.Point) tristate.Answer {
	if !field.Path(in.Path).Has(catalog.ConversionField) {
		return tristate.Bool(true)
	}
	return isSetIn(v, catalog.ConversionField, at)
}

// isSetIn answers whether something is stored in a field of the given name, anywhere in a value.
func isSetIn(v *valueflow.Value, name field.Path, at valueflow.Point) tristate.Answer {
	set := false
	missed := provenance.Sources(v, at, func(s *provenance.Step) bool {
		set = set || s.Path.EndsIn(name)
		return !set
	})
	return tristate.Bool(set).Or(missed)
}

// IsStamped answers whether the write is sent only if one annotation or label of the live object differs from
// what it should be. What others add then causes no write.
func IsStamped(w *valueflow.Write) tristate.Answer {
	isEntry := func(l valueflow.Loc) bool {
		path := l.Path.Plain()
		return l.Object.Kind == w.Kind && (path == field.Annotations+field.Elem || path == field.Labels+field.Elem)
	}
	for _, c := range given(w.At) {
		if v := difference(c); v != nil && slices.ContainsFunc(slices.Concat(v.Args[0].From, v.Args[1].From), isEntry) {
			return tristate.True(v.At.Pos(), "only a difference in this entry leads to the write")
		}
	}
	return tristate.Answer{}
}

// IsOwnChild reports whether the writer makes itself the controller of the object, or creates such objects.
func IsOwnChild(w *valueflow.Write) bool {
	s := Of(w)
	if slices.ContainsFunc(s.Edits, func(e Edit) bool { return e.List() == field.OwnerReferences }) {
		return s.MakesController(field.OwnerReferences).IsYes()
	}
	return w.Verb == catalog.Ensure || slices.ContainsFunc(w.Graph().Writes, func(o *valueflow.Write) bool { return o.Verb == catalog.Create && o.Kind == w.Kind })
}

// Check is how much the branches before a write see of a field of the live object.
type Check uint8

// The checks, the blindest first.
const (
	NoCheck      Check = iota
	ChecksOthers       // it compares other parts of the object
	ChecksOwn          // it compares the field, and overlooks entries that it does not want
	ChecksAll
)

// CheckOf returns how the branches before a write compare a field of the live object.
func CheckOf(w *valueflow.Write, path field.Path) (check Check) {
	for _, c := range w.At.GetControlConditions(nil) {
		for _, v := range provenance.EvidenceFor(c).Compares {
			for _, l := range slices.Concat(v.Args[0].Places(), v.Args[1].Places()) {
				switch part := l.Path.Plain(); {
				case l.Object.Kind != w.Kind, v.Args[1].IsNil():
				case !part.Overlaps(path) || part.EndsIn(field.Elem), !part.Under(path) && hasOptions(v):
					check = max(check, ChecksOthers)
				case v.Is == valueflow.Compared && v.Call.Effect.Is(catalog.Subset):
					check = ChecksOwn
				default:
					return ChecksAll
				}
			}
		}
	}
	return check
}

// hasOptions reports whether a comparison is given options, which may leave fields out.
func hasOptions(compare *valueflow.Value) bool {
	if compare.Is != valueflow.Compared {
		return false
	}
	options, complete := compare.Call.Rest()
	return !complete || slices.ContainsFunc(options, func(o *valueflow.Value) bool {
		o = o.Only()
		return o == nil || !o.Call.Names(catalog.HarmlessOptions)
	})
}

// SeesField reports whether the check compares the field at all.
func (c Check) SeesField() bool { return c == ChecksOwn || c == ChecksAll }

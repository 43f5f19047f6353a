package noopcheck

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// IsSelective reports whether a comparison is given options, or a function, that may leave fields out.
func IsSelective(compare *valueflow.Value) bool {
	ignored, known := ignoredFields(compare)
	return !known || len(ignored) > 0
}

// MayIgnore reports whether a comparison may leave out what lies at a path in its operands.
func MayIgnore(compare *valueflow.Value, path field.Path) bool {
	ignored, known := ignoredFields(compare)
	return !known || slices.ContainsFunc(ignored, path.Has)
}

// Ignores reports whether it surely does.
func Ignores(compare *valueflow.Value, path field.Path) bool {
	ignored, _ := ignoredFields(compare)
	return slices.ContainsFunc(ignored, path.Has)
}

// ignoredFields returns the last step of each field that a comparison leaves out, and whether it leaves out nothing else.
func ignoredFields(compare *valueflow.Value) (ignored []field.Path, known bool) {
	if compare.Is != valueflow.Compared {
		return nil, true
	}
	options, complete := compare.Call.Rest()
	if !complete || slices.ContainsFunc(compare.Call.Args, func(v *valueflow.Value) bool { return v.Type.Shape == ir.Function }) {
		return nil, false
	}
	return ignoredByAll(options, compare.At, 0)
}

func ignoredByAll(options []*valueflow.Value, at valueflow.Point, depth int) (ignored []field.Path, known bool) {
	for _, o := range options {
		more, known := ignoredBy(o.Only(), at, depth)
		if !known {
			return nil, false
		}
		ignored = append(ignored, more...)
	}
	return ignored, true
}

// ignoredBy is like ignoredFields for one option, which may be nil or a list of others.
func ignoredBy(option *valueflow.Value, at valueflow.Point, depth int) (ignored []field.Path, known bool) {
	switch {
	case option == nil || at.Limit(tristate.Copies, depth) != nil:
		return nil, false
	case option.Call.Names(catalog.HarmlessOptions):
		return nil, true
	case option.Call.Names(catalog.OwnComparisons):
		return []field.Path{field.Meta}, comparesMetadata(option.Call.Args[0])
	case option.Call.Names(catalog.FieldFilters):
		names, complete := option.Call.Rest()
		for _, name := range names {
			text, ok := name.Const()
			ignored, complete = append(ignored, field.Path("."+text).Last()), complete && ok
		}
		return ignored, complete
	case option.Is == valueflow.Address && len(option.Locs) == 1 && option.Locs[0].Object.IsNew():
		var list []*valueflow.Value
		for _, s := range option.Locs[0].Object.Stores() {
			if s.How != valueflow.Literal {
				return nil, false
			}
			list = append(list, s.Value)
		}
		return ignoredByAll(list, at, depth+1)
	}
	return nil, false
}

// comparesMetadata reports whether a function that stands in for the comparison of one type does so for metadata.
func comparesMetadata(fn *valueflow.Value) bool {
	if fn = fn.Only(); fn == nil || fn.Is != valueflow.Function {
		return false
	}
	body := fn.At.F.Fn.Unit.Func(fn.Callee().ID)
	return body != nil && body.Params > 0 && catalog.Metadata.Has(body.TypeOf(0).Name)
}

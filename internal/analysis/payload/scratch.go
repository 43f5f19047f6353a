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

// IsScratch answers whether a change to a spec has done its work before a write: the pass has built something else from it.
func IsScratch(w *valueflow.Write, c provenance.Change) tristate.Answer {
	if !c.Path.Under(field.Spec) {
		return tristate.Answer{}
	}
	if isMadeByWayOfOther(c) {
		return tristate.True(c.At.Pos(), "this changes another struct, which has only borrowed a part of the object")
	}
	isChanged := func(l valueflow.Loc) bool {
		return l.Object == c.Loc.Object && l.Path.Under(field.Spec) && l.Path.Overlaps(c.Loc.Path)
	}
	for f := range w.Graph().Root.Walk {
		for i := range int32(len(f.Fn.Code)) {
			v := f.Value(i)
			if v == nil || f.Fn.Code[i].Op != ir.Load {
				continue
			}
			isBetween := c.At.Before(v.At) && v.At.Before(w.Sent)
			if isBetween && slices.ContainsFunc(v.Places(), isChanged) && isBuiltOn(f, i, c.Loc.Object) {
				return tristate.True(v.At.Pos(), "the changed field is used here")
			}
		}
	}
	return tristate.Answer{}
}

// isBuiltOn reports whether a value is ranged over, handed to a function of the project, or stored outside the object that it is read from.
func isBuiltOn(f *valueflow.Frame, value int32, object *valueflow.Object) bool {
	for i, in := range f.Fn.Code {
		if !slices.Contains(in.Args, value) {
			continue
		}
		switch in.Op {
		case ir.Next, ir.Index:
			return true
		case ir.Call:
			if f.Fn.RoleOf(int32(i)) == catalog.Unknown {
				return true
			}
		case ir.Store, ir.Put:
			to := f.Value(in.Args[0])
			if to != nil && !slices.ContainsFunc(to.Locs, func(l valueflow.Loc) bool { return l.Object == object }) {
				return true
			}
		}
	}
	return false
}

// isMadeByWayOfOther reports whether the left side of an assignment starts at a struct that the pass has made, and names no API object.
func isMadeByWayOfOther(c provenance.Change) bool {
	f := c.At.F
	if c.At.Instr().Op != ir.Store {
		return false
	}
	for a := c.At.Instr().Args[0]; f.Fn.TypeOf(a).Kind == ""; a = f.Fn.Code[a].Args[0] {
		if op := f.Fn.Code[a].Op; op != ir.Field && op != ir.Index && op != ir.Load {
			start := f.Value(a)
			return start != nil && len(start.Locs) == 1 && f.Fn.TypeOf(a).Name != "" && isPlainNew(start.Locs[0].Object)
		}
	}
	return false
}

func isPlainNew(o *valueflow.Object) bool { return o.IsNew() && o.Kind == "" }

package payload

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// ValueChange is an assignment to a field of a local struct that was copied by value from a part of an API object.
type ValueChange struct {
	provenance.Change               // its path is the one that the field has in the object
	From              valueflow.Loc // that part
}

// ValueChanges lists the assignments to such copies that nothing reads afterwards.
func ValueChanges(t *valueflow.Graph) (changes []ValueChange) {
	for _, s := range t.Stores {
		local := s.Loc.Object
		setsOwnField := s.How == valueflow.Assign && s.IsStrongUpdate && s.Loc.Path != field.Whole && !s.Loc.Path.Has(field.Star)
		if !setsOwnField || !local.IsNew() || local.At.F != s.At.F {
			continue
		}
		if from, ok := copiedFrom(local.Stores()[0]); ok && !mayBeRead(s, local.Stores()[0].At) {
			changes = append(changes, ValueChange{provenance.Change{Store: s, Path: from.Path + s.Loc.Path}, from})
		}
	}
	return changes
}

// copiedFrom returns the part of an API object that a store puts in a variable.
func copiedFrom(s *valueflow.Store) (valueflow.Loc, bool) {
	v := s.Value.Only()
	if s.Loc.Path != field.Whole || v == nil || v.Is != valueflow.Snapshot || len(v.Locs) != 1 {
		return valueflow.Loc{}, false
	}
	return v.Locs[0], v.Locs[0].Object.Kind != "" && slices.ContainsFunc(saved, v.Locs[0].Path.Under)
}

// mayBeRead reports whether anything can see what a store has put in a local variable, which was set whole at a point.
func mayBeRead(s *valueflow.Store, set valueflow.Point) bool {
	for l := range s.At.Loops {
		if !l.Holds(set) {
			return true // by the next round
		}
	}
	fn := s.At.F.Fn
	var isUsed func(address int32, path field.Path) bool
	isUsed = func(address int32, path field.Path) bool {
		for i := range int32(len(fn.Code)) {
			switch in := &fn.Code[i]; {
			case !slices.Contains(in.Args, address):
			case in.Op == ir.Store && in.Args[1] != address:
			case in.Op == ir.Field:
				if inner := path + field.Path(in.Text); inner.Overlaps(s.Loc.Path) && isUsed(i, inner) {
					return true
				}
			case in.Op != ir.Load || i > s.At.I:
				return true
			}
		}
		return false
	}
	made := s.Loc.Object.At
	return made.Instr().Op != ir.Alloc || isUsed(made.I, field.Whole)
}

// LostInValue finds the write that would have sent a change, had it been made in the object itself.
func LostInValue(c ValueChange) (found tristate.Found[*valueflow.Write]) {
	for _, w := range provenance.WritesRelated(c.At.F.Graph, provenance.ComputeObjectHistory(c.From, c.At)) {
		_, holds := provenance.ComputeHistory(w).Holds(c.From)
		if wouldStore := holds && w.Rewrites() && w.Stores(c.Path); !wouldStore || !valueflow.MayExecuteInOrder(c.At, w.Sent) {
			continue
		}
		setsField := slices.ContainsFunc(provenance.ComputeHistory(w).Changes, func(o provenance.Change) bool { return o.Overlaps(c.Path) && c.At.Before(o.At) })
		found.Consider(w, tristate.Bool(!setsField))
		break
	}
	return found
}

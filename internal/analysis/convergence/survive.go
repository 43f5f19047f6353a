package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// survives reports whether a test of one field has the same answer after some changes to that field: each leaves a
// value that gives this answer, or the pass can come to the goal without making it.
func (r replay) survives(path field.Path, changes []stored) bool {
	keeps := r.keeper()
	if keeps == nil {
		return false
	}
	closing := slices.DeleteFunc(slices.Clone(changes), func(s stored) bool {
		return s.path == path && s.How != valueflow.Merge && keeps(s.Value)
	})
	direct, _ := r.branch.Test()
	return len(closing) == 0 || direct == r.test && r.avoids(closing)
}

// keeper returns a test of whether a value, once it is stored in the field, gives the same answer. It returns nil
// unless the test just compares the field with a constant.
func (r replay) keeper() func(*valueflow.Value) bool {
	v := r.test
	if isField(v) && v.Type.Shape == ir.Bool {
		return func(stored *valueflow.Value) bool {
			text, ok := stored.Const()
			return ok && (text == "true") == r.answer
		}
	}
	if !v.IsEquality() || !isField(v.Args[0]) {
		return nil
	}
	want, ok := v.Args[1].Const()
	if !ok {
		return nil
	}
	wasEqual := r.answer == saysEqual(v)
	return func(stored *valueflow.Value) bool {
		if text, ok := stored.Const(); ok {
			return (text == want) == wasEqual
		}
		// A value that is worked out is taken not to be empty.
		return v.Args[1].IsZero() && !wasEqual && !slices.ContainsFunc(stored.Leaves(), (*valueflow.Value).IsZero)
	}
}

// agreesOnField reports whether a test has found a field equal to something that is worked out. A controller brings
// the field to that value, so they stay equal, unless the pass sets it to a constant or takes it out.
func (r replay) agreesOnField() bool {
	v := r.test
	if !v.IsEquality() || r.answer != saysEqual(v) || slices.ContainsFunc(v.Args, isConstant) {
		return false
	}
	fields := slices.DeleteFunc(slices.Clone(v.Args), func(side *valueflow.Value) bool { return !isField(side) || len(side.From) == 0 })
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(side *valueflow.Value) bool {
		path, _, inObject := r.locate(side.From[0])
		for s := range r.effects.overlapping(path) {
			if r.inPass(s.At) && (s.How == valueflow.Merge || isConstant(s.Value)) {
				return true
			}
		}
		return !inObject
	})
}

// findsByKey reports whether a test has found an element of a list by its key, and the pass renames no element.
// Whatever else it does to that element, the next pass finds it again.
func (r replay) findsByKey() bool {
	v := r.test
	if !v.IsEquality() || r.answer != saysEqual(v) || !isInLoop(v.At) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(v.Args[0].From, v.Args[1].From), func(l valueflow.Loc) bool {
		path, _, inObject := r.locate(l)
		if !inObject || !path.Parent().EndsIn(field.Elem) || !catalog.ListKeys.Has(string(path.Last())) {
			return false
		}
		for s := range r.effects.overlapping(path) {
			isRenamed := s.path == path && s.How == valueflow.Assign
			if r.inPass(s.At) && (isRenamed || s.mayDrop(path.Parent().Parent())) {
				return false
			}
		}
		return true
	})
}

// findsObject reports whether a test has found an entry in an index of all the objects of a list, which are of the kind
// that the write changes. The next pass finds it again.
func (r replay) findsObject() bool {
	v := r.test
	isFound := v.Is == valueflow.OrderFree && v.Key != nil && r.answer
	if !isFound || !r.w.Modifies() || r.w.Kind == "" || len(v.Args[0].Locs) != 1 {
		return false
	}
	index := v.Args[0].Locs[0].Object
	puts := slices.DeleteFunc(slices.Clone(index.Stores()), func(s *valueflow.Store) bool { return !s.IsPut() })
	isPicked := func(s *valueflow.Store) bool {
		return s.Value.Kind() != r.w.Kind || !s.At.RunsIf(s.At.F, valueflow.Cond.IsLoop) || !provenance.ComputeValueHistory(s.Value, s.At).ComesFrom(valueflow.Fetched)
	}
	return index.IsNew() && len(puts) > 0 && !slices.ContainsFunc(puts, isPicked)
}

// mayDrop reports whether a change may take elements out of a list, as one that appends or sets an element does not.
func (s stored) mayDrop(list field.Path) bool {
	if s.Value.Is == valueflow.ConditionSet {
		return catalog.ConditionRemovers.Has(s.Value.Call.Callee.ID)
	}
	extends := s.Value.Is == valueflow.Appended && slices.Contains(s.Value.Args[0].From, s.Loc)
	return list.Under(s.path) && !extends
}

func isConstant(v *valueflow.Value) bool { _, is := v.Const(); return is }

// isField reports whether a value is a field as it was read, or the entry of a map under a constant key.
func isField(v *valueflow.Value) bool {
	if v.Is == valueflow.Snapshot {
		return len(v.Locs) == 1 && !v.Locs[0].Path.Has(field.Elem)
	}
	isOne := len(v.From) == 1 && (v.Key != nil && v.Key.Is == valueflow.Constant || !v.From[0].Path.Has(field.Elem))
	isSet := func(held *valueflow.Value) bool { return held.Is != valueflow.Initial }
	return isOne && (v.Is == valueflow.Initial || !slices.ContainsFunc(v.Args, isSet))
}

// saysEqual returns the answer that a comparison gives for equal values.
func saysEqual(compare *valueflow.Value) bool { return compare.Text != "!=" }

// avoids reports whether a pass can go from the branch to the goal and to the write with none of some changes.
func (r replay) avoids(changes []stored) bool {
	f := r.branch.F
	// A flag may tell a later branch that one of the changes was made.
	isFlagged := func(c valueflow.Cond) bool { return !c.IsLoop() && provenance.EvidenceFor(c).ByFlag }
	if slices.ContainsFunc(r.goal.GetControlConditions(nil), isFlagged) || slices.ContainsFunc(r.w.At.GetControlConditions(nil), isFlagged) {
		return false
	}
	last := r.goal.In(f)
	if write := r.w.At.In(f); write.IsValid() && last.Before(write) {
		last = write
	}
	barred := map[int32]bool{}
	for _, s := range changes {
		at := s.At.In(f)
		if !at.IsValid() || at.IsDeferred() || last.Before(s.At) && at != last {
			return false
		}
		if r.test.At.Before(s.At) && f.Fn.Graph().Dominates(at.Instr().Block, r.branch.Block) {
			return false // it is made between the test and the branch
		}
		barred[at.Instr().Block] = true
	}
	return passes(f, f.Fn.Target(r.branch.Edge), r.goal.In(f).Instr().Block, barred) && passes(f, r.goal.In(f).Instr().Block, last.Instr().Block, barred)
}

// passes reports whether control can go from one block to another, while nothing fails, through no barred one.
func passes(f *valueflow.Frame, from, to int32, barred map[int32]bool) bool {
	g, seen := f.Fn.Graph(), map[int32]bool{}
	var visit func(b int32) bool
	visit = func(b int32) bool {
		if seen[b] || barred[b] || !g.IsOnSuccessPath(b) || !g.Reaches(b, to) {
			return false
		}
		seen[b] = true
		// A loop is not taken to be empty, or it would avoid all that it does.
		if l := g.LoopOf(b); l != nil && l.Header == b {
			for other := range barred {
				if g.Contains(l, other) {
					return false
				}
			}
		}
		return b == to || slices.ContainsFunc(f.Fn.Blocks[b].Succs, visit)
	}
	return visit(from)
}

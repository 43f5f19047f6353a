package loops

import (
	"slices"
	"sort"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// SharesBudget answers whether a round counts something off in memory after its write, and later rounds branch on that count.
func (s Stop) SharesBudget() tristate.Answer {
	stores := s.w.Graph().Stores
	for _, store := range stores[sort.Search(len(stores), func(i int) bool { return s.w.Sent.Before(stores[i].At) }):] {
		if !s.Loop.Holds(store.At) {
			break
		}
		if s.isCount(store) && s.branchesOn(store.Loc) {
			return tristate.True(store.At.Pos(), "each round changes the count here")
		}
	}
	return tristate.Answer{}
}

// isCount reports whether a store adds to, or takes from, a number that outlives the round and is no part of an item.
func (s Stop) isCount(store *valueflow.Store) bool {
	v, place := store.Value, store.Loc
	isSum := v.Is == valueflow.Binary && (v.Text == "+" || v.Text == "-") && !v.Type.Text
	return isSum && slices.Contains(v.Args[0].From, place) && !s.Loop.Holds(place.Object.At) && !place.Path.Under(field.Items)
}

// branchesOn reports whether a branch of the round, in the loop's function or in a callee, compares what a place holds.
func (s Stop) branchesOn(place valueflow.Loc) bool {
	reads := func(v *valueflow.Value) bool { return slices.Contains(v.From, place) }
	for f := range s.Loop.F.Walk {
		for b := range int32(len(f.Fn.Blocks)) {
			if f.Fn.Last(b, ir.If) < 0 {
				continue
			}
			v, _ := valueflow.Cond{F: f, Edge: ir.Edge{Block: b}}.Test()
			if v.Is == valueflow.Binary && slices.ContainsFunc(v.Args, reads) && s.Loop.Holds(v.At) {
				return true
			}
		}
	}
	return false
}

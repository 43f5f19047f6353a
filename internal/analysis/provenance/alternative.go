package provenance

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// strikes reports whether a store through a pointer that may lead to several objects changes its own on some feasible path.
// It does if branches alone choose the pointer, and nothing on the way to the store tells the choices apart.
func strikes(s *valueflow.Store, others []valueflow.Loc) bool {
	read := s.Loc.Object.At
	if !read.IsValid() || !isChosenByBranches(s) || !valueflow.MayExecuteInOrder(read, s.At) {
		return false
	}
	return !slices.ContainsFunc(others, func(l valueflow.Loc) bool {
		switch o := l.Object; {
		case !o.At.IsValid():
			return true
		case o.Source != nil:
			return !isCopiedInVain(o.At, s.At)
		case o.IsNew(), FromServer(o.From), isGiven(o.From):
			return !valueflow.MayExecuteInOrder(o.At, s.At) || slices.ContainsFunc(condsBetween(read, s.At), func(c valueflow.Cond) bool { return tellsApart(c, read, o.At) })
		}
		return true
	})
}

// isChosenByBranches reports whether the store's pointer is a variable, and not an element or a field, of which
// the trace cannot tell what a store has replaced.
func isChosenByBranches(s *valueflow.Store) bool {
	f := s.At.F
	return slices.ContainsFunc(s.At.Instr().Args, func(i int32) bool {
		for {
			if v := f.Value(i); v != nil && slices.Contains(v.Locs, s.Loc.Root()) {
				return isVariable(v)
			}
			switch in := &f.Fn.Code[i]; in.Op {
			case ir.Field, ir.Index, ir.Load, ir.Alias, ir.Call:
				if len(in.Args) > 0 {
					i = in.Args[0]
					continue
				}
			}
			return false
		}
	})
}

func isVariable(pointer *valueflow.Value) bool {
	var choices valueflow.Queue
	choices.Add(pointer)
	for v := range choices.All {
		isElement := v.Is == valueflow.Loaded && (len(v.From) != 1 || v.From[0].Path != field.Whole)
		isDispatched := v.Is == valueflow.Joined && len(v.Args) > 1 && slices.Contains(v.Via, valueflow.Point{})
		if isElement || isDispatched {
			return false
		}
		if v.IsChoice() {
			choices.Add(v.Args...)
		}
	}
	return true
}

// condsBetween lists the branches after one point that lead to another, less those that only see that nothing has failed.
func condsBetween(from, to valueflow.Point) []valueflow.Cond {
	top := valueflow.Common(from, to)
	before := from.GetControlConditions(top)
	return slices.DeleteFunc(to.GetControlConditions(top), func(c valueflow.Cond) bool {
		failed, testsError := c.F.Fn.ErrorTest(c.Edge)
		return testsError && !failed || slices.Contains(before, c)
	})
}

// isCopiedInVain reports whether a copy is made under a plain condition, and the store under none. Code that copies
// at the first change keeps a flag or compares pointers, and code that copies when it will change tests again.
func isCopiedInVain(copied, store valueflow.Point) bool {
	top := valueflow.Common(copied, store)
	isBookkeeping := func(c valueflow.Cond) bool {
		v, _ := c.Test()
		comparesPointers := v.IsEquality() && v.Args[0].Type.Refers()
		return c.IsLoop() || comparesPointers || v.Is != valueflow.Binary && v.Is != valueflow.Compared
	}
	shared := store.GetControlConditions(top)
	own := slices.DeleteFunc(copied.GetControlConditions(top), func(c valueflow.Cond) bool { return slices.Contains(shared, c) })
	isUnconditional := valueflow.IsPostDominatedBy(copied, store) && len(condsBetween(copied, store)) == 0
	return isUnconditional && len(own) > 0 && !slices.ContainsFunc(own, isBookkeeping)
}

// serverSet lists the fields by which code tells an object that was read from one that it has built.
var serverSet = []field.Path{field.ResourceVersion, field.UID, field.CreationTimestamp, field.Generation}

// tellsApart reports whether a branch may depend on whether the object comes from a read or was made at another point.
func tellsApart(c valueflow.Cond, read, made valueflow.Point) (tells bool) {
	var tests valueflow.Queue
	tests.Add(c.Value())
	visit := func(s *Step) bool {
		v := s.Value
		if v == nil {
			tells = tells || slices.ContainsFunc(serverSet, s.Loc.Path.Under)
			return !tells
		}
		if s.Via.IsValid() && v.Is == valueflow.Constant {
			tells = tells || valueflow.Dominates(made, s.Via) && !valueflow.Dominates(made, read)
			for _, choice := range s.Via.GetControlConditions(s.Via.F) {
				tests.Add(choice.Value())
			}
		}
		isOutcome := v.Role() == catalog.Read && (v.Is == valueflow.Failure || v.Type.Shape == ir.Bool)
		comparesObjects := v.IsEquality() && v.Args[0].Type.Object
		isServerSet := slices.ContainsFunc(v.From, func(l valueflow.Loc) bool { return slices.ContainsFunc(serverSet, l.Path.Under) })
		tells = tells || isOutcome || comparesObjects || isServerSet
		return !tells
	}
	for test := range tests.All {
		if !Sources(test, test.At, visit).IsNo() || tells {
			return true
		}
	}
	return false
}

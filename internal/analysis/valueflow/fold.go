package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// A branch is settled only by what is sure. A load may have missed a store in a later round of a loop, in another
// goroutine or in a call that was not followed, so it counts only where the memory never changes once it is made.

// getConstantLeaves is like Leaves, but returns nil unless v can be nothing else. The value may be nil.
func (v *Value) getConstantLeaves() []*Value {
	if v == nil || v.IsChoice() && !v.isClosed() {
		return nil
	}
	var leaves []*Value
	var seen Queue
	seen.Add(v)
	for next := range seen.All {
		switch {
		case !next.IsChoice():
			leaves = append(leaves, next)
		case !next.isClosed() || v.At.Limit(tristate.Joins, len(seen.list)) != nil:
			return nil
		default:
			seen.Add(next.Args...)
		}
	}
	return leaves
}

// isClosed reports whether a choice lists all that it may be.
func (v *Value) isClosed() bool {
	if v.Is == Joined {
		return !v.grows && !v.partial
	}
	return !slices.ContainsFunc(v.From, func(l Loc) bool { return l.Path.Has(field.Elem) || !v.final && !l.Object.settled })
}

// agree returns the answer that a test gives for all of some values, if it knows one for each and they are the same.
func agree(values []*Value, test func(*Value) (is, known bool)) (is, known bool) {
	for k, v := range values {
		this, ok := test(v)
		if !ok || k > 0 && this != is {
			return false, false
		}
		is = this
	}
	return is, len(values) > 0
}

// alwaysEqual compares every one of some values with every one of some others.
func alwaysEqual(xs, ys []*Value) (equal, known bool) {
	return agree(xs, func(x *Value) (bool, bool) {
		return agree(ys, func(y *Value) (bool, bool) { return isEqual(x, y) })
	})
}

// isEqual compares two values that are no choices.
func isEqual(x, y *Value) (equal, known bool) {
	if x.Is != Constant {
		x, y = y, x
	}
	isPlain := func(v *Value) bool { return v.Type.Shape <= ir.Bool }
	switch {
	case x.Is != Constant:
		return false, false
	case y.Is == Constant:
		return x.Text == y.Text || x.IsZero() && y.IsZero() && isPlain(x) && isPlain(y), true
	}
	return false, x.IsNil() && (y.Is == Function || y.Is == Address && y.At.Instr().Op == ir.Alloc)
}

func isTrue(v *Value) (is, known bool) { return v.Text == "true", v.Is == Constant }

// sureTruth returns the value of a flag, if it surely has one.
func (v *Value) sureTruth() (is, known bool) {
	if !v.IsChoice() {
		return isTrue(v)
	}
	return agree(v.getConstantLeaves(), isTrue)
}

// hasType reports whether a value that is no choice is of a named type.
func hasType(v *Value, typ *ir.Type) (is, known bool) {
	return v.Type.Name == typ.Name, v.Type.Shape != ir.Interface && v.Type.Name != ""
}

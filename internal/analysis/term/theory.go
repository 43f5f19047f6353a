package term

import (
	"math"
	"slices"
)

// findConflict returns a minimal subset of the comparisons that cannot hold together, or nil if all can.
// It gives up once stepsLeft is spent, and may then return nil or a larger subset.
func (t *Table) findConflict(comparisons []ID, stepsLeft *int) []ID {
	// Normalization has decided each comparison that is constant, so one that shares no operand can always hold.
	useCounts := map[ID]int{}
	for _, c := range comparisons {
		for _, operand := range []ID{t.Node(c).X, t.Node(c).Y} {
			if !t.IsConstant(operand) {
				useCounts[operand]++
			}
		}
	}
	core := slices.DeleteFunc(comparisons, func(c ID) bool { return useCounts[t.Node(c).X] < 2 && useCounts[t.Node(c).Y] < 2 })
	if t.areConsistent(core, stepsLeft) {
		return nil
	}
	for i := len(core) - 1; i >= 0 && *stepsLeft > 0; i-- {
		if rest := slices.Concat(core[:i], core[i+1:]); !t.areConsistent(rest, stepsLeft) {
			core = rest
		}
	}
	return core
}

// ordering is the constraint low + distance <= high between two equivalence classes.
type ordering struct {
	low, high ID
	distance  int64
}

// areConsistent decides a conjunction of equalities, disequalities and orderings of integers.
func (t *Table) areConsistent(comparisons []ID, stepsLeft *int) bool {
	*stepsLeft -= len(comparisons)
	parents := map[ID]ID{} // a class that has a constant has it as its root
	findRoot := func(x ID) ID {
		for parent, ok := parents[x]; ok; parent, ok = parents[x] {
			x = parent
		}
		return x
	}
	for _, c := range comparisons {
		if n := t.Node(c); n.Op == OpEqual && !c.IsNegated() {
			switch x, y := findRoot(n.X), findRoot(n.Y); {
			case x == y:
			case t.IsConstant(x) && t.IsConstant(y):
				return false
			case t.IsConstant(x):
				parents[y] = x
			default:
				parents[x] = y
			}
		}
	}
	var orderings []ordering
	var unequal [][2]ID
	for _, c := range comparisons {
		n := t.Node(c)
		x, y := findRoot(n.X), findRoot(n.Y)
		switch {
		case n.Op == OpLess && c.IsNegated():
			orderings = append(orderings, ordering{y, x, 0})
		case n.Op == OpLess:
			orderings = append(orderings, ordering{x, y, 1})
		case c.IsNegated():
			unequal = append(unequal, [2]ID{x, y})
		}
		for _, operand := range []ID{n.X, n.Y} {
			if t.Node(operand).Op == OpNonZero {
				unequal = append(unequal, [2]ID{findRoot(operand), Zero})
			}
		}
	}
	return !slices.ContainsFunc(unequal, func(pair [2]ID) bool { return pair[0] == pair[1] }) && t.hasIntegerSolution(orderings, unequal, stepsLeft)
}

// hasIntegerSolution computes the least solution of the orderings, as Bellman-Ford does, and splits on a pair that it
// makes equal.
func (t *Table) hasIntegerSolution(orderings []ordering, unequal [][2]ID, stepsLeft *int) bool {
	if len(orderings) == 0 || *stepsLeft <= 0 {
		return true
	}
	values := map[ID]int64{}
	getValue := func(x ID) (value int64, isOrdered bool) {
		if value, ok := t.AsInteger(x); ok {
			return value, true
		}
		value, isOrdered = values[x]
		return value, isOrdered
	}
	for _, o := range orderings {
		values[o.low], values[o.high] = math.MinInt64/2, math.MinInt64/2
	}
	for round, hasChanged := 0, true; hasChanged; round++ {
		*stepsLeft -= len(orderings)
		hasChanged = false
		for _, o := range orderings {
			low, _ := getValue(o.low)
			if high, _ := getValue(o.high); low+o.distance > high {
				if _, isFixed := t.AsInteger(o.high); isFixed || round > len(values) {
					return false
				}
				values[o.high], hasChanged = low+o.distance, true
			}
		}
	}
	for _, pair := range unequal {
		x, isXOrdered := getValue(pair[0])
		if y, isYOrdered := getValue(pair[1]); isXOrdered && isYOrdered && x == y {
			return t.hasIntegerSolution(append(slices.Clip(orderings), ordering{pair[0], pair[1], 1}), unequal, stepsLeft) ||
				t.hasIntegerSolution(append(slices.Clip(orderings), ordering{pair[1], pair[0], 1}), unequal, stepsLeft)
		}
	}
	return true
}

package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// isChosenAgain reports whether a flag, or the result of a function, can get the same answer in the next pass:
// it has a value that gives this answer, and that is chosen by branches which all stay open.
func (r replay) isChosenAgain() bool {
	if r.test.Is != valueflow.Joined || r.test.Type.Shape != ir.Bool {
		return false
	}
	return r.canBe(r.test, nil)
}

// canBe reports whether a value can be the answer in the next pass. Held is a flag that has it from the round before.
func (r replay) canBe(v, held *valueflow.Value) bool {
	switch {
	case v == held:
		return true
	case v.Is == valueflow.Constant:
		return (v.Text == "true") == r.answer
	case v.Is != valueflow.Joined:
		return r.changes(v, r.answer).IsNo()
	case v.At.Limit(tristate.Joins, r.depth) != nil:
		return false
	}
	key := choice{outcome{v, r.answer, r.goal}, held}
	can, known := r.choices[key]
	if !known {
		r.choices[key] = false // for a join that leads back to itself
		r.depth++
		can = r.canChoose(v, held)
		r.choices[key] = can
	}
	return can
}

type choice struct {
	outcome
	held *valueflow.Value
}

func (r replay) canChoose(v, held *valueflow.Value) bool {
	var before, again []int // the values from before a loop, or outside any, and those from its last round
	for i, via := range v.Via {
		if v.IsPhi() && v.At.Before(via) {
			again = append(again, i)
		} else {
			before = append(before, i)
		}
	}
	starts := slices.ContainsFunc(before, func(i int) bool { return r.isOpenVia(v, i) && r.canBe(v.Args[i], held) })
	if again == nil {
		return starts
	}
	// A loop is not taken to be empty: a round must keep the answer, or make it.
	held = nil
	if starts {
		held = v
	}
	return slices.ContainsFunc(again, func(i int) bool { return r.isOpenVia(v, i) && r.canBe(v.Args[i], held) })
}

// isOpenVia reports whether steady state can take the way by which a join gets one of its values.
func (r replay) isOpenVia(v *valueflow.Value, i int) bool {
	via := v.Via[i]
	if !via.IsValid() {
		return len(v.Args) == 1
	}
	isOpen := func(c valueflow.Cond) bool {
		is := r.isOpen(c, r.goal, none)
		return is.IsYes() && !is.IsAssumed()
	}
	if via.Instr().Op == ir.If {
		b := via.Instr().Block
		c := valueflow.Cond{F: via.F, Edge: ir.Edge{Block: b, Taken: via.F.Fn.Blocks[b].Succs[0] == v.At.Instr().Block}}
		failed, testsError := via.F.Fn.ErrorTest(c.Edge)
		if testsError && failed || !testsError && !via.F.IsFolded(c.Edge) && !c.IsLoop() && !isOpen(c) {
			return false
		}
		if slices.ContainsFunc(c.Stays(), func(stay valueflow.Cond) bool { return !isOpen(stay) }) {
			return false // the next search finds what this one has missed
		}
	}
	return via.RunsIf(via.F, isOpen)
}

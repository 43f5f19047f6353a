package valueflow

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/term"
)

// GetEntryKey returns the key of the map entry that a lookup or a range has read v from, or nil.
func (v *Value) GetEntryKey() *Value {
	if v.Key != nil || !v.At.IsValid() || v.At.Instr().Op != ir.Next {
		return v.Key
	}
	if next := v.At.F.values[v.At.I]; next != nil && next.Is == Tuple && next.Args[2] == v {
		return next.Args[1]
	}
	return nil
}

// IsIgnoredIfEqual reports whether a comparison must have no effect while two values are equal: it does not execute then,
// or further tests lead both of its outcomes to the same state, as in `a != b && key != "skipped"`.
func (v *Value) IsIgnoredIfEqual(key, other *Value) bool {
	f, block := v.At.F, v.At.Instr().Block
	e := f.Graph.getEvaluator()
	areEqual := e.Equal(e.getTerm(key), e.getTerm(other))
	implications := e.Assume(areEqual)
	if areEqual == term.False || implications.Refutes(e.buildPathCondition(v.At)) {
		return true
	}
	if f.Fn.Last(block, ir.If) < 0 {
		return false
	}
	if test, _ := (Cond{f, ir.Edge{Block: block}}).Test(); test != v {
		return false
	}
	fromTrue, target := e.skipDecidedTests(Cond{f, ir.Edge{Block: block, Taken: true}}, implications)
	fromFalse, otherTarget := e.skipDecidedTests(Cond{f, ir.Edge{Block: block}}, implications)
	if target != otherTarget {
		return false
	}
	joined := f.Fn.Blocks[target]
	i, j := slices.Index(joined.Preds, fromTrue), slices.Index(joined.Preds, fromFalse)
	return !slices.ContainsFunc(f.Fn.Code[joined.Start:joined.End], func(phi ir.Instr) bool {
		if phi.Op != ir.Phi || phi.Args[i] == phi.Args[j] {
			return false
		}
		isFalse := func(operand int32) bool {
			value := f.values[operand]
			return value != nil && value.Type.Shape == ir.Bool && implications.Refutes(e.IsNonZero(e.getTerm(value)))
		}
		return !isFalse(phi.Args[i]) || !isFalse(phi.Args[j])
	})
}

// skipDecidedTests follows a branch through the blocks that have no side effect and whose successor the implications decide.
// It returns the last edge that it takes.
func (e *evaluator) skipDecidedTests(c Cond, implications *term.Implications) (from, to int32) {
	fn := c.F.Fn
	mayHaveEffect := func(in ir.Instr) bool {
		return !slices.Contains([]ir.Op{ir.Const, ir.Binary, ir.Not, ir.If, ir.Jump}, in.Op)
	}
	for from, to = c.Block, fn.Target(c.Edge); to > from; {
		block, taken := fn.Blocks[to], Cond{c.F, ir.Edge{Block: to, Taken: true}}
		switch {
		case len(block.Succs) == 0 || slices.ContainsFunc(fn.Code[block.Start:block.End], mayHaveEffect):
			return from, to
		case len(block.Succs) == 1, implications.Refutes(e.buildBranchCondition(taken.Other())):
			from, to = to, block.Succs[0]
		case implications.Refutes(e.buildBranchCondition(taken)):
			from, to = to, block.Succs[1]
		default:
			return from, to
		}
	}
	return from, to
}

// FindAdditions returns the points that put the loop's items in its list or map, or nil if some may come from elsewhere.
func (l Loop) FindAdditions() []Point { return l.additions() }

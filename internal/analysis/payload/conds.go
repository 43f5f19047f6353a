package payload

import (
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// given lists the branches that every path to a point takes.
func given(p valueflow.Point) (conds []valueflow.Cond) {
	for q := range p.Stack {
		q.F.Fn.Graph().VisitDominatingEdges(q.Instr().Block, func(e ir.Edge) bool {
			conds = append(conds, valueflow.Cond{F: q.F, Edge: e})
			return true
		})
	}
	return conds
}

// difference returns the comparison that a branch tests, if this is the outcome on which its operands differ.
func difference(c valueflow.Cond) *valueflow.Value {
	v, taken := c.Test()
	for v = v.Only(); v != nil && v.Is == valueflow.Negated; v = v.Args[0].Only() {
		taken = !taken
	}
	switch {
	case v == nil:
	case v.IsEquality() && taken == (v.Text == "!="):
		return v
	case v.Is == valueflow.Compared && v.Type.Shape == ir.Bool && !taken:
		return v
	}
	return nil
}

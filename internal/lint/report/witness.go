package report

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// requireExecution adds points that must run in the same execution as the claim's other evidence.
func (c *Claim) requireExecution(points ...valueflow.Point) {
	for _, p := range points {
		if p.IsValid() && !slices.Contains(c.executed, p) {
			c.executed = append(c.executed, p)
		}
	}
}

// WaiveWrite lets the claim stand though its write cannot execute, where that is the defect.
func (c *Claim) WaiveWrite() {
	c.executed = slices.DeleteFunc(c.executed, func(p valueflow.Point) bool { return p == c.write.At })
}

// findWitness solves the joint path condition of the claim's evidence, and reports whether the claim can stand. One whose
// feasibility is unknown becomes a note with a gap.
func (c *Claim) findWitness() bool {
	if len(c.executed) == 0 {
		return true
	}
	const premise = "one execution runs all the evidence"
	witness, isFeasible := valueflow.FindWitness(c.executed...)
	if c.witness = witness; isFeasible.IsNo() {
		return c.Require(premise, isFeasible)
	}
	if !isFeasible.IsYes() {
		c.RequireImpact(premise, isFeasible)
	}
	return true
}

package convergence

import (
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// settled reports, for a flag that only a failure sets otherwise, whether this is its outcome when nothing fails.
func settled(c valueflow.Cond) (settled, ok bool) {
	v, taken := c.Test()
	if !v.IsPhi() {
		return false, false
	}
	for i, a := range v.Args {
		if !v.Via[i].F.Fn.Graph().IsOnSuccessPath(v.Via[i].Instr().Block) {
			continue
		}
		agrees := taken == (a.Text == "true")
		if a.Is != valueflow.Constant || ok && settled != agrees {
			return false, false
		}
		settled, ok = agrees, true
	}
	return settled, ok
}

// missing reports, for a test of whether an object exists, whether this is the outcome on which it does not.
func missing(c valueflow.Cond) (missing, ok bool) {
	if unborn, ok := provenance.IsNotYetCreated(c); ok {
		return unborn, true
	}
	v, taken := c.Test()
	if v.Is != valueflow.Binary || !v.Args[1].IsNil() {
		return false, false
	}
	object := v.Args[0]
	return taken == (v.Text == "=="), object.Type.Object && object.Type.Shape == ir.Pointer && provenance.ComputeValueHistory(object, v.At).MayBeLive()
}

package noopcheck

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// skippedSteps looks for mutateA(obj) || mutateB(obj).
func skippedSteps(w *valueflow.Write) (faults []Fault) {
	changes := provenance.ComputeHistory(w).Changes
	for _, change := range changes {
		for at := range change.At.Stack {
			if at.Instr().Flags&ir.Shortcut != 0 && slices.ContainsFunc(changes, func(o provenance.Change) bool { return decides(o.At.In(at.F), at) }) {
				faults = append(faults, Fault{Is: Skipped, At: at})
			}
		}
	}
	return faults
}

// decides reports whether the result of one call, directly or through a variable, settles whether a later one runs.
func decides(call, other valueflow.Point) bool {
	if !call.IsValid() || call.I > other.I || call.F.Fn.TypeOf(call.I).Shape != ir.Bool {
		return false
	}
	fn := call.F.Fn
	return slices.ContainsFunc(other.GetControlConditions(other.F), func(c valueflow.Cond) bool {
		flags := []int32{fn.Code[fn.Last(c.Block, ir.If)].Args[0]}
		for i := 0; i < len(flags); i++ {
			for _, a := range fn.Code[flags[i]].Args {
				if fn.Code[flags[i]].Op == ir.Phi && !slices.Contains(flags, a) {
					flags = append(flags, a)
				}
			}
		}
		return slices.Contains(flags, call.I)
	})
}

package errorflow

import (
	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// onlyRecords reports whether a call that the trace had no room for goes to a function that does nothing but log.
func (x *explorer) onlyRecords(i int32) bool {
	callee := x.f.Fn.CalleeOf(i)
	if callee == nil || x.f.CallAt(i) != nil || x.f.Fn.Graph().Used(i) {
		return false
	}
	return !callee.Fails && x.logsOnly(callee, 0)
}

// logsOnly reports whether a function calls only loggers and pure functions, and stores nothing outside itself.
func (x *explorer) logsOnly(callee *ir.Callee, depth int) bool {
	const wrappers = 3
	fn := x.f.Graph.Body(callee)
	if fn == nil || depth > wrappers || fn.Does != 0 {
		return false
	}
	for i, in := range fn.Code {
		switch role := fn.RoleOf(int32(i)); {
		case in.Op == ir.Send, in.Op == ir.Stop:
			return false
		case in.Op != ir.Call, role == catalog.Log, role == catalog.Pure, role == catalog.Measure:
		case role != catalog.Unknown || !x.logsOnly(fn.CalleeOf(int32(i)), depth+1):
			return false
		}
	}
	return true
}

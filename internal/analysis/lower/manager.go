package lower

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// managerIn returns the constant field manager that a call gives to the client which it wraps, or "".
func managerIn(callee *ir.Callee, call *ssa.CallCommon) string {
	if !catalog.ManagedClients.Has(callee.ID) {
		return ""
	}
	if name, ok := call.Args[1].(*ssa.Const); ok {
		return constant.StringVal(name.Value)
	}
	return ""
}

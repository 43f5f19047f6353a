package lower

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// hasTwoTypes reports whether a call is handed exactly two values as interfaces, and their types are known to differ.
func hasTwoTypes(call *ssa.CallCommon) bool {
	var operands []types.Type
	for _, arg := range call.Args {
		if boxed, ok := arg.(*ssa.MakeInterface); ok && spellType(new(strings.Builder), boxed.X.Type()) { // it has no type parameter
			operands = append(operands, boxed.X.Type())
		}
	}
	return len(operands) == 2 && !types.Identical(operands[0], operands[1])
}

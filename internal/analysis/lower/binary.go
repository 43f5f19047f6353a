package lower

import (
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// mirroredOperators maps an operator to the one that gives the same result with the operands exchanged.
var mirroredOperators = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
	token.ADD: token.ADD, token.MUL: token.MUL, token.AND: token.AND, token.OR: token.OR, token.XOR: token.XOR,
}

// normalizeBinary returns the canonical form of a binary operation, so that no query depends on how it was spelled: a
// constant is the right operand if the operator allows, and a test of a length for emptiness is == 0, != 0 or > 0.
func normalizeBinary(in *ssa.BinOp) (x ssa.Value, operator token.Token, y ssa.Value) {
	x, operator, y = in.X, in.Op, in.Y
	result, _ := in.Type().Underlying().(*types.Basic)
	mayBeConcatenation := operator == token.ADD && (result == nil || result.Info()&types.IsNumeric == 0)
	if mirrored, ok := mirroredOperators[operator]; ok && isConstant(x) && !isConstant(y) && !mayBeConcatenation {
		x, operator, y = y, mirrored, x
	}
	bound, ok := y.(*ssa.Const)
	if !ok || !isLength(x) {
		return x, operator, y
	}
	zero := ssa.NewConst(constant.MakeInt64(0), y.Type())
	switch n := bound.Int64(); {
	case operator == token.LEQ && n == 0, operator == token.LSS && n == 1:
		return x, token.EQL, zero
	case operator == token.GEQ && n == 1:
		return x, token.GTR, zero
	}
	return x, operator, y
}

func isConstant(v ssa.Value) bool {
	_, ok := v.(*ssa.Const)
	return ok
}

func isLength(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == "len"
}

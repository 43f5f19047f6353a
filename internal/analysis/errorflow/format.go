package errorflow

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// directive matches one of a format's: its flags, operand numbers, width and precision, and then its verb.
var directive = regexp.MustCompile(`%([-+# 0-9.*\[\]]*)(.)`)

// operandUse matches what, in a directive, names an operand or uses one up.
var operandUse = regexp.MustCompile(`\[(\d+)\]|\*`)

// wrappedOperands lists the operands that a format hands to %w, counting from zero.
func wrappedOperands(format string) (operands []int) {
	next := 0
	for _, d := range directive.FindAllStringSubmatch(format, -1) {
		for _, use := range operandUse.FindAllStringSubmatch(d[1], -1) {
			if number, err := strconv.Atoi(use[1]); err == nil {
				next = max(number-1, 0)
			} else {
				next++
			}
		}
		if d[2] == "w" {
			operands = append(operands, next)
		}
		if d[2] != "%" {
			next++
		}
	}
	return operands
}

// formatted returns the mark of the error that a call of Errorf wraps, or unmarked if it only prints it.
func (x *explorer) formatted(in *ir.Instr, s *state) mark {
	code := x.f.Fn.Code
	format, operands := &code[in.Args[0]], &code[in.Args[len(in.Args)-1]]
	if format.Op != ir.Const || operands.Op != ir.Pack {
		if format.Op == ir.Const && !strings.Contains(format.Text, "%w") {
			return unmarked
		}
		return x.held(in, s)
	}
	m := unmarked
	for _, k := range wrappedOperands(format.Text) {
		if k < len(operands.Args) {
			m = max(m, x.markOf(operands.Args[k], in.Block, s))
		}
	}
	switch {
	case m.isError():
		return m
	case m.carries():
		return isIntact
	}
	return unmarked
}

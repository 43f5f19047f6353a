package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"go/version"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// WrapError makes a call of fmt.Errorf wrap the one error that it only prints. Of two, it is not known
// which holds the conflict: the other may be nil, or a reply that callers would then find first.
func WrapError(pass *analysis.Pass, at source.Pos) *analysis.SuggestedFix {
	s := locate(pass, at)
	if s == nil || len(s.call.Args) < 2 || s.call.Ellipsis.IsValid() {
		return nil
	}
	if callee := typeutil.StaticCallee(s.info, s.call); callee == nil || callee.FullName() != "fmt.Errorf" {
		return nil
	}
	args := s.call.Args[1:]
	verbs, ok := s.verbs(s.call.Args[0])
	if !ok || len(verbs) != len(args) {
		return nil
	}
	var edits []analysis.TextEdit
	sentinels := 0
	for i, v := range verbs {
		switch err := s.errorIn(args[i]); {
		case err == nil:
		case s.isSentinel(err):
			if strings.HasSuffix(v.text, "w") {
				sentinels++
			}
		case len(edits) > 0 || v.text != "%v" && v.text != "%s":
			return nil
		case err == args[i]:
			edits = append(edits, replace(v.pos, v.pos+2, "%w"))
		default:
			edits = append(edits, replace(v.pos, v.pos+2, "%w"), replace(err.End(), args[i].End(), ""))
		}
	}
	language := s.info.FileVersions[s.file]
	wrapsOnlyOne := language != "" && version.Compare(language, "go1.20") < 0
	if len(edits) == 0 || sentinels > 0 && wrapsOnlyOne {
		return nil
	}
	return suggest("Wrap the error with %w", edits...)
}

// isSentinel reports whether an error is a variable of a package, and so no reply of the server.
func (s *site) isSentinel(err ast.Expr) bool {
	if qualified, ok := err.(*ast.SelectorExpr); ok {
		err = qualified.Sel
	}
	object := s.variable(err)
	return object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// errorIn returns err, given an operand of the form err or err.Error().
func (s *site) errorIn(operand ast.Expr) ast.Expr {
	if call, ok := operand.(*ast.CallExpr); ok && len(call.Args) == 0 {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Error" {
			operand = method.X
		}
	}
	if value := s.info.Types[operand]; value.IsValue() && !value.IsNil() && types.AssignableTo(value.Type, errorType) {
		return operand
	}
	return nil
}

type verb struct {
	pos  token.Pos
	text string // with its flags: "%+v"
}

// verbs lists the verbs of a format that is spelt out in literals and takes one operand for each.
func (s *site) verbs(format ast.Expr) (verbs []verb, ok bool) {
	if sum, ok := format.(*ast.BinaryExpr); ok {
		left, leftOK := s.verbs(sum.X)
		right, rightOK := s.verbs(sum.Y)
		return append(left, right...), leftOK && rightOK
	}
	literal, ok := format.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return nil, false
	}
	text := s.text(literal.Pos(), literal.End())
	value := constant.StringVal(constant.MakeFromLiteral(literal.Value, token.STRING, 0))
	if strings.Count(text, "%") != strings.Count(value, "%") {
		return nil, false // one is written as an escape
	}
	for i := 0; i < len(text); i++ {
		if text[i] != '%' {
			continue
		}
		start := i
		i = len(text) - len(strings.TrimLeft(text[i+1:], "+-# .0123456789"))
		if i >= len(text)-1 || strings.ContainsRune(`[*\`, rune(text[i])) {
			return nil, false
		}
		if text[i] != '%' {
			verbs = append(verbs, verb{literal.Pos() + token.Pos(start), text[start : i+1]})
		}
	}
	return verbs, true
}

package fix

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"sort"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// ReturnError returns the error of a bare call that is the last act of a function that then returns a
// nil error. An error that is assigned to the blank identifier is dropped on purpose, and stays so.
func ReturnError(pass *analysis.Pass, at source.Pos) *analysis.SuggestedFix {
	const title = "Return the error"
	s := locate(pass, at)
	if s == nil {
		return nil
	}
	stmt, bare := s.parents[0].(*ast.ExprStmt)
	if !bare || s.isExcused(stmt) {
		return nil
	}
	callee, _ := s.info.TypeOf(s.call.Fun).Underlying().(*types.Signature)
	caller, last := s.reportsTo(), s.nextReturn()
	if !endsInError(callee) || !endsInError(caller) || last == nil ||
		len(last.Results) != caller.Results().Len() || !s.info.Types[last.Results[len(last.Results)-1]].IsNil() {
		return nil
	}
	adjacent := strings.Trim(s.text(stmt.End(), last.Pos()), " \t\r\n;") == ""
	if callee.Results().Len() == 1 && len(last.Results) == 1 && adjacent {
		return suggest(title, insert(stmt.Pos(), "return "), replace(stmt.End(), last.End(), ""))
	}
	results, ok := s.resultsOnFailure(last)
	end, endsLine := s.endOfLine(stmt.End())
	if !ok || !endsLine || !s.isBuiltIn("nil") {
		return nil
	}
	head := "if " + strings.Repeat("_, ", callee.Results().Len()-1) + "err := "
	edits := []analysis.TextEdit{insert(stmt.Pos(), head)}
	if literal := leadingLiteral(s.call); literal != nil { // its brace would open the body of the if
		edits = []analysis.TextEdit{insert(stmt.Pos(), head+"("), insert(literal.End(), ")")}
	}
	newline := s.newline(stmt.Pos())
	opening := strings.TrimSpace("; err != nil { " + strings.TrimSpace(s.text(stmt.End(), end))) // with the comment, if any
	tail := opening + newline + "\treturn " + strings.Join(append(results, "err"), ", ") + newline + "}"
	return suggest(title, append(edits, replace(stmt.End(), end, tail))...)
}

// excuse matches a comment that says that an error is dropped on purpose.
var excuse = regexp.MustCompile(`(?i)nolint|nosec|ignor|best.effort|on purpose|deliberate|intentional|fire.and.forget|do(n't| not) (care|fail)`)

// isExcused reports whether a comment beside a statement, or just above it, says that it is meant as it is.
func (s *site) isExcused(stmt ast.Stmt) bool {
	comments := s.file.Comments
	first := sort.Search(len(comments), func(i int) bool { return s.lineOf(comments[i].End()) >= s.lineOf(stmt.Pos())-1 })
	comments = comments[first:]
	near := comments[:sort.Search(len(comments), func(i int) bool { return s.lineOf(comments[i].Pos()) > s.lineOf(stmt.End()) })]
	return slices.ContainsFunc(near, func(group *ast.CommentGroup) bool {
		return excuse.MatchString(s.text(group.Pos(), group.End()))
	})
}

// leadingLiteral returns the composite literal that an expression starts with, if any.
func leadingLiteral(e ast.Expr) *ast.CompositeLit {
	for node := range ast.Preorder(e) {
		if literal, ok := node.(*ast.CompositeLit); ok && literal.Pos() == e.Pos() {
			return literal
		}
	}
	return nil
}

func endsInError(sig *types.Signature) bool {
	return sig != nil && sig.Results().Len() > 0 && types.Identical(sig.Results().At(sig.Results().Len()-1).Type(), errorType)
}

// reportsTo returns the signature of the function around the call, unless its error may do more than report a
// failure. That of a condition ends a poll, that of a callback stops a walk or cancels its siblings, and one
// that a deferred function reads may start a rollback.
func (s *site) reportsTo() *types.Signature {
	for _, node := range s.parents {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if sig, _ := s.info.TypeOf(node.Name).(*types.Signature); !isCondition(sig) && !s.isWatched(sig, node.Body) {
				return sig
			}
			return nil
		case *ast.FuncLit:
			if sig, _ := s.info.TypeOf(node).(*types.Signature); isReconciler(sig) && !s.isWatched(sig, node.Body) {
				return sig
			}
			return nil
		}
	}
	return nil
}

func isCondition(sig *types.Signature) bool {
	return endsInError(sig) && sig.Results().Len() == 2 && types.Identical(sig.Results().At(0).Type(), types.Typ[types.Bool])
}

func isReconciler(sig *types.Signature) bool {
	return endsInError(sig) && sig.Results().Len() == 2 && isResult(sig.Results().At(0).Type())
}

// isWatched reports whether a function's error is a named result that a closure or a deferred call can see.
func (s *site) isWatched(sig *types.Signature, body *ast.BlockStmt) bool {
	if !endsInError(sig) {
		return false
	}
	for node := range ast.Preorder(body) {
		switch node.(type) {
		case *ast.FuncLit, *ast.DeferStmt:
			if s.mentions(node, sig.Results().At(sig.Results().Len()-1)) {
				return true
			}
		}
	}
	return false
}

// nextReturn returns the return statement that runs straight after the call's statement, if any.
func (s *site) nextReturn() *ast.ReturnStmt {
	if _, listed := following(s.parents[1], s.parents[0]); !listed {
		return nil
	}
	for i, parent := range s.parents[1:] {
		switch parent.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.IfStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
		default:
			return nil
		}
		child := s.parents[i]
		if _, clause := child.(*ast.CaseClause); clause {
			continue // control does not pass to the next clause
		}
		if rest, _ := following(parent, child); len(rest) > 0 {
			last, _ := rest[0].(*ast.ReturnStmt)
			return last
		}
	}
	return nil
}

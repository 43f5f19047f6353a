package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// excuse matches words which say that an error is let go on purpose.
var excuse = regexp.MustCompile(`(?i)best.effort|on purpose|deliberate|intentional|fire.and.forget|non.?(fatal|critical|blocking)|` +
	`not (fatal|critical|a fatal)|(n't|not|never) (want to )?(care|fail|block|return (an |the |this )?err)|ignor(e|ing) (the |any |all |this )?(err|fail)|` +
	`[,;] ignoring|(just|only) log|continuing|(but|and) continue|(continue|proceed\w*) (anyway|even|regardless)|next (reconcil|sync|resync|pass|time)`)

// Excuse returns the place of a comment, a message or a mild log level which says that the error of a call is let go on purpose.
// It looks at the statement of the call, the lines just above it, the branch that handles the error, and a comment
// after it that ends the block.
func Excuse(fset *token.FileSet, files *Files, call Pos) Pos {
	file := files.File(call.File)
	if file == nil {
		return Pos{}
	}
	start, end := files.Range(call)
	stmts, endsBlock := handling(file, start, end)
	if len(stmts) == 0 {
		return Pos{}
	}
	line := func(p token.Pos) int { return fset.PositionFor(p, false).Line }
	first, last := line(stmts[0].Pos())-1, line(stmts[len(stmts)-1].End())
	if endsBlock {
		last++
	}
	for _, group := range file.Comments[sort.Search(len(file.Comments), func(i int) bool { return line(file.Comments[i].End()) >= first }):] {
		if line(group.Pos()) > last {
			break
		}
		if excuse.MatchString(strings.ReplaceAll(group.Text(), "\n", " ")) {
			return Span(fset, group.Pos(), group.List[0].End())
		}
	}
	for _, stmt := range stmts {
		for node := range ast.Preorder(stmt) {
			if text, ok := node.(*ast.BasicLit); ok && text.Pos() > end && excuse.MatchString(text.Value) {
				return Span(fset, text.Pos(), text.End())
			}
		}
	}
	if log := mildLog(stmts[len(stmts)-1]); log != nil {
		return Span(fset, log.Pos(), log.End())
	}
	return Pos{}
}

// mild matches the functions that log at a level below that of an error. For an event, a warning is the highest.
var mild = regexp.MustCompile(`(\.(Trace|Debug|Info|Warn)|(?i:log\w*)\.Warning|\.V\([1-9]\)\.Error)(f|ln|S|w)?$`)

// mildLog returns the call by which a branch logs an error at a mild level, if that is all that it does.
func mildLog(stmt ast.Stmt) (log ast.Expr) {
	branch, ok := stmt.(*ast.IfStmt)
	if !ok {
		return nil
	}
	for _, stmt := range findFailureBranch(branch) {
		if _, skips := stmt.(*ast.BranchStmt); skips {
			continue
		}
		if log = called(stmt); log == nil || !mild.MatchString(types.ExprString(log)) {
			return nil
		}
	}
	return log
}

// findFailureBranch returns the statements that an if runs for any error. It has none if it tests for one particular error.
func findFailureBranch(branch *ast.IfStmt) []ast.Stmt {
	test, ok := branch.Cond.(*ast.BinaryExpr)
	if !ok {
		return nil
	}
	if test.Op != token.EQL {
		return branch.Body.List
	}
	isNil := func(e ast.Expr) bool { return types.ExprString(ast.Unparen(e)) == "nil" }
	if otherwise, ok := branch.Else.(*ast.BlockStmt); ok && (isNil(test.X) || isNil(test.Y)) {
		return otherwise.List
	}
	return nil
}

// called returns the function that a statement does nothing but call, or nil.
func called(stmt ast.Stmt) ast.Expr {
	if expr, ok := stmt.(*ast.ExprStmt); ok {
		if call, ok := expr.X.(*ast.CallExpr); ok {
			return call.Fun
		}
	}
	return nil
}

// handling returns the statement around a call and, after an assignment to a variable, the branch that follows it.
// It also reports whether that is a bare call, and the last statement of its block.
func handling(file *ast.File, start, end token.Pos) (stmts []ast.Stmt, endsBlock bool) {
	path := Enclosing(file, start, end)
	for i, node := range path[1:] {
		stmt, isStmt := path[i].(ast.Stmt)
		list := statements(node)
		k := slices.Index(list, stmt)
		if !isStmt || k < 0 {
			continue
		}
		if k+1 < len(list) && keepsResult(stmt) {
			if _, isBranch := list[k+1].(*ast.IfStmt); isBranch {
				return list[k : k+2], false
			}
		}
		return list[k : k+1], k+1 == len(list) && called(stmt) != nil
	}
	return nil, false
}

func statements(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	}
	return nil
}

// keepsResult reports whether a statement assigns its last value to something other than _.
func keepsResult(stmt ast.Stmt) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok {
		return false
	}
	name, isName := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
	return !isName || name.Name != "_"
}

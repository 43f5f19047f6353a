package directive

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// isNolint reports whether golangci-lint takes the comment to silence conflictlint.
func isNolint(comment string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(comment, "/ "), "nolint")
	if !ok {
		return false
	}
	list, ok := strings.CutPrefix(rest, ":")
	if !ok {
		return rest == "" || rest[0] == ' '
	}
	if strings.HasPrefix(list, "all") {
		return true
	}
	list, _, _ = strings.Cut(list, "//")
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		if name = strings.TrimSpace(name); name == "conflictlint" || name == "all" {
			return true
		}
	}
	return false
}

// nolintScope follows golangci-lint: the lines of the comment's group, and any syntax that starts on the
// next line in the same column.
func nolintScope(fset *token.FileSet, f *ast.File, group *ast.CommentGroup) Scope {
	at := source.Span(fset, group.Pos(), group.Pos())
	last := line(fset, group.End())
	scope := Scope{at.File, at.Line, last}
	ast.Inspect(f, func(n ast.Node) bool {
		if n == nil {
			return false
		}
		start, to := source.Span(fset, n.Pos(), n.Pos()), line(fset, n.End())
		if start.Line == last+1 && start.Col == at.Col {
			scope.To = max(scope.To, to)
		}
		return start.Line <= last+1 && last < to
	})
	return scope
}

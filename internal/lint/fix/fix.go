// Package fix builds the edits that checks suggest.
//
// Each function takes the span of a whole call in the package under analysis, and returns nil
// unless the edit is safe to apply unread and the result compiles.
package fix

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

var errorType = types.Universe.Lookup("error").Type()

// site is a call and its surroundings.
type site struct {
	info    *types.Info
	pkg     *types.Package
	file    *ast.File
	lines   *token.File
	src     []byte
	call    *ast.CallExpr
	parents []ast.Node // innermost first
}

func locate(pass *analysis.Pass, at source.Pos) *site {
	for _, file := range pass.Files {
		lines := pass.Fset.File(file.FileStart)
		if lines == nil || lines.Name() != at.File || !at.IsValid() || int(at.Line) > lines.LineCount() || ast.IsGenerated(file) {
			continue
		}
		start := lines.LineStart(int(at.Line)) + token.Pos(at.Col-1)
		end := start + token.Pos(at.Len)
		path := source.Enclosing(file, start, end)
		call, ok := path[0].(*ast.CallExpr)
		if !ok || call.Pos() != start || call.End() != end {
			return nil
		}
		src, err := pass.ReadFile(at.File)
		if err != nil || len(src) != lines.Size() {
			return nil
		}
		return &site{info: pass.TypesInfo, pkg: pass.Pkg, file: file, lines: lines, src: src, call: call, parents: path[1:]}
	}
	return nil
}

func (s *site) text(start, end token.Pos) string {
	return string(s.src[s.lines.Offset(start):s.lines.Offset(end)])
}

// line returns the text before and after pos on its line, without the line's end.
func (s *site) line(pos token.Pos) (before, after []byte) {
	offset := s.lines.Offset(pos)
	after, _, _ = bytes.Cut(s.src[offset:], []byte("\n"))
	return s.src[bytes.LastIndexByte(s.src[:offset], '\n')+1 : offset], bytes.TrimSuffix(after, []byte("\r"))
}

// endOfLine returns the end of the line of pos, and whether at most a comment lies between them.
func (s *site) endOfLine(pos token.Pos) (end token.Pos, noCode bool) {
	_, after := s.line(pos)
	rest := bytes.TrimSpace(after)
	return pos + token.Pos(len(after)), len(rest) == 0 || bytes.HasPrefix(rest, []byte("//"))
}

// lineOf returns the number of a line, whatever a //line directive says.
func (s *site) lineOf(pos token.Pos) int { return s.lines.PositionFor(pos, false).Line }

// newline returns the text that starts a line like that of pos: with the same line end and indentation.
func (s *site) newline(pos token.Pos) string {
	before, after := s.line(pos)
	indent := string(before[:len(before)-len(bytes.TrimLeft(before, " \t"))])
	if bytes.HasPrefix(s.src[s.lines.Offset(pos)+len(after):], []byte("\r\n")) {
		return "\r\n" + indent
	}
	return "\n" + indent
}

// following returns the statements after stmt in its parent, if that is a list of statements.
func following(parent, stmt ast.Node) ([]ast.Stmt, bool) {
	var list []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	for i, s := range list {
		if s == stmt {
			return list[i+1:], true
		}
	}
	return nil, false
}

// copies reports whether a value of type t has a DeepCopy method whose result can stand for the type as.
func (s *site) copies(t types.Type, addressable bool, as types.Type) bool {
	object, _, _ := types.LookupFieldOrMethod(t, addressable, s.pkg, "DeepCopy")
	method, ok := object.(*types.Func)
	if !ok {
		return false
	}
	sig := method.Signature()
	return sig.Params().Len() == 0 && sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), as)
}

// variable returns what an expression names, if it is a plain name.
func (s *site) variable(e ast.Expr) types.Object {
	if id, ok := e.(*ast.Ident); ok && id.Name != "_" {
		return s.info.ObjectOf(id)
	}
	return nil
}

// uses counts the mentions of an object within a node.
func (s *site) uses(within ast.Node, object types.Object) (n int) {
	for node := range ast.Preorder(within) {
		if id, ok := node.(*ast.Ident); ok && s.info.Uses[id] == object {
			n++
		}
	}
	return n
}

func (s *site) mentions(within ast.Node, object types.Object) bool { return s.uses(within, object) > 0 }

// declaration returns the top-level declaration that holds the call.
func (s *site) declaration() ast.Node { return s.parents[len(s.parents)-2] }

// isLocal reports whether an object is declared inside that declaration.
func (s *site) isLocal(object types.Object) bool {
	return object != nil && object.Parent() != s.pkg.Scope() && s.declaration().Pos() <= object.Pos() && object.Pos() < s.declaration().End()
}

func replace(start, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: start, End: end, NewText: []byte(text)}
}

func insert(at token.Pos, text string) analysis.TextEdit { return replace(at, at, text) }

func suggest(title string, edits ...analysis.TextEdit) *analysis.SuggestedFix {
	return &analysis.SuggestedFix{Message: title, TextEdits: edits}
}

package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
)

// syntax keeps what SSA forgets: how far an expression extends, and how a call's result is taken.
type syntax struct {
	info      *types.Info
	nodes     map[token.Pos]ast.Node // by the position that SSA gives to the node's instruction
	flags     map[token.Pos]ir.Flag
	generated map[*token.File]bool
}

func newSyntax(info *types.Info) *syntax {
	return &syntax{info, map[token.Pos]ast.Node{}, map[token.Pos]ir.Flag{}, map[*token.File]bool{}}
}

func (s *syntax) index(file *ast.File) {
	var decl, tested ast.Node
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			decl = n
		case *ast.IfStmt:
			tested = n.Init
		case *ast.CallExpr:
			s.nodes[n.Lparen] = n
		case *ast.BinaryExpr:
			s.nodes[n.OpPos] = n
			if n.Op == token.LOR && isAnswer(n.X) {
				s.flag(n.Y, ir.Shortcut)
			}
		case *ast.ReturnStmt:
			s.nodes[n.Return] = n
		case *ast.ExprStmt:
			s.flag(n.X, ir.Bare)
		case *ast.IncDecStmt:
			s.target(n.X, n)
		case *ast.AssignStmt:
			decl := decl
			if n == tested { // an if statement's own variable shadows on purpose
				decl = nil
			}
			for i, lhs := range n.Lhs {
				s.target(lhs, n)
				if len(n.Rhs) == len(n.Lhs) {
					s.flag(n.Rhs[i], s.taken(lhs, decl))
				} else if i == len(n.Lhs)-1 {
					s.flag(n.Rhs[0], s.taken(lhs, decl))
				}
			}
		case *ast.ValueSpec:
			if len(n.Values) == 1 {
				s.flag(n.Values[0], s.taken(n.Names[len(n.Names)-1], decl))
			}
		}
		return true
	})
}

func (s *syntax) flag(e ast.Expr, flag ir.Flag) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		s.flags[call.Lparen] = flag
	}
}

func (s *syntax) target(lhs ast.Expr, stmt ast.Stmt) {
	switch lhs := ast.Unparen(lhs).(type) {
	case *ast.SelectorExpr:
		s.nodes[lhs.Sel.Pos()] = stmt
	case *ast.IndexExpr:
		s.nodes[lhs.Lbrack] = stmt
	default:
		s.nodes[lhs.Pos()] = stmt
	}
}

// taken describes the assignment of a call's last result to lhs.
func (s *syntax) taken(lhs ast.Expr, decl ast.Node) ir.Flag {
	id, ok := lhs.(*ast.Ident)
	switch {
	case ok && id.Name == "_":
		return ir.Blank
	case ok && s.shadows(id, decl):
		return ir.Assigned | ir.Shadows
	}
	return ir.Assigned
}

// shadows reports whether id declares an error that hides a local one whose next use, after id's scope, is a read.
func (s *syntax) shadows(id *ast.Ident, decl ast.Node) bool {
	inner := s.info.Defs[id]
	if inner == nil || decl == nil || inner.Parent() == nil || inner.Parent().Parent() == nil || catalog.TypeName(inner.Type()) != "error" {
		return false
	}
	_, outer := inner.Parent().Parent().LookupParent(id.Name, id.Pos())
	if outer == nil || outer.Pos() < decl.Pos() || outer.Pos() > decl.End() {
		return false
	}
	end, done, read := inner.Parent().End(), false, false
	ast.Inspect(decl, func(n ast.Node) bool {
		if done || n == nil || n.End() <= end {
			return false
		}
		switch n := n.(type) {
		case *ast.AssignStmt:
			done = slices.ContainsFunc(n.Lhs, func(e ast.Expr) bool {
				id, ok := e.(*ast.Ident)
				return ok && s.info.Uses[id] == outer && id.Pos() > end
			})
		case *ast.Ident:
			read = s.info.Uses[n] == outer
			done = read
		}
		return !done
	})
	return read
}

// spelling returns the callee of a call as people would name it: "Status().Update" or "status.Sync".
func (s *syntax) spelling(call *ast.CallExpr) string {
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return fun.Name
	case *ast.SelectorExpr:
		if inner, ok := fun.X.(*ast.CallExpr); ok && s.spelling(inner) == "Status" {
			return "Status()." + fun.Sel.Name
		}
		return fun.Sel.Name
	case *ast.IndexExpr:
		return s.spelling(&ast.CallExpr{Fun: fun.X})
	case *ast.IndexListExpr:
		return s.spelling(&ast.CallExpr{Fun: fun.X})
	}
	return ""
}

// isAnswer reports whether e is a call or a variable, or several joined by ||.
func isAnswer(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return e.Op == token.LOR && isAnswer(e.Y)
	case *ast.CallExpr, *ast.Ident:
		return true
	}
	return false
}

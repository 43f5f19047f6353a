package source

import (
	"go/ast"
	"go/token"
	"sort"

	"golang.org/x/tools/go/ast/astutil"
)

// Enclosing returns the nodes around a range, from the innermost to the file.
func Enclosing(file *ast.File, start, end token.Pos) []ast.Node {
	// The search would otherwise visit every declaration of the file, for every finding.
	i := sort.Search(len(file.Decls), func(i int) bool { return file.Decls[i].End() >= end })
	narrow := *file
	narrow.Decls = file.Decls[i:min(i+1, len(file.Decls))]
	path, _ := astutil.PathEnclosingInterval(&narrow, start, end)
	path[len(path)-1] = file
	return path
}

package analyzers_test

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/astutil"
)

// rewrites holds the noises that rewrite the syntax of all of a case's packages, in the order in which they are composed.
var rewrites = []struct {
	noise noise
	apply func(files []*ast.File)
}{
	{splitBranches, rewriteEach(splitIfElse)},
	{invertedBranches, rewriteEach(invertIf)},
	{swappedOperands, rewriteEach(swapOperands)},
	{pureHelper, wrapValues},
	{misleadingNames, renameFunctions},
}

// applyRewrites returns the declarations of each of packages after those of noises that are rewrites.
func applyRewrites(t *testing.T, packages []string, noises []noise) []string {
	const header = "package p\n"
	fset := token.NewFileSet()
	var files []*ast.File
	for _, decls := range packages {
		file, err := parser.ParseFile(fset, "", header+decls, parser.SkipObjectResolution)
		if err != nil {
			t.Fatalf("%v\n%s", err, decls)
		}
		files = append(files, file)
	}
	for _, r := range rewrites {
		if slices.Contains(noises, r.noise) {
			r.apply(files)
		}
	}
	var rewritten []string
	for _, file := range files {
		var text strings.Builder
		if err := format.Node(&text, token.NewFileSet(), file); err != nil {
			t.Fatal(err)
		}
		rewritten = append(rewritten, strings.TrimPrefix(text.String(), header))
	}
	return rewritten
}

// rewriteEach returns a rewrite that calls visit on each node, after its children.
func rewriteEach(visit func(*astutil.Cursor)) func([]*ast.File) {
	return func(files []*ast.File) {
		for _, file := range files {
			astutil.Apply(file, nil, func(c *astutil.Cursor) bool { visit(c); return true })
		}
	}
}

// splitIfElse turns an if/else whose branches return an error into two ifs on one variable, which assign the error.
func splitIfElse(c *astutil.Cursor) {
	branch, ok := c.Node().(*ast.IfStmt)
	if !ok || branch.Else == nil {
		return
	}
	condition, result := ast.NewIdent("condition"), ast.NewIdent("result")
	assignResult := func(block *ast.BlockStmt) *ast.BlockStmt {
		last := &block.List[len(block.List)-1]
		*last = &ast.AssignStmt{Lhs: []ast.Expr{result}, Tok: token.ASSIGN, Rhs: (*last).(*ast.ReturnStmt).Results}
		return block
	}
	c.Replace(&ast.BlockStmt{List: []ast.Stmt{
		&ast.DeclStmt{Decl: &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{result}, Type: ast.NewIdent("error")}}}},
		&ast.AssignStmt{Lhs: []ast.Expr{condition}, Tok: token.DEFINE, Rhs: []ast.Expr{branch.Cond}},
		&ast.IfStmt{Cond: condition, Body: assignResult(branch.Body)},
		&ast.IfStmt{Cond: negate(condition), Body: assignResult(branch.Else.(*ast.BlockStmt))},
		&ast.ReturnStmt{Results: []ast.Expr{result}},
	}})
}

// invertIf negates the condition of an if statement and exchanges its branches.
func invertIf(c *astutil.Cursor) {
	if branch, ok := c.Node().(*ast.IfStmt); ok {
		otherwise, hasElse := branch.Else.(*ast.BlockStmt)
		if !hasElse {
			otherwise = new(ast.BlockStmt)
		}
		branch.Cond, branch.Body, branch.Else = negate(branch.Cond), otherwise, branch.Body
	}
}

var (
	negatedOperators = map[token.Token]token.Token{
		token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
	}
	mirroredOperators = map[token.Token]token.Token{
		token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ,
	}
)

func negate(condition ast.Expr) ast.Expr {
	switch e := condition.(type) {
	case *ast.UnaryExpr:
		return e.X
	case *ast.BinaryExpr:
		if op, ok := negatedOperators[e.Op]; ok {
			return &ast.BinaryExpr{X: e.X, Op: op, Y: e.Y}
		}
	}
	return &ast.UnaryExpr{Op: token.NOT, X: &ast.ParenExpr{X: condition}}
}

// swapOperands exchanges the operands of a comparison, of a sum with an integer literal, or of a symmetric library function.
func swapOperands(c *astutil.Cursor) {
	switch e := c.Node().(type) {
	case *ast.BinaryExpr:
		if op, ok := mirroredOperators[e.Op]; ok {
			e.X, e.Op, e.Y = e.Y, op, e.X
		} else if literal, ok := e.Y.(*ast.BasicLit); ok && literal.Kind == token.INT && e.Op == token.ADD {
			e.X, e.Y = e.Y, e.X
		}
	case *ast.CallExpr:
		if callee, ok := e.Fun.(*ast.SelectorExpr); ok && (callee.Sel.Name == "Equal" || callee.Sel.Name == "DeepEqual") {
			slices.Reverse(e.Args)
		}
	}
}

// wrapValues passes conditions, operands, assigned and returned values, and API objects through an identity function.
func wrapValues(files []*ast.File) {
	wrap := func(e *ast.Expr) {
		_, isLiteral := (*e).(*ast.BasicLit)
		if name, isName := (*e).(*ast.Ident); !isLiteral && (!isName || name.Name != "nil") { // those have no type of their own
			*e = &ast.CallExpr{Fun: ast.NewIdent("identity"), Args: []ast.Expr{*e}}
		}
	}
	rewriteEach(func(c *astutil.Cursor) {
		switch n := c.Node().(type) {
		case *ast.IfStmt:
			wrap(&n.Cond)
		case *ast.BinaryExpr:
			wrap(&n.X)
			wrap(&n.Y)
		case *ast.AssignStmt:
			if len(n.Lhs) == 1 {
				wrap(&n.Rhs[0])
			}
		case *ast.ReturnStmt:
			for i := range n.Results {
				wrap(&n.Results[i])
			}
		case *ast.CallExpr:
			for i, arg := range n.Args {
				if name, ok := arg.(*ast.Ident); ok && name.Name != "ctx" {
					wrap(&n.Args[i])
				}
			}
		}
	})(files)
	for _, file := range files {
		// The constant source text is valid.
		helper, _ := parser.ParseFile(token.NewFileSet(), "", "package p; func identity[T any](value T) T { return value }", parser.SkipObjectResolution)
		file.Decls = append(file.Decls, helper.Decls...)
	}
}

// renameFunctions gives each function other than a method the name of a library function that does something else.
func renameFunctions(files []*ast.File) {
	names := []string{"RetryOnConflict", "DeepEqual", "Sort", "IgnoreNotFound", "DeepCopy", "Eventually", "Now"}
	newNames := map[string]string{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && newNames[f.Name.Name] == "" {
				name := fmt.Sprint("Function", len(newNames))
				if len(newNames) < len(names) {
					name = names[len(newNames)]
				}
				newNames[f.Name.Name] = name
			}
		}
	}
	rewriteEach(func(c *astutil.Cursor) {
		if name, ok := c.Node().(*ast.Ident); ok && newNames[name.Name] != "" && c.Name() != "Sel" {
			name.Name = newNames[name.Name]
		}
	})(files)
}

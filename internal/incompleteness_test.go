package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
)

// isAnswer reports whether typ is a three-valued result, which carries the gaps of an incomplete search.
func isAnswer(typ types.Type) bool {
	named, ok := types.Unalias(typ).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	return named.Obj().Pkg().Name() == "tristate" && (named.Obj().Name() == "Answer" || named.Obj().Name() == "Found")
}

// getResultTypes returns the types of the results of expression, or nil if it is not a call.
func getResultTypes(info *types.Info, expression ast.Expr) (results []types.Type) {
	call, ok := ast.Unparen(expression).(*ast.CallExpr)
	if !ok {
		return nil
	}
	tuple, ok := info.TypeOf(call).(*types.Tuple)
	if !ok {
		return []types.Type{info.TypeOf(call)}
	}
	for result := range tuple.Variables() {
		results = append(results, result.Type())
	}
	return results
}

// isSearch reports whether expression calls a function that takes a visitor of steps. Its answer is never Yes.
func isSearch(info *types.Info, expression ast.Expr) bool {
	call, ok := ast.Unparen(expression).(*ast.CallExpr)
	return ok && slices.ContainsFunc(call.Args, func(argument ast.Expr) bool { return isStepVisitor(info.TypeOf(argument)) })
}

func isStepVisitor(typ types.Type) bool {
	signature, ok := typ.(*types.Signature)
	if !ok || signature.Params().Len() != 1 {
		return false
	}
	return types.TypeString(signature.Params().At(0).Type(), func(*types.Package) string { return "" }) == "*Step"
}

// assignsAnswerToBlank reports whether assignment gives an answer to the blank identifier. Of a call that answers
// several questions, the caller needs to keep only one.
func assignsAnswerToBlank(info *types.Info, assignment *ast.AssignStmt) bool {
	isTuple := len(assignment.Lhs) > len(assignment.Rhs)
	valueTypes := getResultTypes(info, assignment.Rhs[0])
	if !isTuple {
		valueTypes = nil
		for _, value := range assignment.Rhs {
			valueTypes = append(valueTypes, info.TypeOf(value))
		}
	}
	var isDiscarded, isKept bool
	for i, typ := range valueTypes {
		isBlank := types.ExprString(assignment.Lhs[i]) == "_"
		isDiscarded, isKept = isDiscarded || isAnswer(typ) && isBlank, isKept || isAnswer(typ) && !isBlank
	}
	return isDiscarded && (!isTuple || !isKept)
}

// findDiscardedAnswers returns the positions in file at which an answer is unused or assigned to the blank
// identifier, or at which the answer of a search is only tested for Yes.
func findDiscardedAnswers(info *types.Info, file *ast.File) (positions []token.Pos) {
	returnsAnswer := func(call ast.Expr) bool { return slices.ContainsFunc(getResultTypes(info, call), isAnswer) }
	for node := range ast.Preorder(file) {
		isDiscarded := false
		switch node := node.(type) {
		case *ast.ExprStmt:
			isDiscarded = returnsAnswer(node.X)
		case *ast.GoStmt:
			isDiscarded = returnsAnswer(node.Call)
		case *ast.DeferStmt:
			isDiscarded = returnsAnswer(node.Call)
		case *ast.AssignStmt:
			isDiscarded = assignsAnswerToBlank(info, node)
		case *ast.SelectorExpr:
			isDiscarded = node.Sel.Name == "IsYes" && isSearch(info, node.X)
		}
		if isDiscarded {
			positions = append(positions, node.Pos())
		}
	}
	return positions
}

func TestNoAnswerIsDiscarded(t *testing.T) {
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: ".."}, "./analyzers/...", "./internal/analysis/...", "./internal/lint/...")
	if err != nil || packages.PrintErrors(loaded) > 0 || len(loaded) == 0 {
		t.Fatalf("loaded %d packages, with the error %v", len(loaded), err)
	}
	for _, pkg := range loaded {
		for _, file := range pkg.Syntax {
			for _, pos := range findDiscardedAnswers(pkg.TypesInfo, file) {
				t.Errorf("%s: the answer is discarded, so Unknown counts as No; combine it with the result", pkg.Fset.Position(pos))
			}
		}
	}
}

func TestFindDiscardedAnswers(t *testing.T) {
	const declarations = `package tristate
		type Step struct{}
		type Answer struct{}
		func (Answer) IsYes() bool
		func (Answer) Or(Answer) Answer
		func search(func(*Step) bool) Answer
		func find() (int, Answer)
		func askBoth() (Answer, Answer)
		func visit(*Step) bool
		func use(...any)
	`
	for statement, expectedCount := range map[string]int{
		"search(visit)":                         1,
		"(search(visit))":                       1,
		"_ = search(visit)":                     1,
		"missed := search(visit); _ = missed":   1,
		"defer search(visit)":                   1,
		"go search(visit)":                      1,
		"find()":                                1,
		"n, _ := find(); use(n)":                1,
		"use(search(visit).IsYes())":            1,
		"_, _ = askBoth()":                      1,
		"is, _ := askBoth(); use(is)":           0,
		"use(search(visit))":                    0,
		"_, is := find(); use(is.IsYes())":      0,
		"use(Answer{}.Or(search(visit)))":       0,
		"_ = visit(nil); visit(nil); use(find)": 0,
	} {
		fileSet, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		file, err := parser.ParseFile(fileSet, "case.go", declarations+"func run() { "+statement+" }", 0)
		if err == nil {
			_, err = new(types.Config).Check("tristate", fileSet, []*ast.File{file}, info)
		}
		if err != nil {
			t.Fatal(err)
		}
		if count := len(findDiscardedAnswers(info, file)); count != expectedCount {
			t.Errorf("%s: got %d discarded answers, expected %d", statement, count, expectedCount)
		}
	}
}

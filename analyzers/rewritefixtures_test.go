package analyzers_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// TestRewrittenFixtures swaps the operands and inverts the branches in all fixtures, which have more idioms than the
// shapes of TestRearranged. Their "want" comments must still hold.
func TestRewrittenFixtures(t *testing.T) {
	if !*singly {
		t.Skip("needs -singly")
	}
	b := &batch{parent: t, root: scratchModule(t)}
	for _, dir := range fixtureFolders(t, b.root) {
		t.Run(dir, func(t *testing.T) {
			err := filepath.WalkDir(filepath.Join(b.root, dir), func(file string, _ fs.DirEntry, err error) error {
				if err != nil || filepath.Ext(file) != ".go" {
					return err
				}
				return rewriteFile(file)
			})
			if err != nil {
				t.Fatal(err)
			}
			found := slices.DeleteFunc(b.findings(t, dir), func(it report.Item) bool { return it.Overruled || !judges(dir, it.Check) })
			if wrong := mismatches(readWants(t, filepath.Join(b.root, dir)), found); len(wrong) > 0 {
				t.Error("\n" + strings.ReplaceAll(strings.Join(wrong, "\n"), b.root+string(filepath.Separator), ""))
			}
		})
	}
}

// rewriteFile swaps the operands of comparisons and inverts if statements that have no else. It edits the text, so that
// every statement stays on its line.
func rewriteFile(name string) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	getOffset := fset.File(file.Pos()).Offset
	getText := func(n ast.Node) string { return string(text[getOffset(n.Pos()):getOffset(n.End())]) }
	isSwappable := func(e *ast.BinaryExpr) bool {
		return mirroredOperators[e.Op] != 0 && !strings.Contains(getText(e), "\n")
	}
	swap := func(e *ast.BinaryExpr, op token.Token) string {
		return "(" + getText(e.Y) + ") " + mirroredOperators[op].String() + " (" + getText(e.X) + ")"
	}
	type edit struct {
		start, end token.Pos
		text       string
	}
	var edits []edit
	isReplaced := map[ast.Node]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IfStmt:
			if n.Else != nil {
				break
			}
			if e, ok := n.Cond.(*ast.BinaryExpr); ok && isSwappable(e) {
				edits, isReplaced[e] = append(edits, edit{e.Pos(), e.End(), swap(e, negatedOperators[e.Op]) + " {} else"}), true
			} else {
				edits = append(edits, edit{n.Cond.Pos(), n.Cond.Pos(), "!("}, edit{n.Cond.End(), n.Cond.End(), ") {} else"})
			}
		case *ast.BinaryExpr:
			if !isReplaced[n] && isSwappable(n) {
				edits, isReplaced[n] = append(edits, edit{n.Pos(), n.End(), swap(n, n.Op)}), true
			}
		}
		return !isReplaced[n]
	})
	slices.SortStableFunc(edits, func(a, b edit) int { return int(a.start - b.start) })
	var rewritten []byte
	offset := 0
	for _, e := range edits {
		rewritten = append(append(rewritten, text[offset:getOffset(e.start)]...), e.text...)
		offset = getOffset(e.end)
	}
	return os.WriteFile(name, append(rewritten, text[offset:]...), 0o666)
}

package source_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

func TestExcuse(t *testing.T) {
	for body, want := range map[string]bool{
		"// Best effort.\n_ = write()":                                                  true,
		"// Best effort.\nother()\n\n_ = write()":                                       false,
		"_ = write()\nif ready {\n// not fatal\n}":                                      false,
		"err := write()\nif err != nil {\n// Don't fail the pass.\nlog.Error(err)\n}":   true,
		"// Ignore NotFound errors.\nif err := write(); err != nil { log.Error(err) }":  false,
		`if err := write(); err != nil { log.Error(err, "failed, continuing") }`:        true,
		`if err := write(); err != nil { log.V(2).Info("failed") }`:                     true,
		`if err := write(); err != nil { klog.Warningf("failed") }`:                     true,
		`if err := write(); err != nil { recorder.Warningf("failed") }`:                 false,
		`if err := write(); err != nil { log.Info("failed"); status.Message = "down" }`: false,
		`if err := write(); err == nil { log.Info("written") }`:                         false,
		`if err := write(); err != nil { log.V(1).Error(err, "failed") }`:               true,
		"write()\n// If it fails, we try next\n// time.":                                true,
		"write()\n// Best effort.\nother()":                                             false,
	} {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "/p/p.go", "package p\n\nfunc f() {\n"+body+"\n}\n", parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		var call source.Pos
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && name.Name == "write" {
				call = source.Span(fset, name.Pos(), name.End())
			}
		}
		if got := source.Excuse(fset, source.Index(fset, []*ast.File{file}), call).IsValid(); got != want {
			t.Errorf("%s\nis excused: %t, want %t", body, got, want)
		}
	}
}

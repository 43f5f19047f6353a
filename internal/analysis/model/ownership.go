package model

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// classifyPackage says whether a package is of the standard library, or the user's own: one with no module version, outside vendor.
func classifyPackage(pass *analysis.Pass) (standard, own bool) {
	if len(pass.Files) == 0 {
		return true, false
	}
	dir := filepath.ToSlash(filepath.Dir(source.Span(pass.Fset, pass.Files[0].Package, pass.Files[0].Package).File))
	path := pass.Pkg.Path()
	if m := pass.Module; m != nil && m.Path != "" && m.Path != "std" && m.Path != "cmd" {
		return false, m.Version == "" && !strings.HasSuffix(dir, "/vendor/"+path)
	}
	// With no module, this is GOROOT or a GOPATH. A path without a dot does not tell which.
	if src, ok := strings.CutSuffix(dir, "/"+strings.TrimSuffix(path, "_test")); ok {
		if _, err := os.Stat(filepath.Join(strings.TrimSuffix(src, "/vendor"), "builtin", "builtin.go")); err == nil {
			return true, false
		}
	}
	return false, !strings.Contains(dir, "/vendor/")
}

package driver

import (
	"go/token"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// No go command at hand lists code that is newer than this program, so the listing is made up.
func TestNewerGoIsExplained(t *testing.T) {
	drivertest.Enter(t, "-- plain.go --\npackage p\n-- novel.go --\npackage p\nenum E {}")
	for name, p := range map[string]*load.Package{
		"module":           {Files: []string{"plain.go"}, Module: &analysis.Module{GoVersion: "go1.999.0"}},
		"standard library": {Files: []string{"novel.go"}, Standard: true},
	} {
		r := &run{fset: token.NewFileSet(), graph: &load.Graph{Toolchain: load.Toolchain{GOVERSION: "go1.999.2"}}}
		u := &unit{Package: p}
		if r.checkBodies(new(worker), u) != nil || len(u.errors) != 1 || !strings.Contains(u.errors[0].Message, "written for go1.999, which is newer than") {
			t.Errorf("%s: errors are %v", name, u.errors)
		}
	}
}

package driver

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/inventory"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Outcome is what a run found. Its Errors include every reason why something was not analysed.
type Outcome struct {
	report.Summary
	Controllers []*model.Controller
	Inventory   inventory.Inventory // if it was asked for
	Fixable     map[string]Sum      // the files that fixes edit, as they were analysed

	// The counts are for the named packages, without their tests.
	Packages, Reconcilers, Writes, UnknownKind int

	Skipped     []model.Problem // functions past a limit of the engine, in any package
	PassedOver  []string        // folders of nested modules that the patterns did not reach
	LeftOut     []LeftOut
	Hints       []report.Problem // settings and comments that have no effect; they fail no run
	Coverage    *Coverage
	Inputs      Inputs
	Explanation report.Explanation // of the focus
	Analysed    []string           // the packages that the cache did not have, by ID
}

func noMatch(patterns []string) string {
	return "no packages match " + strings.Join(patterns, " ") + " (files behind a build tag need -tags)"
}

var position = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

func (r *run) loadProblem(p *load.Package) report.Problem {
	problem := report.Problem{Message: strings.TrimSpace(p.Err.Err)}
	if m := position.FindStringSubmatch(p.Err.Pos); m != nil {
		line, _ := strconv.ParseInt(m[2], 10, 32)
		column, _ := strconv.ParseInt(m[3], 10, 32)
		problem.Pos = source.Pos{File: m[1], Line: int32(line), Col: max(int32(column), 1)}
		if !filepath.IsAbs(m[1]) {
			problem.Pos.File = filepath.Join(r.Load.Dir, m[1])
		}
	} else if !strings.Contains(problem.Message, p.Path) {
		problem.Message = p.Path + ": " + problem.Message
	}
	if r.graph.Toolchain.GOMOD == os.DevNull && r.graph.Toolchain.GOWORK == "" && p.Named {
		problem.Message += " (there is no go.mod in this folder or above it; -all-modules checks the modules below it)"
	}
	return problem
}

// Package report turns the claims of checks into findings: levels, one finding for each cause, ignores and baselines.
//
// Each analyzer made by [NewAnalyzer] reports its failing findings as diagnostics, and returns a *[Result]
// with those of every level. A driver of our own drops the diagnostics, keeps the Results, which are plain
// data that can be cached, and passes those of the packages that the user named to [Merge].
// It must also run [directive.Analyzer] on every own package, with comments, and carry its small fact.
// The analyzers must run on own packages that were not named too, for the sake of their [Fact].
package report

import (
	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// Pass is what a check works with.
type Pass struct {
	*analysis.Pass
	Model    *model.Package
	Settings *config.Settings

	files  *source.Files
	made   []*Claim // the claims that hold, or that only a gap keeps from holding
	focus  *Focus
	opened []*Claim // all, if there is a focus

	delegated   []*Claim // those whose defects another package reports
	updateCalls []UpdateCall
}

// Writes yields each write in the traces from code other than tests.
func (p *Pass) Writes(yield func(*model.Write) bool) { p.Model.Writes(yield) }

// Related is another place that makes the case. It may lie in any package.
type Related struct {
	Pos     source.Pos
	Message string
}

// Cause identifies a fault. Claims with one cause make one finding.
type Cause struct {
	Line source.Pos // the line to change, in whichever package
	Kind string     // where each kind that passes that line has a fault of its own
	Path field.Path // likewise each field
}

// causeAt returns a cause that leaves out the length of its place, so that it does not matter who measures it.
func causeAt(line source.Pos, kind string, path field.Path) Cause {
	line.Len = 0
	return Cause{line, kind, path}
}

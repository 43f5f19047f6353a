// Package analyzers lists the analyzers of the suite.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/analyzers/cachemutation"
	"github.com/conflictlint/conflictlint/analyzers/lostwrite"
	"github.com/conflictlint/conflictlint/analyzers/rawupdate"
	"github.com/conflictlint/conflictlint/analyzers/runaway"
	"github.com/conflictlint/conflictlint/analyzers/starvation"
	"github.com/conflictlint/conflictlint/analyzers/statuswrite"
	"github.com/conflictlint/conflictlint/analyzers/uncheckederr"
	"github.com/conflictlint/conflictlint/analyzers/writefight"
)

// All returns every analyzer.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		rawupdate.Analyzer, uncheckederr.Analyzer, statuswrite.Analyzer, lostwrite.Analyzer,
		writefight.Analyzer, runaway.Analyzer, starvation.Analyzer, cachemutation.Analyzer,
	}
}

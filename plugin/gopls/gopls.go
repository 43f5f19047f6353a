// Package gopls supplies the analyzers that tools/gopls adds to the language server.
package gopls

import (
	"crypto/rand"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/driver/host"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Analyzers returns an analyzer for each level, since gopls gives all of one analyzer's diagnostics the
// same severity. dir is a folder of the workspace.
func Analyzers(dir string) (errors, warnings, notes *analysis.Analyzer) {
	host.KeyFacts(new(config.Resolver).Tree(dir))
	// The editor may open any folder, so no hash made now could cover its settings. Findings are
	// therefore not kept between sessions, which costs one analysis of each open package.
	session := host.Key(rand.Text())
	suite := host.NewSuite()
	at := func(level check.Level) *analysis.Analyzer {
		a := suite.Analyzer("conflictlint_"+level.String(), func(e *report.Emitter, s *report.Summary, _ []report.Item) {
			if level == check.Error {
				for _, p := range s.Errors {
					e.Problem(p)
				}
			}
			for _, it := range s.Diagnostics() {
				if it.Level == level {
					it.Message += " (" + it.Check + ")"
					e.Item(it)
				}
			}
		})
		a.Requires = append(a.Requires, session)
		return a
	}
	return at(check.Error), at(check.Warning), at(check.Note)
}

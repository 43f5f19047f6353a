// Package runaway finds code that makes objects multiply.
package runaway

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the runaway checks.
var Analyzer = report.NewAnalyzer[factTag]("runaway", ownedMutation, duplicateCreate)

type factTag struct{}

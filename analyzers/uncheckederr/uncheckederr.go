// Package uncheckederr finds errors of writes that are never acted on.
package uncheckederr

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the uncheckederr checks.
var Analyzer = report.NewAnalyzer[factTag]("uncheckederr", discarded, overwritten, swallowed)

type factTag struct{}

// Package starvation finds loops in which one failing item holds up the rest.
package starvation

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the starvation checks.
var Analyzer = report.NewAnalyzer[factTag]("starvation", earlyExit)

type factTag struct{}

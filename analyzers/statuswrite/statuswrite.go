// Package statuswrite finds reconcilers that write when nothing has changed.
package statuswrite

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the statuswrite checks.
var Analyzer = report.NewAnalyzer[factTag]("statuswrite", brokenGuard, defaultedGuard, flipFlop, unstableValue, unstableOrder, unguarded)

type factTag struct{}

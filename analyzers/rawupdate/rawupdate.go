// Package rawupdate finds Updates whose conflicts are not retried, or cannot be.
package rawupdate

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the rawupdate checks.
var Analyzer = report.NewAnalyzer[factTag]("rawupdate", maskedConflict, staleRetry, staleObject, unsafeRetry, flakyTest, unretried, plain)

type factTag struct{}

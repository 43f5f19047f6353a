// Package cachemutation finds changes to objects that belong to an informer's cache.
package cachemutation

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the cachemutation checks.
var Analyzer = report.NewAnalyzer[factTag]("cachemutation", inPlace)

type factTag struct{}

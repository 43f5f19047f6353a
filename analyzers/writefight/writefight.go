// Package writefight finds writers that overwrite each other.
package writefight

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the writefight checks.
var Analyzer = report.NewAnalyzer[factTag]("writefight", sharedStatus, sharedObject, sharedField, fieldManager, blindReplace)

type factTag struct{}

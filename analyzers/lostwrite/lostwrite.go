// Package lostwrite finds changes that never reach the server, or that undo those of others.
package lostwrite

import "github.com/conflictlint/conflictlint/internal/lint/report"

// Analyzer runs the lostwrite checks.
var Analyzer = report.NewAnalyzer[factTag]("lostwrite", wrongEndpoint, emptyPatch, clobbered, unsaved, unlockedList, refusedPatch)

type factTag struct{}

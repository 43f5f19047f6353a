// The uncheckederr command runs the uncheckederr analyzer alone, by itself or as the tool of go vet.
package main

import (
	"github.com/conflictlint/conflictlint/analyzers/uncheckederr"
	"github.com/conflictlint/conflictlint/internal/driver/vet"
)

func main() { vet.Single(uncheckederr.Analyzer) }

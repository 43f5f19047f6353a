// The statuswrite command runs the statuswrite analyzer alone, by itself or as the tool of go vet.
package main

import (
	"github.com/conflictlint/conflictlint/analyzers/statuswrite"
	"github.com/conflictlint/conflictlint/internal/driver/vet"
)

func main() { vet.Single(statuswrite.Analyzer) }

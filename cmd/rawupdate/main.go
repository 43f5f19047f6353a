// The rawupdate command runs the rawupdate analyzer alone, by itself or as the tool of go vet.
package main

import (
	"github.com/conflictlint/conflictlint/analyzers/rawupdate"
	"github.com/conflictlint/conflictlint/internal/driver/vet"
)

func main() { vet.Single(rawupdate.Analyzer) }

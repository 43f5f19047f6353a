package vet

import (
	"flag"
	"os"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// Single is the main function of a command for one analyzer.
func Single(a *analysis.Analyzer) {
	if Invoked(os.Args[1:]) {
		run(a)
	}
	config.Flags(flag.CommandLine, true)
	singlechecker.Main(a)
}

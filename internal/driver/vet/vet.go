// Package vet lets the command serve as the tool of "go vet -vettool".
package vet

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/conflictlint/conflictlint/internal/driver/host"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Invoked reports whether the arguments, which do not include the program's name, come from go vet.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-V=full" || last == "-flags") || filepath.Base(last) == "vet.cfg"
}

// Main runs the suite as go vet asks, and exits.
func Main() {
	run(host.NewSuite().Analyzer("conflictlint", func(e *report.Emitter, s *report.Summary, _ []report.Item) {
		for _, p := range s.Errors {
			e.Problem(p)
		}
		for _, it := range s.Diagnostics() {
			if it.Fails {
				e.Item(host.Flatten(it))
			}
		}
	}))
}

// run runs one analyzer as go vet asks, and exits.
func run(a *analysis.Analyzer) {
	log.SetFlags(0)
	log.SetPrefix("conflictlint: ")
	last := len(os.Args) - 1
	switch arg := os.Args[last]; {
	case arg == "-V=full":
		if err := printVersion(); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	case strings.HasSuffix(arg, ".cfg"):
		if err := reportAnyway(arg); err != nil {
			log.Fatal(err)
		}
	}
	// There is no -config or -baseline: go vet would not notice a change in the file that it names.
	config.Flags(flag.CommandLine, false)
	unitchecker.Main(a)
}

// printVersion prints the line that go vet puts into its cache keys. It covers the settings, which
// go vet knows nothing about.
func printVersion() error {
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	f, err := os.Open(exe)
	if err != nil {
		return err
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return err
	}
	wd, err := os.Getwd()
	if err != nil {
		return err
	}
	_, err = fmt.Printf("conflictlint version devel buildID=%x%s\n", h.Sum(nil), new(config.Resolver).Tree(wd).Hash())
	return err
}

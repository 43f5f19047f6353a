package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/analyzers"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/cache"
	"github.com/conflictlint/conflictlint/internal/driver/gate"
	"github.com/conflictlint/conflictlint/internal/driver/git"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/lint/suggest"
	"github.com/conflictlint/conflictlint/internal/output"
)

// command holds what the subcommands share.
type command struct {
	ctx            context.Context
	stdout, stderr io.Writer

	options   driver.Options
	overrides config.Overrides
	since     since
	base      *gate.Base // nil until a run needs it
	named     bool       // the user has given patterns
}

// flags returns a flag set with the flags that say how to load packages.
func (c *command) flags() *flag.FlagSet {
	set := flag.NewFlagSet("conflictlint", flag.ContinueOnError)
	set.StringVar(&c.options.Load.Tags, "tags", "", "comma-separated `list` of build tags")
	set.BoolVar(&c.options.AllModules, "all-modules", false, "let patterns such as ./... reach into nested modules")
	set.StringVar(&c.overrides.Config, "config", "", "the settings `file` (default: the nearest "+config.FileName+")")
	return set
}

// parse reads flags and patterns, in any order. Unless it returns true, the command is to end with the status.
func (c *command) parse(set *flag.FlagSet, usage string, args []string) (status int, ok bool) {
	set.SetOutput(io.Discard)
	for {
		err := set.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			var help strings.Builder
			set.SetOutput(&help)
			set.PrintDefaults()
			return c.print(usage + help.String()), false
		}
		if err != nil {
			if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: "); unknown {
				var names []string
				set.VisitAll(func(f *flag.Flag) { names = append(names, "-"+f.Name) })
				err = suggest.Unknown("flag", name, names)
			}
			return c.fail(err), false
		}
		if set.NArg() == 0 {
			break
		}
		c.options.Patterns, args = append(c.options.Patterns, set.Arg(0)), set.Args()[1:]
	}
	if c.named = len(c.options.Patterns) > 0; !c.named {
		c.options.Patterns = []string{"./..."}
	}
	return exitClean, true
}

// format looks up the value of -format.
func format[T any](formats map[string]T, name string) (T, error) {
	printer, ok := formats[name]
	if !ok {
		return printer, fmt.Errorf("-format: %w", suggest.Unknown("format", name, slices.Sorted(maps.Keys(formats))))
	}
	return printer, nil
}

// analyse runs the driver. A run that cannot start is a report with one error, so that every format can tell.
func (c *command) analyse() *output.Report {
	r := &output.Report{
		Version: buildVersion(), Source: isTerminal(c.stdout), Colour: takesColour(c.stdout), JobSummary: os.Getenv("GITHUB_STEP_SUMMARY"),
	}
	var err error
	if r.Dir, err = workingDir(); err == nil {
		r.Root = git.Root(r.Dir)
		err = c.drive(r)
	}
	if err != nil {
		r.Outcome = new(driver.Outcome)
		addError(r, err)
	}
	return r
}

// drive fills in a report's outcome, and how it compares with the base.
func (c *command) drive(r *output.Report) (err error) {
	o, overrides := c.options, c.overrides
	// Paths in the settings are relative to their folder, which has to be spelt as the packages' folders are.
	if folder, err := filepath.EvalSymlinks(filepath.Dir(overrides.Config)); err == nil && overrides.Config != "" {
		overrides.Config = filepath.Join(folder, filepath.Base(overrides.Config))
	}
	if o.Settings, err = config.NewResolver(overrides); err != nil {
		return err
	}
	if err := c.openBase(r.Dir); err != nil {
		return err
	}
	o.Load.Dir, o.Analyzers, o.Cache = r.Dir, analyzers.All(), cache.Default()
	if o.Cache == nil && c.base != nil { // the two sides still share what has not changed
		if dir, err := os.MkdirTemp("", "conflictlint"); err == nil {
			defer os.RemoveAll(dir)
			o.Cache = cache.New(dir, cache.DefaultLimit)
		}
	}
	if takesControls(c.stderr) {
		status := statusLine{c.stderr}
		defer status.show("")
		status.show("conflictlint: listing packages")
		o.Progress = func(done, total int) { status.show(fmt.Sprintf("conflictlint: %d of %d packages", done, total)) }
	}
	if r.Outcome, err = driver.Run(c.ctx, o); err == nil && c.base != nil && r.Packages > 0 {
		r.Base = c.base.Compare(c.ctx, o, r.Outcome)
	}
	return err
}

// workingDir returns the one true spelling of the working directory, and makes os.Getwd agree, so
// that paths, settings and cache keys are the same however the user got there.
func workingDir() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return "", err
	}
	return dir, os.Setenv("PWD", dir)
}

func addError(r *output.Report, err error) {
	r.Errors = append(r.Errors, report.Problem{Message: err.Error()})
}

func (c *command) print(text string) int {
	if _, err := io.WriteString(c.stdout, text); err != nil {
		return c.fail(err)
	}
	return exitClean
}

func (c *command) fail(err error) int {
	output.Say(c.stderr, err.Error())
	return exitTrouble
}

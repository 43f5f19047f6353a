package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/output"
)

const lintUsage = `conflictlint finds the bugs that make Kubernetes controllers fight, spin and lose writes.

Usage:
  conflictlint [flags] [packages]      check the packages (default ./...)
  conflictlint explain [check]         explain a check, or list all
  conflictlint why FILE:LINE           show what was seen of a write, and each check's reasons
  conflictlint map [flags] [packages]  show who watches and who writes each kind
  conflictlint who RESOURCE[/NAME]     list the code that may write an object or a field
  conflictlint audit -log PATH         find loops and fights in an audit log, and their lines
  conflictlint version

The exit status is 0 if nothing fails, 1 for failing findings, and 2 if something could not be
analysed or the call was wrong. CONFLICTLINT_CACHE names the cache folder, or is "off".

Flags:
`

func (c *command) lint(args []string) int {
	set := c.flags()
	formatName := "text"
	set.Func("format", "output `format`: text (default), json, sarif, github, gitlab or junit", func(name string) error {
		if formatName = name; name == "github" { // at once, for the errors of the flags that follow
			c.stderr = output.GitHubLog{Writer: c.stderr}
		}
		return nil
	})
	annotatedRev := set.String("annotate-rev", "", "with -format github, give the files and lines that the git `revision` has, such as a pull request's head")
	fix := set.Bool("fix", false, "apply the safe fixes, and report what is left")
	diff := set.Bool("diff", false, "print the safe fixes as a patch, in place of the findings")
	newBaseline := set.String("write-baseline", "", "accept the current findings by writing them to `file`")
	prune := set.Bool("prune-baseline", false, "drop the baseline's stale entries, and accept nothing new")
	c.since.flags(set)
	set.BoolVar(&c.options.Load.Tests, "tests", true, "check tests too")
	set.StringVar(&c.overrides.Baseline, "baseline", "", "report only findings that are not in `file`")
	set.StringVar(&c.overrides.FailOn, "fail-on", "", "the lowest `level` that fails the run: error, warning, note or never (default warning)")
	set.BoolFunc("strict", config.StrictUsage, func(value string) error { c.overrides.Strict = value; return nil })
	set.StringVar(&c.overrides.Enable, "enable", "", "run only this comma-separated `list` of analyzers and checks")
	set.StringVar(&c.overrides.Disable, "disable", "", "do not run this comma-separated `list` of analyzers and checks")
	c.mapsFlag(set)
	if status, ok := c.parse(set, lintUsage, args); !ok {
		return status
	}
	printer, err := format(output.Formats, formatName)
	switch {
	case err != nil:
		return c.fail(err)
	case *diff && formatName != "text":
		return c.fail(errors.New("-diff prints a patch, so it takes no -format"))
	case *newBaseline != "" && (*fix || *diff):
		return c.fail(errors.New("-write-baseline cannot be combined with -fix or -diff"))
	case *newBaseline != "" && c.since.flag != "":
		return c.fail(fmt.Errorf("-write-baseline accepts all findings, so it cannot be combined with -%s", c.since.flag))
	case *prune && (*fix || *diff || *newBaseline != ""):
		return c.fail(errors.New("-prune-baseline cannot be combined with -fix, -diff or -write-baseline"))
	case *prune && slices.ContainsFunc(c.options.Patterns, isDataFile):
		return c.fail(errors.New("-prune-baseline takes no file; name the baseline with -baseline or in " + config.FileName))
	}
	if *newBaseline != "" {
		c.overrides.NoBaseline = true
		if _, err := c.oldBaseline(*newBaseline); err != nil { // say so before the wait
			return c.fail(err)
		}
	}

	r := c.analyse()
	switch {
	case *diff:
		printer = c.printDiff
	case *fix:
		r, err = c.fix(r)
	case *newBaseline != "":
		err = c.writeBaseline(r, *newBaseline)
	case *prune:
		err = c.pruneBaselines(r)
	}
	if err != nil {
		addError(r, err)
	}
	if *annotatedRev != "" && formatName == "github" {
		if err := c.setAnnotatedRevision(r, *annotatedRev); err != nil {
			addError(r, err)
		}
	}
	if err := printer(c.stdout, r); err != nil {
		addError(r, err)
	}
	output.Closing(c.stderr, r)
	switch {
	case len(r.Errors) > 0:
		return exitTrouble
	case slices.ContainsFunc(r.New(), func(it report.Item) bool { return it.Fails }):
		return exitFindings
	}
	return exitClean
}

package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/conflictlint/conflictlint/internal/audit/auditlog"
	"github.com/conflictlint/conflictlint/internal/audit/auditreport"
	"github.com/conflictlint/conflictlint/internal/audit/symptom"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/output"
)

const auditUsage = `Usage: conflictlint audit -log PATH [flags] [packages]

Audit reads an API server's audit log, finds the clients that spin or fight, and names the writes in the source that fit.
Outside a Go module, and with no packages or maps, it reads the log alone. It exits 1 if it finds a fault.

Flags:
`

func (c *command) audit(args []string) int {
	set, saved := c.mapFlags()
	formatName := set.String("format", "text", "output `format`: text or json")
	noSource := set.Bool("no-source", false, "analyse no packages, even in a Go module")
	var logs []string
	set.Func("log", "the `path` of a log, which may be compressed with gzip, of a folder of logs, or - for standard input; it may be repeated",
		func(path string) error { logs = append(logs, path); return nil })
	var ignored symptom.Ignored
	set.Func("ignore", "comma-separated `list` of users, programs, resources and resource/names whose faults do not count; * is any text",
		func(list string) error { return ignored.Add(strings.Split(list, ",")) })
	thresholds := thresholdFlags(set)
	if status, ok := c.parse(set, auditUsage, args); !ok {
		return status
	}
	printer, err := format(auditreport.Formats, *formatName)
	if err = errors.Join(err, c.checkAudit(logs, *noSource), c.applyAuditSettings(set), thresholds.Check()); err != nil {
		return c.fail(err)
	}

	counts, faults, err := readLogs(logs, *thresholds)
	if err != nil {
		return c.fail(err)
	}
	faults, ignoredCount := ignored.Filter(faults)
	// Only a fault needs the source, which takes longer than most logs.
	ofPackages := len(faults) > 0 && !*noSource && c.hasSource()
	m, r := c.survey(ofPackages, saved)
	if r.Packages == 0 && len(*saved) == 0 {
		m = nil
	}
	found := auditreport.New(counts, faults, ignoredCount, m)
	status := c.closeSurvey(r, printer(c.stdout, found), exitClean)
	output.Say(c.stderr, found.Closing()...)
	if status == exitClean && len(faults) > 0 {
		return exitFindings
	}
	return status
}

func thresholdFlags(set *flag.FlagSet) *symptom.Thresholds {
	t := symptom.Defaults
	set.IntVar(&t.Count, "count", t.Count, "the `number` of requests in a run that can be a fault")
	set.DurationVar(&t.Pause, "pause", t.Pause, "the `time` without a request that ends a run")
	set.Float64Var(&t.Rate, "rate", t.Rate, "the `number` of requests in a minute from which a run is fast")
	set.IntVar(&t.Burst, "burst", t.Burst, "the `number` of requests from which a fast run is taken to have no end")
	set.DurationVar(&t.Lasting, "lasting", t.Lasting, "the `time` after which a run is taken to have no end")
	return &t
}

// applyAuditSettings sets the flags that the user has left to the settings.
func (c *command) applyAuditSettings(set *flag.FlagSet) error {
	dir, err := workingDir()
	if err != nil {
		return err
	}
	resolver, err := config.NewResolver(config.Overrides{Config: c.overrides.Config, NoBaseline: true})
	if err != nil {
		return err
	}
	given := map[string]bool{}
	set.Visit(func(f *flag.Flag) { given[f.Name] = f.Name != "ignore" })
	settings := resolver.For(dir, true)
	for _, o := range settings.Audit {
		if !given[o.Flag] && set.Set(o.Flag, o.Value) != nil {
			return fmt.Errorf("%s: %q is no value for %s; see conflictlint audit -h", o.Place, o.Value, o.Flag)
		}
	}
	return settings.Err
}

func (c *command) checkAudit(logs []string, noSource bool) error {
	if len(logs) == 0 {
		return errors.New("audit needs a log, as in: conflictlint audit -log audit.log")
	}
	if c.named && noSource {
		return errors.New("-no-source takes no packages")
	}
	// A shell turns "-log *.log" into one log and several patterns.
	for _, pattern := range c.options.Patterns {
		if info, err := os.Stat(pattern); err == nil && !info.IsDir() && !strings.HasSuffix(pattern, ".go") {
			return fmt.Errorf("%s is no package; give -log before each log, or name their folder", pattern)
		}
	}
	return nil
}

func readLogs(logs []string, t symptom.Thresholds) (auditlog.Counts, []*symptom.Fault, error) {
	streaming.Store(true)
	defer streaming.Store(false)
	finder := symptom.NewFinder(t)
	counts, err := auditlog.Read(logs, os.Stdin, finder.Add)
	return counts, finder.Faults(counts.Last), err
}

package driver

import (
	"context"
	"slices"

	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// PastOutcome is what a run finds in an earlier state of the code.
type PastOutcome struct {
	Findings []report.Item
	Gaps     []report.OpenVerdict
	// Errors says why packages were not analysed. Patterns, settings and directives are written for today's code,
	// so it is no error if they do not fit.
	Errors []report.Problem
	Files  map[string]SourceFile // the files that were read, except those of the module cache and the standard library
}

// SourceFile describes a file that a run has read.
type SourceFile struct {
	Sum        Sum  // zero if there is no cache
	IsVendored bool // it is a copy of a module version that go.mod requires
}

// RunPast is like Run for the earlier state o.Load.Past. It also takes in the packages that the patterns in origins
// name, as far as they can be analysed: code may have come from there.
func RunPast(ctx context.Context, o Options, origins []string) (*PastOutcome, error) {
	o.Overlay = o.Load.Past.Files
	t := newTally()
	t.sourceFiles = map[string]SourceFile{}
	if err := t.runAll(ctx, o); err != nil {
		return nil, err
	}
	problems := slices.Clone(t.problems)
	if len(problems) == 0 && len(t.failed) > 0 {
		problems = []report.Problem{{Message: t.failed[0] + " imports a package that is missing"}}
	}
	if len(origins) > 0 {
		o.Patterns, o.AllModules = origins, true
		_ = t.runAll(ctx, o) // at worst, their findings count as new
	}
	outcome := t.outcome()
	outcome.AttachDelegatedRoutes()
	findings := slices.DeleteFunc(outcome.Findings, func(it report.Item) bool { return it.Overruled })
	return &PastOutcome{findings, outcome.Gaps, problems, t.sourceFiles}, ctx.Err()
}

// addSourceFiles adds the files of r that can change to files.
func (r *run) addSourceFiles(files map[string]SourceFile) {
	for _, u := range r.order {
		if u.Standard || r.immutable(u) {
			continue
		}
		for _, name := range slices.Concat(u.Files, u.Headers) {
			files[name] = SourceFile{u.sums[name], u.Vendored}
		}
	}
}

// Package gate narrows the outcome of a run to what is new since a commit, its base.
//
// The base is analysed with today's settings, and in place: see [load.Past].
package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/change"
	"github.com/conflictlint/conflictlint/internal/driver/git"
	"github.com/conflictlint/conflictlint/internal/driver/load"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Base is a commit to compare the work tree with.
type Base struct {
	root, commit string
	snapshot     *git.Snapshot
	outcome      *driver.PastOutcome // nil until it is needed
}

// Open finds the base in the repository around dir: the revision itself, or else its merge base with HEAD.
func Open(ctx context.Context, dir, rev string, mergeBase bool) (*Base, error) {
	repo, err := git.Open(dir)
	if err != nil {
		return nil, err
	}
	resolve := repo.Commit
	if mergeBase {
		resolve = repo.MergeBase
	}
	commit, err := resolve(ctx, rev)
	if err != nil {
		return nil, err
	}
	snapshot, err := repo.ReadSnapshot(ctx, commit, load.IsInput)
	if err != nil {
		return nil, err
	}
	return &Base{root: repo.Root, commit: commit, snapshot: snapshot}, nil
}

// Comparison is what a base has taken out of an outcome, and what it adds to the rest.
type Comparison struct {
	Commit string        // abbreviated
	Old    []report.Item // the findings that the base has too
	// Blame returns the changed line that has most to do with a new finding, or an invalid place.
	Blame func(report.Item) source.Pos
}

// Compare takes the findings and gaps that the base has too out of the outcome of a run with the given options. If part
// of the base cannot be analysed, that is an error of the outcome, and what is found there counts as new.
func (b *Base) Compare(ctx context.Context, o driver.Options, now *driver.Outcome) *Comparison {
	if b.outcome == nil {
		b.outcome = b.analyse(ctx, o, now)
	}
	// Files that a sparse checkout omits count as unchanged, so that a copy of their code is no move.
	after := maps.Clone(b.snapshot.Sparse)
	maps.Copy(after, o.Overlay)
	c := change.New(b.root, b.snapshot.Changes, after)
	result := &Comparison{Commit: b.commit[:10], Blame: c.Blame}
	unversioned := unversionedFiles{}
	for path, file := range b.outcome.Files {
		unversioned[path] = !file.IsVendored
	}

	now.AttachDelegatedRoutes()
	findings := now.Findings
	now.Findings = nil
	verdicts := c.Classify(unversioned.filterFindings(b.outcome.Findings), findings)
	acceptOldFirst(findings, verdicts)
	for i, verdict := range verdicts {
		if verdict.NewRoutes != nil {
			findings[i] = describeNewRoutes(findings[i], verdict.NewRoutes)
		}
		if verdict.IsNew || findings[i].Baselined || findings[i].Overruled {
			now.Findings = append(now.Findings, unversioned.explain(findings[i]))
		} else {
			result.Old = append(result.Old, findings[i])
		}
	}

	gaps := now.Gaps
	now.Gaps = nil
	for i, verdict := range c.Classify(unversioned.filterFindings(notes(b.outcome.Gaps)), notes(gaps)) {
		if verdict.IsNew || !gaps[i].Strict { // those that fail nothing are still counted
			now.Gaps = append(now.Gaps, gaps[i])
		} else {
			now.Errors = slices.DeleteFunc(now.Errors, func(p report.Problem) bool { return p == gaps[i].Problem() })
		}
	}

	if problems := b.outcome.Errors; len(problems) > 0 {
		now.Errors = append(now.Errors, b.explainError(problems[0]))
	}
	return result
}

// acceptOldFirst takes a baseline's entry from a new finding if an old one has the same key. The baseline cannot tell the
// two apart, and without this neither would be reported.
func acceptOldFirst(findings []report.Item, verdicts []change.Verdict) {
	for i := range findings {
		for j := range findings {
			if now, old := &findings[i], &findings[j]; verdicts[i].IsNew && now.Baselined && !verdicts[j].IsNew && !old.Baselined && old.Key == now.Key {
				now.Baselined, old.Baselined = false, true
			}
		}
	}
}

func notes(gaps []report.OpenVerdict) []report.Item {
	items := make([]report.Item, len(gaps))
	for i, gap := range gaps {
		items[i] = gap.Note()
	}
	return items
}

// explainError explains a problem of the base. The result has no position, since the lines are not today's.
func (b *Base) explainError(p report.Problem) report.Problem {
	if p.Pos.IsValid() {
		p.Message = fmt.Sprintf("%s: %s", p.Pos, p.Message)
	}
	message := fmt.Sprintf(
		"the base %s does not compile, so old findings may show as new; name a revision that does, or rebase once the branch is mended\nat that commit: %s", b.commit[:10], p.Message)
	if b.isShared(p.Pos.File) {
		message += "\ngit ignores that file, so the base was compiled with today's version of it; commit it, or use a baseline"
	}
	if missing := b.snapshot.MissingSubmodules(); len(missing) > 0 {
		message += fmt.Sprintf("\nthese submodules of the base were not read; run \"git submodule update --init --recursive\" at that commit: %s", strings.Join(missing, ", "))
	}
	return report.Problem{Message: message}
}

package output

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// This file holds what the formats for code hosts share: GitHub, GitLab and SARIF.

// fromRoot returns the report with its paths starting at the repository's root, which is how hosts read them.
func (r *Report) fromRoot() *Report {
	rooted := *r
	rooted.Dir = cmp.Or(r.Root, r.Dir)
	return &rooted
}

// blame returns the changed line behind a finding, or an invalid place.
func (r *Report) blame(it report.Item) source.Pos {
	if r.Base == nil {
		return source.Pos{}
	}
	return r.Base.Blame(it)
}

// atChange moves a finding to the changed line behind it, since a review shows only the lines of its diff.
func (r *Report) atChange(it report.Item) report.Item {
	if pos := r.blame(it); pos.IsValid() && pos != it.Pos {
		it.Related = append([]report.Related{{Pos: it.Pos, Message: "the fault is here"}}, it.Related...)
		it.Pos = pos
	}
	return it
}

// fingerprints returns a name for each entry that lasts while lines move and messages change. It comes from the key that
// a baseline would hold. Equal keys are numbered, with the findings that are not shown counted in.
func (r *Report) fingerprints() func(report.Item) string {
	name := func(it report.Item) string { return fmt.Sprintf("%s %s", it.Key, it.Cause.Path) }
	all := r.Findings
	if r.Base != nil {
		all = slices.Concat(all, r.Base.Old)
	}
	causes := map[string][]source.Pos{}
	for _, it := range all {
		causes[name(it)] = append(causes[name(it)], it.Cause.Line)
	}
	for _, lines := range causes {
		slices.SortFunc(lines, source.Pos.Compare)
	}
	return func(it report.Item) string { return digest(name(it), slices.Index(causes[name(it)], it.Cause.Line)) }
}

func digest(name string, number int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", name, number))
	return fmt.Sprintf("%x", sum[:16])
}

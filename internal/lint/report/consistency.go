package report

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// A manager's options are usually set in a package that imports the controllers, so the analysis of a controller does
// not see them. A finding that read-your-writes consistency would refute is marked, and the command decides it.

const readYourWritesPremise = "the client's cached reads wait for its own writes"

// StaleCache marks a finding that holds only without read-your-writes consistency.
type StaleCache struct {
	Package string      // that makes the finding
	Verdict OpenVerdict // that replaces the finding, with a Gap added, if the option's value is not known
}

// UnlessReadYourWrites is Unless for a claim that read-your-writes consistency refutes if isApplicable holds.
func (c *Claim) UnlessReadYourWrites(isApplicable tristate.Answer) bool {
	c.needsStaleCache = isApplicable.IsYes()
	return c.ExemptIf(readYourWritesPremise, isApplicable.And(c.pass.Model.HasReadYourWrites()))
}

// markStaleCache returns the mark for the finding of f, or nil if one of its claims needs no stale cache.
func (j *judge) markStaleCache(f *fault) *StaleCache {
	if slices.ContainsFunc(f.claims, func(c *Claim) bool { return !c.needsStaleCache }) {
		return nil
	}
	return &StaleCache{j.result.Package, OpenVerdict{
		Check: f.lead().check, Pos: f.lead().anchor, Question: readYourWritesPremise, Strict: j.Settings.Strict, Fails: j.Settings.Fails(check.Note),
	}}
}

// ApplyReadYourWrites overrules each marked finding if some of programs link its package, and all of those enable
// read-your-writes consistency. Where that is not known, it adds a gap instead.
func (s *Summary) ApplyReadYourWrites(programs []*model.Program) {
	for i := range s.Findings {
		it := &s.Findings[i]
		if it.StaleCache == nil {
			continue
		}
		isLinked, isEnabled := false, tristate.Bool(true)
		for _, program := range programs {
			if slices.Contains(program.Packages, it.StaleCache.Package) {
				isLinked, isEnabled = true, isEnabled.And(program.ReadYourWrites)
			}
		}
		if !isLinked || isEnabled.IsNo() {
			continue
		}
		if !isEnabled.IsYes() && !it.Overruled && !it.Baselined {
			verdict := it.StaleCache.Verdict
			verdict.Gap, verdict.Routes = isEnabled.Gaps[0], it.Routes
			s.Gaps = deduplicateVerdicts(append(s.Gaps, verdict))
			if verdict.Strict {
				s.Errors = append(s.Errors, verdict.Problem())
			}
		}
		it.Overruled = true
	}
}

package gate

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unversionedFiles is the set of files that the base was compiled with though its commit lacks them: ignored files,
// and files outside the repository. They have today's content, so they cannot show that a finding is old.
type unversionedFiles map[string]bool

// findEvidence returns the first position of a finding or of one of its routes that is in an unversioned file.
func (u unversionedFiles) findEvidence(it report.Item) (source.Pos, bool) {
	positions := []source.Pos{it.Pos, it.Cause.Line}
	if len(it.Routes) == 0 {
		it.Routes = []report.Route{{Calls: it.Calls, Related: it.Related}}
	}
	for _, r := range it.Routes {
		for _, call := range r.Calls {
			positions = append(positions, call.Pos)
		}
		for _, related := range r.Related {
			positions = append(positions, related.Pos)
		}
	}
	if i := slices.IndexFunc(positions, func(pos source.Pos) bool { return u[pos.File] }); i >= 0 {
		return positions[i], true
	}
	return source.Pos{}, false
}

// filterFindings returns the findings of the base without the routes and findings that depend on an unversioned file.
func (u unversionedFiles) filterFindings(findings []report.Item) (kept []report.Item) {
	for _, it := range findings {
		routeCount := len(it.Routes)
		it.Routes = slices.DeleteFunc(slices.Clone(it.Routes), func(r report.Route) bool {
			_, isUnversioned := u.findEvidence(report.Item{Routes: []report.Route{r}})
			return isUnversioned
		})
		if _, isUnversioned := u.findEvidence(it); !isUnversioned && (routeCount == 0 || len(it.Routes) > 0) {
			kept = append(kept, it)
		}
	}
	return kept
}

// explain adds the reason to a new finding that depends on an unversioned file.
func (u unversionedFiles) explain(it report.Item) report.Item {
	if pos, ok := u.findEvidence(it); ok {
		it.Related = append(slices.Clip(it.Related), report.Related{Pos: pos, Message: "this file is ignored by git or is outside the repository, so the finding counts as new"})
	}
	return it
}

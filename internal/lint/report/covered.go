package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// acceptCovered extends each directive and baseline entry to the findings that its own finding covers, so that one
// accepts one defect. Levels play no part: a finding that has become a note no longer hides those that it covers, and
// they are not new for that. silenced holds the findings that directives have silenced.
func (s *Summary) acceptCovered(silenced []Item) {
	index := indexFindings(s.Findings)
	isSilenced := map[*Item]bool{}
	for i := range silenced {
		index.visitCovered(&silenced[i], func(it *Item) { isSilenced[it] = true })
	}
	accept := func(it *Item) { it.Baselined = true }
	for i := range s.Findings {
		if it := &s.Findings[i]; it.Baselined {
			index.visitCovered(it, accept)
		}
	}
	// An entry whose own finding is gone still accepts what it covered at the same call.
	s.Stale = slices.DeleteFunc(s.Stale, func(entry baseline.Key) bool {
		var heir *Item
		for _, it := range index.byFunction[[2]string{entry.Package, entry.Func}] {
			if !it.Baselined && !isSilenced[it] && isCoveredByEntry(it, entry) && (heir == nil || check.Reach(it.Check) > check.Reach(heir.Check)) {
				heir = it
			}
		}
		if heir != nil {
			heir.Baselined, heir.Formerly = true, entry
			index.visitCovered(heir, accept)
		}
		return heir != nil
	})
	var kept []Item
	for i, it := range s.Findings {
		if !isSilenced[&s.Findings[i]] {
			kept = append(kept, it)
		}
	}
	s.Findings = kept
}

func isCoveredByEntry(it *Item, entry baseline.Key) bool {
	return (check.Covers(entry.Check, it.Check) || displacesPolicy(entry.Check, it.Check)) &&
		entry.Subject == it.Key.Subject && cmp.Or(entry.Kind, it.Key.Kind) == it.Key.Kind
}

// displacesPolicy reports whether other is the rule of policy, and name another check of its analyzer.
func displacesPolicy(name, other string) bool {
	analyzer, _, _ := strings.Cut(check.Policy, "/")
	return other == check.Policy && name != other && strings.HasPrefix(name, analyzer+"/")
}

type findingIndex struct {
	byCause, byWrite map[source.Pos][]*Item
	byFunction       map[[2]string][]*Item // by package and function
}

func indexFindings(findings []Item) findingIndex {
	index := findingIndex{map[source.Pos][]*Item{}, map[source.Pos][]*Item{}, map[[2]string][]*Item{}}
	for i := range findings {
		it := &findings[i]
		function := [2]string{it.Key.Package, it.Key.Func}
		index.byFunction[function] = append(index.byFunction[function], it)
		index.byCause[it.Cause.Line] = append(index.byCause[it.Cause.Line], it)
		for _, write := range it.Writes {
			index.byWrite[write] = append(index.byWrite[write], it)
		}
	}
	return index
}

// visitCovered calls visit for each finding in the package of covering that it covers, directly or through another.
// The relation between checks has no cycle.
func (index findingIndex) visitCovered(covering *Item, visit func(*Item)) {
	visitAll := func(candidates []*Item, covers func(name, other string) bool) {
		for _, it := range candidates {
			if it.Key.Package == covering.Key.Package && covers(covering.Check, it.Check) {
				visit(it)
				index.visitCovered(it, visit)
			}
		}
	}
	visitAll(index.byCause[covering.Cause.Line], check.Covers)
	for _, write := range covering.Writes {
		visitAll(index.byWrite[write], displacesPolicy)
	}
}

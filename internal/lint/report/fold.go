package report

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// Also is a finding that another tells, since both are one fault.
type Also struct {
	Check   string
	Level   check.Level
	Pos     source.Pos
	Message string
	Cause   Cause
}

func (it *Item) asAlso() Also { return Also{it.Check, it.Level, it.Pos, it.Message, it.Cause} }

// Holds reports whether an entry is, or tells, a check's finding of a cause.
func (it *Item) Holds(name string, cause Cause) bool {
	is := func(a Also) bool { return a.Check == name && a.Cause == cause }
	return is(it.asAlso()) || slices.ContainsFunc(it.Also, is)
}

// Places returns the related places of an entry, and one for each finding of another check that it tells.
func (it *Item) Places() []Related {
	places := slices.Clone(it.Related)
	for _, also := range it.Also {
		if also.Check != it.Check { // the others are among the related places
			places = append(places, Related{also.Pos, "also " + also.Check})
		}
	}
	return places
}

// tells reports whether one finding says all that another does.
func (it *Item) tells(other *Item) bool {
	isSame := it.Check == other.Check && it.Cause == other.Cause
	isCovered := check.Covers(it.Check, other.Check) && it.Cause.Line == other.Cause.Line
	return it.Level >= other.Level && (isSame || isCovered)
}

// Shown returns one entry for each fault among the findings that the baseline does not accept. Findings of different
// analyzers or packages that are one fault become its Also.
func Shown(findings []Item) []Item {
	findings = slices.DeleteFunc(slices.Clone(findings), func(it Item) bool { return it.Baselined || it.Overruled })
	slices.SortStableFunc(findings, func(a, b Item) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(check.Reach(b.Check), check.Reach(a.Check)))
	})
	var entries []Item
	atLine := map[source.Pos][]int{}
	for _, it := range findings {
		line := it.Cause.Line
		if k := slices.IndexFunc(atLine[line], func(i int) bool { return entries[i].tells(&it) }); k >= 0 && line.IsValid() {
			entries[atLine[line][k]].absorb(it)
		} else {
			atLine[line], entries = append(atLine[line], len(entries)), append(entries, it)
		}
	}
	slices.SortFunc(entries, compareItems)
	return entries
}

// absorb makes another finding part of this one, which moves to it if it stands at the line to change.
func (it *Item) absorb(other Item) {
	it.Also = append(it.Also, other.asAlso())
	it.Fails = it.Fails || other.Fails
	places := append(slices.Clone(it.Related), Related{it.Pos, sameFault}, Related{other.Pos, sameFault})
	if samePlace(other.Pos, it.Cause.Line) && !samePlace(other.Pos, it.Pos) {
		it.Also = append(it.Also, it.asAlso()) // where its own package reports it
		it.Pos = other.Pos
	}
	it.Related = otherPlaces(places, it.Pos)
}

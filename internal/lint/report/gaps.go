package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// OpenVerdict is a verdict that a gap has decided: but for the gap, a finding might have failed the run.
type OpenVerdict struct {
	Check    string     // empty if the gap hides code from every check
	Pos      source.Pos // where the finding would stand, or the function that is not analysed in full
	Question string     // what is not known
	Gap      tristate.Gap
	Strict   bool // the settings make it an error
	Fails    bool // the settings make notes fail, so that other drivers show it
	Routes   []Route
}

// Message describes the verdict, without its place.
func (v OpenVerdict) Message() string {
	return fmt.Sprintf("it is not known whether %s, since %s", v.Question, v.Gap)
}

// Problem returns the verdict as an error of a strict run.
func (v OpenVerdict) Problem() Problem {
	place := ""
	if v.Gap.At.IsValid() {
		place = fmt.Sprintf(" [%s: %s]", ShortPlace(v.Gap.At, v.Pos), gapIsHere)
	}
	return Problem{v.Pos, fmt.Sprintf("strict: %s%s (%s)", v.Message(), place, cmp.Or(v.Check, "every check"))}
}

// Note returns the verdict as a finding, for the drivers that have no other way to show it.
func (v OpenVerdict) Note() Item {
	return Item{
		Check: cmp.Or(v.Check, gapCategory), Level: check.Note, Pos: v.Pos, Message: "gap: " + v.Message(), Fails: v.Fails,
		Related: otherPlaces([]Related{{v.Gap.At, gapIsHere}}, v.Pos), Routes: v.Routes,
	}
}

const (
	gapCategory = "conflictlint/gap"
	gapIsHere   = "the gap is here"
)

// gaps records the open claims that could have failed the run, unless a finding or a directive settles the matter.
func (j *judge) gaps(open, proved []*Claim) {
	type key struct {
		check  string
		anchor source.Pos
	}
	settled := map[key]bool{}
	for _, c := range proved {
		settled[key{c.check, c.anchor}] = settled[key{c.check, c.anchor}] || c.unproved == nil
	}
	var faults []*fault
	routes := map[key]*routeSet{}
	for _, c := range open {
		couldFail := c.unproved != nil || c.level > check.Note || j.Settings.Fails(c.level)
		if k := (key{c.check, c.anchor}); couldFail && !settled[k] {
			if routes[k] == nil {
				routes[k], faults = new(routeSet), append(faults, &fault{claims: []*Claim{c}})
			}
			routes[k].addClaim(Route{Related: []Related{{c.firstGap().At, gapIsHere}}}, c)
		}
	}
	j.ignore(faults)
	for _, f := range faults {
		if c := f.lead(); !f.ignored {
			j.addGap(OpenVerdict{Check: c.check, Pos: c.anchor, Question: c.doubt, Gap: c.firstGap(), Routes: routes[key{c.check, c.anchor}].routes}, c.pos)
		}
	}
	for _, f := range j.Model.Stats.Skipped {
		if j.looksAt(f.Pos) {
			j.addGap(OpenVerdict{Pos: f.Pos, Question: "every write of " + f.Func + " was seen", Gap: f.Gap})
		}
	}
}

func (c *Claim) firstGap() tristate.Gap { return slices.Concat(c.gaps, c.unproved)[0] }

// looksAt reports whether the settings let any check of the analyzer report at pos.
func (j *judge) looksAt(pos source.Pos) bool {
	return j.files.File(pos.File) == nil || slices.ContainsFunc(check.Of(j.result.Analyzer), func(c check.Check) bool { return j.runsAt(c.Name, pos) })
}

// addGap records a verdict, unless a nolint comment stands at its place or at one of the others.
func (j *judge) addGap(v OpenVerdict, others ...source.Pos) {
	v.Strict, v.Fails = j.Settings.Strict, j.Settings.Fails(check.Note)
	if at, isNolinted := j.nolintedAt(append(others, v.Pos)...); isNolinted {
		v.Pos = at
		j.result.Nolinted = append(j.result.Nolinted, v.Note())
	} else {
		j.result.Gaps = append(j.result.Gaps, v)
	}
}

func deduplicateVerdicts(verdicts []OpenVerdict) []OpenVerdict {
	slices.SortFunc(verdicts, compareVerdicts)
	return slices.CompactFunc(verdicts, func(a, b OpenVerdict) bool { return compareVerdicts(a, b) == 0 })
}

func compareVerdicts(a, b OpenVerdict) int {
	return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Check, b.Check), a.Gap.At.Compare(b.Gap.At), cmp.Compare(a.Message(), b.Message()))
}

package rewrite

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// round makes the fixes that one run offers.
type round struct {
	analyse       Analyse
	before, after state
	kept          []report.Edit // what turns before into after
	dropped       []Dropped
}

// prepare returns a finding for each distinct fix, and loads the files that they edit. It notes in original
// the text of those that are new to it. Two links to one file count as that file.
func (r *round) prepare(original map[string][]byte) ([]report.Item, error) {
	var fixable []report.Item
	for _, it := range r.before.outcome.Findings {
		if it.Fix == nil || it.Baselined || it.Overruled {
			continue
		}
		edits := slices.Clone(it.Fix.Edits)
		for i, e := range edits {
			file, err := filepath.EvalSymlinks(e.File)
			if err != nil {
				return nil, err
			}
			if _, loaded := original[file]; !loaded {
				if original[file], err = os.ReadFile(file); err != nil {
					return nil, err
				}
				r.before.texts[file] = original[file]
			}
			if driver.SumOf(r.before.texts[file]) != r.before.outcome.Fixable[e.File] {
				return nil, edited(e.File)
			}
			edits[i].File = file
		}
		if !slices.ContainsFunc(fixable, func(other report.Item) bool { return slices.Equal(other.Fix.Edits, edits) }) {
			it.Fix = &report.Fix{Message: it.Fix.Message, Edits: edits}
			fixable = append(fixable, it)
		}
	}
	return fixable, nil
}

// tryAll tries the fix of each finding, whole. One that overlaps a fix that is kept waits for the next round.
func (r *round) tryAll(findings []report.Item) {
	for len(findings) > 0 && len(r.kept) == 0 {
		var apart, waiting []report.Item
		for _, it := range findings {
			if overlaps(it.Fix.Edits, editsOf(apart)) {
				waiting = append(waiting, it)
			} else {
				apart = append(apart, it)
			}
		}
		r.try(apart)
		findings = waiting
	}
}

// try keeps the fixes if a run on the fixed code has no new error. Otherwise it halves them to find those at fault.
func (r *round) try(findings []report.Item) {
	edits := slices.Concat(r.kept, editsOf(findings))
	texts := apply(r.before.texts, edits)
	outcome := r.analyse(texts)
	switch cause := newError(r.before.outcome.Errors, outcome.Errors); {
	case cause == nil:
		r.kept, r.after = edits, state{texts, outcome}
	case len(findings) == 1:
		r.dropped = append(r.dropped, Dropped{findings[0], cause.Message})
	default:
		r.try(findings[:len(findings)/2])
		r.try(findings[len(findings)/2:])
	}
}

// newError returns the first error that was not there before, or nil. It ignores lines, which fixes move.
func newError(before, after []report.Problem) *report.Problem {
	known := map[[2]string]int{}
	for _, p := range before {
		known[[2]string{p.Pos.File, p.Message}]++
	}
	for _, p := range after {
		key := [2]string{p.Pos.File, p.Message}
		if known[key]--; known[key] < 0 {
			return &p
		}
	}
	return nil
}

func editsOf(findings []report.Item) []report.Edit {
	var edits []report.Edit
	for _, it := range findings {
		edits = append(edits, it.Fix.Edits...)
	}
	return edits
}

// overlaps also holds for edits that only touch, since their order could matter.
func overlaps(edits, others []report.Edit) bool {
	return slices.ContainsFunc(edits, func(a report.Edit) bool {
		return slices.ContainsFunc(others, func(b report.Edit) bool { return a.File == b.File && a.Start <= b.End && b.Start <= a.End })
	})
}

// apply returns the texts after the edits. It changes neither argument.
func apply(texts driver.Overlay, edits []report.Edit) driver.Overlay {
	texts, edits = maps.Clone(texts), slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b report.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for _, e := range slices.Backward(edits) {
		old := texts[e.File]
		texts[e.File] = slices.Concat(old[:e.Start], []byte(e.New), old[e.End:])
	}
	return texts
}

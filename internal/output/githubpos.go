package output

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// mergeOnly marks a position that keeps the work tree's line number, because the annotated commit lacks that line.
const mergeOnly = " [only in the merge]"

// translator rewrites the positions of annotations from the work tree to the commit on which GitHub shows them.
type translator struct {
	report *Report
	err    error // the first error of report.Translate
}

// translatePos returns pos unchanged, and false, if the commit lacks its line.
func (t *translator) translatePos(pos source.Pos) (source.Pos, bool) {
	if t.report.Translate == nil || !pos.IsValid() || t.err != nil {
		return pos, true
	}
	var translated source.Pos
	if translated, t.err = t.report.Translate(pos); !translated.IsValid() {
		return pos, false
	}
	return translated, true
}

// translateAnnotation moves the position of a to the commit, or into the text if the commit lacks that line.
func (t *translator) translateAnnotation(a annotation) annotation {
	pos, found := t.translatePos(a.pos)
	if a.pos = pos; !found {
		a.pos = source.Pos{}
		a.lines[0] = At(t.report.Dir, pos).String() + mergeOnly + ": " + a.lines[0]
	}
	return a
}

// translateLabelled translates pos in place, and marks its label if the commit lacks the line.
func (t *translator) translateLabelled(pos *source.Pos, label *string) {
	var found bool
	if *pos, found = t.translatePos(*pos); !found {
		*label += mergeOnly
	}
}

// translateDetails translates the related positions and the calls of a finding.
func (t *translator) translateDetails(it report.Item) report.Item {
	it.Related, it.Calls = slices.Clone(it.Related), slices.Clone(it.Calls)
	for i := range it.Related {
		t.translateLabelled(&it.Related[i].Pos, &it.Related[i].Message)
	}
	for i := range it.Calls {
		t.translateLabelled(&it.Calls[i].Pos, &it.Calls[i].Func)
	}
	return it
}

// translateMessage returns the message of an error of the run. That of a strict gap includes the gap's position.
func (t *translator) translateMessage(p report.Problem) string {
	var suffix string
	if i := slices.IndexFunc(t.report.Gaps, func(v report.OpenVerdict) bool { return v.Problem() == p }); i >= 0 {
		verdict := t.report.Gaps[i]
		t.translateLabelled(&verdict.Gap.At, &suffix)
		p = verdict.Problem()
	}
	return t.report.message(p) + suffix
}

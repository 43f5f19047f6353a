package change

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Blame returns the changed line that has most to do with a finding, where a review will show it. That is the first of
// its places that has changed; or else the nearest change in the functions around them; or else one in a function that
// those call, such as a guard. A deletion counts as a change of the line after it. The result is invalid if there is none.
func (c *Change) Blame(it report.Item) source.Pos {
	places := []source.Pos{it.Pos}
	for _, related := range it.Places() {
		places = append(places, related.Pos)
	}
	for _, call := range slices.Backward(it.Calls) {
		places = append(places, call.Pos)
	}
	var nearest source.Pos
	var callers []*declaration
	for _, pos := range places {
		d := c.after.around(pos)
		lines := c.changedLines(d)
		if slices.Contains(lines, pos.Line) {
			return pos
		}
		if callers = append(callers, d); lines != nil && !nearest.IsValid() {
			distance := func(line int32) int32 { return max(line-pos.Line, pos.Line-line) }
			nearest = d.lineStart(slices.MinFunc(lines, func(a, b int32) int { return int(distance(a) - distance(b)) }))
		}
	}
	if nearest.IsValid() {
		return nearest
	}
	for _, caller := range callers {
		for _, d := range c.after.changed {
			if caller.count(d.callName) == 0 {
				continue
			}
			if lines := c.changedLines(d); lines != nil {
				return d.lineStart(lines[0])
			}
		}
	}
	return source.Pos{}
}

// changedLines returns the lines in which a declaration differs from what it was, in order.
func (c *Change) changedLines(d *declaration) (lines []int32) {
	if !d.inChangedFile {
		return nil
	}
	was := ""
	if old := c.counterpart(d, c.after, c.before); old != nil {
		was = unindented(old.text)
	}
	line, done := d.first, 0
	for _, edit := range udiff.Lines(was, unindented(d.text)) {
		line += int32(strings.Count(was[done:edit.Start], "\n"))
		added := int32(strings.Count(edit.New, "\n"))
		for i := range max(added, 1) {
			lines = append(lines, min(line+i, d.last))
		}
		line, done = line+added, edit.End
	}
	return lines
}

func unindented(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimSpace(line) + "\n")
	}
	return b.String()
}

func (d *declaration) lineStart(line int32) source.Pos {
	pos := source.Pos{File: d.file, Line: line, Col: 1}
	if i := slices.IndexFunc(d.words, func(w word) bool { return w.line == line }); i >= 0 {
		pos.Col = d.words[i].col
	}
	return pos
}

package output

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// What GitHub shows of one step.
const (
	maxAnnotations = 10      // of each level
	maxSummary     = 1 << 20 // bytes
)

// The escapes of GitHub's workflow commands.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var commands = map[check.Level]string{check.Error: "error", check.Warning: "warning", check.Note: "notice"}

type annotation struct {
	level check.Level
	pos   source.Pos
	title string
	lines []string
}

// github prints workflow commands, which GitHub Actions shows as annotations, and adds them all to the job's summary.
func github(w io.Writer, r *Report) error {
	r = r.fromRoot()
	annotations, err := r.buildAnnotations()
	if err != nil {
		return err
	}
	var b bytes.Buffer
	for _, a := range withTotal(annotations) {
		place := ""
		if a.pos.IsValid() {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", commandProperty.Replace(Relative(r.Dir, a.pos.File)), a.pos.Line, a.pos.Col)
		}
		message := commandData.Replace(strings.Join(a.lines, "\n"))
		fmt.Fprintln(&b, Printable(fmt.Sprintf("::%s %stitle=%s::%s", commands[a.level], place, commandProperty.Replace(a.title), message)))
	}
	if _, err := b.WriteTo(w); err != nil || r.JobSummary == "" {
		return err
	}
	file, err := os.OpenFile(r.JobSummary, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return fmt.Errorf("writing the job summary: %w", err)
	}
	_, err = io.WriteString(file, r.jobSummary(annotations))
	return errors.Join(err, file.Close())
}

// buildAnnotations returns the errors of the run, and then its findings, the highest level first.
func (r *Report) buildAnnotations() (list []annotation, err error) {
	t := translator{report: r}
	for _, p := range r.Errors {
		list = append(list, t.translateAnnotation(annotation{check.Error, p.Pos, "conflictlint", []string{t.translateMessage(p)}}))
	}
	for _, it := range r.New() {
		it = t.translateDetails(r.atChange(it))
		list = append(list, t.translateAnnotation(annotation{it.Level, it.Pos, it.Check, append([]string{it.Message}, r.story(it)...)}))
	}
	slices.SortStableFunc(list, func(a, b annotation) int { return cmp.Compare(b.level, a.level) })
	return list, t.err
}

// withTotal adds a notice, ahead of the others, if GitHub will leave annotations out.
func withTotal(list []annotation) []annotation {
	byLevel := map[check.Level]int{}
	for _, a := range list {
		byLevel[a.level]++
	}
	if max(byLevel[check.Error], byLevel[check.Warning], byLevel[check.Note]) <= maxAnnotations {
		return list
	}
	total := fmt.Sprintf("%s, %s and %s; GitHub shows %d of each, and the job summary has all",
		count(byLevel[check.Error], "error"), count(byLevel[check.Warning], "warning"), count(byLevel[check.Note], "note"), maxAnnotations)
	return slices.Insert(slices.Clone(list), len(list)-byLevel[check.Note], annotation{level: check.Note, title: "conflictlint", lines: []string{total}})
}

// jobSummary returns a table in HTML with no empty line, in which Markdown reads nothing as markup.
func (r *Report) jobSummary(list []annotation) string {
	plain := func(text string) string { return html.EscapeString(Printable(strings.ReplaceAll(text, "\n", " "))) }
	var b strings.Builder
	fmt.Fprintf(&b, "### conflictlint\n\n<p>%s</p>\n\n", plain(r.counts()))
	if len(list) == 0 {
		return b.String()
	}
	b.WriteString("<table>\n<tr><th>Level</th><th>Place</th><th>Check</th><th>Message</th></tr>\n")
	for i, a := range list {
		place, lines := "", make([]string, len(a.lines))
		if a.pos.IsValid() {
			place = "<code>" + plain(At(r.Dir, a.pos).String()) + "</code>"
		}
		for i, line := range a.lines {
			lines[i] = plain(line)
		}
		row := fmt.Sprintf("<tr><td>%s</td><td>%s</td><td>%s</td><td>%s</td></tr>\n", a.level, place, a.title, strings.Join(lines, "<br>"))
		const lastRow = 1 << 10
		if b.Len()+len(row) > maxSummary-lastRow {
			fmt.Fprintf(&b, "<tr><td colspan=\"4\">The summary is full; the log has the other %d</td></tr>\n", len(list)-i)
			break
		}
		b.WriteString(row)
	}
	return b.String() + "</table>\n\n"
}

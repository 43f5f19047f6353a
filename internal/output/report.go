package output

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/driver"
	"github.com/conflictlint/conflictlint/internal/driver/gate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Report is an outcome and how to show it.
type Report struct {
	*driver.Outcome
	Dir     string // paths are relative to it
	Root    string // of the repository, or empty. The formats for code hosts start their paths there
	Version string
	Base    *gate.Comparison // nil unless only new findings are reported

	JobSummary string // for github: the file to add a summary to, or empty
	// Translate is for github, and may be nil. It returns the position in the commit on which the annotations are shown,
	// or an invalid position if that commit lacks the line.
	Translate func(source.Pos) (source.Pos, error)

	Colour, Source bool // for text: use colours, and quote the source
}

// Formats holds the printers of a report, by name. Text leaves errors and counts to Closing.
var Formats = map[string]func(io.Writer, *Report) error{
	"text":   text,
	"json":   jsonReport,
	"sarif":  sarifReport,
	"github": github,
	"gitlab": gitlab,
	"junit":  junit,
}

// New returns an entry for each fault that the baseline does not accept.
func (r *Report) New() []report.Item { return report.Shown(r.Findings) }

// accepted counts the findings that the baseline accepts.
func (r *Report) accepted() (n int) {
	for _, it := range r.Findings {
		if it.Baselined {
			n++
		}
	}
	return n
}

// message returns a problem's message, in which the settings and the go command spell paths in full.
func (r *Report) message(p report.Problem) string {
	return strings.ReplaceAll(p.Message, r.Dir+string(filepath.Separator), "")
}

// describe returns a problem with its place.
func (r *Report) describe(p report.Problem) string {
	if p.Pos.IsValid() {
		return At(r.Dir, p.Pos).String() + ": " + r.message(p)
	}
	return r.message(p)
}

// story returns a finding's evidence, one piece to a line: its other places, its witness, the calls that lead to it, and the findings that it tells.
func (r *Report) story(it report.Item) (lines []string) {
	for _, related := range it.Related {
		lines = append(lines, At(r.Dir, related.Pos).String()+": "+related.Message)
	}
	if len(it.Witness) > 0 && len(it.Witness) <= maxWitnessLength {
		lines = append(lines, DescribeWitness(it.Witness))
	}
	if len(it.Calls) > 1 {
		lines = append(lines, "via "+Chain(r.Dir, it.Calls))
	}
	if checks := otherChecks(it); checks != nil {
		lines = append(lines, "also "+strings.Join(checks, ", "))
	}
	return lines
}

// maxWitnessLength is the number of conditions up to which a finding shows its witness. JSON and why show any.
const maxWitnessLength = 3

// DescribeWitness joins the conditions of a witness: "when Store.Spec.Paused is false and Store.Status.Phase is empty".
func DescribeWitness(conditions []string) string { return "when " + strings.Join(conditions, " and ") }

// otherChecks lists the checks, other than its own, whose findings an entry tells.
func otherChecks(it report.Item) (checks []string) {
	for _, also := range it.Also {
		if also.Check != it.Check && !slices.Contains(checks, also.Check) {
			checks = append(checks, also.Check)
		}
	}
	return checks
}

// Chain spells the calls that lead to a place: "Reconcile (a.go:10) > save (b.go:20)".
func Chain(dir string, calls []model.Call) string {
	links := make([]string, len(calls))
	for i, call := range calls {
		links[i] = fmt.Sprintf("%s (%s:%d)", call.Func, Relative(dir, call.Pos.File), call.Pos.Line)
	}
	return strings.Join(links, " > ")
}

// describeCall says what happens at one link of a chain.
func describeCall(call model.Call) string {
	if call.Callee == "" {
		return "in " + call.Func
	}
	return call.Func + " calls " + call.Callee
}

package output

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/baseline"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// Closing prints what belongs on standard error in every format: the errors, what else limits the
// trust that the findings deserve, and a line of counts.
func Closing(w io.Writer, r *Report) {
	findings := r.New()
	lines := r.remarks()
	if slices.ContainsFunc(findings, failsByPolicy) {
		lines = append(lines, fmt.Sprintf("if this project leaves conflicts to the work queue, put \"checks: {%s: note}\" in %s", check.Policy, config.FileName))
	}
	if r.Packages > 0 {
		lines = append(lines, r.counts())
	}
	Say(w, lines...)
}

// counts says what was seen and found.
func (r *Report) counts() string {
	return strings.Join(slices.Concat([]string{r.seen(), tally(r.New())}, r.compared(), r.baselined(), r.gaps(), r.openVerdicts()), "; ")
}

func (r *Report) compared() []string {
	if r.Base == nil {
		return nil
	}
	return []string{fmt.Sprintf("compared with %s, and left out %s", r.Base.Commit, count(len(report.Shown(r.Base.Old)), "old finding"))}
}

// failsByPolicy reports whether an entry would no longer fail if the rule of policy were a note. One that only tells
// that rule's finding is a fault in any project.
func failsByPolicy(it report.Item) bool {
	return it.Check == check.Policy && it.Fails && it.Level > check.Note
}

// ClosingMap is Closing for a run whose findings are not shown.
func ClosingMap(w io.Writer, r *Report) {
	lines := r.problems()
	if r.Packages > 0 {
		lines = append(lines, strings.Join(append([]string{r.seen()}, r.gaps()...), "; "))
	}
	Say(w, lines...)
}

// Errors prints just the errors of a run.
func Errors(w io.Writer, r *Report) {
	for _, p := range r.Errors {
		Say(w, r.describe(p))
	}
}

// WroteBaseline says that a baseline was written, and what became of the old entries that matched no finding.
func WroteBaseline(w io.Writer, file string, u baseline.Update) {
	clauses := []string{"wrote " + file}
	if u.Kept > 0 {
		clauses = append(clauses, "kept "+count(u.Kept, "entry")+" for packages, files or checks that this run left out")
	}
	if u.Dropped > 0 {
		clauses = append(clauses, "dropped "+count(u.Dropped, "stale entry"))
	}
	if u.Renamed > 0 {
		clauses = append(clauses, "renamed "+count(u.Renamed, "entry"))
	}
	Say(w, strings.Join(clauses, "; "))
}

// Say prints messages under the program's name. There is nowhere to report a failure to do so.
func Say(w io.Writer, messages ...string) {
	for _, message := range messages {
		lines := strings.Split(message, "\n")
		for i, line := range lines {
			lines[i] = Printable(strings.TrimSpace(line))
		}
		_, _ = fmt.Fprintf(w, "conflictlint: %s\n", strings.Join(lines, "\n\t"))
	}
}

func (r *Report) problems() []string {
	var lines []string
	for _, p := range r.Errors {
		lines = append(lines, r.describe(p))
	}
	for _, f := range r.Skipped {
		lines = append(lines, r.describe(report.Problem{Pos: f.Pos, Message: fmt.Sprintf("gave up on %s: %s", f.Func, f.Reason)}))
	}
	return lines
}

func (r *Report) remarks() []string {
	lines := r.problems()
	for _, d := range r.Unused {
		lines = append(lines, r.describe(report.Problem{Pos: d.Pos, Message: "//conflictlint:ignore " + d.Name + " silences nothing in these packages"}))
	}
	for _, n := range r.Unmatched {
		lines = append(lines, r.describe(report.Problem{Message: fmt.Sprintf("%s: the helper %s matches nothing in these packages", n.Place, n.Name)}))
	}
	for _, k := range r.Stale {
		lines = append(lines, "this baseline entry matches nothing, and -prune-baseline drops it: "+k.String())
	}
	for _, hint := range r.Hints {
		lines = append(lines, r.describe(hint))
	}
	return lines
}

func (r *Report) seen() string {
	writes := count(r.Writes, "write")
	if r.Writes == 0 {
		writes = "no write to the API server seen"
	}
	return fmt.Sprintf("%s, %s, %s", count(r.Packages, "package"), count(r.Reconcilers, "reconciler"), writes)
}

func tally(findings []report.Item) string {
	if len(findings) == 0 {
		return "no findings"
	}
	byCheck, failing := map[string]int{}, 0
	for _, it := range findings {
		byCheck[it.Check]++
		if it.Fails {
			failing++
		}
	}
	var counts []string
	for _, name := range slices.Sorted(maps.Keys(byCheck)) {
		counts = append(counts, fmt.Sprint(byCheck[name], " ", name))
	}
	return fmt.Sprintf("%s, %d failing (%s)", count(len(findings), "finding"), failing, strings.Join(counts, ", "))
}

func (r *Report) baselined() []string {
	var clauses []string
	if n := r.accepted(); n > 0 {
		clauses = append(clauses, fmt.Sprint(n, " in the baseline"))
	}
	if n := len(r.Stale); n > 0 {
		clauses = append(clauses, count(n, "stale baseline entry"))
	}
	return clauses
}

func (r *Report) gaps() []string {
	var clauses []string
	if r.UnknownKind > 0 {
		clauses = append(clauses, count(r.UnknownKind, "write")+" of unknown kind")
	}
	if n := len(r.Skipped); n > 0 {
		clauses = append(clauses, "gave up on "+count(n, "function"))
	}
	if dirs := r.passedOver(); len(dirs) > 0 {
		clauses = append(clauses, fmt.Sprintf("passed over %s (%s)", count(len(dirs), "nested module"), strings.Join(dirs, ", ")))
	}
	if n := len(r.LeftOut); n > 0 {
		var tags []string
		for _, file := range r.LeftOut {
			tags = append(tags, file.Tags...)
		}
		slices.Sort(tags)
		clauses = append(clauses, fmt.Sprintf("build constraints left out %s with a Kubernetes client (tags: %s)", count(n, "file"), strings.Join(slices.Compact(tags), ", ")))
	}
	return clauses
}

// openVerdicts counts the verdicts of single checks that gaps have decided. A strict run has listed them as errors.
func (r *Report) openVerdicts() []string {
	open := slices.DeleteFunc(slices.Clone(r.Gaps), func(v report.OpenVerdict) bool { return v.Check == "" || v.Strict })
	if len(open) == 0 {
		return nil
	}
	return []string{"gaps left " + count(len(open), "verdict") + " open (-strict lists them)"}
}

func (r *Report) passedOver() []string {
	dirs := make([]string, len(r.PassedOver))
	for i, dir := range r.PassedOver {
		dirs[i] = Relative(r.Dir, dir)
	}
	return dirs
}

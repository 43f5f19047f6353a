// Package whyreport prints what a run has seen at one line, and the reasons of each check.
package whyreport

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
	"github.com/conflictlint/conflictlint/internal/output"
)

// Formats holds the printers of a Report, by name.
var Formats = map[string]func(io.Writer, *Report) error{
	"text": text,
	"json": func(w io.Writer, r *Report) error { return output.WriteJSON(w, r) },
}

// Report is the answer about one line.
type Report struct {
	File   string    `json:"file"`
	Line   int32     `json:"line"`
	Writes []Write   `json:"writes"`
	Others []Verdict `json:"others"` // of checks that are about a change or a read at the line, and not about a write

	run     *output.Report
	entries []report.Item // what the run would print
	focus   *report.Focus
}

// Write is one write, reached by one chain of calls.
type Write struct {
	output.Place
	Call        string            `json:"call"`
	Kind        string            `json:"kind"`
	Verb        string            `json:"verb"`
	Endpoint    string            `json:"endpoint"`
	Fields      []Field           `json:"fields"`
	Unseen      []Remark          `json:"unseen"` // why there may be more fields
	Controllers []Controller      `json:"controllers"`
	Calls       []output.JSONCall `json:"calls"`
	Limits      []Remark          `json:"limits"`
	Checks      []Verdict         `json:"checks"`
}

// Field is a field that is changed before a write.
type Field struct {
	output.Place
	Go   string `json:"go"`
	JSON string `json:"json"`
	How  string `json:"how"`
}

// Controller is one that sends a write.
type Controller struct {
	output.Place
	Name    string  `json:"name"`
	Watches []Watch `json:"watches"`
}

// Watch is a kind that wakes a controller.
type Watch struct {
	output.Place
	Kind      string `json:"kind"`
	Predicate string `json:"predicate"`
}

// Verdict is what one check has made of some code.
type Verdict struct {
	Check    string    `json:"check"`
	Verdict  string    `json:"verdict"`           // a level, or one of quiet and unknown
	Finding  *Remark   `json:"finding,omitempty"` // if the claim holds
	Witness  []string  `json:"witness,omitempty"`
	Withheld string    `json:"withheld,omitempty"`
	Entry    *Entry    `json:"entry,omitempty"` // if the finding is printed as part of another
	Premises []Premise `json:"premises"`
}

// Entry is a finding as a run prints it.
type Entry struct {
	output.Place
	Check string `json:"check"`
}

// The verdicts that are no level.
const (
	quiet   = "quiet"
	unknown = "unknown"
)

// Premise is one question of a check, and its answer.
type Premise struct {
	Role     report.Role `json:"role"`
	Text     string      `json:"text"`
	Answer   string      `json:"answer"`
	Decisive bool        `json:"decisive"` // it keeps the check quiet, or lowers its level
	Reasons  []Remark    `json:"reasons"`
}

// Remark is a few words about a place.
type Remark struct {
	output.Place
	Message string `json:"message"`
	Assumed bool   `json:"assumed,omitempty"`
	Gap     string `json:"gap,omitempty"` // its cause
}

// New arranges the explanation of a run.
func New(run *output.Report, focus *report.Focus) *Report {
	r := &Report{File: output.Relative(run.Dir, focus.File), Line: focus.Line, Writes: []Write{}, Others: []Verdict{}, run: run, entries: run.New(), focus: focus}
	seen := slices.Clone(run.Explanation.Writes)
	// A write that a controller sends comes before the same write as a helper's package sees it.
	rank := func(s report.Seen) int { return map[bool]int{true: 1}[s.Controller == nil] }
	slices.SortStableFunc(seen, func(a, b report.Seen) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(rank(a), rank(b))) })
	shown := map[int]bool{}
	for _, s := range seen {
		w := r.write(s)
		for i, v := range run.Explanation.Verdicts {
			if v.Write == s.ID || v.Write == (report.WriteID{}) && slices.Contains(v.Places, s.Pos) {
				shown[i], w.Checks = true, addVerdict(w.Checks, r.verdict(v, s.Pos))
			}
		}
		r.Writes = append(r.Writes, w)
	}
	r.Writes = joinParts(r.Writes)
	for i, v := range run.Explanation.Verdicts {
		if !shown[i] {
			r.Others = addVerdict(r.Others, r.verdict(v, v.Places[len(v.Places)-1]))
		}
	}
	return r
}

// addVerdict adds a verdict, unless another context or package has given the same.
func addVerdict(list []Verdict, v Verdict) []Verdict {
	if slices.ContainsFunc(list, func(old Verdict) bool { return reflect.DeepEqual(old, v) }) {
		return list
	}
	return append(list, v)
}

// IsEmpty reports whether the line leads to no write, and no check has anything to say of it but that it is not concerned.
func (r *Report) IsEmpty() bool {
	return len(r.Writes) == 0 && !slices.ContainsFunc(r.Others, func(v Verdict) bool { return v.Verdict != quiet })
}

// Nothing returns the error for an empty report, which names the nearest write.
func (r *Report) Nothing() error {
	e := r.run.Explanation
	for _, module := range r.run.PassedOver {
		if !e.Checked && strings.HasPrefix(r.focus.File, module+string(filepath.Separator)) {
			return fmt.Errorf("%s is in the nested module %s; run why in that folder", r.File, output.Relative(r.run.Dir, module))
		}
	}
	if !e.Checked {
		return fmt.Errorf("%s is in none of the packages that were checked; name its package, or its build tags with -tags", r.File)
	}
	if len(e.Nearby) == 0 {
		return fmt.Errorf("no write is at or behind %s:%d, nor in its package or those that import it", r.File, r.Line)
	}
	distance := func(c model.Call) [2]int32 {
		switch {
		case c.Pos.File == r.focus.File:
			return [2]int32{0, max(c.Pos.Line-r.Line, r.Line-c.Pos.Line)}
		case filepath.Dir(c.Pos.File) == filepath.Dir(r.focus.File):
			return [2]int32{1}
		}
		return [2]int32{2}
	}
	nearest := slices.MinFunc(e.Nearby, func(a, b model.Call) int {
		x, y := distance(a), distance(b)
		return cmp.Or(slices.Compare(x[:], y[:]), a.Pos.Compare(b.Pos))
	})
	return fmt.Errorf("no write is at or behind %s:%d; the nearest is %s, at %s:%d", r.File, r.Line,
		cmp.Or(nearest.Callee, "one in "+nearest.Func), output.Relative(r.run.Dir, nearest.Pos.File), nearest.Pos.Line)
}

func (r *Report) at(pos source.Pos) output.Place { return output.At(r.run.Dir, pos) }

func (r *Report) write(s report.Seen) Write {
	w := Write{
		Place: r.at(s.Pos), Call: s.Call, Kind: s.Kind, Verb: s.Verb.String(), Endpoint: s.Endpoint.String(),
		Fields: []Field{}, Unseen: r.gaps(s.Complete.Gaps, s.Pos), Controllers: []Controller{},
		Calls: output.JSONCalls(r.run.Dir, s.Calls), Limits: r.gaps(s.Limits, s.Pos), Checks: []Verdict{},
	}
	for _, f := range s.Fields {
		w.Fields = append(w.Fields, Field{r.at(f.Pos), f.Go, f.JSON, f.How})
	}
	if s.Controller != nil {
		c := Controller{r.at(s.Controller.Pos), s.Controller.Name, []Watch{}}
		for _, watch := range s.Controller.Watches {
			c.Watches = append(c.Watches, Watch{r.at(cmp.Or(watch.Pos, s.Controller.Pos)), watch.Kind, watch.Predicate()})
		}
		w.Controllers = append(w.Controllers, c)
	}
	return w
}

func (r *Report) gaps(gaps []tristate.Gap, otherwise source.Pos) []Remark {
	remarks := []Remark{}
	for _, g := range gaps {
		remarks = append(remarks, Remark{Place: r.at(cmp.Or(g.At, otherwise)), Message: g.String(), Gap: string(g.Cause)})
	}
	return remarks
}

// verdict describes a claim about the code at a place, which is also that of the answers that need no other.
func (r *Report) verdict(v report.Verdict, about source.Pos) Verdict {
	out := Verdict{Check: v.Check, Verdict: quiet, Witness: v.Witness, Withheld: v.Outcome, Premises: []Premise{}}
	refuted := slices.ContainsFunc(v.Premises, report.Premise.Refutes)
	for _, p := range v.Premises {
		isOpen := p.Answer.Truth == tristate.Unknown && p.Role != report.Harm
		premise := Premise{Role: p.Role, Text: p.Text, Answer: p.Answer.Truth.String(), Reasons: r.gaps(p.Answer.Gaps, about)}
		premise.Decisive = p.Refutes() || !refuted && (isOpen || p.Lowers())
		for _, reason := range p.Answer.Because {
			premise.Reasons = append(premise.Reasons, Remark{Place: r.at(reason.At), Message: reason.Text, Assumed: reason.Assumed})
		}
		if premise.Decisive && len(premise.Reasons) == 0 {
			premise.Reasons = []Remark{{Place: r.at(about), Message: judgedHere}}
		}
		if isOpen && !refuted {
			out.Verdict = unknown
		}
		out.Premises = append(out.Premises, premise)
	}
	if v.Message != "" {
		out.Finding = &Remark{Place: r.at(v.Pos), Message: v.Message}
	}
	if v.Message != "" && v.Outcome == "" {
		r.tellEntry(&out, v)
	}
	return out
}

// tellEntry says what the whole run makes of a finding that its own analyzer and package report.
func (r *Report) tellEntry(out *Verdict, v report.Verdict) {
	i := slices.IndexFunc(r.entries, func(it report.Item) bool { return it.Holds(v.Check, v.Cause) })
	if i < 0 {
		out.Withheld = "a directive or the baseline accepts another check's finding of the same fault"
		if slices.ContainsFunc(r.run.Findings, func(it report.Item) bool { return it.Overruled && it.Holds(v.Check, v.Cause) }) {
			out.Withheld = "code in an importing package refutes it"
		}
		return
	}
	out.Verdict = v.Level.String()
	if entry := (Entry{r.at(r.entries[i].Pos), r.entries[i].Check}); entry != (Entry{out.Finding.Place, v.Check}) {
		out.Entry = &entry
	}
}

const judgedHere = "as seen here"

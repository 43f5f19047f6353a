package report

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// Focus is the line that the user has asked about.
type Focus struct {
	File   string
	Line   int32
	Starts []int32 // the offset of each line of the file
}

// FocusAnalyzer yields a nil *Focus. A driver that wants explanations supplies its result in its place.
var FocusAnalyzer = &analysis.Analyzer{
	Name:             "conflictlintfocus",
	Doc:              "name the line whose verdicts are to be explained",
	ResultType:       reflect.TypeFor[*Focus](),
	RunDespiteErrors: true,
	Run:              func(*analysis.Pass) (any, error) { return (*Focus)(nil), nil },
}

// Meets reports whether a span touches the line.
func (f *Focus) Meets(pos source.Pos) bool {
	if pos.File != f.File || !pos.IsValid() || pos.Line > f.Line {
		return false
	}
	return pos.Line == f.Line || f.Starts[pos.Line-1]+pos.Col-1+pos.Len > f.Starts[f.Line-1]
}

// leadsTo reports whether a point is at the line, or behind a call or the head of a function there.
func (f *Focus) leadsTo(at valueflow.Point) bool {
	for p := range at.Stack {
		if f.Meets(p.Pos()) || f.Meets(p.F.Fn.Pos) {
			return true
		}
	}
	return false
}

// concerns reports whether a claim is about something at or behind the line, where the given writes are.
func (f *Focus) concerns(c *Claim, written map[source.Pos]bool) bool {
	isPlaced := f.Meets(c.pos) || f.Meets(c.anchor) || f.leadsTo(c.fault)
	if c.write != nil {
		return isPlaced || f.leadsTo(c.write.At)
	}
	return isPlaced || slices.ContainsFunc(c.about, func(pos source.Pos) bool { return written[pos] })
}

// Role is the part that a premise plays in a claim.
type Role string

// The roles.
const (
	Needs  Role = "needs"
	Unless Role = "unless"
	Harm   Role = "harm"
	Lowers Role = "level"
)

// Premise is one question that a claim has asked, and its answer.
type Premise struct {
	Role   Role
	Text   string
	Answer tristate.Answer
}

// Refutes reports whether the answer ends the claim.
func (p Premise) Refutes() bool {
	return p.Role == Needs && p.Answer.IsNo() || p.Role == Unless && p.Answer.IsYes()
}

// Lowers reports whether the answer keeps the finding below the check's own level.
func (p Premise) Lowers() bool {
	return p.Role == Lowers || p.Role == Harm && !p.Answer.IsYes() || p.Answer.IsAssumed()
}

// Verdict is a claim as plain data: what a check has made of some code, and why.
type Verdict struct {
	Check    string
	Write    WriteID      // zero for a claim that is not about one write
	Places   []source.Pos // of such a claim
	Level    check.Level  // Off unless the claim holds
	Pos      source.Pos
	Cause    Cause
	Message  string
	Witness  []string
	Outcome  string // why a claim that holds is not reported
	Premises []Premise
}

// WriteID tells the writes of a run apart, each in its own context.
type WriteID struct {
	Package, Root string
	Seq           int32
}

func (p *Pass) writeID(w *model.Write) WriteID { return idOf(p.Pkg.Path(), w) }

func idOf(pkg string, w *model.Write) WriteID { return WriteID{pkg, w.In.Root.Fn.ID, w.Sent.Seq()} }

// verdicts returns the claims that concern the focus.
func (j *judge) verdicts() (verdicts []Verdict) {
	if j.focus == nil {
		return nil
	}
	written := map[source.Pos]bool{}
	for w := range j.Model.WritesAndTests {
		written[w.At.Pos()] = written[w.At.Pos()] || j.focus.leadsTo(w.At)
	}
	for _, c := range j.opened {
		if !j.focus.concerns(c, written) {
			continue
		}
		v := Verdict{Check: c.check, Places: append(slices.Clip(c.about), c.fault.Pos()), Outcome: c.outcome, Premises: c.premises}
		if c.write != nil {
			v.Write = j.writeID(c.write)
		}
		if c.message != "" && c.gaps == nil {
			v.Level, v.Pos, v.Cause, v.Message, v.Witness = c.level, c.pos, c.cause, c.message, c.witness
		}
		if v.Outcome == "" && slices.ContainsFunc(j.result.Findings, func(it Item) bool { return it.Baselined && it.Check == c.check && it.Cause == c.cause }) {
			v.Outcome = "the baseline accepts it"
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}
